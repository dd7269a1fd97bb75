"""The days of the week, from 0 for Sunday."""

from collections.abc import Sequence
from typing import NamedTuple

from forma.notation.numbers import notation_words
from forma.notation.tokens import NUMBER, Token

_DAYS = ("sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday")
_MEANINGS = {name[:length]: day for day, name in enumerate(_DAYS) for length in (None, 3)}


class Weekday(NamedTuple):
    start: int  # it covers tokens[start:end]
    end: int
    day: int
    short: bool  # an abbreviation, which may be another word: "ter", "sat", "mar"


def weekday_at(tokens: Sequence[Token], index: int) -> Weekday | None:
    """The weekday that starts at a token. The "seg" of "30 seg" is none."""
    phrase = notation_words().at(tokens, index)
    if not phrase or _MEANINGS.keys().isdisjoint(phrase.meanings):
        return None
    if "seconds" in phrase.meanings and index and tokens[index - 1].kind is NUMBER:
        return None
    day = min(_MEANINGS[meaning] for meaning in phrase.meanings if meaning in _MEANINGS)
    return Weekday(index, phrase.end, day, short=_DAYS[day] not in phrase.meanings)


def read_weekdays(tokens: Sequence[Token]) -> list[Weekday]:
    found = (weekday_at(tokens, phrase.start) for phrase in notation_words().scan(tokens))
    return [weekday for weekday in found if weekday]
