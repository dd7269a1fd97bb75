"""A day's cues in one row, each able to look a little way ahead."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from forma.notation.lines import Line
from forma.wods.cues import (
    AMONG_ROUNDS,
    Cue,
    Header,
    Item,
    Rest,
    Section,
    Slot,
    Statement,
    Then,
    header_of,
)

_SIGHT = 12  # cues; enough for any header, and it keeps the reading linear


@dataclass(eq=False)
class Said:
    cue: Cue
    line: Line
    after_gap: bool  # it opens a line that comes after a blank one
    row: Sequence["Said"]
    index: int

    @cached_property
    def _ahead(self) -> Sequence["Said"]:
        return self.row[self.index + 1 : self.index + 1 + _SIGHT]

    # On its own line

    @cached_property
    def rest_of_line(self) -> list[Cue]:
        return [each.cue for each in self._ahead if each.line is self.line]

    @cached_property
    def more_header(self) -> Header:
        """All that its line goes on to say of the work, before the work itself."""
        said = self.rest_of_line
        return header_of(takewhile(lambda cue: not isinstance(cue, Item | Slot | Then), said))

    @property
    def before_on_line(self) -> Cue | None:
        before = self.row[self.index - 1]
        return before.cue if self.index and before.line is self.line else None

    @property
    def heads_line(self) -> bool:
        return bool(self.more_header) or any(isinstance(cue, Section) for cue in self.rest_of_line)

    @property
    def work_on_line(self) -> bool:
        work = (cue for cue in self.rest_of_line if isinstance(cue, Item | Slot))
        return any(isinstance(cue, Slot) or cue.is_work for cue in work)

    # Further down

    def next_of(self, *kinds: type) -> Cue | None:
        """The next such cue that stands where it is written, as "rest between rounds" does not."""
        for cue in (each.cue for each in self._ahead if isinstance(each.cue, kinds)):
            is_stray = isinstance(cue, Item) and not cue.known and cue.is_bare
            if not is_stray and not (isinstance(cue, Rest) and cue.place in AMONG_ROUNDS):
                return cue
        return None

    @property
    def work_follows(self) -> bool:
        """Before the next part or "then"."""
        following = self.next_of(Item, Slot, Section, Then)
        if isinstance(following, Slot) and following.word == "letter":
            return following.positions == (1,)
        return isinstance(following, Item | Slot)

    @property
    def frame_follows(self) -> bool:
        """More work, under a header or a heading of its own."""
        match self.next_of(Item, Slot, Section, Then, Header):
            case Header(repeats=None, multiplies=None) | Section() | Then() | Slot(word="letter"):
                return self.next_of(Item) is not None
        return False

    @property
    def part_follows(self) -> bool:
        return isinstance(self.next_of(Item, Slot, Section, Then, Header), Section | Slot)

    @property
    def max_follows(self) -> bool:
        """The work from here on ends in as many reps as time allows."""
        for cue in (each.cue for each in (self, *self._ahead)):
            if isinstance(cue, Section) or (isinstance(cue, Header) and cue.has_clock):
                break
            if isinstance(cue, Item) and cue.is_max:
                return True
        return False

    @cached_property
    def next_line(self) -> "Said | None":
        return next((each for each in self._ahead if each.line is not self.line), None)

    @property
    def gap_follows(self) -> bool:
        return self.next_line is None or self.next_line.after_gap


def script_of(statements: Sequence[Statement]) -> list[Said]:
    row: list[Said] = []
    gap = False
    for statement in statements:
        gap |= statement.after_gap
        for cue in statement.cues:
            row.append(Said(cue, statement.line, gap, row, len(row)))
            gap &= isinstance(cue, Slot | Then)  # the work after a mark still opens its line
        gap &= not statement.cues
    return row
