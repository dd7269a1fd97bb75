"""`forma export`: all of a user's data as JSON, or their sets as CSV."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from forma.cli.terminal import UserName, new_command, unwritable
from forma.services.export import export_csv, export_json
from forma.services.users import acting_user

app = new_command()


@app.command()
def export(
    as_csv: Annotated[bool, typer.Option("--csv", help="Write only the sets, as CSV.")] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write a new file, and print nothing."),
    ] = None,
    user_name: UserName = None,
) -> None:
    """Write all of your data as JSON, which `forma restore` reads back."""
    content = (export_csv if as_csv else export_json)(acting_user(user_name))
    if output is None:
        sys.stdout.buffer.write(content)
    else:
        _write_new(output, content)


def _write_new(file: Path, content: bytes) -> None:
    """Never over another file, which may be the only good export."""
    created = False
    try:
        file.touch(mode=0o600, exist_ok=False)
        created = True
        file.write_bytes(content)
    except OSError as error:
        if created:
            file.unlink()
        raise unwritable(file, error) from None
