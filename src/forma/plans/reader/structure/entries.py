"""The exercises of one sentence: names are found first, and then share out what is between."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from forma.notation.lines import Line
from forma.plans.reader.structure.echoes import without_echoes
from forma.plans.reader.structure.joints import CELL_MARKS, REACH, Sentence
from forma.plans.reader.structure.names import free_names, is_filler, is_variant, qualifies
from forma.plans.reader.structure.naming import find_names
from forma.plans.reader.structure.statements import Entry, Likeness
from forma.plans.reader.tagging.dose import Flag
from forma.plans.reader.tagging.parts import FACT, MARK, MARKER, Part, tags_of, wording, words_part

_INSIDE_A_NAME = frozenset({"-", ",", "/", ":", "(", "[", "and", "&", "symbol", "word"})


def find_entries(line: Line, parts: list[Part]) -> tuple[list[Part], list[Entry]]:
    """What comes before the first exercise, and the exercises."""
    sentence = without_echoes(Sentence(free_names(parts)))
    names = find_names(sentence)
    if not names:
        return parts, []
    leads = sentence.first_work < names[0]
    starts = [_first_start(sentence, names)]
    starts += [_start(sentence, *pair, leads) for pair in pairwise(names)]
    spans = pairwise([*starts, len(sentence.parts)])
    entries = [_entry(line, sentence, name, *span) for name, span in zip(names, spans, strict=True)]
    if len(entries) == 2 and line.listed and "→" in entries[1].introduction:
        entries[1].joined = True  # an arrow inside one item of a list
    return sentence.parts[: starts[0]], entries


def _first_start(sentence: Sentence, names: list[int]) -> int:
    """Figures that lead the first name are its own, back to a heading's colon."""
    start = name = names[0]
    for index in reversed(range(max(0, name - REACH), name)):
        part = sentence.parts[index]
        ends_heading = part.has(":") and (start < name or len(names) > 1)
        if ends_heading or part.shape is MARKER or Flag.ROUNDS in part.dose.flags:
            break
        if part.shape is FACT:
            start = index
    return start


def _start(sentence: Sentence, previous: int, name: int, leads: bool) -> int:
    parts = sentence.parts
    works = sum(part.is_work for part in parts[previous:name])
    if not (works and sentence.work_before(name, is_spare=works > 1, leads=leads)):
        return name
    start = sentence.joint_start(name) - 1
    if not leads:
        return name if sentence.work_after(name) else start
    while start - 2 > previous and parts[start - 1].has(",") and parts[start - 2].dose.sets:
        start -= 2  # "4x5, 1x5+ bench"
    return start


def _entry(line: Line, sentence: Sentence, name: int, start: int, end: int) -> Entry:
    parts = sentence.parts
    named = [*_borrowed(sentence, name), parts[name], *_qualifiers(sentence, name, end)]
    if start < name and _is_pause(parts[name - 1]):
        named.insert(0, parts[name - 1])
    around = [part for part in parts[start:end] if part not in named or part.shape is FACT]
    joint = sentence.joint(start)
    introduction = joint | sentence.joint(name) if start < name else joint
    if start < name and around[0].dose.number:
        around[0] = replace(around[0], dose=around[0].dose.flagged(Flag.LEADING))
    before = tags_of(parts[sentence.joint_start(start) : name])
    return Entry(
        line,
        around,
        name=named,
        likeness=sentence.likeness[name],
        source=wording(parts[start:end]).strip(" ,;|•+-\t"),
        code=next((tag.key for tag in reversed(before) if "code" in tag.means), ""),
        introduction=introduction,
        figures_lead=start < name,
        joined="link" in joint,
        chatty="talk" in introduction or _talks_on(parts[name + 1 : min(end, name + REACH)]),
    )


def _borrowed(sentence: Sentence, name: int) -> list[Part]:
    """The "rosca" that is left out of "rosca direta + martelo"."""
    part = sentence.parts[name]
    if name < 2 or not sentence.parts[name - 1].has("link") or not sentence.likeness[name - 2]:
        return []
    if part.has("movement", "muscle") or not is_variant(part):
        return []
    first = sentence.parts[name - 2].tags[0]
    space = "" if part.tags[0].spaced else " "
    return [words_part([first._replace(text=first.text.split()[0] + space)])]


def _is_pause(part: Part) -> bool:
    """The "pausa de 2s" of "terra com pausa de 2s" names another lift, and is a note as well."""
    return Flag.ASIDE in part.dose.flags and part.has("pause") and not part.bracketed


def _talks_on(following: list[Part]) -> bool:
    """Whether a sentence goes on from a name, with no figures or dash between."""
    for part in following:
        if part.is_work or part.has(":", "-", "(", *CELL_MARKS):
            return False
        if part.has("talk"):
            return True
    return False


def _qualifiers(sentence: Sentence, name: int, end: int) -> Iterator[Part]:
    """The parts after a name that still belong to it."""
    parts, between = sentence.parts, list[Part]()
    is_region = sentence.likeness[name] is Likeness.REGION
    for index in range(name + 1, min(end, name + REACH)):
        part = parts[index]
        if (part.shape is MARK and part.means <= _INSIDE_A_NAME) or is_filler(part):
            between.append(part)
        elif _is_pause(part) and not is_region:
            yield from (*between, part)
            between = []
        elif part.shape is FACT and is_region and index == name + 1 + len(between):
            between = []  # "Panturrilha 4x15 no leg press"
        elif part.shape is not MARK or not part.has(")", "]"):
            is_late = is_region and sentence.first_work < index
            if not qualifies(part, parts[name]) or (
                is_late and not part.has("movement", "equipment")
            ):
                return
            is_closed = index + 1 < end and parts[index + 1].has(")", "]")
            if part.bracketed and not is_closed:
                return
            yield from (*between, *parts[index : index + 1 + part.bracketed])
            between = []
