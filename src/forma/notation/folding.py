"""Text without the differences that carry no meaning: case, accents and punctuation."""

import re
import unicodedata
from itertools import filterfalse

_WORD = re.compile(r"[^\W_]+")
_ACCENTS = re.compile("[\u0300-\u0333]")  # the usual ones


def fold(text: str) -> str:
    """Lower case, without accents: "Tríceps" is "triceps"."""
    if text.isascii():
        return text.lower()
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return letters if letters.isascii() else "".join(filterfalse(unicodedata.combining, letters))


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def wording_key(text: str) -> str:
    """What two spellings of one name have in common."""
    return " ".join(words(text))
