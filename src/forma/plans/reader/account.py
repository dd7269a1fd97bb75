"""Stage 5: every line was used, kept as a note, or is listed as not understood."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from forma.notation.lines import Line
from forma.plans.reader.structure.statements import Entry, Role, Statement
from forma.plans.reader.tagging.parts import wording

_RANK = {role: rank for rank, role in enumerate(Role)}


@dataclass(frozen=True, slots=True)
class LineAccount:
    number: int
    text: str
    role: Role
    detail: str = ""


def account_for(lines: Sequence[Line], statements: Sequence[Statement]) -> list[LineAccount]:
    said = _by_line(statements)
    return [_account(line, said[line.number]) for line in lines]


def not_understood(lines: Sequence[Line], statements: Sequence[Statement]) -> tuple[str, ...]:
    """Whole lines, or the sentences of a line whose other sentences were used."""
    said = _by_line(statements)
    roles = {line.number: _role(line, said[line.number]) for line in lines}
    lost = {(line.number, line.text) for line in lines if roles[line.number] is Role.NOT_UNDERSTOOD}
    lost |= {
        (each.line.number, each.text)
        for each in statements
        if each.role is Role.NOT_UNDERSTOOD and roles[each.line.number] is not Role.NOT_UNDERSTOOD
    }
    return tuple(text for _, text in sorted(lost))


def _by_line(statements: Sequence[Statement]) -> dict[int, list[Statement]]:
    said = defaultdict(list)
    for statement in statements:
        said[statement.line.number].append(statement)
    return said


def _role(line: Line, statements: list[Statement]) -> Role:
    if not statements:
        return Role.NOT_UNDERSTOOD if line.text.strip("|\t;, ") else Role.BLANK
    return min([statement.role for statement in statements], key=_RANK.__getitem__)


def _account(line: Line, statements: list[Statement]) -> LineAccount:
    role = _role(line, statements)
    details = [_detail(statement) for statement in statements if statement.role is role]
    return LineAccount(line.number, line.raw, role, ", ".join(filter(None, dict.fromkeys(details))))


def _detail(statement: Statement) -> str:
    if isinstance(statement, Entry) and statement.role is Role.EXERCISE:
        return wording(statement.name)
    return statement.outcome
