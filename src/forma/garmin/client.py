"""One account on Garmin Connect, through its unofficial API."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from functools import cached_property
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import quote

from forma.garmin import replies
from forma.garmin.credentials import Tokens
from forma.garmin.errors import ApiError
from forma.garmin.records import Activity, CalendarEntry, Morning, SavedWorkout, WatchSet
from forma.garmin.replies import reading
from forma.garmin.schema import Json
from forma.garmin.transport import Transport

_WORKOUT = "/workout-service/workout"
_SCHEDULE = "/workout-service/schedule"
_ACTIVITY = "/activity-service/activity"
_PAGE_SIZE = 20

Row = TypeVar("Row", Activity, SavedWorkout)


class Connect:
    """Use it in a `with` block, from one thread.

    `on_refresh` must store the new tokens at once, since the old ones may be spent. A 429 that
    asks for a short wait is waited out, once. After a longer one, or after an `AuthError`, calls
    fail without reaching Garmin.
    """

    def __init__(self, tokens: Tokens, on_refresh: Callable[[Tokens], None]) -> None:
        self._transport = Transport(tokens, on_refresh)
        self._request = self._transport.request

    def __enter__(self) -> "Connect":
        return self

    def __exit__(self, *_: object) -> None:
        self._transport.close()

    def workouts(self) -> list[SavedWorkout]:
        path = "/workout-service/workouts"
        return self._every_page("list the workouts", path, {}, replies.saved_workout)

    def create(self, payload: Json) -> int:
        """Each call makes another. `saving.create_workout` also copes with refused names."""
        with reading(action := "create the workout"):
            return int(self._request(action, "POST", _WORKOUT, payload)["workoutId"])

    def fetch(self, workout_id: int) -> Json:
        """A deleted workout may still be fetched for a while; `workouts` tells what exists."""
        with reading(action := f"fetch workout {workout_id}"):
            return {**self._request(action, "GET", f"{_WORKOUT}/{workout_id:d}")}

    def update(self, workout_id: int, payload: Json) -> None:
        """Replaces the whole workout. The watch keeps its old copy until `push`."""
        body = payload | {"workoutId": workout_id}
        self._request(f"update workout {workout_id}", "PUT", f"{_WORKOUT}/{workout_id:d}", body)

    def delete(self, workout_id: int) -> None:
        self._if_there(f"delete workout {workout_id}", "DELETE", f"{_WORKOUT}/{workout_id:d}")

    def push(self, workout_id: int, name: str) -> bool:
        """Queues the workout for the watch that was used last. False if there is no watch."""
        with reading(action := "send the workout to the watch"):
            device = self._if_there(action, "GET", "/device-service/deviceservice/mylastused")
            device_id = (device or {}).get("userDeviceId")
        if not device_id:
            return False
        message = {
            "deviceId": device_id,
            "messageUrl": f"workout-service/workout/FIT/{workout_id:d}",
            "messageType": "workouts",
            "messageName": name,
            "groupName": None,
            "priority": 1,
            "fileType": "FIT",
            "metaDataId": workout_id,
        }
        self._request(action, "POST", "/device-service/devicemessage/messages", [message])
        return True

    def schedule(self, workout_id: int, day: date) -> int:
        """The calendar entry's id. Garmin would stack a second, so one that exists is kept."""
        for entry in self.calendar(day, day):
            if entry.workout_id == workout_id:
                return entry.id
        path, body = f"{_SCHEDULE}/{workout_id:d}", {"date": day.isoformat()}
        with reading(action := f"schedule workout {workout_id}"):
            return int(self._request(action, "POST", path, body)["workoutScheduleId"])

    def unschedule(self, entry_id: int) -> None:
        self._if_there("remove the calendar entry", "DELETE", f"{_SCHEDULE}/{entry_id:d}")

    def calendar(self, first: date, last: date) -> list[CalendarEntry]:
        """The workouts planned from `first` to `last`, both included, by date."""
        entries: set[CalendarEntry] = set()  # a month's page also shows its neighbours' days
        for year, month in _months(first, last):
            with reading(action := "read the calendar"):
                page = self._request(action, "GET", f"/calendar-service/year/{year}/month/{month}")
                entries.update(replies.calendar_entries(page))
        wanted = (entry for entry in entries if first <= entry.date <= last)
        return sorted(wanted, key=lambda entry: (entry.date, entry.id))

    def runs(self, first: date, last: date) -> list[CalendarEntry]:
        return [entry for entry in self.calendar(first, last) if entry.is_run]

    def activities(self, first: date, last: date) -> list[Activity]:
        """Oldest first, as the list has them: without their sets and ratings."""
        # Garmin refuses "strength_training" as a filter, so every sport is listed.
        path = "/activitylist-service/activities/search/activities"
        dates = {"startDate": first.isoformat(), "endDate": last.isoformat()}
        listed = self._every_page("list the activities", path, dates, replies.activity)
        return sorted(listed, key=lambda each: (each.start, each.id))

    def in_full(self, activity: Activity) -> Activity:
        with reading(action := f"read activity {activity.id}"):
            details = self._if_there(action, "GET", f"{_ACTIVITY}/{activity.id}")
            detailed = replies.with_details(activity, details)
        return replace(detailed, sets=self.exercise_sets(activity.id))

    def exercise_sets(self, activity_id: int) -> tuple[WatchSet, ...]:
        with reading(action := f"read the sets of activity {activity_id}"):
            path = f"{_ACTIVITY}/{activity_id:d}/exerciseSets"
            return replies.watch_sets(self._if_there(action, "GET", path))

    def morning(self, day: date) -> Morning | None:
        """Readiness, recovery time, sleep and HRV; None if the watch gave none of them."""
        with reading(action := f"read the readiness, sleep and HRV of {day}"):
            paths = (
                f"/metrics-service/metrics/trainingreadiness/{day}",
                f"/wellness-service/wellness/dailySleepData/{self._display_name}"
                f"?date={day}&nonSleepBufferMinutes=60",
                f"/hrv-service/hrv/{day}",
            )
            morning = replies.morning(day, *(self._if_there(action, "GET", p) for p in paths))
        return None if morning == Morning(day) else morning

    @cached_property
    def _display_name(self) -> str:
        with reading(action := "read the profile"):
            profile = self._request(action, "GET", "/userprofile-service/socialProfile")
            return quote(profile["displayName"], safe="")

    def _every_page(
        self, action: str, path: str, query: Mapping[str, str], read: Callable[[Json], Row]
    ) -> list[Row]:
        """Garmin gives no total and may cut a page short, so only nothing new ends the list."""
        rows: dict[int, Row] = {}
        start = 0
        while True:
            paging: dict[str, str | int] = {**query, "start": start, "limit": _PAGE_SIZE}
            with reading(action):
                page = [read(row) for row in self._request(action, "GET", path, query=paging)]
            if all(row.id in rows for row in page):
                return list(rows.values())
            rows |= {row.id: row for row in page}
            start += len(page)

    def _if_there(self, action: str, method: str, path: str) -> Any:
        try:
            return self._request(action, method, path)
        except ApiError as error:
            if error.status != HTTPStatus.NOT_FOUND:
                raise
            return None


def _months(first: date, last: date) -> Iterator[tuple[int, int]]:
    """Years and months, with January as 0."""
    start, end = (12 * day.year + day.month - 1 for day in (first, last))
    return (divmod(month, 12) for month in range(start, end + 1))
