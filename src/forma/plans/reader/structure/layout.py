"""What spacing and list marks say about a line."""

import re
from collections.abc import Sequence
from itertools import pairwise

from forma.notation.lines import Line
from forma.plans.reader.structure.statements import Statement
from forma.plans.reader.tagging.parts import FACT, read_parts

_ROW_NUMBER = re.compile(r"(\d{1,2})[ \t|;:-]+(?=[^\W\d]{3})")


def mark_gaps(lines: Sequence[Line], statements: Sequence[Statement]) -> None:
    """A gap is more space than the text puts between most of its lines."""
    written = [line for line in lines if line.text]
    distances = [after.number - before.number for before, after in pairwise(written)]
    double_spaced = len(distances) > 3 and distances.count(1) * 4 <= len(distances)
    long_messages = sum(line.sender is not None for line in written) * 2 < len(written)
    gaps = set()
    for before, line in pairwise(written):
        between = lines[before.number : line.number - 1]
        is_new_message = long_messages and line.sender is not None
        if is_new_message or (between and _part(between, usual_blanks=double_spaced)):
            gaps.add(line.number)
    for statement in statements:
        statement.gap = statement.line.number in gaps
        gaps.discard(statement.line.number)


def _part(between: Sequence[Line], *, usual_blanks: int) -> bool:
    """Whether lines with no text part those around them. A table's rule and a fence do not."""
    is_ruled = any(each.divider and not {"|", "`"} & set(each.body) for each in between)
    return is_ruled or sum(not each.divider for each in between) > usual_blanks


def without_row_numbers(lines: list[Line]) -> list[Line]:
    """Numbers that count up from 1 before the lines are a list's, even with no dot after them."""
    counting: list[list[tuple[Line, re.Match[str]]]] = []
    for line in lines:
        if found := _ROW_NUMBER.match(line.text):
            goes_on = bool(counting) and int(found[1]) == int(counting[-1][-1][1][1]) + 1
            if goes_on and _may_be_numbered(line):
                counting[-1].append((line, found))
            elif int(found[1]) == 1 and _may_be_numbered(line):
                counting.append([(line, found)])
    numbered = {
        line.number: line._replace(text=line.text[found.end() :], ordinal=int(found[1]))
        for run in counting
        if len(run) > 2 or run[0][1][1] == "01"
        for line, found in run
    }
    return [numbered.get(line.number, line) for line in lines]


def is_marked(line: Line) -> bool:
    return line.listed or line.pictured or line.heading > 0


def are_alike(line: Line, other: Line) -> bool:
    """Whether two lines are marked as items of one list, or are both unmarked."""
    return _marks(line) == _marks(other) and abs(line.indent - other.indent) < 2


def stands_over(line: Line, below: Line) -> bool:
    """Whether a line is marked as a heading for the one below it."""
    return line is not below and (
        0 < line.heading < (below.heading or 7)
        or line.text.endswith(":")
        or (line.emphasised and not below.emphasised)
        or (below.listed and not line.listed)
        or (below.bullet and line.ordinal is not None)
        or below.indent > line.indent + 1
    )


def _marks(line: Line) -> tuple[int, bool, bool, bool]:
    return line.heading, line.bullet, line.ordinal is None, line.pictured


def _may_be_numbered(line: Line) -> bool:
    """Not "1 série de 12" or "2 min"."""
    first = read_parts(line.text[:30])[0]
    is_bare = first.dose.loose and not first.dose.loose.written
    return line.ordinal is None and bool(is_bare or first.shape is not FACT)
