"""One sentence as statements, before its neighbours are looked at."""

from forma.notation.lines import Line
from forma.plans.reader.structure.columns import read_columns
from forma.plans.reader.structure.entries import find_entries
from forma.plans.reader.structure.headings import day_letter, is_dated, read_heading
from forma.plans.reader.structure.joints import CELL_MARKS
from forma.plans.reader.structure.names import GROUP_WORDS, names_movement
from forma.plans.reader.structure.prescribing import is_hypothetical, prescribes
from forma.plans.reader.structure.sharing import share_figures
from forma.plans.reader.structure.statements import (
    Detail,
    Entry,
    Heading,
    Likeness,
    Remark,
    Statement,
    Topic,
)
from forma.plans.reader.tagging.dose import Flag
from forma.plans.reader.tagging.facts import LABEL_WORDS
from forma.plans.reader.tagging.parts import FACT, MARK, WORDS, Part, meanings_of, tags_of
from forma.plans.reader.tagging.tag import EXERCISE_WORDS

_ASIDE_LABELS = frozenset({"notes", "digression", "meta"})


def read_line(line: Line, sentences: list[list[Part]]) -> list[Statement]:
    statements = [each for sentence in sentences for each in read_sentence(line, sentence)]
    if (len(sentences) > 1 or "?" in line.text) and _are_stray_numbers(statements):
        parts = [part for sentence in sentences for part in sentence]
        return [Remark(line, parts, parts)]
    return statements


def read_sentence(line: Line, parts: list[Part]) -> list[Statement]:
    statements = _statements(line, _without_name_label(parts))
    for statement in statements:
        statement.sentence = parts
    return statements


def without_exercises(line: Line, parts: list[Part]) -> Statement:
    """What a sentence is if it prescribes no exercise of its own."""
    heading = read_heading(line, parts)
    facts = [part for part in parts if part.is_figure]
    if heading and heading.topic is Topic.WEEK and facts:
        return Detail(line, parts, week=heading.week)
    if heading and heading.chatty and facts and names_movement(tags_of(parts)):
        return Remark(line, parts)
    if heading and (not facts or _outranks_figures(heading, facts)):
        return heading
    if facts and not is_hypothetical(parts):
        return Detail(line, parts)
    return Remark(line, parts)


def _statements(line: Line, parts: list[Part]) -> list[Statement]:
    if _is_inert(line, parts):
        return [Remark(line, parts)]
    if labelled := read_columns(line, parts) or _aside(line, parts):
        return [labelled]
    if is_dated(parts):
        return [without_exercises(line, [part.as_aside() for part in parts])]
    lead, entries = find_entries(line, parts)
    if not entries:
        return [without_exercises(line, parts)]
    share_figures(entries)
    heading = read_heading(line, lead, inline=True) if lead else None
    if heading and _only_numbers(heading, entries):
        entries[0].code, heading = heading.key, None
    if not prescribes(parts, lead, heading, entries):
        return [without_exercises(line, parts)]
    return _with_lead(line, lead, heading, entries)


def _are_stray_numbers(statements: list[Statement]) -> bool:
    """Numbers with no name, unit or label, in a line that says nothing else: "17 / 4 ?? 9"."""
    figures = [part for each in statements for part in each.parts if part.is_figure]
    return (
        bool(figures)
        and all(part.dose.number for part in figures)
        and all(isinstance(each, Detail | Remark) for each in statements)
    )


def _is_inert(line: Line, parts: list[Part]) -> bool:
    """Crossed out, only marks, a chat's own notice, or a note that an app put in quotes."""
    if line.struck or (all(part.shape is MARK for part in parts) and not day_letter(parts)):
        return True
    is_quoted = line.text[0] == line.text[-1] == '"'
    return (is_quoted or line.sender == "") and not any(part.dose.is_scheme for part in parts)


def _without_name_label(parts: list[Part]) -> list[Part]:
    """Drop the "Exercício 2:" that stands before a name."""
    if len(parts) < 3 or len(parts[0].tags) > 1 or not parts[0].has("exercise"):
        return parts
    colon = 1 + bool(parts[1].dose.loose)
    rest = parts[colon + 1 :]
    is_person = parts[0].has("meta") and not meanings_of(rest) & EXERCISE_WORDS  # "Nome: Ana"
    return rest if rest and parts[colon].has(":", "-", ")", ".") and not is_person else parts


def _aside(line: Line, parts: list[Part]) -> Statement | None:
    """ "Obs: …", "Almoço: …" and "Objetivo: …" prescribe no exercise, whatever they name."""
    first = parts[0]
    if "notice" in meanings_of(parts[:2]) and not first.has("movement"):
        return Remark(line, parts)
    if first.shape is not WORDS or len(parts) < 2 or len(first.tags) > 4 or first.has("movement"):
        return None
    opens = first.tags[0].means | (first.means & {"digression"})
    labels = len(parts) > 2 and parts[1].has(":", "-", "=")
    if labels and opens & LABEL_WORDS and not any(part.is_figure for part in parts):
        return Remark(line, parts, expected=True)  # "Carga: moderada"
    measures = "meta" in opens and len(first.tags) == 1 and parts[1].shape is FACT
    if not (measures or (labels and opens & _ASIDE_LABELS)):
        return None
    rules = any(part.dose.rest or part.dose.sets or part.dose.is_scheme for part in parts)
    if rules and "notes" in opens and not is_hypothetical(parts):
        return Detail(line, parts)
    return Remark(line, parts, expected=True)


def _only_numbers(heading: Heading, entries: list[Entry]) -> bool:
    """The "A" of "A) Supino 3x10" is no day, unless a muscle or a list of exercises follows."""
    first, words = entries[0], sum("word" in tag.means for tag in tags_of(heading.parts))
    if words > 1 or not day_letter(heading.parts):
        return False
    is_row = first.has_work and not meanings_of(heading.parts).isdisjoint(CELL_MARKS)
    is_muscle = first.likeness is Likeness.REGION and not (first.has_sets or is_row)
    is_name = first.is_known or (first.has_work and not is_muscle)
    return is_name and all(entry.joined or entry.code for entry in entries[1:])


def _with_lead(
    line: Line, lead: list[Part], heading: Heading | None, entries: list[Entry]
) -> list[Statement]:
    if heading and (heading.topic is not Topic.TITLE or len(entries) > 1):
        return [heading, *entries]
    if len(entries) > 1 and any(part.is_work for part in lead):  # "3x12: supino, remada"
        rounds = any(Flag.ROUNDS in part.dose.flags for part in lead)
        return [
            Heading(line, lead, topic=Topic.BLOCK if rounds else Topic.SECTION, inline=True),
            *entries,
        ]
    entries[0].parts[:0] = lead
    return [*entries]


def _outranks_figures(heading: Heading, facts: list[Part]) -> bool:
    """Whether a line with figures is a heading that carries a rule, and no detail."""
    first = heading.parts[0]
    match heading.topic:
        case Topic.TITLE | Topic.REGION:
            is_named = first.shape is WORDS and first.has("day", "plan", "muscle", "split")
            return is_named and not heading.chatty and not first.tags[0].means & LABEL_WORDS
        case Topic.NOTES | Topic.DIGRESSION:
            return False
        case Topic.BLOCK:
            is_named = not meanings_of(heading.parts).isdisjoint({*GROUP_WORDS, "block_mark"})
            return is_named and not (first.dose.rest or first.has("rest"))
        case Topic.SECTION:
            is_sets = first.has("warm_up") and facts[0].dose.is_scheme  # of the exercise above
            return first.shape is not FACT and not (is_sets and not heading.parts[-1].has(":"))
        case _:
            return True
