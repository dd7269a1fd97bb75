"""`forma coach`: design the next session from history, and say why."""

from pathlib import Path
from typing import Annotated

import typer
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from forma.cli.terminal import AsJson, UserName, new_command, out, print_json, warn
from forma.coach.design import DesignedSession
from forma.coach.ledger import Ledger
from forma.coach.readiness import Feeling
from forma.notation.dates import read_date
from forma.notation.display import WEEKDAY_NAMES
from forma.notation.loads import Unit
from forma.services.coaching import Review, design_session, review_history, session_json
from forma.services.users import User, acting_user
from forma.training.schedule import weekday
from forma.training.sets import summarise

app = new_command()


@app.command()
def coach(
    request: Annotated[
        list[str] | None,
        typer.Argument(metavar="[REQUEST]", help='Such as "20 min EMOM tomorrow, no pull-ups".'),
    ] = None,
    on: Annotated[
        str | None,
        typer.Option("--date", metavar="YYYY-MM-DD", help="The day; today if not given."),
    ] = None,
    notes: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Also read a folder of markdown notes.")
    ] = None,
    lift: Annotated[str | None, typer.Option(metavar="NAME", help="The main lift.")] = None,
    feeling: Annotated[Feeling | None, typer.Option(help="How you feel.")] = None,
    run_tomorrow: Annotated[
        bool, typer.Option("--run-tomorrow", help="Spare your legs for a quality run.")
    ] = False,
    variant: Annotated[
        int, typer.Option(min=0, metavar="N", help="Another number gives another suggestion.")
    ] = 0,
    ledger: Annotated[
        bool, typer.Option("--ledger", help="Show the last 30 days instead of designing.")
    ] = False,
    schedule: Annotated[
        bool, typer.Option("--schedule", help="Save it, and put it on your Garmin calendar.")
    ] = False,
    no_sync: Annotated[
        bool, typer.Option("--no-sync", help="Don’t read what is new on Garmin first.")
    ] = False,
    as_json: AsJson = False,
    user_name: UserName = None,
) -> None:
    """Design the next session from your history. Only --schedule saves or sends it."""
    if ledger and schedule:
        raise typer.BadParameter("--ledger designs nothing, so there is nothing to --schedule.")
    day = read_date(on) if on else None
    user = acting_user(user_name)
    if ledger:
        _report_ledger(review_history(user, day, notes=notes), as_json)
        return
    session = design_session(
        user,
        " ".join(request or []),
        day=day,
        lift=lift,
        feeling=feeling,
        run_tomorrow=run_tomorrow,
        variant=variant,
        notes=notes,
        sync=not no_sync,
    )
    warn(*session.warnings)
    if schedule:
        _schedule(user, session, as_json)
    elif as_json:
        print_json(session_json(user, session))
    else:
        _show_session(session)


def _schedule(user: User, session: DesignedSession, as_json: bool) -> None:
    # Garmin's client is slow to load, and only this needs it.
    from forma.cli.garmin.sending import print_scheduled
    from forma.services.garmin.sending import schedule_wod

    done = schedule_wod(user, session.to_keep, session.date)
    print_scheduled(
        done, as_json=as_json, rationale=session.explained, also=session_json(user, session)
    )


def _show_session(session: DesignedSession) -> None:
    length = f" · about {session.minutes} min" if session.minutes else ""
    title = Text(f"{WEEKDAY_NAMES[weekday(session.date)]} {session.date}{length}", style="bold")
    out.print(Panel(Text(session.text.strip()), title=title, title_align="left", expand=False))
    reasons = Table.grid(padding=(0, 2))
    reasons.add_column(style="bold")
    reasons.add_column()
    if session.guidance:
        reasons.add_row("How", Text("\n".join(session.guidance)))
    for label, line in session.rationale.lines() if session.rationale else ():
        reasons.add_row(label, Text(line))
    out.print(reasons)


def _report_ledger(review: Review, as_json: bool) -> None:
    warn(*review.warnings)
    ledger = review.ledger
    if as_json:
        print_json(ledger.as_json())
    elif ledger.movements:
        out.print(_movements(ledger), _weeks(ledger, review.unit))
    else:
        out.print(f"No training is recorded from {ledger.first} to {ledger.last}.")


def _movements(ledger: Ledger) -> Table:
    title = f"Movements, {ledger.first} to {ledger.last}"
    table = Table("Movement", "Date", "Sets", "RPE", title=title, title_justify="left")
    for exercise, entries in ledger.movements.items():
        for position, entry in enumerate(entries):
            table.add_row(
                Text("" if position else exercise.name),
                str(entry.date),
                summarise(entry.sets) + (" (metcon)" if entry.in_metcon else ""),
                f"{entry.rpe:g}" if entry.rpe else "",
            )
    return table


def _weeks(ledger: Ledger, unit: Unit) -> Table:
    columns = ("Week of", "Pattern", "Sets", "Reps", f"Moved ({unit})")
    table = Table(*columns, title="Weekly volume", title_justify="left")
    for monday, patterns in ledger.weeks.items():
        for position, (pattern, volume) in enumerate(patterns.items()):
            moved = volume.moved_in(unit)
            figures = (f"{each:,.0f}" if each else "" for each in (volume.sets, volume.reps, moved))
            table.add_row("" if position else str(monday), pattern, *figures)
        table.add_section()
    return table
