"""Figures joined by x: which is the sets, which the reps and which the load."""

from collections.abc import Sequence

from forma.notation.quantities import Measure, Quantity
from forma.plans.reader.tagging.dose import (
    MOST_SETS,
    MOST_USUAL_SETS,
    NO_DOSE,
    Dose,
    Flag,
    as_load,
    in_seconds,
)

_MOST_REPS = 100
_HEAVIEST_LOAD = 2000
_MOST_REVERSED_REPS = 30  # "30x3" is 3 sets; "40x3" is a load
_LEAST_TRAILING_LOAD = 40  # "8x60" is 8 reps with 60
_LONGEST_SET = 15 * 60  # "3x30'" means seconds


def read_scheme(members: Sequence[Dose]) -> Dose:
    """Each member holds one figure, which is loose unless its unit or a label placed it."""
    flags = NO_DOSE.flags.union(*[each.flags for each in members])
    known = Dose(flags=flags) if flags else NO_DOSE
    bare: list[Quantity] = []
    if (first := members[0].loose) and first.written == "s" and first.most < MOST_USUAL_SETS:
        members = [Dose(sets=first._replace(measure=Measure.NUMBER)), *members[1:]]  # "3s x 12r"
    for each in members:
        if number := each.number:
            bare.append(number)
        else:
            known = _with_member(known, each)
    load_leads = bool(members[0].load) or Flag.BODYWEIGHT in members[0].flags
    if len(bare) > 3 or (len(bare) == 3 and _descends(bare)):
        return _with_list(known, bare)
    if len(bare) == 3:
        return _three(known, *bare)
    if len(bare) == 2:
        return _checked(_load_first(known, *bare) if load_leads else _two(known, *bare))
    return _checked(_one(known, bare[0], load_leads) if bare else known)


def read_count(count: Quantity) -> Dose:
    """ "3x" and "x3" are sets, where "12x" and "x12" are reps."""
    if count.measure is Measure.NUMBER and not count.is_list and count.most <= MOST_USUAL_SETS:
        return Dose(sets=count)
    return Dose(amount=count)


def _with_member(known: Dose, each: Dose) -> Dose:
    amount = each.amount or each.loose
    if amount and known.amount:
        return known._replace(rest=amount) if _is_timed(amount) else known  # "40s x 20s"
    return known._replace(
        sets=known.sets or each.sets,
        amount=known.amount or amount,
        load=known.load or each.load,
        rest=known.rest or each.rest,
    )


def _one(known: Dose, figure: Quantity, load_leads: bool) -> Dose:
    has_amount = known.amount or Flag.FAILURE in known.flags
    if known.sets and known.amount:
        return known._replace(load=known.load or as_load(figure))
    if has_amount and not known.sets:
        is_load = figure.value > MOST_SETS and known.amount and not _is_timed(known.amount)
        return known._replace(load=as_load(figure)) if is_load else known._replace(sets=figure)
    if known.load and not load_leads and not known.sets and figure.value == 2:
        return known.flagged(Flag.EACH)  # "2x20kg" is a pair of dumbbells
    return known._replace(amount=figure)


def _two(known: Dose, first: Quantity, second: Quantity) -> Dose:
    if known.sets:
        return known._replace(amount=first, load=known.load or as_load(second))
    if _is_plain(first, second):
        return known._replace(sets=first, amount=second)
    written = f"{first.value:g}x{second.value:g}"
    few = not second.is_list and second.most <= MOST_USUAL_SETS
    if few and (first.is_list or 10 < first.most <= _MOST_REVERSED_REPS) and _is_whole(first):
        doubt = "" if first.is_list else f"{written} → {second.value:g} sets of {first.value:g}"
        return known._replace(sets=second, amount=first, doubt=doubt).flagged(Flag.REVERSED)
    if known.load or _is_absurd(first, second):
        return known._replace(sets=first, amount=second)
    if (first.value > MOST_SETS and second.value <= _MOST_REPS) or not _is_whole(first):
        doubt = f"{written} → a load and reps" if first.value <= _MOST_REVERSED_REPS else ""
        return known._replace(load=as_load(first), amount=second, doubt=doubt)
    if _is_trailing_load(first, second):
        return known._replace(
            amount=first, load=as_load(second), doubt=f"{written} → reps and a load"
        )
    dose = known._replace(sets=first, amount=second)
    if few and first.value > MOST_USUAL_SETS:
        doubt = f"{written} → {first.value:g} sets of {second.value:g}"
        return dose._replace(doubt=doubt).flagged(Flag.REVERSIBLE)
    return dose


def _is_plain(first: Quantity, second: Quantity) -> bool:
    """ "3x10", where nothing suggests a load or that the reps come first."""
    is_small = first.most <= MOST_USUAL_SETS and second.value <= _MOST_REPS
    return is_small and not first.is_list and _is_whole(first) and _is_whole(second)


def _is_absurd(first: Quantity, second: Quantity) -> bool:
    """Too large for a load and reps either way round: sets and reps, to be cut down and flagged."""
    least, most = sorted((first.value, second.value))
    return most > _HEAVIEST_LOAD or least > _MOST_REPS


def _is_trailing_load(first: Quantity, second: Quantity) -> bool:
    if second.value > _MOST_REPS:
        return second.value % 100 != 0
    return (not _is_whole(second) and first.value != 2) or (
        first.value > MOST_USUAL_SETS and second.value >= _LEAST_TRAILING_LOAD
    )


def _three(known: Dose, first: Quantity, second: Quantity, third: Quantity) -> Dose:
    if first.value > MOST_SETS:
        return _load_first(known._replace(load=as_load(first)), second, third)
    return known._replace(sets=first, amount=second, load=known.load or as_load(third))


def _load_first(known: Dose, first: Quantity, second: Quantity) -> Dose:
    """After a load, lifters write reps and then sets, unless the figures say otherwise."""
    if first.value <= MOST_USUAL_SETS < second.most:
        return known._replace(sets=first, amount=second)
    doubt = f"{first.value:g}x{second.value:g} after a load → reps, then sets"
    clear = first.value > MOST_USUAL_SETS or first.value == second.value
    return known._replace(amount=first, sets=second, doubt="" if clear else doubt)


def _with_list(known: Dose, figures: list[Quantity]) -> Dose:
    """ "12x10x8", and "4x12x10x8x6"."""
    if figures[0].value == len(figures) - 1:
        known, figures = known._replace(sets=figures[0]), figures[1:]
    return known._replace(amount=figures[0]._replace(spans=tuple(f.spans[0] for f in figures)))


def _checked(dose: Dose) -> Dose:
    amount = dose.amount
    if dose.sets and amount and amount.written == "'" and amount.value >= _LONGEST_SET:
        return dose._replace(amount=in_seconds(amount, 1 / 60), doubt="Sets with ' → seconds")
    if amount and amount.measure is Measure.NUMBER and not _is_whole(amount):
        reps = map(float, f"{amount.value:f}".rstrip("0").split("."))  # "6,5" is two sets
        return dose._replace(amount=amount._replace(spans=tuple((each, each) for each in reps)))
    return dose


def _descends(figures: list[Quantity]) -> bool:
    first, second, third = (figure.value for figure in figures)
    return _MOST_REVERSED_REPS >= first > second > third >= MOST_USUAL_SETS


def _is_whole(figure: Quantity) -> bool:
    return figure.value.is_integer()


def _is_timed(figure: Quantity) -> bool:
    return figure.measure is Measure.SECONDS
