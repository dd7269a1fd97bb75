"""Stage 3: lines as statements: headings, entries, details and remarks."""

from collections import defaultdict

from forma.library import Library
from forma.notation.lines import Line
from forma.plans.reader.structure.asides import silence_asides, without_member_letters
from forma.plans.reader.structure.clauses import read_line
from forma.plans.reader.structure.columns import apply_columns
from forma.plans.reader.structure.context import settle_names
from forma.plans.reader.structure.layout import mark_gaps, without_row_numbers
from forma.plans.reader.structure.rows import read_table
from forma.plans.reader.structure.sentences import read_sentences
from forma.plans.reader.structure.series import mark_series
from forma.plans.reader.structure.speakers import name_speakers
from forma.plans.reader.structure.statements import Statement
from forma.plans.reader.structure.tables import find_tables


def read_statements(lines: list[Line], library: Library) -> list[Statement]:
    lines = without_row_numbers(name_speakers(lines))
    statements = _line_by_line(lines)
    mark_gaps(lines, statements)
    statements = mark_series(statements)
    apply_columns(statements)
    statements = settle_names(list(without_member_letters(statements)), library)
    return list(silence_asides(statements))


def _line_by_line(lines: list[Line]) -> list[Statement]:
    said: dict[int, list[Statement]] = defaultdict(list)
    for table in find_tables(lines):
        said.update({row.line.number: [] for row in table.rows})
        for turn, statement in read_table(table):
            said[turn].append(statement)
    plain = [line for line in lines if line.text and line.number not in said]
    sentences = [read_sentences(line.text) for line in plain]
    for line, each in zip(plain, sentences, strict=True):
        said[line.number] = read_line(line, each)
    return [statement for number in sorted(said) for statement in said[number]]
