"""Our entries on the coming days of Garmin's calendar, kept in step with the plan and the WODs."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import StrEnum
from functools import cached_property

from django.db.models import Prefetch

from forma.errors import FormaError
from forma.library import Library
from forma.services.agenda import coming_sessions
from forma.services.exercises import library_for
from forma.services.garmin import delivery
from forma.services.garmin.account import account_of, accounts
from forma.services.garmin.link import Link, connected
from forma.services.garmin.parcel import Parcel
from forma.services.plans import current_plan
from forma.services.rests import saved_rests
from forma.services.wods import wods_by_id
from forma.store.models import GarminEntryRow, GarminWorkoutRow, User
from forma.training.bounds import Bounds

USUAL_WEEKS = 2
WEEKS = Bounds(0, 8)
_ALWAYS_AHEAD = timedelta(6)  # a plan that ends sooner than this is due to be sent again


class Verb(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    REMOVED = "removed"


@dataclass(frozen=True, slots=True, order=True)
class Change:
    date: date
    verb: Verb
    name: str


@dataclass(slots=True)
class Report:
    until: date | None  # the last day of the plan that is on the calendar
    changes: list[Change] = field(default_factory=list)
    left_out: list[FormaError] = field(default_factory=list)  # what no watch can take
    rejected_names: frozenset[str] = frozenset()

    def summary(self) -> str:
        verbs = Counter(change.verb for change in self.changes)
        done = ", ".join(f"{verbs[verb]} {verb}" for verb in Verb if verbs[verb])
        reach = f" until {self.until.day} {self.until:%B}" if self.until else ""
        return f"Your Garmin calendar is up to date{reach}: {done or 'nothing had to change'}."


def send_plan(user: User, weeks: int = USUAL_WEEKS) -> Report:
    """Add, update and remove until our entries agree with the plan, and with the WODs we sent.

    Weeks that were sent before are kept in step too. With 0 weeks, the plan leaves the calendar.
    """
    if weeks not in WEEKS:
        raise FormaError("invalid", f"Send {WEEKS.least} to {WEEKS.most} weeks, not {weeks}.")
    with connected(user) as link:
        asked = user.today() + timedelta(7 * weeks - 1)
        report = Report(max(asked, plan_sent_until(user) or asked) if weeks else None)
        accounts(user).update(plan_until=report.until)
        for row in _rows(user):
            delivery.is_there(link, row)
        survey = _Survey(user, report.until)
        for aim in survey.aims():
            report.changes += _pursue(link, aim)
        report.changes.sort()
        report.left_out, report.rejected_names = survey.left_out, link.newly_rejected
        return report


def bring_up_to_date(user: User) -> Report:
    """Mend what `is_stale` found, without sending a plan that was never sent."""
    return send_plan(user, USUAL_WEEKS if plan_sent_until(user) else 0)


def plan_sent_until(user: User) -> date | None:
    """A restored export has the entries without the account, so they can tell it too."""
    planned = GarminEntryRow.objects.filter(owner=user, by_plan=True, date__gte=user.today())
    until: date | None = account_of(user).plan_until
    return until or planned.values_list("date", flat=True).last()


def is_stale(user: User) -> bool:
    """Whether sending would change anything, judged without asking Garmin."""
    if not account_of(user).tokens:
        return False
    until = plan_sent_until(user)
    until = until and max(until, user.today() + _ALWAYS_AHEAD)
    return not all(aim.is_met for aim in _Survey(user, until).aims())


@dataclass(frozen=True, slots=True)
class _Aim:
    """What one workout should be. Without a parcel, it should not be on Garmin at all."""

    row: GarminWorkoutRow | None
    entries: list[GarminEntryRow]  # its coming ones, as they stand
    parcel: Parcel | None = None
    days: frozenset[date] = frozenset()

    @property
    def is_met(self) -> bool:
        if self.parcel is None:
            return not self.entries
        confirmed = {entry.date: bool(entry.garmin_id) for entry in self.entries}
        return self.is_current and confirmed == dict.fromkeys(self.days, True)

    @property
    def is_current(self) -> bool:
        return bool(self.row and self.parcel and delivery.is_current(self.row, self.parcel))


class _Survey:
    """Compares what we sent with the plan and the WODs as they are now."""

    def __init__(self, user: User, until: date | None) -> None:
        self.user, self.until, self.rows = user, until, _rows(user)
        self.left_out: list[FormaError] = []

    def aims(self) -> Iterator[_Aim]:
        yield from self._for_routines()
        yield from self._for_wods()

    @cached_property
    def _library(self) -> Library:
        return library_for(self.user)

    def _for_routines(self) -> Iterator[_Aim]:
        plan, rests = current_plan(self.user), saved_rests(self.user)
        length = (self.until - self.user.today()).days + 1 if self.until else 0
        planned: dict[str, set[date]] = defaultdict(set)
        for session in coming_sessions(self.user, plan, length):
            planned[session.routine.id].add(session.date)
        rows = {row.routine_uid: row for row in self.rows if row.routine_uid}
        for routine in plan.routines if plan else ():
            row = rows.pop(routine.id, None)
            days = planned[routine.id] | {x.date for x in _coming(row) if not x.by_plan}
            if days or _coming(row):
                yield self._aim(row, routine.name, Parcel.of_routine(routine, rests), days)
        yield from (_Aim(row, _coming(row)) for row in rows.values())

    def _for_wods(self) -> Iterator[_Aim]:
        rows = [row for row in self.rows if row.wod_uid]
        wods = wods_by_id(self.user, [row.wod_uid for row in rows])
        for row in rows:
            saved = wods.get(row.wod_uid)
            if saved is None:
                yield _Aim(row, _coming(row))
            else:
                yield self._aim(row, saved.wod.name, Parcel.of_wod(saved), {saved.date})

    def _aim(
        self, row: GarminWorkoutRow | None, name: str, parcel: Parcel, days: set[date]
    ) -> _Aim:
        aim = _Aim(row, _coming(row), parcel, frozenset(days))
        obstacle = None if aim.is_current or not days else parcel.obstacle(self._library)
        if obstacle:
            self.left_out.append(FormaError(obstacle.code, f"“{name}” was left out. {obstacle}"))
        return aim if days and not obstacle else _Aim(row, aim.entries)


def _rows(user: User) -> list[GarminWorkoutRow]:
    """Every routine's workout, and each WOD's that is still to come."""
    coming = GarminEntryRow.objects.filter(owner=user, date__gte=user.today())
    ours = delivery.our_workouts(user).prefetch_related(Prefetch("entries", coming))
    ours = ours.defer("payload", "timeline")
    wods = ours.filter(pk__in=coming.values("workout")).exclude(wod_uid="")
    return [*ours.filter(routine_uid__gt=""), *wods]


def _coming(row: GarminWorkoutRow | None) -> list[GarminEntryRow]:
    return list(row.entries.all()) if row else []  # as `_rows` fetched them


def _pursue(link: Link, aim: _Aim) -> Iterator[Change]:
    row, parcel = aim.row, aim.parcel
    if parcel is None:
        if row:
            delivery.withdraw(link, row)
            yield from (Change(entry.date, Verb.REMOVED, row.name) for entry in aim.entries)
        return
    by_plan, was_current = bool(parcel.routine_id), aim.is_current
    if row is None:
        row = delivery.create(link, parcel, aim.days, by_plan=by_plan)
    elif not was_current:
        delivery.update(link, row, parcel)
    for day in sorted(aim.days):
        if delivery.schedule(link, row, day, by_plan=by_plan):
            yield Change(day, Verb.ADDED, row.name)
        elif not was_current:
            yield Change(day, Verb.UPDATED, row.name)
    for entry in aim.entries:
        if entry.date not in aim.days:
            delivery.unschedule(link, row, entry)
            yield Change(entry.date, Verb.REMOVED, row.name)
