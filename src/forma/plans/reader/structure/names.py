"""Tell an exercise's name from the words around it."""

from collections.abc import Sequence

from forma.plans.reader.structure.statements import Likeness
from forma.plans.reader.tagging.parts import WORDS, Part, words_part
from forma.plans.reader.tagging.tag import EXERCISE_WORDS, Tag

REGION_WORDS = frozenset({"muscle", "split", "minor", "activity"})
HEADING_WORDS = frozenset({"day", "plan", "block", "warm_up", "section", "notes", "digression"})
GROUP_WORDS = frozenset({"superset", "pair", "trio", "circuit"})
SCOPE_WORDS = frozenset({"all", "others", "compound", "isolation", "everywhere"})
CHATTER = frozenset({"talk", "condition", "correction", "greeting"})
_BESIDE_REGIONS = REGION_WORDS | {"focus", "glue", "symbol", "letter", "code", "day"}
_NOT_A_NAME = (
    CHATTER | HEADING_WORDS | GROUP_WORDS | SCOPE_WORDS | {"week", "month", "first", "last"}
)
_FIGURE_LABELS = frozenset({"sets", "rounds", "reps", "rest", "load", "repeat", "between_sets"})
_AROUND_A_NAME = frozenset({"glue", "symbol", "superset", "pair", "trio"})
_BEFORE_A_NAME = CHATTER | {"code", "warm_up"}
_BESIDE_A_NAME = _BEFORE_A_NAME | _AROUND_A_NAME
_TELLING = EXERCISE_WORDS | {"unknown"}
_NAMING = _TELLING | {"named", "filler"}
_PLAIN = EXERCISE_WORDS | {"glue", "filler", "named", "symbol", "letter"}
_LONGEST_UNKNOWN_NAME = 7


def likeness(part: Part) -> Likeness:
    if part.shape is not WORDS:
        return Likeness.NONE
    means = part.means
    if means & REGION_WORDS and all(tag.means & _BESIDE_REGIONS for tag in part.tags):
        is_stretch = means >= {"movement", "muscle"}  # "alongamento de peitoral"
        return Likeness.NONE if "day" in means else Likeness(Likeness.REGION + is_stretch)
    if "movement" in means and not _is_everyday(part):
        return Likeness.EXERCISE
    if any(tag.means & _NOT_A_NAME and not tag.means & EXERCISE_WORDS for tag in part.tags):
        return Likeness.NONE
    if part.tags[0].means & _FIGURE_LABELS:
        return Likeness.NONE
    if "muscle" in means and part.has("equipment", "qualifier"):
        return Likeness.EXERCISE
    naming = sum(bool(tag.means & _NAMING) and "focus" not in tag.means for tag in part.tags)
    return Likeness.UNKNOWN if 0 < naming <= _LONGEST_UNKNOWN_NAME else Likeness.NONE


def names_movement(tags: Sequence[Tag]) -> bool:
    """Whether a word among them can be nothing but an exercise."""
    return any("movement" in tag.means and "everyday" not in tag.means for tag in tags)


def free_names(parts: Sequence[Part]) -> list[Part]:
    """Part each name from its sentence: "depois faz o | supino reto | que você conhece"."""
    freed: list[Part] = []
    for index, part in enumerate(parts):
        if part.shape is WORDS and not part.bracketed and _may_hold_more(part):
            prescribed = index + 1 < len(parts) and parts[index + 1].dose.is_scheme
            start, end = _name_within(part.tags, prescribed=prescribed)
            if end > start and (start, end) != (0, len(part.tags)):
                pieces = (part.tags[:start], part.tags[start:end], part.tags[end:])
                freed += [words_part(tags) for tags in pieces if tags]
                continue
        freed.append(part)
    return freed


def is_filler(part: Part) -> bool:
    return part.shape is WORDS and all("glue" in tag.means for tag in part.tags)


def is_variant(part: Part) -> bool:
    """Whether some words could only say which kind of an exercise it is: "pegada aberta"."""
    return (
        part.shape is WORDS
        and part.has("equipment", "qualifier", "everyday")
        and not part.has(*CHATTER, *GROUP_WORDS, "technique")
        and all(tag.means & _PLAIN for tag in part.tags)
        and not names_movement(part.tags)
    )


def qualifies(part: Part, name: Part) -> bool:
    """Whether words after a name still belong to it: "(barra)", "Panturrilha: em pé"."""
    if is_variant(part):
        return True
    if part.shape is not WORDS or part.has(*CHATTER, *GROUP_WORDS, "technique"):
        return False
    if likeness(name) is Likeness.REGION:
        return part.has(*_NAMING) and len(part.tags) <= _LONGEST_UNKNOWN_NAME
    return "movement" in part.means and "movement" not in name.means


def name_keys(tags: Sequence[Tag]) -> frozenset[str]:
    """The words that say which exercise it is, however each is spelled."""
    return frozenset([tag.key for tag in tags if tag.means & _TELLING])


def _is_everyday(part: Part) -> bool:
    """ "Press" names an exercise, but not in "press through the floor"."""
    if "everyday" not in part.means or names_movement(part.tags):
        return False
    known = sum(bool(tag.means & EXERCISE_WORDS) for tag in part.tags)
    return part.has(*CHATTER) or (known == 1 and part.has("unknown"))


def _may_hold_more(part: Part) -> bool:
    return len(part.tags) > 1 and not part.means.isdisjoint(_BESIDE_A_NAME)


def _name_within(tags: list[Tag], *, prescribed: bool) -> tuple[int, int]:
    chatter = [
        n
        for n, tag in enumerate(tags)
        if tag.means & _BEFORE_A_NAME and not tag.means & EXERCISE_WORDS
    ]
    anchor = _anchor(tags, prescribed=prescribed) if chatter else None
    start, end = 0, len(tags)
    if anchor is not None:
        start = max((index + 1 for index in chatter if index < anchor), default=0)
        end = min((n for n in chatter if n > anchor and tags[n].means & CHATTER), default=end)
    while start < end and _is_trimmed(tags[start]):
        start += 1
    while end > start and _is_trimmed(tags[end - 1]) and len(tags[end - 1].text) > 1:
        end -= 1
    return start, end


def _anchor(tags: list[Tag], *, prescribed: bool) -> int | None:
    """The word that a name is built around. An unknown one needs "faz" or a code before it."""
    for kind in ("movement", "muscle"):
        for index, tag in enumerate(tags):
            if kind in tag.means:
                return index
    is_ordered = prescribed and any("order" in tag.means for tag in tags[-4:])
    last = len(tags) - 1
    return last if (is_ordered or "code" in tags[0].means) and tags[last].means & _NAMING else None


def _is_trimmed(tag: Tag) -> bool:
    return bool(tag.means & _AROUND_A_NAME) and not tag.means & EXERCISE_WORDS
