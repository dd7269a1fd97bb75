"""A Timeline as the workout JSON that Garmin Connect takes."""

from collections.abc import Iterable, Iterator
from itertools import count

from forma.garmin.catalogue import Exercises
from forma.garmin.folding import Group
from forma.garmin.schema import GROUP, KILOGRAM, SPORT_TYPES, STEP, End, Json, StepType
from forma.garmin.steps import WatchStep, watch_steps
from forma.garmin.wording import description, workout_name
from forma.training.bounds import clean_text
from forma.training.timeline import Timeline

_NO_TARGET = {"workoutTargetTypeId": 1, "workoutTargetTypeKey": "no.target", "displayOrder": 1}
_UNUSED = (
    "preferredEndConditionUnit",
    "endConditionCompare",
    "targetValueOne",
    "targetValueTwo",
    "targetValueUnit",
    "zoneNumber",
    "secondaryTargetType",
    "secondaryTargetValueOne",
    "secondaryTargetValueTwo",
    "secondaryTargetValueUnit",
    "secondaryZoneNumber",
    "endConditionZone",
    "workoutProvider",
    "providerExerciseSourceId",
)


def workout_payload(timeline: Timeline, library: Exercises) -> Json:
    groups = watch_steps(timeline, library)
    sport = SPORT_TYPES[timeline.sport]
    return {
        "workoutName": clean_text(workout_name(timeline)),
        "description": clean_text(description(timeline)),
        "sportType": dict(sport),
        "workoutSegments": [
            {"segmentOrder": 1, "sportType": dict(sport), "workoutSteps": list(_numbered(groups))}
        ],
    }


def _numbered(groups: Iterable[Group[WatchStep]]) -> Iterator[Json]:
    orders, group_ids = count(1), count(1)
    for group in groups:
        if group.times == 1:
            yield from (_step(step, next(orders), None) for step in group.steps)
        else:
            order, group_id = next(orders), next(group_ids)
            children = [_step(step, next(orders), group_id) for step in group.steps]
            yield _repeat(group.times, children, order, group_id)


def _repeat(times: int, children: list[Json], order: int, group_id: int) -> Json:
    return {
        "type": GROUP,
        "stepId": None,
        "stepOrder": order,
        "stepType": StepType.REPEAT.as_json(),
        "childStepId": group_id,
        "numberOfIterations": times,
        **End.ITERATIONS.after(times),
        "preferredEndConditionUnit": None,
        "endConditionCompare": None,
        "skipLastRestStep": None,
        "smartRepeat": False,
        "workoutSteps": children,
    }


def _step(step: WatchStep, order: int, group_id: int | None) -> Json:
    return {
        "type": STEP,
        "stepId": None,
        "stepOrder": order,
        "stepType": (StepType.REST if step.is_rest else StepType.INTERVAL).as_json(),
        "childStepId": group_id,
        "description": step.note,
        **_ending(step),
        "targetType": None if step.is_rest else dict(_NO_TARGET),
        "category": step.key and step.key.category,
        "exerciseName": step.key and step.key.name,
        "weightValue": step.kg,
        "weightUnit": dict(KILOGRAM),
        "strokeType": {"strokeTypeId": 0, "strokeTypeKey": None, "displayOrder": 0},
        "equipmentType": {"equipmentTypeId": 0, "equipmentTypeKey": None, "displayOrder": 0},
        **dict.fromkeys(_UNUSED),
    }


def _ending(step: WatchStep) -> Json:
    if step.seconds:
        return End.TIME.after(step.seconds)
    return End.REPS.after(step.reps) if step.reps else End.LAP_BUTTON.after(None)
