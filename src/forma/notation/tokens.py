"""A clean line as words, numbers and symbols that know where they stand."""

import re
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from forma.notation.folding import fold
from forma.notation.verbatim import code_spans


class Kind(Enum):
    WORD = "word"
    NUMBER = "number"  # "12", "22,5", "1.200"; "12,10,8" is three of them
    SYMBOL = "symbol"  # one character, a tab included


WORD, NUMBER, SYMBOL = Kind


class Token(NamedTuple):
    kind: Kind
    text: str
    folded: str
    start: int  # offsets in the line's text
    end: int
    spaced: bool  # a space or the start of the line comes before it


END = Token(SYMBOL, "", "", 0, 0, spaced=True)  # stands in for what follows a line's last token

_LETTER = r"[^\W\d_ºª]"
_PIECE = re.compile(
    rf"""(\ *)(?:
        ({_LETTER}(?!{_LETTER}) | (?<!\d){_LETTER}[a-zà-öø-ÿ]{{1,30}}(?![^\W_]))  # one word
      | ([0-9]{{1,9}}(?![.,]?[0-9]))                                            # one number
      | ((?![0-9]|{_LETTER})[^ ])                                                # one symbol
      | ([0-9]+(?:[.,][0-9]+)* | {_LETTER}+)
    )""",
    re.X,
)
_PARTS = re.compile(r"[0-9]{1,9}|[.,]")
_POINTED_PARTS = re.compile(r"[0-9]{1,6}(?:\.[0-9]{1,2})?|[.,]")
_ONE_NUMBER = re.compile(r"\d{1,9}(?:\.\d{1,3}|,\d|,[27]5|,[05]0|,\d{3})?")
_RUN_TOGETHER = re.compile(r"(?<=[a-zà-ÿ]{3})(?=[A-ZÀ-Þ][a-zà-ÿ]{2})")
_LONGEST_ABBREVIATION = 3  # "BWx8" is BW × 8

_fold = lru_cache(maxsize=4096)(fold)  # for short pieces alone, so that it stays small


def tokenize(text: str) -> list[Token]:
    """ "3x10kg" is 3, x, 10 and kg."""
    tokens: list[Token] = []
    end = 0
    for spaces, word, number, symbol, tangle in _PIECE.findall(text.rstrip(" ")):
        start, spaced = end + len(spaces), bool(spaces) or not end
        if tangle:
            tokens += _untangled(text, start, tangle, spaced)
            end = start + len(tangle)
        else:
            kind, piece = WORD if word else NUMBER if number else SYMBOL, word or number or symbol
            end = start + len(piece)
            tokens.append(Token(kind, piece, number or _fold(piece), start, end, spaced))
    return tokens


def with_code_as_words(tokens: list[Token], text: str) -> list[Token]:
    """Each piece of code is one word, so that it stays whole in the name that holds it."""
    ends = dict(code_spans(text))
    if not ends:
        return tokens
    joined: list[Token] = []
    for token in tokens:
        if end := ends.get(token.start):
            code = text[token.start : end]
            joined.append(Token(WORD, code, fold(code), token.start, end, token.spaced))
        elif not joined or token.start >= joined[-1].end:
            joined.append(token)
    return joined


def _untangled(text: str, start: int, whole: str, spaced: bool) -> Iterator[Token]:
    """Figures or letters that may be several tokens: "12,10,8", "kgx" or "LegPress"."""
    kind, end = NUMBER if "0" <= whole[0] <= "9" else WORD, start + len(whole)
    for part in _parts(kind, whole, text[start - 1 : start], text[end : end + 1]):
        end = start + len(part)
        yield Token(SYMBOL if part in ".," else kind, part, fold(part), start, end, spaced)
        start, spaced = end, False


def _parts(kind: Kind, whole: str, before: str, after: str) -> list[str]:
    if kind is NUMBER:
        return _numbers(whole, between_times=before in ("x", "X") and after in ("x", "X"))
    if before.isdigit() or after.isdigit():
        return list(_apart_from_times(whole, before.isdigit(), after.isdigit()))
    return [whole] if whole[1:].islower() else _RUN_TOGETHER.split(whole)


def _numbers(digits: str, between_times: bool) -> list[str]:
    """Tell a decimal from a list: "22,5" is one number, "12,10" and "1x12,1x10" hold two."""
    if _ONE_NUMBER.fullmatch(digits) and not (between_times and "," in digits):
        return [digits]
    mixed = "," in digits and "." in digits  # "20,22.5,25"
    return (_POINTED_PARTS if mixed else _PARTS).findall(digits)


def _apart_from_times(word: str, after_digit: bool, before_digit: bool) -> Iterator[str]:
    """Free the x of "3xmax" and "60kgx8"."""
    if after_digit and len(word) > 1 and word[0] in "xX":
        yield word[0]
        word = word[1:]
    short = after_digit or len(word) <= _LONGEST_ABBREVIATION
    if before_digit and short and len(word) > 1 and word[-1] in "xX" and _fold(word[-2]) != "a":
        yield word[:-1]
        word = word[-1]
    yield word
