"""One figure, and the word after it that says what it is: "3 séries", "60s de descanso"."""

from collections.abc import Sequence
from typing import NamedTuple

from forma.notation.quantities import Measure, Quantity
from forma.plans.reader.tagging.dose import (
    ASIDE,
    NO_DOSE,
    Dose,
    Field,
    Flag,
    Label,
    as_load,
    labelled,
)
from forma.plans.reader.tagging.tag import Tag

BETWEEN = frozenset({"between_sets", "between_exercises"})
_RESTING = BETWEEN | {Field.REST, Field.PAUSE, "rest_after"}
_COUNTING = (Field.SETS, Field.ROUNDS, Field.REPS)
_AFTER_A_FIGURE = _RESTING.union(_COUNTING)
_LONGEST_WORK = 2 * 3600  # "48h" is time between workouts
_LONGEST_PHASE = 10  # seconds, of one rep
_MARGIN = [Tag("", True, frozenset({"end"}))] * 4  # lets a rule look past either end of the line


class Fact(NamedTuple):
    end: int  # the tag after it
    dose: Dose


class Figures:
    def __init__(self, tags: list[Tag]) -> None:
        self.length = len(tags)
        self.tags = tags + _MARGIN
        self.means = [tag.means for tag in self.tags]

    def figure(
        self, index: int, label: Label | None = None, *, joined: bool = False
    ) -> Fact | None:
        """`label` stood before it, or an x `joined` it to another figure."""
        tag = self.tags[index]
        if "failure" in tag.means:
            return Fact(self.past(index + 1, Field.REPS), NO_DOSE.flagged(Flag.FAILURE))
        if "bodyweight" in tag.means:
            return self._bodyweight(index)
        if not (figure := tag.quantity):
            return None
        if figure.measure is Measure.LOAD:
            is_increment = "frequency" in self.means[index + 1]  # "+2 kg a week"
            return Fact(index + 1, ASIDE if is_increment else Dose(load=figure))
        after = self._label_place(index, figure)
        if _is_never_work(figure, joined) or (not joined and self._is_dated(index, figure)):
            return Fact(index + 1, ASIDE)
        if not (joined or label) and self._is_aside(figure, after):
            return Fact(after + 1, ASIDE)
        after = self.past(after, "of") if figure.written else after
        field = self._field_after(figure, after, label, joined=joined)
        if field is None:
            return Fact(index + 1, Dose(loose=figure))
        dose = labelled(Dose(loose=figure), Label(field))
        dose = dose.flagged(Flag.FAILURE) if "+" in self.means[index + 1] else dose  # "12+ reps"
        return Fact(after + 1, flagged_between(dose, [self.tags[after]]))

    def past(self, index: int, *meanings: str) -> int:
        """The index, or the next if the tag there has one of the meanings."""
        return index + (not self.means[index].isdisjoint(meanings))

    def _bodyweight(self, index: int) -> Fact:
        if "+" in self.means[index + 1] and (added := self.tags[index + 2].quantity):
            return Fact(index + 3, Dose(load=as_load(added)))
        return Fact(index + 1, NO_DOSE.flagged(Flag.BODYWEIGHT))

    def _label_place(self, index: int, figure: Quantity) -> int:
        """Past the dot of "90 seg. intervalo", the plus of "12+ reps", the dash of "4-count"."""
        mark, word = self.tags[index + 1], self.tags[index + 2]
        if mark.spaced:
            return index + 1
        is_inside = (
            (mark.text == "." and figure.written)
            or (mark.text == "+" and Field.REPS in word.means)
            or (mark.text == "-" and not word.spaced and "word" in word.means)
        )
        return index + 1 + bool(is_inside)

    def _is_dated(self, index: int, figure: Quantity) -> bool:
        if "month" in self.means[index - 1] or "month" in self.means[self.past(index + 1, "of")]:
            return not figure.written and "times" not in self.means[index + 1]
        return False

    def _is_aside(self, figure: Quantity, after: int) -> bool:
        words = self.means[after]
        if words.isdisjoint({"aside_after", "frequency"}):
            return False
        if figure.measure is Measure.SECONDS and figure.value > _LONGEST_PHASE:
            return figure.written == ":" and "clock" in words
        following = self.tags[after + 1].quantity  # the 8 of "10 RPE 8"
        return not (Field.ASIDE in words and following and following.measure is Measure.NUMBER)

    def _field_after(
        self, figure: Quantity, after: int, label: Label | None, *, joined: bool
    ) -> Field | None:
        words = self.means[after]
        if words.isdisjoint(_AFTER_A_FIGURE):
            return None
        field = next(filter(words.__contains__, _COUNTING), None)
        if field and figure.measure is Measure.NUMBER:
            is_next_label = label and label.field is not field and self._has_value(after)
            return None if is_next_label else field
        if joined or label or words.isdisjoint(_RESTING):
            return None
        if words.isdisjoint(BETWEEN) and self._has_value(after):
            return None
        return Field.PAUSE if Field.PAUSE in words else Field.REST

    def _has_value(self, label: int) -> bool:
        """Whether a label belongs to the figure after it, and so not to the one before."""
        start = self.past(self.past(label + 1, "."), ":", "of", "=")
        figure = self.tags[start].quantity
        if not figure or not self.means[start + 1].isdisjoint({"times", *_COUNTING[:2]}):
            return False
        return figure.measure in (Measure.SECONDS, Measure.NUMBER) or figure.written == "m"


def flagged_between(dose: Dose, tags: Sequence[Tag]) -> Dose:
    for tag in tags:
        if "between_exercises" in tag.means:
            return dose.flagged(Flag.BETWEEN_EXERCISES)
    return dose


def is_year(figure: Quantity) -> bool:
    """Whether it is a year, or a date with one."""
    for least, most in () if figure.written else figure.spans:
        if 2000 <= least < 2100 or 2000 <= most < 2100:
            return True
    return False


def _is_never_work(figure: Quantity, joined: bool) -> bool:
    """After an x, an absurd time is work all the same, to be cut down and flagged."""
    if figure.measure is Measure.NUMBER:
        return is_year(figure) or _is_tempo(figure.value)
    too_long = figure.measure is Measure.SECONDS and figure.value > _LONGEST_WORK
    return (too_long and not joined) or figure.measure is Measure.PERCENT


def _is_tempo(number: float) -> bool:
    """ "3010": four small digits, the seconds of each part of a rep."""
    return 1000 < number < 6000 and max(f"{number:g}") < "6" and number % 100 != 0
