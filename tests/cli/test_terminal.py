import pytest
from typer.testing import CliRunner

from forma.cli.app import app


@pytest.mark.parametrize("encoding", ["cp1252", "cp437"])
def test_a_terminal_is_shown_what_its_encoding_lacks_in_plainer_signs(encoding):
    plan = "Tríceps corda 3x8-12\n卧推 3x10".encode()

    result = CliRunner(charset=encoding).invoke(app, ["read"], input=plan, catch_exceptions=False)

    assert result.exit_code == 0
    assert "Tríceps corda" in result.stdout
    assert "reps -> 10" in result.stdout
    assert "?? 3x10" in result.stdout


@pytest.mark.parametrize(
    ("command", "text"),
    [("read", "Treino A\n{}Supino reto{} 4x10"), ("wod", "For time\n{}21 thrusters{} 43 kg")],
)
def test_text_saved_from_a_terminal_is_read_without_its_colours(forma, command, text):
    plain = forma(command, "--json", stdin=text.format("", ""))

    coloured = forma(command, "--json", stdin=text.format("\x1b[1;32m", "\x1b[0m"))

    assert (coloured.exit_code, coloured.stdout) == (0, plain.stdout)


@pytest.mark.parametrize("options", [["--ledger"], []])
def test_a_warning_drops_the_control_codes_in_a_files_name(forma, user, tmp_path, options):
    notes = tmp_path / "notes"
    notes.mkdir()
    (notes / "lost\x1b[2J.md").symlink_to(notes / "gone")

    result = forma("coach", "--notes", str(notes), *options)

    assert "Skipped" in result.stderr
    assert "\x1b" not in result.stderr


def test_an_error_drops_the_control_codes_in_a_files_name(forma, tmp_path):
    result = forma("read", str(tmp_path / "plan\x1b[2J.txt"))

    assert "Can’t read" in result.stderr
    assert "\x1b" not in result.stderr
