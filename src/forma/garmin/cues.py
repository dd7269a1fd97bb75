"""What the watch asked for, step by step, while it followed a workout that we sent."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from forma.errors import FormaError
from forma.garmin.catalogue import exercise_for
from forma.garmin.folding import MAX_ROUNDS
from forma.garmin.schema import (
    GROUP,
    SPORT_TYPES,
    End,
    Json,
    StepType,
    end_of,
    kg_of,
    type_of,
    watch_order,
)
from forma.garmin.wording import step_note
from forma.library import Library
from forma.library.exercise import GarminKey
from forma.notation.loads import Load
from forma.training.bounds import clean_text
from forma.training.fixing import all_movements
from forma.training.sets import Set
from forma.training.timeline import Format, Movement, Sport, Timeline, unroll
from forma.training.workout_bounds import SETS
from forma.wods import read_wods

_PAUSES = (StepType.REST, StepType.RECOVERY)


@dataclass(frozen=True, slots=True)
class Cue:
    index: int  # as a recorded set's `step_index` counts
    key: GarminKey | None
    movements: tuple[Movement, ...]
    format: Format

    @property
    def in_metcon(self) -> bool:
        return self.format is not Format.STRENGTH


def cues_of(payload: Json, timeline: Timeline | None, library: Library) -> list[Cue]:
    """The work in the order in which it is done, so a repeat's steps come once for each round.

    The payload is what the watch had. The timeline knows more, of the steps that nobody edited.
    """
    reader = _StepReader(payload, timeline, library)
    cues = {id(step): reader.cue(index, step) for index, step in enumerate(watch_order(payload))}
    steps = (step for each in payload.get("workoutSegments") or () for step in _unrolled(each))
    return [cue for step in islice(steps, SETS.most) if (cue := cues[id(step)])]


def named(key: GarminKey | None, work: Set, library: Library) -> Movement:
    """A category is not an exercise, so it is kept apart from the lifts that it might have been."""
    if key and (exercise := exercise_for(key, library)):
        return Movement(exercise.id, exercise.name, work)
    words = (key.name or f"unnamed {key.category}") if key else "unnamed exercise"
    return Movement(None, words.replace("_", " ").strip().capitalize(), work)


def _unrolled(holder: Json) -> Iterator[Json]:
    for step in holder.get("workoutSteps") or ():
        if step.get("type") != GROUP:
            yield step
            continue
        for _ in range(min(int(step.get("numberOfIterations") or 1), MAX_ROUNDS)):
            yield from _unrolled(step)


class _StepReader:
    def __init__(self, payload: Json, timeline: Timeline | None, library: Library) -> None:
        self.library, self.blocks = library, timeline.blocks if timeline else ()
        sport = (payload.get("sportType") or {}).get("sportTypeId")
        self.is_routine = sport == SPORT_TYPES[Sport.STRENGTH]["sportTypeId"]
        self.written = {
            (clean_text(step_note(step)), block.format is Format.STRENGTH): (step, block.format)
            for block in self.blocks
            for step in set(unroll(block.steps))
        }

    def cue(self, index: int, step: Json) -> Cue | None:
        if step.get("type") == GROUP or type_of(step) in _PAUSES:
            return None
        category, note = step.get("category"), str(step.get("description") or "")
        key = GarminKey(str(category), step.get("exerciseName") or None) if category else None
        by_reps = end_of(step) == End.REPS
        if found := self.written.get((note, by_reps)) or self.written.get((note, not by_reps)):
            return Cue(index, key, found[0].movements, found[1])
        movements = self._read(note) or ((self._under(key),) if key else ())
        if len(movements) == 1:
            movements = (replace(movements[0], work=_as_the_step_has_it(movements[0].work, step)),)
        return Cue(index, key, movements, self._format(by_reps)) if movements else None

    def _read(self, note: str) -> tuple[Movement, ...]:
        """A note that was edited, or that someone else wrote, is a line of a whiteboard."""
        try:
            movements = all_movements(read_wods(note, self.library)[0].blocks)
        except FormaError:
            return ()
        return tuple(movements) if all(each.exercise_id for each in movements) else ()

    def _under(self, key: GarminKey) -> Movement:
        """Several exercises go by one key, and the one that we sent is the likeliest."""
        for movement in all_movements(self.blocks):
            exercise = self.library.get(movement.exercise_id or "")
            if exercise and exercise.garmin == key:
                return movement
        return named(key, Set(), self.library)

    def _format(self, by_reps: bool) -> Format:
        """In a workout of ours, only a strength set ends by its reps."""
        if self.is_routine or (self.blocks and by_reps):
            return Format.STRENGTH
        metcons = (each.format for each in self.blocks if each.format is not Format.STRENGTH)
        return next(metcons, Format.STRENGTH if self.blocks else Format.INTERVALS)


def _as_the_step_has_it(work: Set, step: Json) -> Set:
    if end_of(step) == End.REPS and step.get("endConditionValue"):
        work = replace(work, reps=int(step["endConditionValue"]))
    kg = round(kg_of(step), 2)
    if kg and not (work.load and round(work.load.kg or 0, 2) == kg):
        work = replace(work, load=Load(kg))
    return replace(work, warm_up=work.warm_up or type_of(step) == StepType.WARMUP)
