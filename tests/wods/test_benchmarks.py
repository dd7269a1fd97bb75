import pytest

from forma.garmin.payload import workout_payload
from forma.library import load_library
from forma.training.athlete import Division
from forma.wods import benchmark_texts, write_wod


@pytest.mark.parametrize("name", benchmark_texts())
def test_a_benchmark_is_read_without_a_doubt_and_fits_a_watch(read, steps, name):
    wod = read(name)
    written = write_wod(wod)

    assert (wod.name, wod.benchmark, wod.flags, wod.unread_lines) == (name, name, (), ())
    assert workout_payload(wod.timeline(), load_library())["workoutName"].endswith(name)
    assert (read(written).benchmark, steps(written)) == (name, steps(name))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("let's do grace tomorrow", "30 Clean and jerk @ 135 lb"),
        ("hoje vou fazer a Grace com 50 kg", "30 Clean and jerk @ 50 kg"),
        ('Snatch 3x2\nWOD: "Grace"', "3x(2 Snatch) | 30 Clean and jerk @ 135 lb"),
        ("Grace\n30 clean and jerks, 40 kg", "30 Clean and jerk @ 40 kg"),
    ],
)
def test_a_name_stands_for_its_workout_unless_the_work_is_given(read, steps, text, expected):
    assert (read(text).benchmark, steps(text)) == ("Grace", expected)


def test_a_benchmark_has_loads_for_women(steps):
    assert steps("Grace", division=Division.WOMEN) == "30 Clean and jerk @ 95 lb"


def test_other_work_under_the_name_is_not_the_benchmark(read):
    wod = read("Grace\nAMRAP 8: 9 dips")

    assert (wod.name, wod.benchmark) == ("Grace", None)
    assert wod.flags == ("This is not the usual Grace, so it does not count as that benchmark.",)


def test_a_whiteboard_is_written_as_a_box_would(read):
    wod = read(
        "Strength: snatch 5x2 at 50kg, rest 2 min\nthen\nWOD: 3 rft 9 dips, 200m run. TC 9\n"
        "Finisher: emom 4, odd 6 burpees, even rest"
    )

    assert write_wod(wod).split("\n\n")[1:] == [
        "Part A: Strength\n5 × 2 Snatch @ 50 kg, rest 2 min",
        "Part B: WOD\n3 rounds for time, cap 9 min\n  9 Dip\n  200 m Run",
        "Part C: Finisher\nEMOM 4 min\nMin 1: 6 Burpee\nMin 2: Rest\n",
    ]


def test_a_name_that_is_also_an_exercise_is_told_by_its_neighbours(read, steps):
    assert read("do Jack tomorrow").benchmark == read("Hero WOD: Jack").benchmark == "Jack"
    assert steps("For time: 20 jack, 9 dips") == "20 Jumping jack; 9 Dip"


def test_an_amrap_above_a_name_sets_its_length(steps):
    assert steps("AMRAP 8\nCindy") == "<480>5 Pull-up + 10 Push-up + 15 Air squat"


CINDY = "5 Pull-up + 10 Push-up + 15 Air squat"
CHANGED = {
    "Double Grace": "60 Clean and jerk @ 135 lb",
    "Grace dupla com 50 kg": "60 Clean and jerk @ 50 kg",
    "Grace x 2": "2x(30 Clean and jerk @ 135 lb)",
    "Half Cindy": f"<600>{CINDY}",
    "Half Annie": "; ".join(f"{n} Double-under; {n} Sit-up" for n in (25, 20, 15, 10, 5)),
    "Double Candy": "10x(20 Pull-up; 40 Push-up; 60 Air squat)",
    "Half Jerry": "804 m Run; 1000 m Rowing machine; 804 m Run",
    "Cindy 15 min": f"<900>{CINDY}",
    "15 min of Cindy": f"<900>{CINDY}",
    "Cindy\nAMRAP 15": f"<900>{CINDY}",
    "Cindy\nAMRAP 15: 5 pull-ups, 10 push-ups, 15 squats": f"<900>{CINDY}",
    "Chelsea for 20 minutes": f"20x(<60>{CINDY})",
    "Cindy 10 rounds": "10x(5 Pull-up; 10 Push-up; 15 Air squat)",
    "Candy 3 rounds": "3x(20 Pull-up; 40 Push-up; 60 Air squat)",
    "Annie 30-20-10": "; ".join(f"{n} Double-under; {n} Sit-up" for n in (30, 20, 10)),
}


@pytest.mark.parametrize(("text", "expected"), CHANGED.items())
def test_a_changed_benchmark_is_read_as_asked_and_sets_no_record(read, steps, text, expected):
    wod = read(text)

    assert (steps(text), wod.benchmark, wod.unread_lines) == (expected, None, ())
    assert wod.flags


def test_rounds_of_a_benchmark_keep_its_ladder(steps):
    assert steps("2 rounds of Fran") == f"2x({steps('Fran')})"


@pytest.mark.parametrize("text", ["Cindy 20 min", "Cindy\nrest 5 min\nStrength: snatch 3x2"])
def test_a_benchmark_of_its_usual_length_still_counts(read, text):
    assert (read(text).benchmark, read(text).flags) == ("Cindy", ())


def test_a_word_beside_a_name_that_changes_nothing_is_flagged(read):
    assert read("Heavy Grace").flags == ("“Heavy” changed nothing in Grace. Check it.",)
    assert read("Heavy Grace 80 kg").flags == ()


@pytest.mark.parametrize("text", ["Grace\nAMRAP 8\nCindy", "Grace, AMRAP 8 Cindy"])
def test_a_header_between_two_names_is_for_the_second(steps, text):
    assert steps(text) == f"30 Clean and jerk @ 135 lb | <480>{CINDY}"
