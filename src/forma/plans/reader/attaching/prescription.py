"""Bouts as the sets, amounts and loads of one exercise."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from forma.notation.display import duration
from forma.notation.loads import Unit
from forma.notation.quantities import Measure, Quantity
from forma.plans.reader.attaching.bout import Bout
from forma.plans.reader.attaching.bouts import read_bouts
from forma.plans.reader.tagging.dose import Dose, Flag
from forma.plans.reader.tagging.parts import Part

Span = tuple[float, float]
_MOST_LISTED_SETS = 40  # beyond this, sets are counted and never written out


@dataclass(slots=True)
class Prescription:
    sets: int | None = None
    amounts: list[Span] = field(default_factory=list)  # one for all sets, or one for each
    measure: Measure = Measure.NUMBER
    loads: list[float] = field(default_factory=list)
    unit: Unit | None = None
    rest: int | None = None
    rest_shared: bool = False
    last_to_failure: bool = False
    flags: set[Flag] = field(default_factory=set)
    remarks: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    used: set[Part] = field(default_factory=set)

    @property
    def has_amount(self) -> bool:
        return bool(self.amounts) or Flag.FAILURE in self.flags

    def set_sets(self, sets: Quantity) -> None:
        self.sets = int(sets.value) or None
        if (most := max(sets.most, sets.values[-1])) != sets.value:
            self.remarks.append(f"{sets.value:g}–{most:g} sets → {self.sets}")

    def set_amount(self, amount: Quantity) -> None:
        self.amounts, self.measure = list(amount.spans), amount.measure
        if len(self.amounts) == 2 and self.sets not in (None, 2) and not _has_ranges(amount):
            if amount.measure is Measure.SECONDS and amount.values[1] <= amount.value:
                self.amounts, self.rest = self.amounts[:1], self.rest or round(amount.values[1])
                self.doubts.append("Two times → work and rest")
                return
            least, most = sorted(amount.values)  # "4x10/12"
            self.amounts = [(least, most)]
            if least != most:
                self.doubts.append(f"Two figures for {self.sets} sets → a range")

    def set_rest(self, rest: Quantity) -> None:
        least, most = rest.value, max(rest.most, rest.values[-1])
        self.rest = round((least + most) / 2)
        if least != most:
            self.remarks.append(
                f"{duration(int(least))}–{duration(int(most))} rest → {duration(self.rest)}"
            )

    def fill(self, dose: Dose, *, overrides: bool = False) -> None:
        """Take from a rule what the exercise's own lines leave out."""
        if dose.sets and (overrides or self.sets is None) and len(self.amounts) < 3:
            self.set_sets(dose.sets)
        if (overrides and dose.amount) or not self.has_amount:
            if dose.amount:
                self.set_amount(dose.amount)
            self.flags |= dose.flags & {Flag.FAILURE}
        if dose.load and (overrides or not self.loads):
            self.loads, self.unit = list(dose.load.values), dose.load.unit
        if dose.rest and (overrides or self.rest is None):
            self.set_rest(dose.rest)
            self.rest_shared = True
        if dose.doubt and dose.doubt not in self.doubts:
            self.doubts.append(dose.doubt)


def prescribe(parts: Sequence[Part], *, is_cardio: bool) -> Prescription:
    bouts = read_bouts(parts, is_cardio=is_cardio)
    result = Prescription()
    for bout in bouts:
        result.used.update(bout.parts)
        result.doubts += bout.doubts
        result.flags |= bout.flags - {Flag.FAILURE}
    _add_rest(result, parts, bouts)
    bouts = _counted(bouts)
    if len(bouts) == 1 and Flag.INDEXED not in bouts[0].flags:
        _add_one(result, bouts[0])
    else:
        _add_several(result, bouts)
    return result


def _add_rest(result: Prescription, parts: Sequence[Part], bouts: list[Bout]) -> None:
    """A rest that stands alone outranks a bout's, and one between sets any other."""
    stated = {part: part.dose.rest for part in parts if part.dose.rest and not part.is_work}
    if stated:
        first = min(stated, key=lambda part: Flag.BETWEEN_EXERCISES in part.dose.flags)
        result.set_rest(stated[first])
        result.used.update([part for part in stated if stated[part].spans == stated[first].spans])
        result.doubts += filter(None, [first.dose.doubt])
    elif rests := [bout.rest for bout in bouts if bout.rest]:
        result.set_rest(rests[0])


def _counted(bouts: list[Bout]) -> list[Bout]:
    """Where sets are listed one by one, a total above them is not more sets."""
    first, *later = bouts
    listed = [bout for bout in bouts if Flag.INDEXED in bout.flags]
    if listed and Flag.INDEXED not in first.flags:
        if first.sets and len(listed) < first.sets.value and first.has_amount:
            return [first]
        for bout in listed:
            bout.amount, bout.load = bout.amount or first.amount, bout.load or first.load
        return listed
    if first.sets and later and not any(bout.sets for bout in later):
        if len(later) == first.sets.value and all(bout.has_amount for bout in later):
            return later
        if len(bouts) == first.sets.value:
            first.sets = None
        elif not any(bout.has_amount for bout in later):
            return [first]
    if later and not any(bout.has_amount or bout.sets for bout in later):
        for bout in later:
            bout.amount = first.amount
        return bouts if not (first.amount and first.amount.is_list) else [first]
    return bouts


def _add_one(result: Prescription, bout: Bout) -> None:
    sets, amount = bout.sets, bout.amount
    if sets and len(sets.spans) > 2:  # "Séries: 5, 5, 5"
        sets, amount = None, amount or sets
    if sets:
        result.set_sets(sets)
    if amount:
        result.set_amount(amount)
    if len(result.amounts) == 2 and result.amounts[0] == result.amounts[1] and not bout.load:
        result.amounts.pop()  # "10/10" may be each side, and so counts no sets
    if len(result.amounts) > 1 and result.sets is None:
        result.sets = len(result.amounts)
    if bout.load:
        _add_loads(result, bout.load)
    result.flags |= bout.flags & {Flag.FAILURE}


def _add_loads(result: Prescription, load: Quantity) -> None:
    result.loads, result.unit = list(load.values), load.unit
    if load.is_range:
        result.remarks.append(f"Load of {load.value:g}–{load.most:g} → {load.value:g}")


def _add_several(result: Prescription, bouts: list[Bout]) -> None:
    counts = [_count(bout) for bout in bouts]
    result.sets = sum(counts)
    failing = [Flag.FAILURE in bout.flags for bout in bouts]
    result.last_to_failure = failing[-1] and not all(failing)
    result.flags |= {Flag.FAILURE} if all(failing) else set()
    amount = next((bout.amount for bout in bouts if bout.amount), None)
    load = next((bout.load for bout in bouts if bout.load), None)
    result.measure = amount.measure if amount else Measure.NUMBER
    result.unit = next((bout.load.unit for bout in bouts if bout.load and bout.load.unit), None)
    if len({bout.load.unit for bout in bouts if bout.load and bout.load.unit}) > 1:
        result.doubts.append(f"Loads in both kg and lb → all in {result.unit}")
    if result.sets > _MOST_LISTED_SETS:
        bouts, counts = bouts[:1], [1]
    for bout, count in zip(bouts, counts, strict=True):
        amount, load = bout.amount or amount, bout.load or load
        if amount:
            result.amounts += _stretched(amount, count)
        if load:
            unloaded = Flag.BODYWEIGHT in bout.flags or (
                not bout.load and Flag.INDEXED in bout.flags
            )
            result.loads += [0.0 if unloaded else least for least, _ in _stretched(load, count)]


def _count(bout: Bout) -> int:
    listed = max(len(figure.spans) if figure else 1 for figure in (bout.amount, bout.load))
    return max(int(bout.sets.value), 1) if bout.sets else listed


def _stretched(figure: Quantity, count: int) -> list[Span]:
    return [figure.spans[min(index, len(figure.spans) - 1)] for index in range(count)]


def _has_ranges(figure: Quantity) -> bool:
    return any(least != most for least, most in figure.spans)
