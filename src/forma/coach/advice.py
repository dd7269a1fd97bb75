"""The rules applied to an exercise of a routine, keeping the shape that its author gave it."""

from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from forma.coach.families import exercise_of, is_lift
from forma.coach.history import History
from forma.coach.lifts import Lift, Situation, lift_of
from forma.coach.outings import Work, amount, effort, working_sets
from forma.coach.prescription import Prescription, Rule
from forma.coach.readiness import Feeling, Level, Readiness, readiness_on
from forma.coach.rules import MOST_VOLUME_STEPS, prescribe
from forma.library import Library
from forma.library.exercise import Exercise
from forma.notation.loads import Basis, Load
from forma.training.athlete import Athlete
from forma.training.bounds import REST, SETS, clamp_set
from forma.training.routine import RoutineExercise
from forma.training.sets import Set

AS_PLANNED = "Do it as your plan has it."


@dataclass(frozen=True, slots=True)
class Advice:
    rule: Rule
    sets: tuple[Set, ...]  # the routine's warm-up sets included
    reason: str
    rest_seconds: int
    harder: Exercise | None = None  # a variant to swap to; `sets` are for the routine's own


def advise(
    exercise: RoutineExercise,
    history: History,
    library: Library,
    athlete: Athlete,
    today: date,
    feeling: Feeling | None = None,
) -> Advice:
    known = exercise_of(exercise, library)
    planned = [each for each in exercise.sets if not each.warm_up]
    if not planned or not is_lift(known) or any(x.metres for x in planned):
        return _as_written(exercise, Rule.CONSOLIDATION, AS_PLANNED)
    situation = Situation(history, library, athlete, today)
    lift = lift_of(known, situation, reps=_comparable_reps(exercise, planned))
    readiness = readiness_on(history, today, feeling)
    if not lift.outings:
        return _first_time(exercise, planned, lift, readiness)
    lift = replace(lift, rep_range=exercise.rep_range)
    prescription = prescribe(lift, readiness)
    if prescription.harder:
        prescription = replace(prescription, work=lift.last.work)
    rest = exercise.rest_seconds
    return Advice(
        prescription.rule,
        _with_warm_ups(exercise, _reshaped(planned, prescription, lift)),
        prescription.because,
        max(rest - prescription.rest_cut, min(rest, 2 * REST.least)),
        prescription.harder,
    )


def _as_written(exercise: RoutineExercise, rule: Rule, reason: str) -> Advice:
    return Advice(rule, exercise.sets, reason, exercise.rest_seconds)


def _comparable_reps(exercise: RoutineExercise, planned: list[Set]) -> range | None:
    reps = [*(exercise.rep_range or ()), *(x.reps for x in planned if x.reps and not x.to_failure)]
    return range(round(min(reps) * 0.75), round(max(reps) * 1.25) + 2) if reps else None


def _first_time(
    exercise: RoutineExercise, planned: list[Set], lift: Lift, readiness: Readiness
) -> Advice:
    """A load that the plan gives is the baseline. Where it gives none, the coach does."""
    if any(each.load for each in planned):
        if readiness.level is not Level.POOR:
            return _as_written(exercise, Rule.BASELINE, "Your plan’s load is the baseline.")
        sets = [replace(each, load=_eased(each.load, lift)) for each in planned]
        reason = f"A baseline under your plan’s load, because {readiness.evidence}."
    else:
        reps = max(amount(each) or 0 for each in planned)
        prescription = prescribe(replace(lift, rep_range=(reps, reps) if reps else None), readiness)
        sets = [replace(each, load=prescription.work.load) for each in planned]
        reason = prescription.because
        to_the_limit = any(each.to_failure for each in planned) and not prescription.work.load
        if to_the_limit and readiness.level is not Level.POOR:  # the plan says not to hold back
            reason = "What you reach today is the baseline."
    return Advice(Rule.BASELINE, _with_warm_ups(exercise, sets), reason, exercise.rest_seconds)


def _eased(load: Load | None, lift: Lift) -> Load | None:
    if load is None or load.basis is Basis.PERCENT:
        return load and replace(load, figure=round(load.figure * 0.9))
    easier = lift.rack.easier(lift.rack.same(load))
    return replace(easier, basis=load.basis) if easier else load


def _reshaped(planned: list[Set], prescription: Prescription, lift: Lift) -> list[Set]:
    work, last = prescription.work, lift.last.work
    sets = [
        _with_amount(replace(each, load=load), reps)
        for each, load, reps in zip(
            planned, _loads(planned, work, lift), _reps(planned, prescription, lift), strict=True
        )
    ]
    if prescription.rule is Rule.VOLUME and (work.sets > last.sets or lift.last.broken):
        # Sets that volume added come on top of the plan's, as copies of its last.
        most = min(len(planned) + MOST_VOLUME_STEPS, SETS.most)
        wanted = len(lift.last.done.work_sets) + work.sets - (len(lift.last.reps) or last.sets)
        sets += sets[-1:] * (min(wanted, most) - len(sets))
    return sets


def _reps(planned: list[Set], prescription: Prescription, lift: Lift) -> list[int | None]:
    """Each set's reps or seconds; None where it goes to failure."""
    work = prescription.work
    written = [None if each.to_failure else amount(each) for each in planned]
    if lift.rep_range and len(set(written)) == 1:
        reps = work.reps if not work.load else max(work.reps, lift.rep_range[0])
        return [each and min(reps, lift.rep_range[1]) for each in written]
    if work.load and prescription.rule in (Rule.OVERLOAD, Rule.DELOAD):
        return written  # the load changes, so the reps start again from the plan's
    anchor = min(amount(each) or work.reps for each in working_sets(_lifted(planned, lift)))
    # Under a load the plan's reps are the aim, however many the athlete last stopped at.
    change = work.reps - anchor
    change = max(change, 0) if work.load else change
    return [each and max(1, each + change) for each in written]


def _lifted(planned: list[Set], lift: Lift) -> list[Set]:
    """The plan's sets, under the loads that rose from set to set last time if there were such."""
    loads = [each.load for each in lift.last.done.work_sets]
    rising = all(effort(a) <= effort(b) for a, b in pairwise(loads))
    varies = len({(each.load, amount(each)) for each in planned}) > 1
    if len(loads) == len(planned) and (rising or varies):
        return [replace(each, load=load) for each, load in zip(planned, loads, strict=True)]
    return planned


def _loads(planned: list[Set], work: Work, lift: Lift) -> list[Load | None]:
    """A ramp or a pyramid keeps its proportions."""
    shape = _lifted(planned, lift)
    top = working_sets(shape)[0].load
    if work.load is None or top is None or not top.figure:
        return [work.load] * len(planned)
    shares = [(each.load or top).shown_in(top.unit).figure / top.figure for each in shape]
    kg = work.load.kg or 0
    return [work.load if share == 1 else lift.rack.nearest(kg * share) for share in shares]


def _with_amount(each: Set, number: int | None) -> Set:
    if number is None:
        return each
    return clamp_set(
        replace(each, seconds=number) if each.reps is None else replace(each, reps=number)
    )


def _with_warm_ups(exercise: RoutineExercise, sets: list[Set]) -> tuple[Set, ...]:
    return (*(each for each in exercise.sets if each.warm_up), *sets)
