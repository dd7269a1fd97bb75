"""Give each figure with no label the first place that it fits: sets, reps, load, rest."""

from typing import NamedTuple

from forma.notation.loads import Unit
from forma.notation.quantities import Measure, Quantity
from forma.plans.reader.attaching.bout import Bout
from forma.plans.reader.tagging.dose import (
    MOST_USUAL_SETS,
    NO_DOSE,
    Dose,
    Field,
    Flag,
    Label,
    as_load,
    in_seconds,
    is_sets_and_reps,
    labelled,
    member,
)
from forma.plans.reader.tagging.parts import Part

_MOST_LEADING_SETS = 10  # with more figures after it
_MOST_BARE_REPS = 50
_MOST_LISTED_REPS = 30
_MOST_BARE_MINUTES = 100  # "esteira 20m"
_SHORTEST_WORK = 5
_SHORTEST_REST, _LONGEST_REST = 10, 600
_USUAL_RESTS = frozenset({30, 40, 45, 60, 75, 90, 120, 180})


class _Loose(NamedTuple):
    part: Part
    figure: Quantity
    is_free: bool  # no word beside it gives it another meaning


def settle(bout: Bout, *, is_cardio: bool) -> None:
    loose = [
        _Loose(part, part.dose.loose, free) for part, free in bout.loose.items() if part.dose.loose
    ]
    numbers = [each for each in loose if each.figure.measure is Measure.NUMBER]
    measured = [each for each in loose if each.figure.measure is not Measure.NUMBER]
    if numbers and Flag.LEADING in numbers[0].part.dose.flags:
        (part, figure, _), *numbers = numbers
        bout.take(part, _leading(bout, figure, is_alone=not (numbers or measured)))
    if len(numbers) > 1 and not (bout.sets or bout.amount):
        bout.flags.discard(Flag.FAILURE)  # a stray "max" after the sets and the reps
    if numbers and not (bout.has_amount or bout.load) and (pairs := _as_pairs(numbers[0].figure)):
        bout.take(numbers.pop(0).part, pairs)
    if numbers and not (bout.sets or bout.has_amount):
        numbers = _as_list(numbers) if len(numbers) > 2 else [*_as_row(numbers[0]), *numbers[1:]]
    for place, number in enumerate(numbers):
        counts = place + 1 < len(numbers) or bool(measured)
        if dose := _placed(bout, number, counts=counts):
            bout.take(number.part, dose._replace(flags=number.part.dose.flags))
            bout.parts += [
                each.part
                for each in loose
                if number.figure.separator == " " and each.figure.measure is Measure.NUMBER
            ]
    if is_cardio and not bout.sets:  # "5 km em 30 min" is timed
        measured.sort(key=lambda each: not each.part.dose.time)
    for each in measured:
        if dose := _measured(bout, each, is_cardio):
            bout.take(each.part, dose)


def _leading(bout: Bout, figure: Quantity, *, is_alone: bool) -> Dose:
    """Before a name stand its reps, the load of "225 deadlift 1x5", or only its place in a list."""
    if bout.has_amount:
        is_load = figure.value > _MOST_LISTED_REPS and not bout.load
        return Dose(load=as_load(figure), doubt=_guess(figure, "a load")) if is_load else NO_DOSE
    is_count = figure.is_list or figure.is_range or is_alone or figure.value > MOST_USUAL_SETS
    return Dose(amount=figure) if is_count else NO_DOSE


def _as_list(numbers: list[_Loose]) -> list[_Loose]:
    """ "12 10 8", "5 5 4" and "3 12 10 8" give the reps of each set."""
    counted = numbers[0].figure.value == len(numbers) - 1 > 2
    listed = numbers[counted:]
    values = [each.figure.value for each in listed]
    is_even = values[0] > MOST_USUAL_SETS or max(values) - min(values) <= 3
    if not is_even or max(values) > _MOST_LISTED_REPS:
        return numbers
    spans = tuple(each.figure.spans[0] for each in listed)
    figure = listed[0].figure._replace(spans=spans, separator=" ")
    return [*numbers[:counted], listed[0]._replace(figure=figure)]


def _as_pairs(figure: Quantity) -> Dose | None:
    """ "135/5, 185/5" gives a load and reps for each set."""
    loads, reps = figure.spans[::2], figure.spans[1::2]
    if (
        len(loads) != len(reps)
        or min(loads)[0] <= _MOST_LISTED_REPS
        or max(reps)[1] * 2 > min(loads)[0]
    ):
        return None
    doubt = "Pairs of figures → a load and reps"
    return Dose(
        amount=figure._replace(spans=reps), load=as_load(figure._replace(spans=loads)), doubt=doubt
    )


def _as_row(number: _Loose) -> list[_Loose]:
    """ "3/10", "3-10" and "4, 10, 60" start with the sets, where "6, 8, 10" is a pyramid."""
    (least, most), *later = number.figure.spans
    if least != most and least < MOST_USUAL_SETS and most >= max(8, least * 2):
        groups = [[(least, least)], [(most, most), *later]]
    elif is_sets_and_reps(number.figure):
        groups = [[(least, most)], later]
    elif len(later) > 1 and least < MOST_USUAL_SETS and later[0][0] >= least * 2 + 1:
        is_range = len(later) == 2 and 0 < later[1][0] - later[0][0] <= 5
        apart = [[span] for span in later] if later[1][0] > later[0][0] else [later]
        groups = [[(least, most)], *([[(later[0][0], later[1][0])]] if is_range else apart)]
    else:
        return [number]
    return [number._replace(figure=number.figure._replace(spans=tuple(each))) for each in groups]


def _placed(bout: Bout, number: _Loose, *, counts: bool) -> Dose | None:
    """`counts` says that more figures follow, so that a small one is the sets."""
    _, figure, is_free = number
    is_whole = all(value.is_integer() for value in figure.values)
    is_one_set = Flag.INDEXED in bout.flags
    most_sets = (
        _MOST_LEADING_SETS
        if counts
        else MOST_USUAL_SETS * (bout.has_amount and is_free and not number.part.bracketed)
    )
    if (
        is_whole
        and not (figure.is_list or bout.sets or is_one_set)
        and 0 < figure.most <= most_sets
    ):
        return Dose(sets=figure)
    is_expected = bool(bout.sets or bout.load)
    if (
        is_whole
        and not bout.has_amount
        and (figure.value <= _MOST_BARE_REPS or is_expected or not is_free)
    ):
        is_sure = is_expected or is_one_set or figure.is_list
        return Dose(amount=figure, doubt="" if is_sure else _guess(figure, "reps"))
    is_tempo = figure.is_list and max(figure.values) <= MOST_USUAL_SETS  # "3-1-1"
    if is_free and not (bout.load or figure.is_range or is_tempo):
        return Dose(load=as_load(figure), doubt=_guess(figure, "a load"))
    if is_free and not bout.rest and figure.value in _USUAL_RESTS:
        return Dose(rest=in_seconds(figure, 1), doubt=_guess(figure, "seconds of rest"))
    return None


def _measured(bout: Bout, loose: _Loose, is_cardio: bool) -> Dose | None:
    """A time or a distance is the work if there is no other, and else the rest."""
    part, figure, is_free = loose
    dose = part.dose._replace(loose=None)
    if figure.written == "m" and is_cardio and figure.most < _MOST_BARE_MINUTES:
        figure, dose = in_seconds(figure, 60), dose._replace(doubt=f"{figure.value:g}m → minutes")
    is_timed = figure.measure is Measure.SECONDS
    if is_timed and figure.most <= _SHORTEST_WORK:
        # "4s 12r"
        counts_sets = figure.written == "s" and bout.has_amount and not bout.sets and is_free
        return Dose(sets=figure._replace(measure=Measure.NUMBER)) if counts_sets else None
    if not bout.has_amount:
        if (
            is_timed
            and figure.is_list
            and len(figure.spans) != (bout.sets.value if bout.sets else 0)
        ):
            rest = member(figure, 1) if len(figure.spans) == 2 else None  # "40s/20s"
            return dose._replace(amount=member(figure, 0), rest=rest)
        return dose._replace(amount=figure)
    if figure.written == "k" and not (is_cardio or bout.load):  # "16k" is kilos here
        spans = tuple((least / 1000, most / 1000) for least, most in figure.spans)
        return dose._replace(load=as_load(figure._replace(spans=spans), Unit.KG))
    resting = labelled(part.dose, Label(Field.REST))
    if (
        not is_free
        or bout.rest
        or Flag.HELD in dose.flags
        or (is_cardio and not (bout.sets and bout.sets.value > 1))
    ):
        return None
    return (
        resting if resting.rest and _SHORTEST_REST <= resting.rest.most <= _LONGEST_REST else None
    )


def _guess(figure: Quantity, taken_for: str) -> str:
    return f"{figure.value:g} has no label → {taken_for}"
