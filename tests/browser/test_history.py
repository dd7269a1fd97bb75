import json
from dataclasses import replace
from datetime import timedelta

from playwright.sync_api import expect

from tests.browser.importing import tap
from tests.history.builders import done, kg, lb, log, workout
from tests.history.finding import find_workout


def test_a_typo_is_found_from_its_record_corrected_deleted_and_brought_back(page, user):
    typo = workout("typo", 1, done(lb(5, 135), kg(5, 650)))
    log(user, workout("first", 0, done(kg(5, 60))), typo)
    page.goto("/progress")
    page.get_by_role("link", name="Top load 650 kg").click()
    tap(page, "3 months")
    expect(page.get_by_role("button", name="3 months", pressed=True)).to_be_focused()
    expect(page.get_by_role("img", name="Top load over 2 workouts")).to_be_visible()
    page.get_by_role("link", name="Top load").click()

    tap(page, "Edit", "link")
    page.get_by_label("Set 2 load").fill("lots")
    tap(page, "Save")
    expect(page.get_by_text("a load is a number such as")).to_be_visible()
    page.get_by_label("Set 2 load").fill("65")
    tap(page, "Save")
    expect(page.get_by_role("region", name="3 records")).to_contain_text("was 60 kg 65 kg")
    assert find_workout(user, "typo").exercises[0].sets == (lb(5, 135), kg(5, 65))
    tap(page, "Undo")
    expect(page.get_by_text("The workout is as it was")).to_be_visible()

    tap(page, "Workout options")
    tap(page, "Delete workout")
    expect(page.get_by_role("heading", name="1 workout")).to_be_visible()
    tap(page, "Undo")
    expect(page.get_by_text("The workout is back")).to_be_visible()
    assert find_workout(user, "typo") == typo


def test_a_past_workout_is_logged_from_the_calendar_and_shows_in_its_week_and_the_export(
    page, user
):
    log(user, replace(workout("recent", 0, done(kg(5, 60))), date=user.today() - timedelta(70)))
    page.goto("/history")
    page.get_by_role("link", name="log a workout").last.click()
    page.get_by_label("Workout name").fill("Pernas")
    tap(page, "Add exercise")
    page.get_by_label("Search exercises").fill("agachamento goblet")
    page.get_by_role("button", name="Goblet squat").first.click()
    page.get_by_label("Set 1 load").fill("24")
    tap(page, "Add set")
    expect(page.get_by_label("Set 2 load")).to_have_value("24")
    tap(page, "Save")
    expect(page.get_by_role("region", name="Summary")).to_contain_text("480 kg")

    tap(page, "Progress", "link")
    weekly = page.get_by_role("region", name="Sets by")
    expect(weekly.get_by_text("Quads")).to_be_visible()
    page.get_by_label("Pattern").check()
    tap(page, "Earlier weeks")
    expect(weekly.get_by_text("Press")).to_be_visible()
    expect(weekly.get_by_text("Chest")).to_be_hidden()

    page.goto("/settings/data")
    with page.expect_download() as download:
        tap(page, "Download JSON", "link")
    workouts = json.loads(download.value.path().read_bytes())["workouts"]
    assert [each["workout"]["name"] for each in workouts] == ["Push", "Pernas"]
