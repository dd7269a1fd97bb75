"""A user's own library: custom exercises and remembered corrections."""

from collections.abc import Iterable
from dataclasses import replace

from forma import config
from forma.errors import FormaError
from forma.library import Library, load_library
from forma.library.custom import ID_PREFIX, CustomExercise, name_key
from forma.notation.folding import wording_key
from forma.store import codec
from forma.store.models import CorrectionRow, CustomExerciseRow, User
from forma.store.models.users import new_id
from forma.training.bounds import clamp_name, clamp_note
from forma.training.workout import DoneExercise


def shared_library() -> Library:
    return load_library(config.path("FORMA_LIBRARY"))


def library_for(user: User, extra: Iterable[CustomExercise] = ()) -> Library:
    """The library as this user sees it; `extra` adds exercises that are not stored yet."""
    custom = [each.as_exercise() for each in (*custom_exercises(user), *extra)]
    remembered = CorrectionRow.objects.filter(owner=user).values_list("key", "exercise_id")
    return shared_library().personalised(custom, dict(remembered))


def custom_exercises(user: User) -> list[CustomExercise]:
    return [row.value for row in CustomExerciseRow.objects.filter(owner=user).order_by("pk")]


def find_custom_exercise(user: User, exercise_id: str) -> CustomExercise:
    row = CustomExerciseRow.objects.filter(owner=user, uid=exercise_id).first()
    if row is None:
        raise FormaError("not_found", "That exercise is not one of yours.")
    return row.value


def set_archived(user: User, exercise_id: str, archived: bool) -> None:
    with user.writing():
        stored = find_custom_exercise(user, exercise_id)
        save_custom_exercise(user, replace(stored, archived=archived))


def ensure_custom_exercises(user: User, wanted: Iterable[CustomExercise]) -> list[CustomExercise]:
    """For each, the user's own exercise of that name, created if they have none."""
    with user.writing():
        own, result = _by_name(user), []
        for exercise in map(tidy_custom_exercise, wanted):
            key = name_key(exercise.name)
            own[key] = own.get(key) or _add(user, exercise)
            result.append(own[key])
    return result


def identified(user: User, done: DoneExercise) -> DoneExercise:
    """A movement that the library does not know becomes one of the athlete's own."""
    name = clamp_name(done.name)
    if done.exercise_id:
        return replace(done, name=name or "Exercise")
    wanted = CustomExercise.like(library_for(user).describe(name), name)
    (own,) = ensure_custom_exercises(user, [wanted])
    return replace(done, exercise_id=own.id, name=own.name)


def _by_name(user: User) -> dict[str, CustomExercise]:
    return {name_key(each.name): each for each in custom_exercises(user) if not each.archived}


def save_custom_exercise(user: User, exercise: CustomExercise) -> CustomExercise:
    """Create an exercise (its id is blank), or change or archive one of the user's own."""
    exercise = tidy_custom_exercise(exercise)
    with user.writing():
        twin = _by_name(user).get(name_key(exercise.name))
        if twin and twin.id != exercise.id and not exercise.archived:
            raise FormaError("duplicate", f"You already have an exercise named “{twin.name}”.")
        if not exercise.id:
            return _add(user, exercise)
        row = CustomExerciseRow.objects.filter(owner=user, uid=exercise.id)
        if not row.update(details=codec.dump(exercise)):
            raise FormaError("not_found", "That exercise is not one of yours.")
    return exercise


def tidy_custom_exercise(exercise: CustomExercise) -> CustomExercise:
    name = clamp_name(exercise.name)
    if not name:
        raise FormaError("invalid", "An exercise needs a name.")
    muscles = tuple(dict.fromkeys(exercise.muscles))
    return replace(exercise, name=name, muscles=muscles, notes=clamp_note(exercise.notes))


def _add(user: User, exercise: CustomExercise) -> CustomExercise:
    """Store a tidy exercise under a new id."""
    exercise = replace(exercise, id=ID_PREFIX + new_id(), archived=False)
    CustomExerciseRow.objects.create(owner=user, uid=exercise.id, details=codec.dump(exercise))
    return exercise


def corrections(user: User) -> list[CorrectionRow]:
    return list(CorrectionRow.objects.filter(owner=user).order_by("key"))


def remember_correction(user: User, wording: str, exercise_id: str) -> None:
    if key := wording_key(wording):
        choice = {"wording": clamp_name(wording), "exercise_id": exercise_id}
        CorrectionRow.objects.update_or_create(owner=user, key=key, defaults=choice)


def forget_correction(user: User, correction_id: int) -> None:
    CorrectionRow.objects.filter(owner=user, pk=correction_id).delete()
