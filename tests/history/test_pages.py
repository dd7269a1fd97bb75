import re
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from forma.notation.loads import Basis, Unit
from forma.services.history import delete_workout
from forma.services.profile import change_answers, pin_time_zone
from forma.services.workouts import StoredWorkout, store_workouts
from forma.training.sets import Set
from forma.training.workout import Score, Source
from forma.web.progress.plot import Point, plot
from tests.history.builders import BENCH, MONDAY, Form, done, kg, lb, log, text_of, workout
from tests.history.finding import find_workout


def charts(response):
    return re.findall('<svg role="img" aria-label="([^"]*)"', response.text)


def test_every_page_has_something_to_say_before_the_first_workout(client, user):
    assert "No workouts yet" in text_of(client.get("/progress"))
    assert "No workouts in this month" in text_of(client.get("/history"))
    assert "No records yet" in text_of(client.get("/progress/exercises"))
    assert "Not done yet" in text_of(client.get(f"/progress/exercises/{BENCH}"))


def test_a_weeks_sets_are_counted_by_muscle_and_pattern_without_warm_ups(client, user):
    bench = done(kg(5, 20, warm_up=True), kg(5, 80), kg(5, 80))
    rounds = done(*[Set(reps=5)] * 4, of="pull-up", in_metcon=True)
    log(user, workout("a", 0, bench), workout("b", 6, rounds), workout("next", 7, bench))
    text = text_of(client.get("/progress?week=2025-03-05"))
    assert "3 Mar – 9 Mar 2025" in text
    assert "Workouts 2 Sets 6 Volume 800 kg" in text
    assert (
        "Lats 4 , 4 of them in metcons Chest 2 Gymnastics 4 , 4 of them in metcons Press 2" in text
    )


def test_a_session_that_the_watch_saw_too_counts_once_in_its_week(client, user):
    sets = done(kg(5, 80), kg(5, 80))
    log(user, workout("app", 0, sets), workout("watch", 0, sets, source=Source.GARMIN))
    assert "Workouts 1 Sets 2" in text_of(client.get("/progress"))


@pytest.mark.parametrize(
    ("sets", "expected"),
    [
        ([kg(3, 100)], ["Top load: 100 kg", "Estimated 1RM: 110 kg", "Volume: 300 kg"]),
        (
            [kg(3, 20, Basis.EACH)],
            ["Top load: 20 kg each", "Estimated 1RM: 22 kg each", "Volume: 120 kg"],
        ),
        ([kg(8, 25, Basis.ASSISTANCE)], ["Least assistance: 25 kg", "Total reps: 8 reps"]),
        ([Set(reps=12), Set(reps=9)], ["Most reps in a set: 12 reps", "Total reps: 21 reps"]),
        ([Set(seconds=45)] * 2, ["Longest set: 45 s", "Total time: 1:30"]),
        ([Set(metres=5000, seconds=1500)], ["Distance: 5,000 m"]),
    ],
)
def test_an_exercise_gets_the_charts_that_suit_its_sets(client, user, sets, expected):
    log(user, workout("w", 0, done(*sets, of="gone/from the library")))
    shown = charts(client.get("/progress/exercises/gone/from%20the%20library"))
    assert [re.sub(" over 1 workout| on 3 March 2025", "", each) for each in shown] == expected


def test_the_charts_reach_back_by_span_and_by_page(client, user):
    log(user, *(workout(f"w{n}", -n, done(kg(1, 100 - n / 100))) for n in (0, 200, 1000, 3000)))
    address = f"/progress/exercises/{BENCH}"
    for span, number in {"3m": "1 workout", "1y": "2 workouts", "5y": "3 workouts"}.items():
        assert charts(client.get(address, {"span": span}))[0].startswith(f"Top load over {number}:")
    (earlier,) = re.findall(r'href="(\?until=[^"]*)"', client.get(address, {"span": "5y"}).text)
    assert charts(client.get(address + earlier))[0].startswith("Top load over 1 workout: 70 kg")


def test_a_crowded_chart_keeps_both_its_ends_and_says_that_it_is_a_sample(client, user):
    made = (workout(f"w{n}", -n, done(kg(1, 300 - n))) for n in range(200))
    store_workouts(user, [StoredWorkout(each) for each in made])
    page = client.get(f"/progress/exercises/{BENCH}")
    assert charts(page)[0].endswith("101 kg on 16 August 2024, and 300 kg on 3 March 2025")
    assert "one in 2 is drawn" in text_of(page)


def test_switching_to_pounds_changes_what_is_shown_and_not_what_was_lifted(client, user):
    lifted = workout("w", 1, done(lb(1, 135), kg(1, 100)))
    log(user, workout("before", 0, done(kg(1, 50))), lifted)
    assert "61.2 kg × 1 2 Set 2: 100 kg × 1" in text_of(client.get("/history/workouts/w"))
    change_answers(user, unit=Unit.LB)
    text = text_of(client.get("/history/workouts/w"))
    assert "135 lb × 1 2 Set 2: 220.5 lb × 1" in text
    assert "Top load was 110.2 lb 220.5 lb" in text
    for page in ("/progress", "/progress/exercises", f"/progress/exercises/{BENCH}"):
        assert " kg" not in text_of(client.get(page))
    assert find_workout(user, "w") == lifted


def test_late_evening_in_sao_paulo_is_still_that_day(client, user, monkeypatch):
    pin_time_zone(user, "America/Sao_Paulo")
    monkeypatch.setattr(timezone, "now", lambda: datetime(2025, 4, 1, 1, 30, tzinfo=UTC))
    form = Form(client, "/history/new")
    assert form.fields["date"] == "2025-03-31"
    form.press("save", name="Late")
    assert 'aria-label="31 March: Late"' in client.get("/history").text


def test_a_benchmarks_times_are_charted_and_its_other_scores_listed(client, user):
    scores = [Score(reps=80), Score(seconds=400), Score(seconds=200, rx=False), Score(seconds=350)]
    log(user, *(workout(f"w{n}", n, benchmark="Fran", score=x) for n, x in enumerate(scores)))
    page = client.get("/progress/benchmarks/Fran")
    expected = "Fran over 3 workouts: 6:40 Rx on 4 March 2025, and 5:50 Rx on 6 March 2025"
    assert charts(page) == charts(client.get("/progress")) == [expected]
    assert "Hollow points were scaled. Scores of another kind are left out." in text_of(page)
    assert "3 Mar 2025 80 reps Rx" in text_of(page)


def test_a_month_lists_its_workouts_with_their_records_and_offers_the_deleted(client, user):
    log(user, *(workout(f"w{n}", n, done(kg(1, 50 + n)), name=f"Day {n}") for n in (-3, 0, 1)))
    delete_workout(user, "w1")
    text = text_of(client.get("/history?year=2025&month=3"))
    assert "1 workout 3 Mar Day 0 Mon · 1 set 3 records 1 deleted workout Day 1" in text
    assert "Go to March 2025" in text_of(client.get("/history"))


def test_an_athletes_words_stay_text(client, user):
    words = '<b a="1">&'
    exercise = done(kg(5, 50), of=words, note=words)
    more = {"name": words, "note": words, "benchmark": words, "score": Score(seconds=9)}
    log(user, workout("a", 0, exercise, **more), workout("w", 1, exercise, **more))
    pages = ["/progress", "/progress/exercises", "/history?year=2025&month=3"]
    pages += ["/history/workouts/w", "/history/workouts/w/edit"]
    for page in (*pages, f"/progress/exercises/{words}", f"/progress/benchmarks/{words}"):
        html = client.get(page).text.lower()
        assert "&lt;b a=" in html
        assert "<b a=" not in html


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/history?year=0&month=1", 422),
        ("/history?year=2025&month=13", 422),
        ("/history?year=2999&month=12", 200),
        ("/history/new?date=soon", 422),
        ("/progress?week=0001-01-01", 422),
        ("/progress?week=2999-01-01", 200),
        ("/progress?week=1900-01-01", 200),
        (f"/progress/exercises/{BENCH}?span=ever", 422),
        (f"/progress/exercises/{BENCH}?until=1900-01-01", 200),
        ("/progress/exercises/unknown", 404),
        ("/progress/benchmarks/Fran", 404),
        ("/history/workouts/w/delete", 405),
    ],
)
def test_odd_addresses(client, user, address, status):
    log(user, workout("w", 0, done(kg(5, 50))))
    assert client.get(address).status_code == status


def test_a_longer_history_takes_no_more_queries(client, user):
    def queries_with(days):
        more = {"benchmark": "Fran", "score": Score(seconds=300)}
        made = (workout(f"w{n}", -n, done(kg(5, 200 - n), of=f"x{n % 9}"), **more) for n in days)
        store_workouts(user, [StoredWorkout(each) for each in made])
        pages = ["/progress", "/progress/exercises", "/progress/exercises/x0"]
        pages += ["/progress/benchmarks/Fran", "/history?year=2025&month=2", "/history/workouts/w3"]
        with CaptureQueriesContext(connection) as queries:
            return [client.get(page).status_code for page in pages], len(queries)

    assert queries_with(range(5)) == queries_with(range(120))


@given(
    st.lists(st.tuples(st.integers(0, 4000), st.floats(0, 1e7)), min_size=1, max_size=40),
    st.booleans(),
)
def test_any_points_fall_inside_a_plot_with_a_few_distinct_ticks(values, timed):
    points = [Point(MONDAY + timedelta(day), value, "") for day, value in sorted(values)]
    drawn = plot(points, timed=timed)
    assert all(0 <= float(each) <= 100 for each in re.findall(r"-?[\d.]+", drawn.line))
    assert 2 <= len({label for _, label in drawn.ticks}) == len(drawn.ticks) <= 6
