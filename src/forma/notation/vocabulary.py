"""Phrases and what they mean, from one data file for each language.

A file's lines are `meaning = phrase, phrase, …`, and an indented line continues the one above.
Case, accents and the hyphen between two words are ignored. A phrase may have several meanings.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from forma.notation.folding import fold
from forma.notation.tokens import SYMBOL, Token

_PART = re.compile(r"\d+|[^\W\d_]+|[^\s-]")
_NOTHING: frozenset[str] = frozenset()


class Phrase(NamedTuple):
    start: int  # it covers tokens[start:end]
    end: int
    meanings: frozenset[str]


class Vocabulary:
    def __init__(self, entries: Iterable[tuple[str, str]]) -> None:
        """Each entry is a meaning and one folded phrase."""
        self._meanings: dict[str, frozenset[str]] = {}
        self._beginnings: set[str] = set()
        for meaning, phrase in entries:
            parts = [phrase] if phrase.isalpha() else _PART.findall(phrase)
            key = " ".join(parts)
            self._meanings[key] = self._meanings.get(key, _NOTHING) | {meaning}
            for length in range(1, len(parts)):
                self._beginnings.add(" ".join(parts[:length]))
        self._starts = self._beginnings.union(self._meanings)

    def meanings(self, folded: str) -> frozenset[str]:
        """What one folded word, or a phrase with single spaces, means."""
        return self._meanings.get(folded, _NOTHING)

    def starts_phrase(self, folded: str) -> bool:
        """Whether any phrase starts with a word: a quick test before `at`."""
        return folded in self._starts

    def at(self, tokens: Sequence[Token], start: int) -> Phrase | None:
        """The longest phrase that starts at a token."""
        if start >= len(tokens) or (key := tokens[start].folded) not in self._starts:
            return None
        longest, end = None, start + 1
        while True:
            if key in self._meanings:
                longest = Phrase(start, end, self._meanings[key])
            if key not in self._beginnings or end == len(tokens):
                return longest
            end += _is_hyphen(tokens, end)
            key, end = f"{key} {tokens[end].folded}", end + 1

    def scan(self, tokens: Sequence[Token]) -> list[Phrase]:
        """The longest phrases from left to right, none overlapping."""
        phrases = []
        index = 0
        while index < len(tokens):
            if phrase := self.at(tokens, index):
                phrases.append(phrase)
            index = phrase.end if phrase else index + 1
        return phrases


def _is_hyphen(tokens: Sequence[Token], index: int) -> bool:
    if tokens[index].text != "-" or tokens[index].spaced or index + 1 == len(tokens):
        return False
    return tokens[index + 1].kind is not SYMBOL and not tokens[index + 1].spaced


@cache
def load_vocabulary(package: str, folder: str = "words") -> Vocabulary:
    """Every language's file in a package's folder, as one vocabulary."""
    files = sorted(Path(import_module(package).__path__[0], folder).glob("*.txt"))
    return Vocabulary(entry for file in files for entry in read_entries(file.read_text("utf-8")))


def read_entries(text: str) -> Iterator[tuple[str, str]]:
    """Each meaning in a file's text, with one folded phrase at a time."""
    meaning = ""
    for line in text.splitlines():
        if line.startswith("#"):
            continue
        if line and not line[0].isspace():
            meaning, _, line = line.partition(" = ")
        for phrase in filter(None, map(str.strip, line.split(","))):
            yield meaning.strip(), fold(phrase)
