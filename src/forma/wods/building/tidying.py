"""What can be told only from a whole frame, or from two: choices, twin ladders, mere words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from forma.library.match import Status
from forma.notation.display import duration
from forma.training.sets import Set
from forma.training.timeline import Format
from forma.wods.building.movements import Movements, takes_load
from forma.wods.cues import Header, Item, Place, Weight
from forma.wods.framing.frames import Entry, Frame

_LIGHTEST = 15  # a smaller bare figure is a count


def weigh_under_a_ladder(frame: Frame, movements: Movements) -> None:
    """A ladder gives the reps, so the 95 of "21-15-9 thrusters 95" is a load."""
    for item in frame.items if frame.header.scheme else ():
        reps = item.amounts[0].reps if item.count_follows and not item.weight else None
        if reps and reps >= _LIGHTEST and takes_load(movements.exercise(item)):
            item.amounts, item.weight = (), Weight((reps,))


def ladders_together(frames: Sequence[Frame], movements: Movements) -> list[Frame]:
    """Two ladders of one length, one right under the other, are climbed together."""
    kept: list[Frame] = []
    for frame in frames:
        if not kept or not _climbs_beside(frame, kept[-1]):
            kept.append(frame)
            continue
        for item in frame.items:
            if not item.amounts:
                item.amounts = tuple(Set(reps=reps) for reps in frame.header.scheme or ())
                item.place = Place.HERE
        kept[-1].entries += frame.entries
        kept[-1].footers += frame.footers
        kept[-1].header |= replace(frame.header, scheme=None)
        movements.account.flag("The ladders were read as one, a rung of each in every round.")
    return kept


def _climbs_beside(frame: Frame, above: Frame) -> bool:
    header, scheme = frame.header, frame.header.scheme or ()
    only_ladder = Header(header.format if frame.closed else None, scheme=scheme, cap=header.cap)
    if header != only_ladder or len(set(scheme)) < 3 or _rungs(above) != len(scheme):
        return False
    is_parted = (
        frame.apart or above.closed or above.header.has_clock or above.part is not frame.part
    )
    ends_in_work = bool(above.entries) and isinstance(above.entries[-1], Item)
    return ends_in_work and not is_parted and sum(not item.amounts for item in frame.items) == 1


def _rungs(frame: Frame) -> int:
    """Of its header's ladder, or of one with a unit: "400-300-200 m run"."""
    if frame.header.scheme or not frame.items:
        return len(frame.header.scheme or ())
    is_measured = all(item.amounts and not item.amounts[0].reps for item in frame.items)
    return len(frame.items[0].amounts) if is_measured else 0


def take_alternatives(frame: Frame, movements: Movements) -> None:
    """A "row or bike" is one step, and so is "6 muscle-ups / 10 pull-ups" in a list of lines."""
    slashed = {item.line.number for item in frame.items if item.joint == "slash"}
    slashes_list = slashed == {item.line.number for item in frame.items}
    has_slots = frame.has_slots
    kept: list[Entry] = []
    for entry in frame.entries:
        match kept[-1:], entry:
            case [Item() as before], Item(joint="or"):
                _offer(before, entry, movements)
            case [Item() as before], Item(joint="slash") if not (
                (slashes_list and bool(entry.amounts) == bool(before.amounts))
                or (has_slots and entry.amounts and before.amounts)
            ):
                _offer(before, entry, movements)
            case _:
                kept.append(entry)
    frame.entries = kept


def _offer(item: Item, other: Item, movements: Movements) -> None:
    if not item.amounts and other.amounts:
        item.amounts, other.amounts = other.amounts, ()
    if other.in_calories and not other.amounts:
        item.in_calories, other.in_calories = True, False
    if not item.weight and takes_load(movements.exercise(item)):
        item.weight, other.weight = other.weight, None
    item.notes.append(f"or {_in_words(other, movements)}")


def _in_words(item: Item, movements: Movements) -> str:
    return str(replace(movements.of(item), note=""))


def with_work(frames: Sequence[Frame], movements: Movements) -> Iterator[Frame]:
    """The frames that give steps. The lines of the others are unread."""
    last: Frame | None = None
    for frame in frames:
        items = frame.items
        if last and items and _interrupts(frame, last):
            _note_interruption(frame, last, movements)
        elif items and not _is_only_words(frame, frame is frames[-1], movements):
            last = frame
            yield frame
        elif last and not items and frame.rest_at(Place.HERE):
            yield frame
        else:
            is_lost = frame.header.has_figures or (frame.entries and not items)
            for line in [item.line for item in items] + [frame.line] * bool(is_lost):
                movements.account.leave_unread(line)
            if frame.header:
                movements.account.keep_as_note(frame.line)


def _is_only_words(frame: Frame, is_last: bool, movements: Movements) -> bool:
    """Names with no figures are a title or a remark, unless they are given as work to practise."""
    header, items = frame.header, frame.items
    is_practice = frame.part.kind in ("practice", "warm_up", "strength")
    if is_practice and all(movements.match(item).status is Status.MATCHED for item in items):
        return False
    if not header:
        return not frame.has_slots and all(item.is_bare or not item.known for item in items)
    is_title = all(item.line is frame.line and item.is_bare for item in items)  # "Sprint: For Time"
    return is_title and not (header.has_figures or header.has_clock or is_last)


def _interrupts(frame: Frame, above: Frame) -> bool:
    """An "every minute, 5 burpees" under other work has no length of its own."""
    header = frame.header
    if header.format is not Format.EMOM or frame.part is not above.part or frame.has_slots:
        return False
    has_length = header.seconds or header.rounds or header.scheme
    return not has_length and not any(item.is_in_sets or item.window for item in frame.items)


def _note_interruption(frame: Frame, above: Frame, movements: Movements) -> None:
    every = duration(frame.header.interval)
    work = " + ".join(_in_words(item, movements) for item in frame.items)
    above.items[0].notes.append(f"every {every}: {work}")
    above.header |= Header(cap=frame.header.cap)
    movements.account.flag(
        f"A watch cannot break in every {every}, so “{work}” is in the first step’s note."
    )
