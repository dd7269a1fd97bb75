"""A line as parts: runs of words, facts, markers and the marks between them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum

from forma.plans.reader.tagging.dose import ASIDE, NO_DOSE, Dose, Flag
from forma.plans.reader.tagging.facts import STARTS_FACT, Facts
from forma.plans.reader.tagging.tag import MARKERS, NOTHING, Meanings, Tag, text_of
from forma.plans.reader.tagging.tagger import tag_text

_MARKS = frozenset({"symbol", "link", "then", "and", "or", "address"})
_INSIDE_A_NAME = frozenset("-'/_.")
_OPENING = frozenset("([{")
_CLOSING = frozenset(")]}")
_LONGEST_ABBREVIATION = 6


class Shape(Enum):
    WORDS = "words"
    FACT = "fact"
    MARKER = "marker"  # a weekday, "Treino A", "Semana 2", "Bloco 1"
    MARK = "mark"  # punctuation, or a word that joins: "ou", "then", "bi-set com"


WORDS, FACT, MARKER, MARK = Shape


@dataclass(slots=True, eq=False)
class Part:
    shape: Shape
    tags: list[Tag]
    means: Meanings  # of all its tags
    bracketed: bool = False
    dose: Dose = NO_DOSE  # changed only by `read_as`
    # Every stage asks these of every part, so they are worked out once.
    is_work: bool = field(init=False, default=False)
    is_figure: bool = field(init=False, default=False)  # a fact that prescribes something

    def __post_init__(self) -> None:
        if self.shape is FACT:
            self.is_work, self.is_figure = self.dose.is_work, Flag.ASIDE not in self.dose.flags

    def has(self, *meanings: str) -> bool:
        return not self.means.isdisjoint(meanings)

    def read_as(self, dose: Dose) -> None:
        self.dose = dose
        self.__post_init__()

    def as_aside(self) -> "Part":
        """The same text, prescribing nothing."""
        return Part(FACT, self.tags, self.means, self.bracketed, ASIDE) if self.is_figure else self


LINE_END = Part(MARK, [], frozenset({"symbol", "\n"}))


def read_parts(text: str) -> list[Part]:
    tags = tag_text(text)
    facts = Facts(tags)
    parts: list[Part] = []
    depth = index = 0
    while index < len(tags):
        tag = tags[index]
        if (tag.quantity or not tag.means.isdisjoint(STARTS_FACT)) and (fact := facts.at(index)):
            found = tags[index : fact.end]
            dose = fact.dose.flagged(Flag.HELD) if _is_held(tags, index, fact.end) else fact.dose
            means = meanings_of(found)
            parts.append(Part(FACT, found, means, depth > 0, dose))
            depth += "(" in means and ")" not in means
            index = fact.end
            continue
        in_words = bool(parts) and parts[-1].shape is WORDS
        shape = WORDS if in_words and _continues_words(tags, index) else _shape(tags, index)
        depth += tag.text in _OPENING
        if in_words and shape is WORDS:
            parts[-1].tags.append(tag)
            parts[-1].means |= tag.means
        else:
            parts.append(Part(shape, [tag], tag.means, depth > 0))
        depth -= depth > 0 and tag.text in _CLOSING
        index += 1
    return parts


def words_part(tags: list[Tag]) -> Part:
    return Part(WORDS, tags, meanings_of(tags))


def meanings_of(items: Sequence[Tag] | Sequence[Part]) -> Meanings:
    if len(items) < 2:
        return items[0].means if items else NOTHING
    return NOTHING.union(*[item.means for item in items])


def tags_of(parts: Sequence[Part]) -> list[Tag]:
    return parts[0].tags[:] if len(parts) == 1 else [tag for part in parts for tag in part.tags]


def wording(parts: Sequence[Part]) -> str:
    return text_of(tags_of(parts))


def _shape(tags: list[Tag], index: int) -> Shape:
    means = tags[index].means
    if means.isdisjoint(_MARKS):
        return WORDS if means.isdisjoint(MARKERS) else MARKER
    if means >= {"or", "glue"}:  # "o" is Spanish for "or" and Portuguese for "the"
        before = tags[index - 1]
        joins = before.quantity or before.means & {"movement", "muscle", "equipment", "qualifier"}
        return MARK if index and joins and before.key != "over" else WORDS
    return MARK


def _continues_words(tags: list[Tag], index: int) -> bool:
    """The hyphen of "kick-back", the slash of "Peito/Tríceps", the dot of "Elev. lateral"."""
    tag = tags[index]
    if tag.text not in _INSIDE_A_NAME or tag.spaced or index + 1 == len(tags):
        return False
    before, following = tags[index - 1], tags[index + 1]
    if "word" not in following.means or following.means & MARKERS:
        return False
    if tag.text != ".":
        return not following.spaced
    shortened = len(before.text) <= _LONGEST_ABBREVIATION and before.text[-1] not in "aeiousAEIOUS"
    return shortened and "talk" not in following.means and not before.means & {"code", "letter"}


def _is_held(tags: list[Tag], start: int, end: int) -> bool:
    """Whether a time follows "segura" or "+", or comes before "de isometria"."""
    quantity = tags[start].quantity
    if not (quantity and quantity.written):
        return False
    before, after = _nearest(tags[max(0, start - 2) : start][::-1]), _nearest(tags[end : end + 2])
    return "hold" in before or "+" in before or "hold" in after


def _nearest(tags: list[Tag]) -> Meanings:
    """What the first of them means, small words aside."""
    for tag in tags:
        if "glue" not in tag.means:
            return tag.means
    return NOTHING
