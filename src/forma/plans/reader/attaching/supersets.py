"""Which neighbouring exercises are done back to back."""

from collections.abc import Iterator
from itertools import groupby

from forma.plans.reader.attaching.outline import Block, Day, Row
from forma.plans.reader.structure.layout import are_alike
from forma.plans.reader.structure.names import GROUP_WORDS, name_keys
from forma.plans.reader.structure.sharing import deal
from forma.plans.reader.structure.statements import Entry
from forma.plans.reader.tagging.parts import FACT, MARK, Part, meanings_of, tags_of

_SIZES = {"pair": 2, "trio": 3}
_LONGEST_CODED = 5  # A1 to A6 number a whole day
_LONGEST_SUPERSET = 3  # more rows under a bare "Superset" have run past its end


def ends_superset(block: Block, entry: Entry) -> bool:
    """Whether an exercise is past the end of the superset or circuit above it."""
    rows, last = block.rows, block.rows[-1].entry
    if len(rows) < 2 or entry.line is last.line or entry.joined:
        return False
    if any(len(rows) >= size for name, size in _SIZES.items() if name in block.says):
        return True
    is_parted = entry.gap and not rows[1].entry.gap and not rows[-1].is_card
    return is_parted or not are_alike(entry.line, last.line) or last.code[:1] != entry.code[:1]


def mark_supersets(day: Day, numbers: Iterator[int]) -> None:
    rows = day.rows
    _join_by_block(rows)
    _join_by_code(rows)
    _join_by_plus(rows)
    _join_by_words(rows)
    groups: list[list[Row]] = []
    for row in rows:
        groups += [] if groups and row.entry.joined else [[]]
        groups[-1].append(row)
    for group in groups:
        if len(group) > 1:
            _share_last_figures([row.entry for row in group])
            group[-1].ends_group, name = True, str(next(numbers))
            for row in group:
                row.group = name


def _join_by_block(rows: list[Row]) -> None:
    for block in dict.fromkeys(each for row in rows for each in (row.block, row.run)):
        later = [row.entry for row in block.rows[1:]]
        is_circuit = not block.says.isdisjoint({"circuit", "rounds"})
        if not later or not block.is_superset or (any(e.joined for e in later) and not is_circuit):
            continue
        is_unbounded = not (block.rules or later[0].line.listed or later[0].line.indent)
        overruns = "superset" in block.says and is_unbounded and len(later) >= _LONGEST_SUPERSET
        for entry in later[:1] if overruns else later:
            entry.joined = True


def _join_by_code(rows: list[Row]) -> None:
    """A1 and A2, or 1a and 1b. T1 and T2 are tiers."""
    for key, members in groupby(rows, lambda row: row.entry.code[:1]):
        group = list(members)
        is_whole_day = len(group) == len(rows) > _LONGEST_SUPERSET
        if key not in ("", "t") and len(group) <= _LONGEST_CODED and not is_whole_day:
            for row in group[1:]:
                row.entry.joined = True


def _join_by_plus(rows: list[Row]) -> None:
    """A "+" before a line, in a list that has other marks or none."""
    plussed = [row.entry for row in rows if row.entry.line.body.startswith("+")]
    if plussed and plussed[0] is not rows[0].entry:
        for entry in plussed:
            entry.joined = True


def _join_by_words(rows: list[Row]) -> None:
    """ "(bi-set)" beside an exercise, or a "+" that ends its line."""
    for before, row, after in zip([None, *rows], rows, [*rows[1:], None], strict=False):
        words = [part for part in row.entry.parts if part.shape is not FACT]
        if after and _ends_linked(row.entry.parts):
            after.entry.joined = True
        elif any(map(_says_joined, words)):
            _join_marked(before, row, after, words)


def _says_joined(part: Part) -> bool:
    return bool(part.means & GROUP_WORDS) or ("link" in part.means and "+" not in part.means)


def _ends_linked(parts: list[Part]) -> bool:
    last = next((part for part in reversed(parts[-3:]) if not part.has(":", ".", "\n")), None)
    return last is not None and last.shape is MARK and last.has("link") and last.tags[0].spaced


def _join_marked(before: Row | None, row: Row, after: Row | None, words: list[Part]) -> None:
    """Its partner is the exercise that it names, or else the next, or else the one before."""
    says = meanings_of(words)
    partner = name_keys([tag for tag in tags_of(words) if tag.means & {"movement", "muscle"}])
    names_before, names_after = (bool(other and partner & other.keys) for other in (before, after))
    if "previous" in says or (names_before and not names_after):
        row.entry.joined = True
    elif after is None or (after.entry.gap and not row.is_card):
        row.entry.joined = row.entry.joined or not partner
    else:
        also_marked = meanings_of(after.entry.parts) & GROUP_WORDS
        goes_on = (
            "trio" in says and not (before and before.entry.joined)
        ) or "circuit" in says & also_marked
        if names_after or ((goes_on or not row.entry.joined) and (also_marked or not partner)):
            after.entry.joined = True


def _share_last_figures(entries: list[Entry]) -> None:
    """Names on lines of their own take the figures written under the last of them."""
    if entries[-1].has_work and not any(entry.has_work for entry in entries[:-1]):
        deal(entries, entries[-1])
    elif entries[0].line is entries[-1].line and not any(e.has_sets for e in entries[:-1]):
        for entry in entries[:-1]:  # "15 flexões + 10 barras, 3 séries"
            entry.shared += [p for p in entries[-1].parts if p.dose.sets and not p.dose.amount]
