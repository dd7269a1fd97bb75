"""A benchmark's name with no work under it stands for the benchmark's text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, takewhile

from forma.notation.lines import Line
from forma.training.timeline import Format
from forma.wods.account import Account
from forma.wods.cues import Benchmark, Cue, Header, Item, Section, Statement, Then, header_of
from forma.wods.framing.variants import as_asked

_SIGHT = 24  # cues


def with_benchmarks(
    statements: Sequence[Statement], read: Callable[[str], Sequence[Statement]], account: Account
) -> Iterator[Statement]:
    """`read` gives the statements of the benchmark with a name."""
    for at, statement in enumerate(statements):
        cues: list[Cue] = []
        for index, cue in enumerate(statement.cues):
            if not isinstance(cue, Benchmark):
                cues.append(cue)
                continue
            lower = chain.from_iterable(each.cues for each in statements[at + 1 : at + _SIGHT])
            below = list(islice(chain(statement.cues[index + 1 : index + _SIGHT], lower), _SIGHT))
            heads_parts = at == index == 0 and _is_title(statement.line, below)
            above = statements[at - 1].cues if at and not statement.after_gap else []
            if _is_counted(cues) or not (heads_parts or _is_spelled_out(below)):
                usual = list(_cues(read(cue.name), statement.line, account))
                before = _first_headers(reversed(cues)) or _amrap_in([*above, *cues])
                after = _said_after(statement.cues[index + 1 :], statements[at + 1 : at + 3])
                cues += as_asked(cue, usual, before, after, account)
        yield replace(statement, cues=cues)


def _cues(text: Sequence[Statement], line: Line, account: Account) -> Iterator[Cue]:
    for statement in text:
        if statement.aside:
            account.keep_as_note(statement.line._replace(number=line.number))
        for cue in statement.cues:
            yield (
                replace(cue, line=line, standard=cue.weight is not None)
                if isinstance(cue, Item)
                else cue
            )


def _is_counted(cues: Sequence[Cue]) -> bool:
    return bool(cues) and isinstance(cues[-1], Header) and bool(cues[-1].rounds or cues[-1].seconds)


def _first_headers(cues: Iterable[Cue]) -> Header:
    """What the headers at the start of some cues add up to."""
    return header_of(takewhile(lambda cue: isinstance(cue, Header), cues))


def _amrap_in(cues: Sequence[Cue]) -> Header:
    """The length that a line such as "AMRAP 15" sets, if the line says nothing else."""
    header = _first_headers(cues)
    is_alone = all(isinstance(cue, Header) for cue in cues)
    return header if is_alone and header.format is Format.AMRAP and header.seconds else Header()


def _said_after(on_line: Sequence[Cue], lower: Sequence[Statement]) -> Header:
    """What follows a name and speaks of it. A header before another name is that one's."""
    if on_line:
        return Header() if _has_name(on_line) else _first_headers(on_line)
    if not lower or lower[0].after_gap or _has_name(lower[-1].cues):
        return Header()
    return _amrap_in(lower[0].cues)


def _has_name(cues: Sequence[Cue]) -> bool:
    return any(isinstance(cue, Benchmark) for cue in cues)


def _is_title(line: Line, below: Sequence[Cue]) -> bool:
    """Whether the name on the first line is that of all the parts below it."""
    kinds = [cue.kind for cue in below if isinstance(cue, Section)]
    if not below or not isinstance(below[0], Section):
        return False
    return line.text.startswith('"') or kinds[0] in ("", "warm_up") or "wod" in kinds


def _is_spelled_out(below: Sequence[Cue]) -> bool:
    for cue in below:
        if isinstance(cue, Item) and cue.known:
            return True
        if isinstance(cue, Benchmark | Then) or (isinstance(cue, Section) and cue.kind != "wod"):
            return False
    return False
