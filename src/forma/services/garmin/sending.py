"""Send one workout to one day. Sending it again leaves one workout and one calendar entry."""

from datetime import date

from forma.services.dates import check_date
from forma.services.exercises import library_for
from forma.services.garmin import delivery
from forma.services.garmin.confirmation import Scheduled
from forma.services.garmin.link import Link, connected, require_login
from forma.services.garmin.parcel import Parcel
from forma.services.plans import find_routine
from forma.services.rests import saved_rests
from forma.services.wods import find_wod, save_wod
from forma.store.models import GarminWorkoutRow, User
from forma.wods.wod import Wod


def schedule_wod(user: User, wod: Wod, day: date) -> Scheduled:
    """Save a WOD to a day and send it. One that could not be sent in any case is not saved."""
    Parcel(wod.timeline()).payload(library_for(user))
    require_login(user)
    return send_wod(user, save_wod(user, wod, day).id)


def send_wod(user: User, wod_id: str) -> Scheduled:
    """A saved WOD, to its date. If it was sent for another, it leaves that one."""
    saved = find_wod(user, wod_id)
    return _send(user, Parcel.of_wod(saved), saved.date)


def send_routine(user: User, routine_id: str, day: date) -> Scheduled:
    """A routine is one workout on Garmin, however many days it is on."""
    return _send(user, Parcel.of_routine(find_routine(user, routine_id), saved_rests(user)), day)


def send_json(user: User, text: str, day: date) -> Scheduled:
    """A workout in Garmin's own JSON, as it was written."""
    return _send(user, Parcel.of_json(text), day)


def _send(user: User, parcel: Parcel, day: date) -> Scheduled:
    check_date(day)
    with connected(user) as link:
        row = _earlier(link, parcel, day)
        if row is None:
            row = delivery.create(link, parcel, [day], by_plan=False)
        elif row.edited or not delivery.is_current(row, parcel):
            delivery.update(link, row, parcel)
        delivery.schedule(link, row, day)
        for entry in row.entries.exclude(date=day) if parcel.wod_id else ():
            delivery.unschedule(link, row, entry)
        ids = delivery.id_of(row), row.entries.get(date=day).garmin_id
        return Scheduled(*ids, row.name, day, parcel.content, link.newly_rejected)


def _earlier(link: Link, parcel: Parcel, day: date) -> GarminWorkoutRow | None:
    """What an earlier send of the same thing made, if Garmin still has it."""
    rows = delivery.our_workouts(link.user)
    rows = rows.filter(routine_uid=parcel.routine_id, wod_uid=parcel.wod_id)
    if not (parcel.routine_id or parcel.wod_id):
        rows = rows.filter(fingerprint=parcel.fingerprint, entries__date=day)
    return next((row for row in rows if delivery.is_there(link, row)), None)
