"""Find tables: a header of known columns, and the rows that have its delimiter."""

import csv
import re
from dataclasses import dataclass, field
from enum import Enum

from forma.notation.lines import Line, read_lines
from forma.plans.reader.structure.names import GROUP_WORDS
from forma.plans.reader.tagging.dose import Field, Label
from forma.plans.reader.tagging.facts import label_of
from forma.plans.reader.tagging.parts import Part, meanings_of, read_parts, tags_of
from forma.plans.reader.tagging.tag import Tag

_DELIMITERS = "|\t;,"
_SCHEME = re.compile(r"\d ?x ?\d", re.I)
_PLAIN_CELL = re.compile(r"(?:[0-9A-Za-zÀ-ÖØ-öø-ÿ]| (?! ))*")  # with nothing to clean
_MOST_COLUMNS = 30
_LONGEST_HEADER = 40  # characters in a cell


class Content(Enum):
    NAME = "name"
    FIGURE = "figure"
    SET = "set"  # "Set 1", "Set 2": a column for each set
    DAY = "day"
    WEEK = "week"
    WORKOUT = "workout"  # "Segunda", "Treino B": a column for each day
    GROUP = "group"
    NOTE = "note"
    OTHER = "other"
    UNKNOWN = "unknown"


_BY_WORD = (
    ({"day_column"}, Content.DAY),
    ({"week"}, Content.WEEK),
    (GROUP_WORDS, Content.GROUP),
    ({"other_column", "meta", "block"}, Content.OTHER),
)
Cell = list[Part]
NAMING = (Content.NAME, Content.WORKOUT)


@dataclass(slots=True, eq=False)
class Column:
    text: str
    parts: list[Part]
    content: Content
    label: Label | None = None
    week: str = ""

    @property
    def field(self) -> Field | None:
        return self.label.field if self.label and self.content is Content.FIGURE else None


@dataclass(slots=True)
class Row:
    line: Line
    cells: list[Cell]


@dataclass(slots=True)
class Table:
    line: Line
    delimiter: str
    columns: list[Column]
    rows: list[Row] = field(default_factory=list)
    titles: Line | None = None  # above the header, where days stand side by side


def find_tables(lines: list[Line]) -> list[Table]:
    """A header holds until the next one, so that its rows may go on below a day's heading."""
    tables: list[Table] = []
    adjoins = False
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        if not line.text:
            continue
        ruled = bool(following and following.divider and "|" in following.body)
        if table := _header(line, ruled, inside=adjoins and not ruled):
            tables.append(_under_titles(table, tables[-1]) if adjoins else table)
        elif row := tables and _row(tables[-1], line, adjoins):
            tables[-1].rows.append(row)
        else:
            adjoins = False
            continue
        adjoins = True
    return [table for table in tables if table.rows]


def _under_titles(table: Table, above: Table) -> Table:
    """Days side by side: a row of their titles, and then a header for each."""
    titles = [column for column in above.columns if column.content is Content.WORKOUT]
    names = [column for column in table.columns if column.content is Content.NAME]
    if not above.rows and len(titles) == len(names) > 1:
        table.titles = above.line
        for name, title in zip(names, titles, strict=True):
            name.content, name.parts = Content.WORKOUT, title.parts
    return table


def _header(line: Line, ruled: bool, *, inside: bool) -> Table | None:
    """`ruled` says that markdown's dashes follow, and `inside` that a table's rows precede."""
    delimiter = next(filter(line.body.strip().__contains__, _DELIMITERS), None)
    if delimiter is None or (_SCHEME.search(line.text) and not ruled):
        return None
    cells = _cells(line, delimiter)
    if not 1 < len(cells) <= _MOST_COLUMNS or max(map(len, cells)) > _LONGEST_HEADER * (1 + ruled):
        return None
    if not ruled and any(cell[:1].isdigit() and cell[-1].isdigit() for cell in cells):
        return None
    columns = [_column(cell) for cell in cells]
    contents = [column.content for column in columns if column.text]
    known = len(contents) - contents.count(Content.UNKNOWN)
    if ruled:
        return Table(line, delimiter, columns) if known else None
    measured = sum(each in (Content.NAME, Content.FIGURE, Content.SET) for each in contents)
    is_by_day = set(contents) == {Content.WORKOUT} and delimiter != ","
    is_headed = is_by_day or Content.NAME in contents or (measured and Content.DAY in contents)
    is_known = known > 1 and known * 2 >= len(contents)
    has_figures = any(part.is_work for column in columns for part in column.parts)
    is_header = (measured > 1 and (inside or is_known)) or (is_headed and is_known and not inside)
    return Table(line, delimiter, columns) if is_header and not has_figures else None


def _row(table: Table, line: Line, adjoins: bool) -> Row | None:
    if table.delimiter not in line.body:
        return None
    cells, width = _cells(line, table.delimiter), len(table.columns)
    fits = len(cells) == width or (adjoins and (table.delimiter != "," or len(cells) > width / 2))
    if not fits or (table.delimiter == "," and not adjoins and not any(c.isdigit() for c in cells)):
        return None
    if len(cells) > width:
        cells[width - 1 :] = [" ".join(cells[width - 1 :])]
    return Row(line, [read_parts(cell) for cell in cells] + [[] for _ in range(width - len(cells))])


def _cells(line: Line, delimiter: str) -> list[str]:
    text = line.body
    if delimiter == "|":
        cells = text.strip().removeprefix(delimiter).removesuffix(delimiter).split(delimiter)
    elif f'{delimiter}"' in text or text.startswith('"'):
        cells = next(csv.reader([text.replace("\0", "")], delimiter=delimiter))
    else:
        cells = text.split(delimiter)
    return [_clean(cell.strip()) for cell in cells[: _MOST_COLUMNS * 2]]


def _clean(cell: str) -> str:
    return cell if _PLAIN_CELL.fullmatch(cell) else read_lines(cell)[0].text


def _column(text: str) -> Column:
    parts = read_parts(text.replace("_", " "))
    tags = tags_of(parts)
    label = label_of(tags)
    weeks = [tag.key for tag in tags if "week_mark" in tag.means]
    if len(tags) == 1 and "code" in tags[0].means and tags[0].key.startswith("w"):
        weeks = [tags[0].key[1:]]
    if weeks:
        return Column(text, parts, Content.FIGURE, label or Label(Field.SETS), weeks[0])
    return Column(text, parts, _content(tags, label) if tags else Content.UNKNOWN, label)


def _content(tags: list[Tag], label: Label | None) -> Content:
    means, opening = meanings_of(tags), tags[0].means
    if "index" in means or ("code" in opening and tags[0].key.startswith("s")):
        return Content.SET
    if means & {"weekday", "day_mark", "split"} or ("muscle" in means and "meta" not in means):
        return Content.WORKOUT
    if opening & {"notes", "note_column"} or means >= {"exercise", "notes"}:
        return Content.NOTE
    if "exercise" in means and not opening & {"day_column", "rest"}:
        return Content.NAME
    is_other = "other_column" in opening or ("meta" in opening and "time" not in opening)
    if label and not is_other:
        return Content.FIGURE
    return next((content for words, content in _BY_WORD if opening & words), Content.UNKNOWN)
