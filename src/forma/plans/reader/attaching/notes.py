"""What an exercise's lines say beyond its name and the figures that were used."""

from collections.abc import Iterator, Sequence

from forma.plans.reader.tagging.parts import MARK, Part, tags_of, wording

# Words that are left over around a name or a figure, and say nothing alone.
_JOINING = frozenset({"glue", "symbol", "and", "then", "link", "times", "each", "talk", "notice"})
_LABELS = frozenset({"sets", "reps", "load", "rest", "between_sets", "notes", "code", "letter"})
_LEFT_OVER = _JOINING | _LABELS | {"superset", "pair", "trio"}
_EDGES = " ,;:|•-+/.\t=→"


def notes_in(parts: Sequence[Part], used: set[Part]) -> Iterator[str]:
    stretch: list[Part] = []
    for part in (*parts, None):
        if part and part not in used and not (part.shape is MARK and part.has("\n", "|", "\t")):
            stretch.append(part)
            continue
        if stretch and any(tag.means.isdisjoint(_LEFT_OVER) for tag in tags_of(stretch)):
            yield _tidied(wording(stretch))
        stretch = []


def _tidied(text: str) -> str:
    """Without the marks at its ends, or a bracket that lost its partner."""
    text = text.strip(_EDGES).lstrip(")]").rstrip("([").strip(_EDGES)
    for opening, closing in ("()", "[]"):
        inner = text.removeprefix(opening).removesuffix(closing)
        if opening not in inner and closing not in inner:
            text = inner
    return text.strip(_EDGES)
