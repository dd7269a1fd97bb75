"""List, edit, move and delete workouts on Garmin: ours, or one that the user names by its id."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta

from forma.errors import FormaError
from forma.garmin.editing import with_content
from forma.garmin.names import without_names
from forma.garmin.saving import update_workout
from forma.garmin.schema import Json
from forma.services.dates import check_date
from forma.services.garmin import delivery
from forma.services.garmin.link import Link, connected
from forma.services.garmin.parcel import Parcel
from forma.services.garmin.sent import RECENT, find_entry
from forma.services.wods import move_wod
from forma.store.models import GarminEntryRow, GarminWorkoutRow, User

AHEAD = timedelta(weeks=8)


@dataclass(frozen=True, slots=True)
class Listed:
    workout_id: int
    name: str
    ours: bool
    day: date | None = None
    schedule_id: int | None = None

    def as_json(self) -> Json:
        return {
            "workoutId": self.workout_id,
            "workoutName": self.name,
            "scheduledDate": self.day and self.day.isoformat(),
            "scheduleId": self.schedule_id,
            "sentByForma": self.ours,
        }


@dataclass(frozen=True, slots=True)
class Edited:
    workout: Json
    rejected_names: frozenset[str]


def list_workouts(user: User, *, everything: bool = False) -> list[Listed]:
    """The calendar's coming weeks and our later entries. `everything` adds all other workouts."""
    with connected(user) as link:
        first, last = user.today(), user.today() + AHEAD
        ours = set(delivery.our_workouts(user).values_list("garmin_id", flat=True))
        entries = [(x.workout_id, x.date, x.id) for x in link.connect.calendar(first, last)]
        others = GarminEntryRow.objects.filter(owner=user).exclude(date__range=(first, last))
        others = others.exclude(garmin_id=None).filter(date__gt=date.min if everything else last)
        entries += others.values_list("workout__garmin_id", "date", "garmin_id")
        known = {x.id: Listed(x.id, x.name, x.id in ours) for x in link.workouts.values()}
    listed = [
        replace(known[workout_id], day=day, schedule_id=entry_id)
        for workout_id, day, entry_id in sorted(entries, key=lambda entry: entry[1])
        if workout_id in known
    ]
    unlisted = known.keys() - {each.workout_id for each in listed} if everything else set()
    return listed + [known[workout_id] for workout_id in sorted(unlisted)]


def fetch_workout(user: User, workout_id: int) -> Json:
    with connected(user) as link:
        _named(link, workout_id)
        return link.connect.fetch(workout_id)


def edit_workout(
    user: User, workout_id: int, edit: Callable[[Json], Json], *, content: Parcel | None = None
) -> Edited:
    """Fetch, modify, PUT and push to the watch. `content` first replaces its name and steps."""
    with connected(user) as link:
        row, edited = _named(link, workout_id), {}
        payload = content and without_names(content.payload(link.library), link.rejected_names)

        def modify(fetched: Json) -> Json:
            edited.update(edit(with_content(fetched, payload) if payload else fetched))
            if row:  # first, so that sending it again mends an edit that went half way
                row.edited = True
                row.save()
            return edited

        link.remember_rejected(update_workout(link.connect, workout_id, modify))
        if row:
            row.name, row.payload = edited["workoutName"], edited
            row.timeline = content.timeline_json if content else row.timeline
            row.save()
        return Edited(edited, link.newly_rejected)


def move_workout(user: User, workout_id: int, to: date, *, origin: date | None = None) -> Listed:
    """Move a workout's entry; `origin` says which, if it has several. A WOD moves with it."""
    check_date(to)
    with connected(user) as link:
        row = _named(link, workout_id)
        origin = _origin(link, workout_id, row, to, origin)
        # The new entry comes first, so that a failure never leaves the workout on no day.
        if row:
            by_plan = row.entries.filter(date=origin, by_plan=True).exists()
            delivery.schedule(link, row, to, by_plan=by_plan)
            if row.wod_uid:
                move_wod(user, row.wod_uid, to)
            entry_id = row.entries.get(date=to).garmin_id
        else:
            entry_id = link.connect.schedule(workout_id, to)
        if origin and origin != to:
            _take_off(link, workout_id, row, origin)
        return Listed(workout_id, link.workouts[workout_id].name, bool(row), to, entry_id)


def delete_workout(user: User, workout_id: int, *, day: date | None = None) -> Listed:
    """Delete a workout with its entries; with a day, only take it off that day."""
    with connected(user) as link:
        row = _named(link, workout_id)
        if day:
            _require_entry(link, workout_id, row, day)
            _take_off(link, workout_id, row, day)
        elif row:
            delivery.withdraw(link, row)
        else:
            link.connect.delete(workout_id)
        return Listed(workout_id, link.workouts[workout_id].name, bool(row), day)


def delete_entry(user: User, entry_id: str) -> None:
    """Take one of our entries off the calendar, and its workout off Garmin if it was the last."""
    day = find_entry(user, entry_id).date
    with connected(user) as link:
        row = delivery.our_workouts(user).filter(entries__uid=entry_id).first()
        if row and delivery.is_there(link, row):
            if row.entries.exclude(date=day).exists():
                _take_off(link, delivery.id_of(row), row, day)
            else:
                delivery.withdraw(link, row)


def _named(link: Link, workout_id: int) -> GarminWorkoutRow | None:
    """Our row for a workout that must exist; None if someone else made it."""
    row = delivery.our_workouts(link.user).filter(garmin_id=workout_id).first()
    if not (delivery.is_there(link, row) if row else workout_id in link.workouts):
        raise FormaError("not_found", f"Your Garmin account has no workout {workout_id}.")
    return row


def _origin(
    link: Link, workout_id: int, row: GarminWorkoutRow | None, to: date, given: date | None
) -> date | None:
    """The day that a move leaves: the one given, or the only one that could be meant."""
    if given:
        if not link.entries_on(to, workout_id):  # or else this move was made before
            _require_entry(link, workout_id, row, given)
        return given
    today = link.user.today()
    calendar = link.connect.calendar(today - RECENT, today + AHEAD)
    days = {entry.date for entry in calendar if entry.workout_id == workout_id}
    days |= {entry.date for entry in row.entries.all()} if row else set()
    days = ({day for day in days if day >= today} or days) - {to}
    if len(days) > 1:
        listed = ", ".join(map(str, sorted(days)))
        raise FormaError("ambiguous", f"That workout is on {listed}. Say which to move.")
    return next(iter(days), None)


def _require_entry(link: Link, workout_id: int, row: GarminWorkoutRow | None, day: date) -> None:
    if not (link.entries_on(day, workout_id) or (row and row.entries.filter(date=day).exists())):
        raise FormaError("not_found", f"Workout {workout_id} is not on the calendar for {day}.")


def _take_off(link: Link, workout_id: int, row: GarminWorkoutRow | None, day: date) -> None:
    if row and (entry := row.entries.filter(date=day).first()):
        delivery.unschedule(link, row, entry)
    else:
        for entry_id in link.entries_on(day, workout_id):
            link.connect.unschedule(entry_id)
