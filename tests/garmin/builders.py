"""Timelines in few words, and a library just large enough for them."""

from collections import defaultdict

import fitdecode

from forma.garmin.payload import workout_payload
from forma.library.exercise import Exercise, GarminKey
from forma.notation.loads import Load
from forma.training.sets import Set
from forma.training.timeline import Block, Format, Movement, Repeat, Sport, Step, Timeline

LIBRARY = {
    name: Exercise(name, name, garmin=GarminKey(*key.split("/")))
    for name, key in {
        "Back squat": "SQUAT/BARBELL_BACK_SQUAT",
        "Burpee": "TOTAL_BODY/BURPEE",
        "Calf raise": "CALF_RAISE/_3_WAY_CALF_RAISE",
        "Plank": "PLANK/PLANK",
        "Pull-up": "PULL_UP/PULL_UP",
        "Ski erg": "CARDIO",
        "Thruster": "SQUAT/THRUSTERS",
    }.items()
}


def move(name, reps=None, load=None, note="", **work):
    load = Load(load) if isinstance(load, int | float) else load
    return Movement(name, name, Set(reps, load=load, **work), note=note)


def work(*movements, seconds=None):
    return Step(movements, seconds)


def rest(seconds=None):
    return Step(seconds=seconds)


def repeat(times, *steps):
    return Repeat(times, steps)


def block(format, *steps, **options):
    return Block(format, steps, **options)


def timeline(*blocks, name="", sport=Sport.HIIT):
    return Timeline(name, blocks, sport)


def payload(*blocks, name=""):
    return workout_payload(timeline(*blocks, name=name), LIBRARY)


def top_steps(workout):
    return workout["workoutSegments"][0]["workoutSteps"]


def outline(steps):
    """A step as (note, what ends it, after how much), and a repeat as [rounds, steps...]."""
    return [
        [step["numberOfIterations"], *outline(step["workoutSteps"])]
        if "workoutSteps" in step
        else (
            step["description"],
            step["endCondition"]["conditionTypeKey"],
            step["endConditionValue"],
        )
        for step in steps
    ]


def decoded(fit_file):
    """The messages by name, from a decoder that shares no code with the encoder."""
    messages = defaultdict(list)
    strict = {
        "check_crc": fitdecode.CrcCheck.RAISE,
        "error_handling": fitdecode.ErrorHandling.RAISE,
    }
    with fitdecode.FitReader(fit_file, **strict) as reader:
        for frame in reader:
            if frame.frame_type == fitdecode.FIT_FRAME_DATA:
                messages[frame.name].append({each.name: each.value for each in frame.fields})
    return messages


SQUATS = block(Format.STRENGTH, repeat(5, work(move("Back squat", 5, 100)), rest(120)))
METCON = block(
    Format.FOR_TIME, repeat(3, work(move("Thruster", 15, 43)), work(move("Pull-up", 12)))
)
