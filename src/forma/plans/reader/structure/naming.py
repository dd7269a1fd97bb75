"""Which of a sentence's runs of words each start an exercise."""

from forma.plans.reader.structure.joints import LIST_MARKS, REACH, SEPARATORS, Sentence
from forma.plans.reader.structure.names import CHATTER, is_filler, is_variant
from forma.plans.reader.structure.statements import Likeness
from forma.plans.reader.tagging.dose import Flag
from forma.plans.reader.tagging.parts import MARKER, Part
from forma.plans.reader.tagging.tag import EXERCISE_WORDS, Meanings

_ABOUT_SETS = ("technique", "last", "first", "ordinal", "hold", "aside_before", "aside_after")


def find_names(sentence: Sentence) -> list[int]:
    if not sentence.candidates:
        return []
    names, works = [_first_name(sentence)], 0
    for index in range(names[0] + 1, sentence.candidates[-1] + 1):
        part = sentence.parts[index]
        works += part.is_work and Flag.HELD not in part.dose.flags
        if sentence.likeness[index] and _starts_another(sentence, index, names, works):
            names.append(index)
            works = 0
    return names


def _first_name(sentence: Sentence) -> int:
    """The first known name, unless other words own the first figures."""
    if len(sentence.candidates) == 1:
        return sentence.candidates[0]
    early = [index for index in sentence.candidates if index < sentence.first_work]
    known = next(filter(sentence.is_known, sentence.candidates), None)
    if not early:
        return sentence.candidates[0] if known is None else known
    if known is not None and known in early:
        is_linked = known != early[0] and "link" in sentence.joint(known)
        return early[early.index(known) - is_linked]
    if known is not None and _only_introduces(sentence, early[-1], known):
        return known
    after_marker = any(part.shape is MARKER for part in sentence.parts[: early[0]])
    return early[-1] if after_marker else early[0]


def _only_introduces(sentence: Sentence, words: int, name: int) -> bool:
    """The "Peito:" of "Peito: 4x10 supino", and not that of "Panturrilha: 4x15 no leg"."""
    if sentence.work_after(name):
        return False
    before = sentence.parts[name - 1]
    follows_figures = before.is_work or (is_filler(before) and before.has("of"))
    is_label = follows_figures and sentence.parts[words + 1].has(":", "-")
    return is_label or "talk" in sentence.joint(sentence.first_work)


def _starts_another(sentence: Sentence, index: int, names: list[int], works: int) -> bool:
    """`works` counts the figures since the last name."""
    joint, leads = sentence.joint(index), sentence.first_work < names[0]
    if not joint.isdisjoint({"or", "condition"}):
        return False
    if "link" in joint:
        return sentence.is_known(index) or _may_be_linked(sentence, index, works)
    if not works:
        return _is_listed(sentence, index, names, joint)
    before = sentence.work_before(index, is_spare=works > 1, leads=leads)
    work = before or sentence.work_after(index)
    if sentence.is_known(index):
        is_plain = not sentence.parts[index].has("unknown") and not joint & CHATTER
        return bool(work) or (is_plain and _is_listed(sentence, index, names, joint - {"/"}))
    return work is not None and _owns(sentence, index, work, leads=leads)


def _owns(sentence: Sentence, index: int, work: Part, *, leads: bool) -> bool:
    """Words that are no known exercise need clear figures of their own."""
    part, joint, dose = sentence.parts[index], sentence.joint(index), work.dose
    if part.has(*_ABOUT_SETS):
        return False
    if joint & SEPARATORS and (dose.sets or dose.is_scheme or leads):
        return True
    if sentence.likeness[index] is Likeness.REGION:
        return dose.is_scheme or part.has("activity")
    return dose.is_scheme and not leads and joint <= {"symbol", ")"}


def _may_be_linked(sentence: Sentence, index: int, works: int) -> bool:
    """After a plus, "martelo" is an exercise and "drop" is none."""
    part, work = sentence.parts[index], sentence.work_after(index)
    if part.has(*_ABOUT_SETS):
        return False
    if sentence.likeness[index] is Likeness.REGION:
        return True
    if works:
        return work is not None and work.dose.is_scheme
    unknown = sum("unknown" in tag.means for tag in part.tags)
    return is_variant(part) or unknown > 1 or bool(work and (work.dose.added or unknown))


def _is_listed(sentence: Sentence, index: int, names: list[int], joint: Meanings) -> bool:
    """The next name of "supino, crucifixo e voador", where no figures come between."""
    part, is_list = sentence.parts[index], len(names) > 1
    if not (is_list or sentence.is_known(names[-1])):
        return False
    if joint.isdisjoint(LIST_MARKS):
        return "movement" in part.means and _is_one_of_many(sentence, index, joint, is_list)
    opening = part.tags[0].means
    if "and" in joint and "everyday" in opening and is_variant(part) and not part.has("qualifier"):
        after_comma = "," in sentence.joint(names[-1]) and not sentence.work_after(index)
        return after_comma or "equipment" in opening  # not "clean and press"
    if "movement" in part.means:
        return is_list or not opening.isdisjoint(EXERCISE_WORDS)
    if "muscle" in sentence.parts[names[-1]].tags[-1].means and len(part.tags) == 1:
        return is_list and part.has("minor")  # not "mobilidade de quadril e tornozelo"
    is_muscle = "muscle" in opening and not part.has("unknown")
    return is_muscle and (is_list or "and" in joint or part.has("equipment", "minor"))


def _is_one_of_many(sentence: Sentence, index: int, joint: Meanings, is_list: bool) -> bool:
    """A slash or a dash between two names gives one another name, and between three a list."""
    has_figures = sentence.first_work < len(sentence.parts)
    if "/" not in joint and (has_figures or joint.isdisjoint(SEPARATORS)):
        return False
    return is_list or sentence.likeness[index : index + REACH].count(Likeness.EXERCISE) > 1
