"""Work that starts every so often: what fills each interval, and how many there are."""

from collections.abc import Sequence
from dataclasses import replace

from forma.notation.display import count, duration
from forma.training.sets import Set
from forma.training.timeline import Step
from forma.wods.building.listed import Listed, Steps, by_slot, repeated
from forma.wods.building.movements import takes_load
from forma.wods.building.windows import Station, together
from forma.wods.cues import AMONG_ROUNDS, Item, Place, Rest, Slot
from forma.wods.framing.frames import Entry, Frame
from forma.wods.limits import check_count

_DEATH_BY_MINUTES = 20
_LONGEST_INTERVAL = 300  # seconds
_SHORT_INTERVAL = 90  # in a longer one, a list is always done together
_CROWDED = 1.4  # times the interval, which the work would take if it were all meant for one
_REP_SECONDS, _CALORIE_SECONDS, _METRE_SECONDS, _UNCOUNTED_SECONDS = 2.5, 3.5, 0.25, 45


def emom(listed: Listed) -> Steps:
    frame = listed.frame
    for item in frame.items:  # "each round" is each interval
        item.place = (
            Place.HERE if item.place in (Place.ROUND_START, Place.ROUND_END) else item.place
        )
    body, pause = _apart_from_pause(frame)
    stations = _slotted(listed, body) if frame.has_slots else _unlabelled(listed, body)
    outer = _rounds_of_it_all(
        frame, len(stations), rests=bool(pause or frame.rest_at(*AMONG_ROUNDS))
    )
    total = _interval_count(listed, len(stations))
    check_count(total, "intervals")
    turns = -(-total // len(stations))
    cycles = [
        [
            step
            for station in stations[: total - turn * len(stations)]
            for step in _interval(listed, station, turn, turns)
        ]
        for turn in range(turns)
    ]
    if outer:
        return listed.in_rounds([[*repeated(cycles), *pause]] * outer)
    return [*listed.in_rounds(cycles), *pause]


def _apart_from_pause(frame: Frame) -> tuple[list[Entry], list[Step]]:
    """A closing rest follows the EMOM, unless it is a minute of it or part of one."""
    body, every = frame.body, frame.header.interval
    match body:
        case [*work, Item(), Rest(int(seconds))] if seconds >= every:
            divides = (frame.header.seconds or 0) % (every * len(body)) == 0
            if not (seconds == every and work and divides and not frame.has_slots):
                return body[:-1], [Step(seconds=seconds)]
        case [*_, Rest(), Rest(int(seconds))] if seconds >= every:
            return body[:-1], [Step(seconds=seconds)]
    return body, []


def _rounds_of_it_all(frame: Frame, cycle: int, *, rests: bool) -> int | None:
    """Rounds beside a length, where they do not only say that length again."""
    header, every = frame.header, frame.header.interval
    rounds, seconds = header.rounds, header.seconds
    if not rounds or not seconds or rounds in (seconds // every, seconds / every / cycle):
        return None
    if rests or seconds == every * cycle or frame.rounds_first:
        return rounds  # "3 rounds: EMOM 4, rest 2 min"
    if seconds <= _LONGEST_INTERVAL and header.every is None:
        frame.header = replace(header, every=seconds, seconds=None)  # "2 min EMOM x 6"
    else:
        for item in frame.items:
            item.notes.append(count(rounds, "round"))
    return None


def _slotted(listed: Listed, body: Sequence[Entry]) -> list[Station]:
    first = next(at for at, entry in enumerate(body) if isinstance(entry, Slot))
    always = [entry for entry in body[:first] if isinstance(entry, Item)]
    filled: dict[int, Station] = {}
    for slot, entries in by_slot(body):
        start = max(filled) if slot.positions[0] in filled else 0  # the numbering starts again
        filled |= {start + position: [*always, *entries] for position in slot.positions}
        check_count(max(filled), "intervals")
    if len(filled) < max(filled):
        listed.movements.account.flag("Some minutes have no work of their own, so they are rests.")
    return [filled.get(position, []) for position in range(1, max(max(filled), 1) + 1)]


def _unlabelled(listed: Listed, body: Sequence[Entry]) -> list[Station]:
    """A list with no minutes is all done in each, unless it says otherwise or cannot be."""
    header, every = listed.frame.header, listed.frame.header.interval
    entries = [entry for entry in body if not isinstance(entry, Slot)]
    stations: list[Station] = []
    for entry in entries:
        if isinstance(entry, Item):
            is_joined = entry.joint == "plus" or entry.continues_line
        else:
            is_joined = (entry.seconds or every) < every
        if stations and is_joined:
            stations[-1].append(entry)
        else:
            stations.append([entry])
    if header.alternate or len(stations) == 1:
        return stations
    items = [entry for entry in entries if isinstance(entry, Item)]
    has_rest_minute = 1 < len(items) < len(entries) and every == 60
    seconds = sum(_seconds_of(listed, item) for item in items)
    is_crowded = every <= _SHORT_INTERVAL and seconds > every * _CROWDED
    if (has_rest_minute or is_crowded) and (header.seconds or 0) // every % len(stations) == 0:
        listed.movements.account.flag(
            "The movements were read as taking turns, one in each interval."
        )
        return stations
    return [entries]


def _seconds_of(listed: Listed, item: Item) -> float:
    work = item.amounts[0] if item.amounts else Set()
    exercise = listed.movements.exercise(item)
    seconds = (
        (work.reps or 0) * ((exercise and exercise.rep_seconds) or _REP_SECONDS)
        + (work.calories or 0) * _CALORIE_SECONDS
        + (work.metres or 0) * _METRE_SECONDS
        + (work.seconds or 0)
    )
    return seconds or (_UNCOUNTED_SECONDS if work.to_failure or not takes_load(exercise) else 0)


def _interval_count(listed: Listed, cycle: int) -> int:
    frame, flag = listed.frame, listed.movements.account.flag
    header, every = frame.header, frame.header.interval
    if seconds := header.seconds or (None if header.rounds else header.cap):
        if seconds % every:
            flag(f"{duration(seconds)} is no whole number of intervals, so the last runs over.")
        return -(-seconds // every)
    if header.rounds:
        if cycle == 1 or (frame.slot_words & {"sets", "rounds"} and cycle <= header.rounds):
            return header.rounds
        total = header.rounds * (1 if _counts_intervals(frame, header.rounds, cycle) else cycle)
        flag(
            f"{count(header.rounds, 'round')} came to {count(total, 'interval')} in all. Check it."
        )
        return total
    if header.endless:
        flag(f"It goes on until you fail, so {_DEATH_BY_MINUTES} minutes are set out.")
        return _DEATH_BY_MINUTES
    turns = max(len(header.scheme or ()), *(item.sets or len(item.amounts) for item in frame.items))
    if turns < 2:
        flag("The EMOM has no length, so it is set out once.")
    return cycle * max(turns, 1)


def _counts_intervals(frame: Frame, rounds: int, cycle: int) -> bool:
    """Whether "x 12" counts each interval, and not each time through the stations."""
    if "parity" in frame.slot_words:
        return rounds >= 2 * cycle
    are_cycles = frame.header.counted == "rounds" and (
        frame.header.interval == 60 or rounds < 3 * cycle
    )
    return not are_cycles and rounds >= 2 * cycle and rounds % cycle == 0


def _interval(listed: Listed, station: Station, turn: int, turns: int) -> list[Step]:
    every, work = listed.frame.header.interval, listed.frame.header.work
    items = [entry for entry in station if isinstance(entry, Item)]
    if not items:
        return [Step(seconds=every)]
    rest = (
        every - work
        if work
        else sum(each.seconds or 0 for each in station if isinstance(each, Rest))
    )
    if not 0 < rest < every:
        return [together(listed, items, every, turn, turns)]
    return [together(listed, items, every - rest, turn, turns), Step(seconds=rest)]
