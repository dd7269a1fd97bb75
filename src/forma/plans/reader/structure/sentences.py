"""A line as sentences, so that a paragraph or a whole plan on one line reads as lines do."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from forma.plans.reader.structure.headings import day_letter
from forma.plans.reader.structure.names import GROUP_WORDS, is_filler
from forma.plans.reader.tagging.parts import MARK, MARKER, WORDS, Part, meanings_of, read_parts

_TIGHT_COMMAS = re.compile(r"[^\W\d],\d+,|^[^,]*[^\W\d],\d+$")


def read_sentences(text: str) -> list[list[Part]]:
    if "," in text and _TIGHT_COMMAS.search(text):  # "Supino,4,8" has no decimal
        text = text.replace(",", " | ")
    return list(split_sentences(_with_open_brackets(read_parts(text))))


def _with_open_brackets(parts: list[Part]) -> list[Part]:
    """Brackets hide no exercise with its sets, if they start the line or with "bi-set com"."""
    for bracketed, group in groupby(parts, attrgetter("bracketed")):
        inside = list(group) if bracketed else []
        if len(inside) > 2 and (inside[0] is parts[0] or inside[1].has("link")):
            said = meanings_of(inside)
            if "movement" in said and not said & {"or", "talk", "condition"}:
                for part in inside if any(each.dose.is_scheme for each in inside) else ():
                    part.bracketed = False
    return parts


def split_sentences(parts: list[Part]) -> Iterator[list[Part]]:
    """Cut at full stops, and where a heading follows some exercises."""
    start, listing = 0, False
    for index, part in enumerate(parts):
        if listing and _starts_heading(parts, index):
            cut = index - is_filler(parts[index - 1])
            yield parts[start:cut]
            start, listing = cut, False
        listing = (
            listing or part.is_work or ("," in part.means and parts[index - 1].has("movement"))
        )
        if part.shape is MARK and _ends_sentence(parts, start, index):
            yield parts[start : index + 1]
            start, listing = index + 1, False
    if start < len(parts):
        yield parts[start:]


def is_question(parts: list[Part]) -> bool:
    """Whether it asks something, and does not just end in "ok?"."""
    is_tag = len(parts) > 2 and parts[-3].has(",") and len(parts[-2].tags) == 1
    return parts[-1].has("?") and not is_tag


def _starts_heading(parts: list[Part], index: int) -> bool:
    part = parts[index]
    if part.bracketed or index + 1 == len(parts):
        return False
    if part.shape is MARKER:
        return True
    if not parts[index + 1].has(":", ")") or parts[index - 1].shape is WORDS:
        return False
    names_day = part.shape is WORDS and part.has(*GROUP_WORDS, "split", "muscle", "notes")
    return (
        names_day
        and not part.has("movement", "minor")
        and parts[index + 1].has(":")
        and _lists_names(parts, index + 2)
    ) or bool(day_letter(parts[index : index + 2]))


def _lists_names(parts: list[Part], index: int) -> bool:
    return index < len(parts) and parts[index].shape is WORDS


def _ends_sentence(parts: list[Part], start: int, index: int) -> bool:
    if parts[index].bracketed or not parts[index].has(".", "!", "?"):
        return False
    if index + 1 == len(parts) or not parts[index + 1].tags[0].spaced:
        return False
    before = parts[index - 1]
    if before.has(".") and before.shape is MARK and parts[index + 1].is_work:
        return False  # "Supino ..... 4x10"
    if parts[index + 1].is_work and before.shape is WORDS and before.has("movement", "muscle"):
        return any(part.is_work for part in parts[max(start, index - 4) : index])  # "flex. 3x12"
    is_numbering = before.has("code", "letter") and len(before.tags) == 1
    return not is_numbering and not (index == start + 1 and len(before.tags[0].text) == 1)
