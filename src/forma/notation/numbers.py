"""One number, in figures or in words, with the unit that follows it."""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from forma.notation.loads import Unit
from forma.notation.tokens import NUMBER, WORD, Token
from forma.notation.vocabulary import Vocabulary, load_vocabulary


class Measure(StrEnum):
    NUMBER = "number"  # no unit
    LOAD = "load"
    PERCENT = "percent"
    SECONDS = "seconds"
    METRES = "metres"
    CALORIES = "calories"
    DEGREES = "degrees"  # "45°", and the ordinal "1º" that is written the same way


class Scale(NamedTuple):
    """A unit as written, and what one of it is worth."""

    measure: Measure
    factor: float = 1
    unit: Unit | None = None


class Number(NamedTuple):
    end: int  # the token after it
    figure: float  # as written, before the scale's factor
    scale: Scale
    written: str = ""  # the unit, folded


BARE = Scale(Measure.NUMBER)
SECONDS = Scale(Measure.SECONDS)
MINUTES = Scale(Measure.SECONDS, 60)
_SCALES = {
    "kg": Scale(Measure.LOAD, 1, Unit.KG),
    "lb": Scale(Measure.LOAD, 1, Unit.LB),
    "pood": Scale(Measure.LOAD, 16, Unit.KG),
    "percent": Scale(Measure.PERCENT),
    "seconds": SECONDS,
    "minutes": MINUTES,
    "hours": Scale(Measure.SECONDS, 3600),
    "metres": Scale(Measure.METRES),
    "kilometres": Scale(Measure.METRES, 1000),
    "miles": Scale(Measure.METRES, 1609.344),
    "yards": Scale(Measure.METRES, 0.9144),
    "feet": Scale(Measure.METRES, 0.3048),
    "calories": Scale(Measure.CALORIES),
    "degrees": Scale(Measure.DEGREES),
}
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


@cache
def notation_words() -> Vocabulary:
    return load_vocabulary("forma.notation")


def scale_named(folded: str) -> Scale | None:
    """The unit that one word names: "kg", "seg", "%"."""
    return _scale_meant(notation_words().meanings(folded))


def _scale_meant(meanings: frozenset[str]) -> Scale | None:
    for meaning in meanings:
        if meaning in _SCALES:
            return _SCALES[meaning]
    return None


def number_at(tokens: Sequence[Token], index: int) -> Number | None:
    """The number that starts at a token: "22,5 kg", "1'30", "1:30", ":20", "twelve"."""
    if index >= len(tokens):
        return None
    following = tokens[index + 1].text if index + 1 < len(tokens) else ""
    if ":" in (tokens[index].text, following) and (clock := _clock(tokens, index)):
        return clock
    if not (bare := _figures(tokens, index) or _spelled(tokens, index)):
        return None
    number = _with_unit(tokens, bare)
    return number if number is bare else _with_smaller_unit(tokens, number)


def _figures(tokens: Sequence[Token], index: int) -> Number | None:
    if tokens[index].kind is not NUMBER:
        return None
    text = tokens[index].text
    figure = float(text.replace(",", "."))
    is_thousands = len(text) > 4 and _THOUSANDS.fullmatch(text)
    return Number(index + 1, round(figure * 1000) if is_thousands else figure, BARE)


def _spelled(tokens: Sequence[Token], index: int) -> Number | None:
    if phrase := notation_words().at(tokens, index):
        for meaning in phrase.meanings:
            if meaning[0].isdigit():
                return Number(phrase.end, float(meaning), BARE)
    return None


def _clock(tokens: Sequence[Token], index: int) -> Number | None:
    first = tokens[index]
    if first.text.isdigit() and first.kind is NUMBER:
        seconds, start = int(first.text), index + 1
    elif first.text == ":" and (first.spaced or tokens[index - 1].folded in ("x", "(", "/")):
        seconds, start = 0, index
    else:
        return None
    end = start
    while end < start + 4 and _is_sixtieths(tokens, end, leads=end == index):
        seconds, end = seconds * 60 + int(tokens[end + 1].text), end + 2
    if end == start:
        return None
    clock = Number(end, seconds, SECONDS, ":")
    named = _with_unit(tokens, clock)  # "1:30 min"
    if named.scale.measure is not Measure.SECONDS and named.written != "m":
        return None
    return clock._replace(end=named.end)


def _is_sixtieths(tokens: Sequence[Token], colon: int, leads: bool) -> bool:
    if colon + 1 >= len(tokens) or tokens[colon].text != ":":
        return False
    digits = tokens[colon + 1]
    tight = not digits.spaced and (leads or not tokens[colon].spaced)
    return tight and bool(re.fullmatch(r"[0-5][0-9]|[69]0", digits.text))


def _with_unit(tokens: Sequence[Token], number: Number) -> Number:
    start = number.end
    if start + 1 < len(tokens) and tokens[start].text == "-" and not tokens[start].spaced:
        start += tokens[start + 1].kind is WORD and not tokens[start + 1].spaced  # "35-lb"
    phrase = notation_words().at(tokens, start)
    if not phrase or not (scale := _scale_meant(phrase.meanings)) or _is_plural(tokens, start):
        return number
    if "to" in phrase.meanings and tokens[start].kind is WORD:  # "8 a 12" is no "8ª"
        return number
    if "attached" in phrase.meanings and (tokens[start].spaced or start > number.end):
        return number
    return Number(phrase.end, number.figure, scale, tokens[start].folded)


def _is_plural(tokens: Sequence[Token], index: int) -> bool:
    """The apostrophe of "a pair of 35's" is no minute."""
    return tokens[index].text == "'" and index + 1 < len(tokens) and tokens[index + 1].folded == "s"


def _with_smaller_unit(tokens: Sequence[Token], number: Number) -> Number:
    """Add the seconds of "1min30", "1'30"", "1 min e 30 s" and "1 minuto e meio"."""
    scale = MINUTES if number.written == "m" else number.scale
    if scale.factor == 1 or scale.measure is not Measure.SECONDS:
        return number
    joint = notation_words().at(tokens, number.end)
    if joint and "and_a_half" in joint.meanings:
        return number._replace(end=joint.end, figure=number.figure + 0.5)
    start = joint.end if joint and "and" in joint.meanings else number.end
    if start >= len(tokens) or not (bare := _figures(tokens, start)) or bare.figure >= 60:
        return number
    smaller = _with_unit(tokens, bare)
    if smaller.scale is BARE:
        following = tokens[smaller.end].folded if smaller.end < len(tokens) else ""
        spaced = tokens[start].spaced and (start == number.end or bare.figure != 30)
        if spaced or len(tokens[start].text) != 2 or (following == "x" and bare.figure < 15):
            return number
    elif smaller.scale != Scale(Measure.SECONDS, scale.factor / 60):
        return number
    seconds = (number.figure + smaller.figure / 60) * scale.factor
    return Number(smaller.end, round(seconds), SECONDS, ":")
