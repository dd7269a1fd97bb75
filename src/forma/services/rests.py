"""The rest that an athlete usually takes after each exercise."""

from collections.abc import Iterable, Mapping

from forma.store.models import SavedRestRow, User
from forma.training.bounds import REST


def saved_rests(user: User) -> dict[str, int]:
    return dict(SavedRestRow.objects.filter(owner=user).values_list("exercise_id", "seconds"))


def save_rests(user: User, rests: Mapping[str, int]) -> None:
    for exercise_id, seconds in rests.items():
        SavedRestRow.objects.update_or_create(
            owner=user, exercise_id=exercise_id, defaults={"seconds": REST.clamp(seconds)}
        )


def clear_rests(user: User, exercise_ids: Iterable[str]) -> dict[str, int]:
    """Forget these exercises' saved rests, and return what they were."""
    rows = SavedRestRow.objects.filter(owner=user, exercise_id__in=set(exercise_ids))
    cleared = dict(rows.values_list("exercise_id", "seconds"))
    rows.delete()
    return cleared
