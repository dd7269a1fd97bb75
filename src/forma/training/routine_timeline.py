"""A routine as a watch runs it: one block for each exercise or superset."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from forma.training.routine import Routine, RoutineExercise
from forma.training.sets import Set
from forma.training.timeline import Block, Format, Movement, Repeat, Sport, Step, Timeline, repeat


def routine_timeline(routine: Routine) -> Timeline:
    blocks = (Block(Format.STRENGTH, tuple(_folded_rounds(group))) for group in routine.groups)
    return Timeline(routine.name, tuple(block for block in blocks if block.steps), Sport.STRENGTH)


def _folded_rounds(group: Sequence[RoutineExercise]) -> Iterator[Step | Repeat]:
    most_sets = max(len(exercise.sets) for exercise in group)
    for steps, equal in groupby(tuple(_round(group, number)) for number in range(most_sets)):
        yield from repeat(len(list(equal)), steps)


def _round(group: Sequence[RoutineExercise], number: int) -> Iterator[Step]:
    """One set of each exercise that still has one."""
    *earlier, last = (exercise for exercise in group if number < len(exercise.sets))
    for exercise in earlier:
        yield from _set_and_rest(exercise, exercise.sets[number], exercise.rest_seconds)
    # An exercise that outlasts its partners inherits the rest that closed their rounds.
    yield from _set_and_rest(last, last.sets[number], last.rest_seconds or group[-1].rest_seconds)


def _set_and_rest(exercise: RoutineExercise, work: Set, rest_seconds: int) -> Iterator[Step]:
    note = "; ".join(filter(None, ["warm-up" if work.warm_up else "", exercise.note]))
    movement = Movement(exercise.exercise_id, exercise.name, work, exercise.wording, note)
    yield Step((movement,), _hold_seconds(work))
    if rest_seconds:
        yield Step(seconds=rest_seconds)


def _hold_seconds(work: Set) -> int | None:
    """The clock ends a set only when time is all that it asks for."""
    if not work.seconds or work.reps or work.metres or work.calories or work.to_failure:
        return None
    return work.seconds * (2 if work.per_side else 1)
