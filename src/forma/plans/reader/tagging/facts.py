"""Find the facts among a line's tags: a label with its figures, or figures joined by x."""

from collections.abc import Sequence

from forma.notation.folding import fold
from forma.notation.numbers import scale_named
from forma.notation.quantities import Measure
from forma.plans.reader.tagging.dose import (
    ASIDE,
    MOST_SETS,
    NO_DOSE,
    Dose,
    Field,
    Flag,
    Label,
    labelled,
)
from forma.plans.reader.tagging.figures import BETWEEN, Fact, Figures, flagged_between
from forma.plans.reader.tagging.schemes import read_count, read_scheme
from forma.plans.reader.tagging.tag import Tag

_LABELS = [field for field in Field if field is not Field.INDEX]
LABEL_WORDS = frozenset(_LABELS)
_ALONE = {"index": Flag.INDEXED, "per_side": Flag.PER_SIDE, "each_hand": Flag.EACH}
STARTS_FACT = LABEL_WORDS | BETWEEN | {"failure", "times", "bodyweight", *_ALONE}
_BEFORE_VALUE = BETWEEN | {":", "=", "-", ".", "~", "(", "≥", ">", "→", "+", "glue"}
_ENDS_LABEL = frozenset({",", ";", "|", "\t", "•", "!", "?", "movement"})
_EACH = frozenset({"each", "per_side", "each_hand"})
_LABELS_A_VALUE = LABEL_WORDS | BETWEEN
_LONGEST_LABEL = 10  # tags
_LONGEST_SCHEME = 12  # figures


def label_of(tags: Sequence[Tag]) -> Label | None:
    """What a few words call a figure: "Descanso (s)", "Peso (kg cada)", or just "kg"."""
    fields = [
        field for tag in tags if tag.means & LABEL_WORDS for field in _LABELS if field in tag.means
    ]
    scale = next(filter(None, [scale_named(fold(tag.text)) for tag in tags]), None)
    each = any(tag.means & _EACH for tag in tags)
    if fields:
        field = Field.REST if Field.REST in fields else fields[0]
        return Label(field, scale, each, numbers_sets="set_number" in tags[0].means)
    if scale and scale.measure in (Measure.LOAD, Measure.SECONDS):
        return Label(Field.LOAD if scale.unit else Field.TIME, scale, each)
    return Label(Field.ASIDE) if scale and scale.measure is Measure.PERCENT else None


class Facts(Figures):
    def at(self, index: int) -> Fact | None:
        tag = self.tags[index]
        if tag.quantity:
            return self._with_endings(self._scheme(index))
        for meaning in tag.means.intersection(_ALONE):
            return Fact(index + 1, NO_DOSE.flagged(_ALONE[meaning]))
        if "times" in tag.means:
            return self._with_endings(self._after_times(index + 1))
        return self._with_endings(self._labelled(index) or self._scheme(index))

    def _labelled(self, index: int) -> Fact | None:
        """A label and then its figures: "descanso de 60s", "Séries: 3/10", "RPE 8"."""
        words = self.means[index]
        start = self._value_of(index) if words & _LABELS_A_VALUE else None
        if start is None:
            return None
        label = Label(Field.REST) if words & BETWEEN else label_of(self.tags[index:start])
        if not label or not (fact := self._scheme(start, label)):
            return None
        if label.field is Field.SETS and "of" in self.means[start - 1]:
            label = Label(Field.REPS)  # "séries de 12"
        if "@" in words and _is_effort(fact.dose):
            return Fact(fact.end, ASIDE)
        counts = label.field in (Field.SETS, Field.ROUNDS, Field.REPS)
        if fact.dose.sets and not fact.dose.load and not counts:
            return None  # the label ends a name: "barra fixa com peso 3x8"
        dose = ASIDE if label.field is Field.ASIDE else labelled(fact.dose, label)
        return Fact(fact.end, flagged_between(dose, self.tags[index:start]))

    def _value_of(self, label: int) -> int | None:
        """Where a label's figure starts. Other words may come between if a colon ends them."""
        is_rest = Field.REST in self.means[label]
        opens = "word" not in self.means[label - 1]
        plain = True
        for index in range(label + 1, min(label + _LONGEST_LABEL, self.length)):
            tag, colon = self.tags[index], not self.means[index - 1].isdisjoint({":", "="})
            if tag.quantity or (colon and "failure" in tag.means):
                timed = tag.quantity and tag.quantity.measure is Measure.SECONDS
                return index if plain or (colon and opens) or (is_rest and timed) else None
            ends = tag.means & _ENDS_LABEL or ("muscle" in tag.means and not is_rest)
            if ends or ("." in tag.means and not plain):
                return None
            plain = plain and not tag.means.isdisjoint(_BEFORE_VALUE)
        return None

    def _after_times(self, index: int) -> Fact | None:
        """ "x12" and "x 3 rounds"."""
        fact = self._scheme(index) if self.tags[index].quantity else None
        if fact and fact.dose.loose:
            return Fact(fact.end, read_count(fact.dose.loose))
        return fact

    def _scheme(self, index: int, label: Label | None = None) -> Fact | None:
        if not (first := self.figure(index, label)):
            return None
        members, end = [first.dose], first.end
        while len(members) < _LONGEST_SCHEME and (member := self._next_member(end, members)):
            members.append(member.dose)
            end = member.end
        if len(members) > 1:
            return Fact(end, read_scheme(members))
        if "times" in self.means[end] and first.dose.loose:
            if "frequency" in self.means[end + 1]:
                return Fact(end + 2, ASIDE)
            return Fact(end + 1, read_count(first.dose.loose))
        return None if Flag.BODYWEIGHT in first.dose.flags else first

    def _next_member(self, end: int, members: list[Dose]) -> Fact | None:
        """The figure after an x, or the reps after "3 séries" or "3 de"."""
        last, joint = members[-1], self.means[end]
        is_load = last.load or (
            last.loose and not last.loose.written and last.loose.value > MOST_SETS
        )
        if "for_reps" in joint and is_load and len(members) == 1:  # "225 for 5"
            member = self.figure(end + 1, joined=True)
            return member if member and self._is_last(member) else None
        if "times" in joint:
            return self.figure(self.past(end + 1, "of", "(", ":"), joined=True)
        counts = last.sets or ("of" in joint and last.number and last.number.value <= MOST_SETS)
        if len(members) > 1 or not counts:
            return None
        member = self.figure(self.past(end, "of", ":"), joined="of" in joint)
        return member if member and member.dose.is_work and self._is_last(member) else None

    def _is_last(self, member: Fact) -> bool:
        """Whether a figure ends a scheme, and does not count the sets of the next."""
        return not member.dose.sets and "times" not in self.means[member.end]

    def _with_endings(self, fact: Fact | None) -> Fact | None:
        """Take in what only qualifies a fact: "+10", "+", "each", "entre séries"."""
        if fact is None or fact.end == self.length:
            return fact
        end, dose = fact
        while (
            (dose.amount or dose.loose)
            and len(dose.added) < _LONGEST_SCHEME
            and (more := self._added(end))
        ):
            end, dose = more.end, dose._replace(added=(*dose.added, *filter(None, more.dose[:5])))
        if dose.amount and self._is_open_ended(end):
            end, dose = end + 1, dose.flagged(Flag.FAILURE)
        is_each = "each" in self.means[end] and "word" not in self.means[end + 1]
        if is_each and (dose.amount or dose.load or dose.loose):
            end, dose = end + 1, dose.flagged(Flag.EACH if dose.load else Flag.PER_SIDE)
        if dose.rest and self.means[between := self.past(end, ".")] & BETWEEN:
            end, dose = between + 1, flagged_between(dose, [self.tags[between]])
        return Fact(end, dose)

    def _added(self, end: int) -> Fact | None:
        if "+" not in self.means[end] or not self.tags[end + 1].quantity:
            return None
        more = self.figure(end + 1, joined=True)
        if not more or not (more.dose.loose or more.dose.amount):
            return None
        following = self.means[more.end]
        is_own = "times" in following or (
            "word" in following and not following & {"per_side", "rest"}
        )
        return None if is_own else more

    def _is_open_ended(self, end: int) -> bool:
        """The plus of "1x5+", and not that of "3x10+drop"."""
        plus, following = self.tags[end], self.tags[end + 1]
        return (
            "+" in plus.means
            and not plus.spaced
            and (following.spaced or "symbol" in following.means)
        )


def _is_effort(dose: Dose) -> bool:
    """After an @, 8 is an RPE and 3010 a tempo."""
    return dose.number is not None and not 10 < dose.number.most < 1000
