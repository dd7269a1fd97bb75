"""A phrase, a quantity or a symbol, with all that it may mean."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from forma.notation.quantities import Quantity
from forma.notation.vocabulary import Vocabulary, load_vocabulary

# Those of words/en.txt, the lexicon's kinds, and the ones below. A symbol means itself.
Meanings = frozenset[str]

NOTHING: Meanings = frozenset()
WORD = frozenset({"word"})
EXERCISE_WORDS = frozenset({"movement", "muscle", "equipment", "qualifier"})
MARKERS = frozenset({"weekday", "day_mark", "week_mark", "block_mark"})


class Tag(NamedTuple):
    text: str
    spaced: bool  # a space comes before it
    means: Meanings
    key: str = ""  # what two spellings have in common: a movement, a day's letter, a weekday
    quantity: Quantity | None = None


class Found(NamedTuple):
    """What starts at a token, before it is a Tag."""

    end: int
    means: Meanings
    key: str = ""
    quantity: Quantity | None = None


@cache
def plan_words() -> Vocabulary:
    return load_vocabulary("forma.plans.reader")


def text_of(tags: Sequence[Tag]) -> str:
    text = ""
    for tag in tags:
        text += f" {tag.text}" if tag.spaced else tag.text
    return text.strip()
