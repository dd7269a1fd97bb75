"""A workout that the athlete spelled out or named.

A benchmark is given a target, and a lift whose sets have no load is given one.
"""

from dataclasses import replace

from forma.coach.advice import advise
from forma.coach.design.brief import Brief
from forma.coach.design.session import (
    DesignedSession,
    Part,
    Rationale,
    SessionLift,
    progression_of,
    sets_by_movement,
)
from forma.coach.outings import amount
from forma.coach.prescription import Rule
from forma.coach.readiness import Level
from forma.notation.display import clock
from forma.notation.folding import wording_key
from forma.training import fixing
from forma.training.parts import part_of
from forma.training.routine import Routine, RoutineExercise
from forma.training.timeline import Block, Format
from forma.training.workout import Score
from forma.wods import Wod

_BETTER = 0.03


def as_written(wod: Wod, brief: Brief) -> DesignedSession:
    if wod.benchmark:
        rule, progression = _target(wod, brief)
        movements = _lifts_in(wod, brief, rule)
    else:
        part = written_part(wod, brief)
        wod, movements = replace(wod, blocks=part.blocks), part.movements
        progression = progression_of(movements) if any(x.rule for x in movements) else ""
    balance = brief.balance.explain([(each.exercise, each.as_done()) for each in movements])
    return DesignedSession(
        brief.situation.day,
        wod,
        movements,
        Rationale(progression, balance, str(brief.readiness)) if progression else None,
        warnings=doubts_about(wod),
        unit=brief.situation.athlete.unit,
    )


def written_part(wod: Wod, brief: Brief) -> Part:
    """Its minutes are those of its lifting."""
    lifts = tuple(_coached(x, brief) if _lacks_a_load(x) else x for x in _lifts_in(wod, brief))
    blocks = tuple(_with_loads(block, lifts) for block in wod.blocks)
    rows = (row for x in blocks for row in part_of(x, brief.situation.athlete.unit).exercises)
    return Part(blocks, lifts, Routine("", wod.name, tuple(rows)).minutes)


def doubts_about(wod: Wod) -> tuple[str, ...]:
    return (*wod.flags, *(f"Not understood: “{line}”." for line in wod.unread_lines))


def _lifts_in(wod: Wod, brief: Brief, rule: Rule | None = None) -> tuple[SessionLift, ...]:
    return tuple(
        SessionLift(exercise, tuple(each.work for each in done), in_metcon, rule)
        for (exercise_id, in_metcon), done in sets_by_movement(wod.blocks).items()
        if (exercise := brief.situation.library.get(exercise_id))
    )


def _lacks_a_load(lift: SessionLift) -> bool:
    """Straight sets only: how a 5-3-1 or a 1RM climbs is the athlete's to say."""
    first = lift.sets[0]
    is_straight = (
        len(lift.sets) > len(set(lift.sets)) == 1 and bool(amount(first)) and not first.warm_up
    )
    return is_straight and not (lift.in_metcon or first.load) and lift.exercise.type.is_loaded


def _coached(lift: SessionLift, brief: Brief) -> SessionLift:
    """The rules choose the load. The sets and reps stay those that were asked for."""
    known, exercise = brief.situation, lift.exercise
    row = RoutineExercise(exercise.id, exercise.name, lift.sets)
    feeling = brief.request.feeling
    advice = advise(row, known.history, known.library, known.athlete, known.day, feeling)
    load = max((x.load for x in advice.sets if x.load), key=lambda x: x.figure, default=None)
    sets = tuple(replace(each, load=load) for each in lift.sets)
    kept = "" if advice.sets == sets else " The sets and reps are as you asked."
    return replace(lift, sets=sets, rule=advice.rule, because=advice.reason + kept)


def _with_loads(block: Block, lifts: tuple[SessionLift, ...]) -> Block:
    if block.format is not Format.STRENGTH:
        return block
    loads = {each.exercise.id: each.sets[0].load for each in lifts if each.because}
    for place, movement in enumerate(fixing.all_movements((block,))):
        if load := loads.get(movement.exercise_id or ""):
            (block,) = fixing.with_work((block,), place, replace(movement.work, load=load))
    return block


def _target(wod: Wod, brief: Brief) -> tuple[Rule, str]:
    key = wording_key(wod.benchmark or "")
    attempts = [
        (workout.date, workout.score)
        for workout in brief.situation.history.workouts
        if workout.score and workout.date <= brief.situation.day
        if wording_key(workout.benchmark or "") == key
    ]
    if not attempts:
        return Rule.BASELINE, f"You have no score for {wod.benchmark}, so today’s is the baseline."
    day, score = attempts[-1]
    last = f"{wod.benchmark} was {score} on {day}."
    if brief.readiness.level is Level.POOR:
        return Rule.DELOAD, f"{last} Scale it today, and chase that score another time."
    if brief.readiness.level is Level.LOW:
        return Rule.CONSOLIDATION, f"{last} Target: match it."
    if not score.rx:
        return Rule.OVERLOAD, f"{last} Target: Rx, or the same score one step nearer to it."
    return Rule.OVERLOAD, f"{last} Target: {_better(score, wod)}."


def _better(score: Score, wod: Wod) -> str:
    if score.seconds:
        return f"{clock(score.seconds - max(1, round(score.seconds * _BETTER)))} or faster"
    if score.rounds is not None:
        in_a_round = sum(each.work.reps or 1 for each in fixing.all_movements(wod.blocks))
        rounds, reps = divmod(_more(score.rounds * in_a_round + (score.reps or 0)), in_a_round)
        return str(replace(score, rounds=rounds, reps=reps))
    if score.reps is not None:
        return str(replace(score, reps=_more(score.reps)))
    return "a heavier load"


def _more(reps: int) -> int:
    return reps + max(1, round(reps * _BETTER))
