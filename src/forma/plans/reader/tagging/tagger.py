"""A line as tags, from the plan's own words, the gym lexicon and the notation of numbers."""

import re
from functools import lru_cache

from forma.library.lexicon import Kind, Term, could_be_a_name, load_lexicon
from forma.notation.numbers import notation_words
from forma.notation.quantities import Measure, Quantity, quantity_at
from forma.notation.tokens import END, NUMBER, SYMBOL, Token, tokenize, with_code_as_words
from forma.notation.tokens import WORD as LETTERS
from forma.notation.verbatim import ADDRESS
from forma.notation.weekdays import weekday_at
from forma.plans.reader.tagging.numbering import COUNTED, NUMBERED, Numbering
from forma.plans.reader.tagging.tag import (
    EXERCISE_WORDS,
    MARKERS,
    NOTHING,
    WORD,
    Found,
    Meanings,
    Tag,
    plan_words,
)

_STRETCHED = re.compile(r"(?<=[a-z])([a-z])\1\1+\b", re.I)
_LONGEST_CELL = 10
_UNKNOWN = WORD | {"unknown"}
_BEFORE_SHORT_WEEKDAY = MARKERS | {"and", "glue"}

# Tags of the lexicon that tell a reader more than their kind does.
_ENDURANCE = "run jog walk bike air-bike rower elliptical stair-climber stairs treadmill swim"
_EVERYDAY = (
    "press raise lift kick circle tap roll twist jerk rotation balance breathing throw rowing"
)
_APPARATUS = "bench crossover parallel-bars ab-wheel"
_SAYS = {kind: WORD | {kind.value} for kind in Kind}
_SAYS_MORE = {
    **dict.fromkeys(_ENDURANCE.split(), WORD | {"movement", "endurance"}),
    **dict.fromkeys(_EVERYDAY.split(), WORD | {"movement", "everyday"}),
    **dict.fromkeys(_APPARATUS.split(), WORD | {"movement", "everyday", "equipment"}),
}


def tag_text(text: str) -> list[Tag]:
    return list(_cell_tags(text)) if len(text) <= _LONGEST_CELL else _tags(text)


@lru_cache(maxsize=256)  # a table has the same 3, 10 and 60s in row after row
def _cell_tags(text: str) -> list[Tag]:
    return _tags(text)


def _tags(text: str) -> list[Tag]:
    tokens = with_code_as_words(tokenize(text), text)
    if _STRETCHED.search(text):  # "bom diaaa"
        tokens = [each._replace(folded=_STRETCHED.sub(r"\1", each.folded)) for each in tokens]
    tagger = _Tagger(tokens)
    tags: list[Tag] = []
    index, means = 0, NOTHING
    while index < len(tokens):
        first = tokens[index]
        index, means, key, quantity = tagger.at(index, means)
        written = text[first.start : tokens[index - 1].end]
        tags.append(Tag(written, first.spaced, means, key, quantity))
    return tags


class _Tagger:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.words = plan_words()
        self.notation = notation_words()
        self.terms = _exercise_terms(tokens)
        self.numbering = Numbering(tokens)

    def at(self, index: int, before: Meanings) -> Found:
        token = self.tokens[index]
        if token.kind is NUMBER:
            return self._number(index, before)
        if token.kind is SYMBOL:
            return self._symbol(index)
        word = self._word(index)
        if "movement" in word.means or "equipment" in word.means:
            return word
        found = None
        if len(token.text) == 1 and token.folded != "x" and "named" not in word.means:
            found = self.numbering.code(index, before)
        if not found and not word.means.isdisjoint(NUMBERED):
            found = self.numbering.after_word(word)
        if not found and self.notation.starts_phrase(token.folded):
            found = self._weekday(index, word, before) or self._spelled(index, before)
        return found or word

    def _symbol(self, index: int) -> Found:
        symbol = self.tokens[index].text
        if symbol == ":" and (clock := quantity_at(self.tokens, index)):
            return _figure(clock)
        phrase = self.words.at(self.tokens, index)
        if phrase and phrase.end > index + 1 and not self._is_next_exercise(index, phrase.end):
            return Found(phrase.end, phrase.meanings | WORD)
        return Found(index + 1, _as_symbol(symbol))

    def _is_next_exercise(self, slash: int, end: int) -> bool:
        """The "/ Leg" of "5x5 / Leg press 4x10" does not mean "per leg"."""
        goes_on = end < len(self.tokens) and self.tokens[end].kind is not SYMBOL
        return goes_on and self.tokens[slash].text == "/" and self.tokens[slash + 1].spaced

    def _word(self, index: int) -> Found:
        """An exercise's name outweighs the words in it: "peso muerto" is no load."""
        phrase, term = self.words.at(self.tokens, index), self.terms.get(index)
        token = self.tokens[index]
        if not phrase:
            if not token.text.isalpha() and ADDRESS.match(token.text):
                return Found(index + 1, WORD | {"address"})
            if len(token.text) == 1 and not (term and term.end > index + 1):
                return Found(index + 1, WORD | {"letter"}, token.folded)
            return term or Found(index + 1, _UNKNOWN, token.folded)
        if term and term.end >= phrase.end and term.means & EXERCISE_WORDS:
            alike = term.end == phrase.end
            return Found(term.end, term.means | phrase.meanings, term.key) if alike else term
        if "and" in phrase.meanings and not token.text.isascii():  # "é" is no "e"
            return Found(phrase.end, WORD | {"talk"}, token.folded)
        return Found(phrase.end, phrase.meanings | WORD, token.folded)

    def _number(self, index: int, before: Meanings) -> Found:
        text = self.tokens[index].text
        if self.words.starts_phrase(text) and "times" not in before:
            phrase = self.words.at(self.tokens, index)
            if phrase and "named" in phrase.meanings:
                return Found(phrase.end, phrase.meanings | WORD, text)
        if found := self.numbering.at_number(index, before):
            return found
        if text in ("1", "2") and self._counts_things(index, before):
            return Found(index + 1, WORD | {"named"}, text)
        quantity = quantity_at(self.tokens, index)
        if quantity and quantity.measure is not Measure.DEGREES:
            return _figure(quantity)
        if weekday := weekday_at(self.tokens, index):  # "2ª feira"
            return Found(weekday.end, WORD | {"weekday"}, str(weekday.day))
        return Found(quantity.end if quantity else index + 1, WORD | {"named"}, text)

    def _counts_things(self, index: int, before: Meanings) -> bool:
        """The 2 of "com 2 halteres"."""
        counted = self.terms.get(index + 1)
        if not counted or "glue" not in before or "times" in before:
            return False
        return not counted.means.isdisjoint({"equipment", "muscle"})

    def _weekday(self, index: int, word: Found, before: Meanings) -> Found | None:
        weekday = weekday_at(self.tokens, index)
        if not weekday or weekday.end < word.end:
            return None
        if weekday.short and "word" in before and before.isdisjoint(_BEFORE_SHORT_WEEKDAY):
            return None
        return Found(weekday.end, WORD | {"weekday"}, str(weekday.day))

    def _spelled(self, index: int, before: Meanings) -> Found | None:
        """A number in words, where it can be nothing else: "três séries de doze"."""
        if not (quantity := quantity_at(self.tokens, index)):
            return None
        following = self.words.at(self.tokens, quantity.end)
        after = following.meanings if following else NOTHING
        if quantity.measure in (Measure.SECONDS, Measure.LOAD) or after & COUNTED:
            return _figure(quantity)
        is_figure = (
            (after | before) & {"first", "last"}
            or (quantity.value > 2 and before & {"of", "times"})
            or ("of" in after and quantity_at(self.tokens, quantity.end + 1))
        )
        return _figure(quantity) if is_figure and quantity.value > 1 else None


@lru_cache(maxsize=256)
def _as_symbol(symbol: str) -> Meanings:
    return plan_words().meanings(symbol) | {"symbol", symbol}


def _figure(quantity: Quantity) -> Found:
    return Found(quantity.end, NOTHING, "", quantity)


def _exercise_terms(tokens: list[Token]) -> dict[int, Found]:
    """What the lexicon knows, by the token where it starts. No term runs over a comma."""
    terms = {}
    places: list[int] = []
    words: list[str] = []
    for index, token in enumerate([*tokens, END]):
        if token.kind is LETTERS:
            places.append(index)
            words.append(token.folded)
        elif places and (token.spaced or token.text not in "-'"):
            scan = _terms if could_be_a_name(words) else load_lexicon().scan
            for start, end, kind, value in scan(tuple(words)):
                means = _SAYS_MORE.get(value) or _SAYS[kind]
                terms[places[start]] = Found(places[end - 1] + 1, means, value)
            places, words = [], []
    return terms


@lru_cache(maxsize=1024)  # mostly for the x, the kg and the "de" that every line has
def _terms(words: tuple[str, ...]) -> list[Term]:
    return load_lexicon().scan(words)
