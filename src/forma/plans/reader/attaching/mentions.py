"""A later sentence that goes back to an exercise or a day, to add to it or correct it."""

from collections import deque

from forma.plans.reader.attaching.outline import MOST_DAYS, WORK, Day, Outline, Row
from forma.plans.reader.attaching.rules import read_rules
from forma.plans.reader.structure.headings import weekdays_of
from forma.plans.reader.structure.names import name_keys
from forma.plans.reader.structure.statements import Entry, Role
from forma.plans.reader.tagging.parts import Part, meanings_of, tags_of, wording

_MOST_REMEMBERED = 60
_LONGEST_SLIP = 300  # characters


class Mentions:
    def __init__(self) -> None:
        self._rows: deque[Row] = deque(maxlen=_MOST_REMEMBERED)

    def remember(self, row: Row) -> None:
        self._rows.appendleft(row)

    def takes(self, entry: Entry) -> bool:
        """Whether an entry is about an earlier exercise, which then gets its figures."""
        corrects = self._corrects(entry)
        keys = name_keys(tags_of(entry.name)) if entry.chatty or corrects else None
        if not keys:
            return False
        row = next((row for row in self._rows if keys <= row.keys), None)
        if row is None or (row.given & WORK and not corrects):
            return False
        rules = read_rules(entry.parts, picks=False, overrides=corrects)
        if rules and row.add(rules):
            entry.taken_as(Role.DETAIL, wording(row.entry.name))
        return True

    def _corrects(self, entry: Entry) -> bool:
        """ "Na verdade…", or the lone asterisk with which a chat mends a slip."""
        if "correction" in entry.introduction or "correction" in meanings_of(entry.parts):
            return True
        body = entry.line.body
        is_starred = len(body) <= _LONGEST_SLIP and body.count("*") == 1 and not entry.line.bullet
        return is_starred and bool(self._rows) and "*" not in self._rows[0].entry.line.body


def day_named(parts: list[Part], outline: Outline) -> Day | None:
    """The day of "no treino A, acrescenta…"."""
    tags = tags_of(parts)
    days = outline.days[:MOST_DAYS]
    if keys := {tag.key for tag in tags if "day_mark" in tag.means}:
        return next((day for day in days if keys & day.keys), None)
    weekdays = set(weekdays_of(tags))
    return next((day for day in days if weekdays.intersection(day.weekdays)), None)
