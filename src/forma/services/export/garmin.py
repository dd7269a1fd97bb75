"""What was sent to Garmin, so that it is not sent twice, and what was read there.

The login stays behind.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import Any

from forma.services.dates import check_date
from forma.services.export.section import ID_LENGTH, Section, check_id, require
from forma.services.garmin.days import WatchDay, days_between, store_days
from forma.store import codec
from forma.store.models import GarminEntryRow, GarminWorkoutRow, User
from forma.training.timeline import Timeline


@dataclass(frozen=True, slots=True)
class CalendarEntry:
    date: date
    garmin_id: int | None
    by_plan: bool


@dataclass(frozen=True, slots=True)
class GarminWorkout:
    id: str
    garmin_id: int | None
    name: str
    routine_id: str | None
    wod_id: str | None
    fingerprint: str
    timeline: Timeline | None
    payload: dict[str, Any]
    namesakes: tuple[int, ...]
    finished: bool
    edited: bool
    deleted: bool
    entries: tuple[CalendarEntry, ...]


class GarminWorkouts(Section[GarminWorkout]):
    field, noun = "garmin_workouts", "Garmin workout"

    def read(self, user: User) -> Sequence[GarminWorkout]:
        rows = GarminWorkoutRow.objects.filter(owner=user).order_by("pk")
        return [_value(row) for row in rows.prefetch_related("entries")]

    def write(self, user: User, items: Sequence[GarminWorkout]) -> None:
        for each in items:
            rows = GarminWorkoutRow.objects
            row, _ = rows.update_or_create(owner=user, uid=each.id, defaults=_columns(each))
            row.entries.all().delete()
            GarminEntryRow.objects.bulk_create(
                GarminEntryRow(owner=user, workout=row, **asdict(entry)) for entry in each.entries
            )

    def check(self, item: GarminWorkout) -> None:
        for each in (item.id, *filter(None, [item.routine_id, item.wod_id])):
            check_id(each)
        require(len(item.fingerprint) <= ID_LENGTH, "Its fingerprint is too long.")
        days = {entry.date for entry in item.entries}
        require(len(days) == len(item.entries), "It is on one day twice.")
        for day in days:
            check_date(day)

    def key(self, item: GarminWorkout) -> str:
        return item.id

    def label(self, item: GarminWorkout) -> str:
        return f"“{item.name}”"


class GarminDays(Section[WatchDay]):
    field, noun = "garmin_days", "Garmin day"

    def read(self, user: User) -> Sequence[WatchDay]:
        return days_between(user, date.min, date.max)

    def write(self, user: User, items: Sequence[WatchDay]) -> None:
        store_days(user, items)

    def check(self, item: WatchDay) -> None:
        check_date(item.day)
        require(not item.reading or item.reading.date == item.day, "Its reading is another day’s.")

    def key(self, item: WatchDay) -> date:
        return item.day

    def label(self, item: WatchDay) -> str:
        return str(item.day)

    def same(self, one: WatchDay, other: WatchDay) -> bool:
        return replace(one, read_on=other.read_on) == other


def _value(row: GarminWorkoutRow) -> GarminWorkout:
    return GarminWorkout(
        id=row.uid,
        garmin_id=row.garmin_id,
        name=row.name,
        routine_id=row.routine_uid or None,
        wod_id=row.wod_uid or None,
        fingerprint=row.fingerprint,
        timeline=codec.load(Timeline, row.timeline) if row.timeline else None,
        payload=row.payload,
        namesakes=tuple(row.namesakes),
        finished=row.finished,
        edited=row.edited,
        deleted=row.deleted,
        entries=tuple(CalendarEntry(x.date, x.garmin_id, x.by_plan) for x in row.entries.all()),
    )


def _columns(workout: GarminWorkout) -> dict[str, Any]:
    return {
        "garmin_id": workout.garmin_id,
        "name": workout.name,
        "routine_uid": workout.routine_id or "",
        "wod_uid": workout.wod_id or "",
        "fingerprint": workout.fingerprint,
        "timeline": workout.timeline and codec.dump(workout.timeline),
        "payload": workout.payload,
        "namesakes": list(workout.namesakes),
        "finished": workout.finished,
        "edited": workout.edited,
        "deleted": workout.deleted,
    }
