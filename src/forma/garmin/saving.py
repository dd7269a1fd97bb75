"""Put a workout on Garmin, whatever Garmin makes of its exercise names."""

from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from http import HTTPStatus

from forma.garmin.client import Connect
from forma.garmin.errors import ApiError
from forma.garmin.names import blanked_names, names_in, without_names
from forma.garmin.replies import reading
from forma.garmin.schema import End, Json, all_steps, end_of, kg_of, type_of


def create_workout(
    connect: Connect, payload: Json, on_created: Callable[[int], None]
) -> frozenset[str]:
    """Returns the names that Garmin rejected or blanked: keep them for `without_names`.

    `on_created` gets the id before anything else can fail. Store it there, and finish an
    interrupted send with `update_workout`.
    """
    suspects: frozenset[str] = frozenset()
    try:
        workout_id = connect.create(payload)
    except ApiError as refusal:
        suspects = names_in(payload)
        with _blaming(refusal, suspects):
            workout_id = connect.create(without_names(payload, suspects))
    on_created(workout_id)
    return _settle_names(connect, workout_id, payload, suspects)


def update_workout(
    connect: Connect, workout_id: int, edit: Callable[[Json], Json]
) -> frozenset[str]:
    """Fetches, edits, PUTs and pushes to the watch. Returns names as `create_workout` does."""
    fetched = connect.fetch(workout_id)
    payload = edit(fetched)
    suspects: frozenset[str] = frozenset()
    try:
        connect.update(workout_id, payload)
    except ApiError as refusal:
        suspects = names_in(payload) - names_in(fetched)
        with _blaming(refusal, suspects):
            connect.update(workout_id, without_names(payload, suspects))
    refused = _settle_names(connect, workout_id, payload, suspects)
    connect.push(workout_id, payload["workoutName"])
    return refused


def find_workout(connect: Connect, payload: Json, skip: Container[int] = ()) -> int | None:
    """The workout that a `create` made although its answer never came, if there is one.

    `skip` holds the ids that are already accounted for, since two days may have equal workouts.
    """
    for saved in connect.workouts():
        if saved.name == payload["workoutName"] and saved.id not in skip:
            with reading("compare the workouts"):
                if _substance(connect.fetch(saved.id)) == _substance(payload):
                    return saved.id
    return None


@contextmanager
def _blaming(refusal: ApiError, suspects: frozenset[str]) -> Iterator[None]:
    """Runs a second try, without the suspects, only if they could be what was refused."""
    if refusal.status != HTTPStatus.BAD_REQUEST or not suspects:
        raise refusal
    try:
        yield
    except ApiError as error:
        raise (refusal if error.status == HTTPStatus.BAD_REQUEST else error) from None


def _settle_names(
    connect: Connect, workout_id: int, payload: Json, suspects: frozenset[str]
) -> frozenset[str]:
    """A refusal need not say which name it means, so the suspects are put back one at a time."""
    rejected = suspects
    for name in sorted(suspects):
        if rejected == {name}:
            break  # the whole payload was refused, and every other name has been taken
        try:
            connect.update(workout_id, without_names(payload, rejected - {name}))
        except ApiError as error:
            if error.status != HTTPStatus.BAD_REQUEST:
                raise
        else:
            rejected -= {name}
    stored = connect.fetch(workout_id)
    with reading("check the workout"):
        return rejected | blanked_names(payload, stored)


def _substance(workout: Json) -> list[object]:
    """What survives the round trip: Garmin adds ids, blanks names and leaves stale values."""
    steps = (
        (
            type_of(step),
            step.get("description") or "",
            end_of(step),
            None if end_of(step) == End.LAP_BUTTON else step.get("endConditionValue"),
            step.get("category") or None,
            round(kg_of(step), 1),
        )
        for step in all_steps(workout)
    )
    return [workout["sportType"]["sportTypeId"], workout.get("description") or "", *steps]
