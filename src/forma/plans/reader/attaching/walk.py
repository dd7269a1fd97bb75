"""Walk the statements in order, and give each to a row, a block, a day or the plan."""

from collections.abc import Sequence

from forma.plans.reader.attaching.days import find_days
from forma.plans.reader.attaching.mentions import Mentions, day_named
from forma.plans.reader.attaching.outline import Block, Day, Outline, Row, slots
from forma.plans.reader.attaching.position import More, Position
from forma.plans.reader.attaching.remarks import keep_note, take_remark
from forma.plans.reader.attaching.rules import general_rules
from forma.plans.reader.attaching.sections import take_section
from forma.plans.reader.attaching.supersets import ends_superset
from forma.plans.reader.attaching.unheaded import Starts
from forma.plans.reader.structure.statements import (
    Columns,
    Detail,
    Entry,
    Heading,
    Likeness,
    Role,
    Statement,
    Topic,
)
from forma.plans.reader.tagging.parts import WORDS, meanings_of

_REACHES = {Outline: "for the plan", Day: "for the day", Block: "for the exercises beside it"}
_MOST_COPIED = 4  # figures, from the exercise above


def build_outline(statements: Sequence[Statement]) -> Outline:
    starts = find_days(statements)
    day_headings = {heading for headings in starts.values() for heading in headings}
    at, mentions = Position(Outline(), has_days=bool(starts)), Mentions()
    ahead = zip([*statements[1:], None], _more(statements, starts), strict=False)
    for statement, (following, more) in zip(statements, ahead, strict=True):
        at.following, at.more = following, more
        if statement in starts:
            _open_day(starts[statement], at)
        match statement:
            case Entry():
                if not mentions.takes(statement):
                    mentions.remember(_add_row(statement, at))
            case Heading() if at.day and statement in day_headings:
                statement.taken_as(Role.DAY, at.day.label or "")
                at.day.add(general_rules(statement))
            case Heading():
                take_section(statement, at)
            case Detail():
                _take_detail(statement, at)
            case Columns():
                statement.taken_as(Role.COLUMNS)
                at.row = None if statement.line.heading else at.row
            case _:
                take_remark(statement, at)
    return at.outline


def _open_day(headings: list[Heading], at: Position) -> Day:
    if headings:
        at.block, at.run = Block(), Block()
    at.row = at.aside = None
    at.day = day_named(headings[0].parts, at.outline) if headings and headings[0].chatty else None
    if at.day is None:
        weekdays = dict.fromkeys(weekday for heading in headings for weekday in heading.weekdays)
        at.day = Day(headings=headings, weekdays=list(weekdays))
        at.outline.days.append(at.day)
    return at.day


def _add_row(entry: Entry, at: Position) -> Row:
    named = day_named(entry.parts, at.outline) if entry.chatty else None
    day = named or at.day or _open_day([], at)
    if at.block.rows and _ends_block(at.block, entry):
        at.block = Block()
    if at.run.rows:
        is_parted = entry.gap and not at.run.rows[-1].is_card
        at.run = Block() if at.run.is_closed or is_parted or not at.block.rows else at.run
    if day.rows and not entry.has_work and "same" in meanings_of(entry.parts):  # "(idem)"
        above = (*day.rows[-1].entry.parts, *day.rows[-1].entry.shared)
        entry.shared = [part for part in above if part.is_work or part.dose.rest][:_MOST_COPIED]
    row = Row(entry=entry, run=at.run, block=at.block)
    for rows in (day.rows, at.block.rows, at.run.rows):
        rows.append(row)
    at.row, at.aside = row, None
    at.record(row, slots(part.dose for part in (*entry.parts, *entry.shared)))
    entry.taken_as(Role.EXERCISE)
    return row


def _ends_block(block: Block, entry: Entry) -> bool:
    if block.heading is None or block.is_closed:
        return block.is_closed or entry.gap
    if block.heading.inline and entry.line is not block.heading.line:
        return len(block.rows) > 1 or block.heading.topic is not Topic.BLOCK
    if block.is_superset:
        return ends_superset(block, entry)
    return entry.gap and not block.rows[-1].is_card and (block.is_warm_up or len(block.rows) > 1)


def _take_detail(detail: Detail, at: Position) -> None:
    if row := at.owner(detail):
        given = slots(part.dose for part in detail.parts)
        row.is_card |= detail.line is not row.entry.line and (given != {"rest"} or not row.given)
        at.record(row, given)
        row.take(detail)
        return
    rules = general_rules(detail)
    if at.aside and at.aside.topic is Topic.DIGRESSION:
        rules = [rule for rule in rules if rule.dose.rest or rule.only]
    scopes = [scope for scope in at.scopes(detail, rules) if scope.add(rules)] if rules else []
    if not scopes:
        take_remark(detail, at)
        return
    if any(p.shape is WORDS and p.has("talk", "technique", "unknown") for p in detail.parts):
        keep_note(detail, at)
    detail.taken_as(Role.RULE, _REACHES[type(scopes[-1])])


def _more(statements: Sequence[Statement], starts: Starts) -> list[More]:
    ahead, more = [], More.NONE
    for statement in reversed(statements):
        ahead.append(more)
        if isinstance(statement, Entry) and not _is_afterthought(statement):
            more = More.IN_DAY
        if statement in starts:
            more = More.IN_PLAN
    return ahead[::-1]


def _is_afterthought(entry: Entry) -> bool:
    """ "Cardio: 20 min" often stands among a plan's closing notes."""
    is_activity = entry.likeness is Likeness.REGION and entry.name[0].has("activity")
    return is_activity and not entry.has_sets
