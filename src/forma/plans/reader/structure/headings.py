"""What kind of heading some words are, if any."""

from collections.abc import Sequence
from itertools import takewhile

from forma.notation.lines import Line
from forma.plans.reader.structure.names import GROUP_WORDS, REGION_WORDS, is_filler, likeness
from forma.plans.reader.structure.statements import Heading, Likeness, Topic
from forma.plans.reader.tagging.dose import Flag
from forma.plans.reader.tagging.figures import is_year
from forma.plans.reader.tagging.numbering import DAY_LETTERS
from forma.plans.reader.tagging.parts import (
    FACT,
    MARK,
    MARKER,
    WORDS,
    Part,
    meanings_of,
    tags_of,
    wording,
)
from forma.plans.reader.tagging.tag import Meanings, Tag, text_of

_LONGEST_TITLE = 9  # words
_LONGEST_ANNOUNCEMENT = 18  # "na segunda você faz o treino de peito"
_LONGEST_SECTION = 6
_NAMES_A_DAY = REGION_WORDS | {"weekday", "day_mark"}
_EDGES = " :-|\t,;•.=/→"


def read_heading(line: Line, parts: list[Part], *, inline: bool = False) -> Heading | None:
    content = [part for part in parts if part.shape is not MARK and not is_filler(part)]
    letter = day_letter(parts)
    if not (content or letter):
        return None
    tags, means = tags_of(parts), meanings_of(parts)
    chatty = _is_chatty(parts)
    words = sum("word" in tag.means for tag in tags)
    topic = _marked_topic(content, means, letter, chatty, words) or _topic(parts, means, words)
    is_plain_message = line.sender and not (
        line.emphasised or line.pictured or means & {":", "day", "plan"}
    )
    if topic is Topic.TITLE and is_plain_message:
        return None
    if topic is None or (chatty and means & {"condition", "?", "technique", "last"}):
        return None
    return Heading(
        line,
        parts,
        week=_key(tags, "week_mark"),
        topic=topic,
        label=_label(parts, chatty),
        key=_key(tags, "day_mark") or letter,
        weekdays=weekdays_of(tags),
        inline=inline,
        dated=is_dated(parts),
        chatty=chatty,
    )


def day_letter(parts: Sequence[Part]) -> str:
    """The "A" of "A - Peito", "A) Peito" or "A Peito", and the "D1" of "D1 / Lower"."""
    first = next((part for part in parts[:2] if not part.has("(", "[")), None)
    if first is None:
        return ""
    tag = first.tags[0]
    text = tag.text.lower()
    if "code" in tag.means and text[0] in DAY_LETTERS:
        return text
    if text not in DAY_LETTERS:
        return ""
    following = tags_of(parts[:3])[1 + (first is not parts[0]) :][:1]
    return text if not following or following[0].means & {"symbol", *REGION_WORDS} else ""


def weekdays_of(tags: Sequence[Tag]) -> tuple[int, ...]:
    """Those that are named, and those between the two of "segunda a sexta"."""
    days: list[int] = []
    for index, tag in enumerate(tags):
        if "weekday" in tag.means:
            day = int(tag.key)
            if (
                index > 1
                and "through" in tags[index - 1].means
                and "weekday" in tags[index - 2].means
            ):
                days += [(days[-1] + step) % 7 for step in range(1, (day - days[-1]) % 7)]
            days.append(day)
    return tuple(dict.fromkeys(days))


def is_dated(parts: Sequence[Part]) -> bool:
    """Whether it gives a date and no sets, as the top of a logged workout does."""
    figures = [p.tags[0].quantity for p in parts if p.shape is FACT and p.tags and not p.is_figure]
    if not figures or any(part.dose.sets or part.dose.amount for part in parts):
        return False
    return "month" in meanings_of(parts) or any(map(is_year, filter(None, figures)))


def _marked_topic(
    content: list[Part], means: Meanings, letter: str, chatty: bool, words: int
) -> Topic | None:
    leads = bool(letter) or content[0].shape is MARKER
    if words > _LONGEST_ANNOUNCEMENT and (chatty or not leads):
        return None
    is_block = means & {"sets", "rounds", "warm_up", "section", *GROUP_WORDS}
    if letter and is_block and means.isdisjoint({"day", *_NAMES_A_DAY}):
        return Topic.SECTION if "warm_up" in means else Topic.BLOCK  # "C. 3 rounds"
    if letter or means & {"weekday", "day_mark"}:
        return Topic.REST_DAY if _is_rest(content, chatty) else Topic.DAY
    if "week_mark" in means:
        return None if chatty and ":" not in means else Topic.WEEK
    return Topic.BLOCK if "block_mark" in means else None


def _is_rest(content: list[Part], chatty: bool) -> bool:
    words = [part for part in content if part.shape is WORDS and part.has("word")]
    said = words if chatty else words[:1]
    return any(
        tag.means & {"rest_day"} and (chatty or tag is part.tags[0] or part.has("day"))
        for part in said
        for tag in part.tags
        if not part.has("muscle", "split")
    )


def _topic(parts: list[Part], means: Meanings, words: int) -> Topic | None:
    rounds = any(Flag.ROUNDS in part.dose.flags for part in parts)
    if means & GROUP_WORDS and (words <= _LONGEST_TITLE or parts[-1].has(":")):
        return Topic.BLOCK
    opening = next((part for part in parts if part.shape is WORDS), None)
    if opening is None or words > _LONGEST_ANNOUNCEMENT:
        return Topic.TITLE if opening is None and is_dated(parts) else None
    short = len(opening.tags) <= _LONGEST_SECTION and "talk" not in opening.means
    if short and opening.has("warm_up"):
        return Topic.SECTION
    if short and words <= _LONGEST_TITLE and opening.has("digression", "notes"):
        return Topic.DIGRESSION if opening.has("digression") else Topic.NOTES
    if short and opening.has("section") and not opening.has("muscle", "split"):
        return Topic.SECTION
    if rounds:
        return Topic.BLOCK
    return _title_topic(parts, means, words)


def _title_topic(parts: list[Part], means: Meanings, words: int) -> Topic | None:
    runs = [part for part in parts if part.shape is WORDS and part.bracketed == parts[0].has("[")]
    if _is_chatty(parts):
        is_brief = words <= _LONGEST_SECTION and not means & {"unknown", "movement"}
        announces = parts[-1].has(":") or "day" in means or is_brief
        return Topic.REGION if announces and means & REGION_WORDS else None
    is_named = bool(means & {"day", "plan"})
    if words > _LONGEST_TITLE + 3 * is_named:
        return None
    if words == 1 and "day" in means:
        return Topic.SECTION  # "Treino:", after the warm-up
    if means & REGION_WORDS and ("day" in means or Likeness.REGION in map(likeness, runs)):
        return Topic.REGION
    if not is_named and any(part.shape is FACT for part in parts[1:2]):
        return None
    is_sentence = (
        "greeting" in means or parts[0].has("(") or (parts[-1].has("?", "!", ".") and not is_named)
    )
    return None if is_sentence else Topic.TITLE


def _is_chatty(parts: Sequence[Part]) -> bool:
    """Whether it opens as a sentence. What follows a heading's dash or bracket may be one."""
    seen = False
    for part in parts:
        if part.has("talk") and part.shape is WORDS:
            return True
        if seen and part.has(":", "-", "(", "|", "\t") and part.shape is MARK:
            break
        seen = seen or part.has("weekday", "day_mark", "week_mark", "day", *REGION_WORDS)
    return False


def _label(parts: list[Part], chatty: bool) -> str:
    """The heading's words, without a sentence around them or a rule after them."""
    tags = tags_of(parts)
    named = [index for index, tag in enumerate(tags) if tag.means & _NAMES_A_DAY]
    if chatty and named:
        label = text_of([tag for tag in tags[named[0] : named[-1] + 1] if "talk" not in tag.means])
        return label[:1].upper() + label[1:]
    if len(tags) > 1 and "day_mark" in tags[1].means and tags[0].text.lower() == tags[1].key:
        parts = parts[1:]  # the emoji of "🅰 Treino A"
    named_parts = list(takewhile(lambda part: not (part.dose.rest or part.dose.is_scheme), parts))
    return wording(named_parts).rstrip(_EDGES + "(").lstrip(_EDGES) or wording(parts)


def _key(tags: Sequence[Tag], meaning: str) -> str:
    return next((tag.key for tag in tags if meaning in tag.means), "")
