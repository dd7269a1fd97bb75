"""Labels that stand apart from their figures: a table with no delimiters, or one cell a line."""

from collections.abc import Sequence

from forma.notation.lines import Line
from forma.plans.reader.structure.statements import Columns, Detail, Entry, Heading, Statement
from forma.plans.reader.tagging.dose import Dose, Field, Flag, Label, labelled
from forma.plans.reader.tagging.facts import LABEL_WORDS, label_of
from forma.plans.reader.tagging.parts import FACT, Part
from forma.plans.reader.tagging.tag import Tag

_COLUMN_WORDS = LABEL_WORDS | {"exercise", "other_column", "note_column", "notes", "day_column"}
_MOST_LABELS = 12


def read_columns(line: Line, parts: list[Part]) -> Columns | None:
    """A line of nothing but labels: "Exercício Séries Reps Carga", or "Descanso" alone."""
    if not parts[0].has(*_COLUMN_WORDS, "#") or any(part.shape is FACT for part in parts):
        return None
    headers: list[list[Tag]] = []
    for part in parts:
        for tag in part.tags:
            if not part.bracketed and (tag.means & _COLUMN_WORDS or label_of([tag])):
                headers.append([tag])
            elif headers and (part.bracketed or tag.means & {"symbol", "glue", "between_sets"}):
                headers[-1].append(tag)
            elif "symbol" not in tag.means:
                return None
    labels = tuple(filter(None, map(label_of, headers)))
    return Columns(line, parts, labels=labels[:_MOST_LABELS]) if labels else None


def apply_columns(statements: Sequence[Statement]) -> None:
    """Give each loose figure the next label that no other figure of its exercise has taken."""
    labels: list[Label] = []
    left: list[Label] = []
    previous: Statement | None = None
    for statement in statements:
        if isinstance(statement, Columns):
            continues = isinstance(previous, Columns) and len(labels) < _MOST_LABELS
            labels = [*(labels if continues else ()), *statement.labels]
            left = list(labels)
        elif isinstance(statement, Entry | Heading):
            labels = labels if len(labels) > 1 else []
            left = list(labels)
        elif isinstance(statement, Detail) and not left and _repeats(labels, statement):
            left = list(labels)
        if left and isinstance(statement, Entry | Detail):
            _label(statement, left)
        previous = statement


def _repeats(labels: list[Label], detail: Detail) -> bool:
    """Whether a line of figures is a whole row again, such as the next set."""
    return len(labels) == 1 or sum(part.shape is FACT for part in detail.parts) > 1


def _label(statement: Statement, left: list[Label]) -> None:
    parts = [p for p in statement.parts if not p.bracketed and Flag.LEADING not in p.dose.flags]
    facts = [part for part in parts if part.shape is FACT]
    if isinstance(statement, Detail) and len(facts) > 1 and left[0].numbers_sets:
        left[0] = Label(Field.INDEX)
    has_blanks = sum(part.has("-") for part in parts) + len(facts) == len(left)
    for part in parts:
        if left and has_blanks and part.shape is not FACT and part.has("-"):
            left.pop(0)
        elif left and part.dose.loose:
            while len(left) > 1 and not _suits(part.dose, left[0]):
                left.pop(0)
            part.read_as(labelled(part.dose, left.pop(0)))
        left[:] = [label for label in left if not _fills(part.dose, label.field)]


def _suits(dose: Dose, label: Label) -> bool:
    return dose.number is not None or label.field not in (Field.LOAD, Field.ASIDE)


def _fills(dose: Dose, field: Field) -> bool:
    given = {
        Field.SETS: dose.sets,
        Field.REPS: dose.amount or Flag.FAILURE in dose.flags,
        Field.LOAD: dose.load,
        Field.REST: dose.rest,
    }
    return bool(given.get(field))
