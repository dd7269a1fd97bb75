"""A stretch of work under one header, such as "5 rounds" or "AMRAP 12"."""

from dataclasses import dataclass, field
from typing import NamedTuple

from forma.notation.lines import Line
from forma.training.timeline import Format
from forma.wods.cues import Footer, Header, Item, Place, Rest, Slot

Entry = Item | Rest | Slot


@dataclass(eq=False, slots=True)
class Part:
    """What stands under one heading."""

    title: str = ""
    kind: str = ""
    name: str = ""  # a line of unknown words above the work
    worked: bool = False

    @property
    def is_scored(self) -> bool:
        return self.kind not in ("warm_up", "practice")


class FooterLine(NamedTuple):
    footer: Footer
    line: Line
    leads: bool  # it stands above the movements


@dataclass(eq=False, slots=True)
class Frame:
    part: Part
    line: Line
    header: Header = field(default_factory=Header)
    entries: list[Entry] = field(default_factory=list)
    footers: list[FooterLine] = field(default_factory=list)
    outer: "Frame | None" = None  # holds the rounds that this and its neighbours share
    rounds_first: bool = False  # the rounds were stated on a line above the clock
    rounds_inside: bool = False  # or after it: "in 12 min, 3 rounds"
    apart: bool = False  # a blank line or "then" comes before it
    spaced: bool = False  # a blank line stands inside its header
    superset: bool = False  # A1, A2
    closed: bool = False  # its header came after its work

    @property
    def items(self) -> list[Item]:
        return [entry for entry in self.entries if isinstance(entry, Item)]

    @property
    def slot_words(self) -> set[str]:
        return {entry.word for entry in self.entries if isinstance(entry, Slot)}

    @property
    def has_slots(self) -> bool:
        return any(isinstance(entry, Slot) for entry in self.entries)

    @property
    def takes_slots(self) -> bool:
        return self.header.format is Format.EMOM or bool(self.header.work)

    @property
    def body(self) -> list[Entry]:
        """The entries that stand where they were written."""
        return [each for each in self.entries if isinstance(each, Slot) or each.place is Place.HERE]

    def placed(self, *places: Place) -> list[Item | Rest]:
        work = (entry for entry in self.entries if not isinstance(entry, Slot))
        return [entry for entry in work if entry.place in places]

    def rest_at(self, *places: Place) -> Rest | None:
        return next((each for each in self.placed(*places) if isinstance(each, Rest)), None)

    def remove(self, items: list[Item]) -> None:
        self.entries = [
            each for each in self.entries if not isinstance(each, Item) or each not in items
        ]
