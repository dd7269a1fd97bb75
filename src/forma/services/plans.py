"""The current plan: replacing it, and changing its routines and days."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from forma.errors import FormaError
from forma.services.exercises import library_for
from forma.services.rests import clear_rests, save_rests, saved_rests
from forma.store import codec
from forma.store.models import PlanRow, RoutineRow, User
from forma.store.models.users import new_id
from forma.training.bounds import clamp_name, clamp_routine
from forma.training.plan import DEFAULT_PLAN_NAME, Plan
from forma.training.routine import Routine
from forma.training.schedule import Schedule, in_week_order

UNDO_FOR = timedelta(days=7)


def current_plan(user: User) -> Plan | None:
    row = _current_row(user)
    if row is None:
        return None
    schedule = codec.load(Schedule, row.schedule)
    return Plan(row.name, _routines(row), schedule, row.program or None)


def find_routine(user: User, routine_id: str) -> Routine:
    return _routine_row(user, routine_id).value


def replace_plan(
    user: User,
    name: str,
    routines: Sequence[Routine],
    days: Collection[int],
    *,
    program: str = "",
    cleared_rests: Mapping[str, int] | None = None,
) -> None:
    """Start a plan today. The one that it replaces is kept for `undo_replacement`."""
    with user.writing():
        previous = _current_row(user)
        PlanRow.objects.filter(owner=user).update(is_current=False)
        row = PlanRow.objects.create(
            owner=user,
            name=clamp_name(name) or DEFAULT_PLAN_NAME,
            program=program,
            replaced=previous,
            cleared_rests=dict(cleared_rests or {}),
        )
        _append(user, row, routines)
        _reschedule(user, row, days)
        user.onboarded = True  # whoever has a plan is past the welcome
        user.save(update_fields=["onboarded"])


def add_routines(
    user: User, routines: Sequence[Routine], days: Collection[int] | None = None
) -> list[str]:
    """Put routines at the end of the rotation, and return the ids that they were given."""
    with user.writing():
        row = _current_row(user) or PlanRow.objects.create(owner=user, name=DEFAULT_PLAN_NAME)
        added = _append(user, row, routines)
        _reschedule(user, row, days)
    return added


def save_routine(user: User, routine: Routine) -> str:
    """Store an edited routine, or add one whose id is blank. Returns its id."""
    with user.writing():
        days = {*user.athlete.training_days, *routine.weekdays}
        if not routine.id:
            _check_exercises(user, routine, Routine("", ""))
            return add_routines(user, [routine], days)[0]
        row = _routine_row(user, routine.id)
        before = row.value
        _check_exercises(user, routine, before)
        _fill(row, routine).save()
        if row.value.weekdays != before.weekdays:
            _reschedule(user, row.plan, days)
        # As on import, a rest that is set on purpose beats one saved during an earlier workout.
        kept = {(each.exercise_id, each.rest_seconds) for each in before.exercises}
        rests = {(each.exercise_id, each.rest_seconds) for each in routine.exercises}
        known = {exercise_id for exercise_id, _ in kept}
        clear_rests(user, known & {exercise_id for exercise_id, _ in rests - kept})
    return routine.id


def _check_exercises(user: User, routine: Routine, before: Routine) -> None:
    """A routine may keep an exercise that a change of library took away, but not gain one."""
    library, known = library_for(user), {row.exercise_id for row in before.exercises}
    for row in routine.exercises:
        if row.exercise_id not in known and library.get(row.exercise_id) is None:
            raise FormaError("invalid", f"“{row.name}” is not in your library.")


def rename_exercise(user: User, exercise_id: str, name: str) -> None:
    """Routines keep their own copy of an exercise's name, so a new one has to reach them."""
    with user.writing():
        for row in RoutineRow.objects.filter(owner=user):
            before = row.value.exercises
            after = (replace(x, name=name) if x.exercise_id == exercise_id else x for x in before)
            if (renamed := tuple(after)) != before:
                _fill(row, replace(row.value, exercises=renamed)).save()


def delete_routine(user: User, routine_id: str) -> None:
    with user.writing():
        row = _routine_row(user, routine_id)
        row.delete()
        _reschedule(user, row.plan)


def move_routine(user: User, routine_id: str, position: int) -> None:
    with user.writing():
        moved = _routine_row(user, routine_id)
        rows = list(RoutineRow.objects.filter(plan=moved.plan).exclude(pk=moved.pk))
        rows.insert(max(position, 0), moved)
        for number, row in enumerate(rows):
            row.position = number
        RoutineRow.objects.bulk_update(rows, ["position"])
        _reschedule(user, moved.plan)


def rename_plan(user: User, name: str) -> None:
    current = PlanRow.objects.filter(owner=user, is_current=True)
    current.update(name=clamp_name(name) or DEFAULT_PLAN_NAME)


def set_training_days(user: User, days: Collection[int]) -> None:
    with user.writing():
        if row := _current_row(user):
            _reschedule(user, row, days)
        else:
            _keep_days(user, days)


def replaced_plan_name(user: User) -> str | None:
    """The name of the plan that an undo would bring back, for a week after its replacement."""
    since = timezone.now() - UNDO_FOR
    recent = PlanRow.objects.filter(owner=user, is_current=True, created_at__gte=since)
    return recent.values_list("replaced__name", flat=True).first()


def undo_replacement(user: User) -> None:
    """Bring back the previous plan, with its days and the saved rests that were cleared."""
    with user.writing():
        row = _current_row(user)
        if row is None or row.replaced is None:
            raise FormaError("not_found", "There is no earlier plan to go back to.")
        PlanRow.objects.filter(pk=row.pk).update(is_current=False)
        PlanRow.objects.filter(pk=row.replaced.pk).update(is_current=True)
        _keep_days(user, codec.load(Schedule, row.replaced.schedule).days)
        save_rests(user, row.cleared_rests | saved_rests(user))


def _current_row(user: User) -> PlanRow | None:
    return PlanRow.objects.filter(owner=user, is_current=True).first()


def _routines(plan: PlanRow) -> tuple[Routine, ...]:
    return tuple(row.value for row in RoutineRow.objects.filter(plan=plan))


def _routine_row(user: User, routine_id: str) -> RoutineRow:
    row = RoutineRow.objects.filter(owner=user, uid=routine_id, plan__is_current=True).first()
    if row is None:
        raise FormaError("not_found", "That routine is not in your plan.")
    return row


def _fill(row: RoutineRow, routine: Routine) -> RoutineRow:
    routine = clamp_routine(routine)
    row.name, row.description = routine.name, routine.description
    row.weekdays, row.exercises = list(routine.weekdays), codec.dump(routine.exercises)
    return row


def _append(user: User, plan: PlanRow, routines: Sequence[Routine]) -> list[str]:
    last = RoutineRow.objects.filter(plan=plan).last()
    rows = [
        _fill(RoutineRow(owner=user, plan=plan, uid=new_id(), position=position), routine)
        for position, routine in enumerate(routines, last.position + 1 if last else 0)
    ]
    return [row.uid for row in RoutineRow.objects.bulk_create(rows)]


def _reschedule(user: User, plan: PlanRow, days: Collection[int] | None = None) -> None:
    schedule = codec.load(Schedule, plan.schedule)
    if days is None:
        days = schedule.days or user.athlete.training_days
    _keep_days(user, days)
    plan.schedule = codec.dump(schedule.changed(user.today(), days, _routines(plan)))
    plan.save(update_fields=["schedule"])


def _keep_days(user: User, days: Collection[int]) -> None:
    if not in_week_order(days):
        raise FormaError("invalid", "Choose at least one training day.")
    user.refresh_from_db(fields=["answers"])
    user.answers = codec.dump(replace(user.athlete, training_days=in_week_order(days)))
    user.save(update_fields=["answers"])
