"""Which work a header governs: that before it, that inside a running clock, or that below."""

from dataclasses import replace

from forma.notation.display import count
from forma.training.timeline import Format
from forma.wods.cues import Header, Place, Rest, Section, Slot
from forma.wods.framing.board import Board
from forma.wods.framing.frames import Frame
from forma.wods.framing.script import Said
from forma.wods.framing.subjects import ends_in_a_lift

_TABATA = Header(Format.TABATA)
_FRAMES_TO_A_ROUND = 20


def add_header(board: Board, header: Header, said: Said) -> None:
    if header.starts_at is not None:
        board.clock = header.starts_at + (header.seconds or 0)
    elif header.format is Format.EMOM:
        board.clock = None  # its minutes are its own
    if last := board.last:
        if _is_one_more_tabata(board.frame, header, said):
            board.then = None
            return
        if _looks_back(board, header, said, last):
            _close_with(board, header, said, last)
            return
        if _runs_inside(board, header, said):
            _note_inside(board, header)
            return
        _start_frame(board, header, said)
    board.then = None
    if board.place is not Place.CASH_OUT:
        board.place = Place.HERE
    _merge(board, header, said)


def _is_one_more_tabata(frame: Frame, header: Header, said: Said) -> bool:
    is_open = header == frame.header == _TABATA and not frame.closed
    return is_open and bool(frame.items) and said.work_follows and not said.heads_line


# A header after its work


def _looks_back(board: Board, header: Header, said: Said, last: Said) -> bool:
    frame = board.frame
    if header.starts_at is not None:
        return False
    if header.repeats:
        return True
    if not said.work_follows:
        return not (board.then and board.subjects.subject)
    if board.then or said.work_on_line:
        return False
    introduces = said.line.text.endswith(":")
    if said.line is last.line and not isinstance(last.cue, Slot):
        return frame.header.agrees_with(header) and bool(frame.items) and not introduces
    if not (header.has_clock or header.rounds or header.scheme or header.format):  # a cap, a score
        return not said.heads_line and (not said.after_gap or said.gap_follows)
    if said.after_gap:
        return False
    if header.scheme and ends_in_a_lift(frame):
        return True
    trails = bool(header.multiplies) and not (introduces or said.heads_line)
    below = said.next_line
    ends_paragraph = below is not None and below.after_gap and isinstance(below.cue, Header)
    return (trails or ends_paragraph) and frame.header.agrees_with(header)


def _close_with(board: Board, header: Header, said: Said, last: Said) -> None:
    on_own_line = said.line is not last.line
    if header.counted == "again" and board.frame.header.rounds:
        return  # "…and repeat" only says that the rounds go on
    if on_own_line and _is_a_result(board.frame, header):
        board.account.keep_as_note(said.line)
        return
    if header.has_clock or header.format:
        _part_from_lifts(board, said)
    frame = _frame_with_work(board, header)
    takes_all = header.rounds and (header.repeats or header.multiplies or on_own_line)
    if takes_all and _repeat_together(board, frame, header):
        return
    if frame.header.agrees_with(header):
        frame.header |= header
        frame.closed |= header.has_figures and not header.cap
    else:
        board.account.leave_unread(said.line)


def _is_a_result(frame: Frame, header: Header) -> bool:
    """A time alone under a list is how long somebody took: "Time: 20:23"."""
    is_time = bool(header) and header == Header(seconds=header.seconds)
    return is_time and len(frame.items) > 1 and not frame.header.has_clock


def _part_from_lifts(board: Board, said: Said) -> None:
    """The format at the end of "100 burpees for time" is not for the sets on the lines above."""
    frame, last = board.frame, board.last
    own = next((item for item in frame.items if item.line is said.line), None)
    if own and any(item.is_in_sets and item.line is not said.line for item in frame.items):
        at = frame.entries.index(own)
        moved, frame.entries = frame.entries[at:], frame.entries[:at]
        board.open(said)
        board.frame.entries, board.last = moved, last


def _frame_with_work(board: Board, header: Header) -> Frame:
    """A rest that stands between the work and its rounds is part of each round after all."""
    if board.frame.items or len(board.frames) == 1:
        return board.frame
    frame, rests = board.frames[-2:]
    if header.rounds:
        frame.entries, rests.entries = frame.entries + rests.entries, []
    return frame


def _repeat_together(board: Board, frame: Frame, header: Header) -> bool:
    """A "repeat 3 times" under two AMRAPs, or under rounds, takes in all of them."""
    recent = board.frames[-_FRAMES_TO_A_ROUND:]
    together = [frame]
    for before in reversed(recent[: recent.index(frame)]):
        if before.part is not frame.part or together[0].apart or before.outer:
            break
        together.insert(0, before)
    clocked = [each for each in together if each.header.has_clock]
    if frame.outer or not (len(clocked) > 1 or (header.repeats and frame.header.rounds)):
        return False
    outer = Frame(frame.part, frame.line, header)
    for each in together[together.index(clocked[0]) :] if len(clocked) > 1 else [frame]:
        each.outer, each.closed = outer, True
    return True


# A header inside a clock


def _runs_inside(board: Board, header: Header, said: Said) -> bool:
    running, more = board.frame.header, said.more_header
    is_untimed_amrap = header.format is Format.AMRAP and not (header.seconds or more.has_clock)
    if is_untimed_amrap and (running.has_clock or (running.rounds and said.work_on_line)):
        return True
    if not running.has_clock or board.frame.closed or running.format is Format.TABATA:
        return False
    is_own = header.has_clock or header.format or header.cap or more.has_clock or more.format
    return not is_own and goes_on_inside(board, said)


def goes_on_inside(board: Board, said: Said) -> bool:
    """Whether more work belongs to the clock that is already running."""
    frame, last, then = board.frame, board.last, board.then
    assert last is not None
    items, header = frame.items, frame.header
    if board.in_remaining_time or all(item.place is Place.BUY_IN for item in items):
        return True
    after_gap = said.after_gap or (then is not None and then.after_gap)
    if isinstance(last.cue, Rest) or (after_gap and not last.after_gap):
        return False
    if frame.has_slots:
        slot_follows = isinstance(said.next_of(Slot, Header, Section), Slot)
        return isinstance(last.cue, Slot) or (said.line is last.line and (not then or slot_follows))
    # One movement seldom fills an interval or a window, as it does an AMRAP or a build to a max.
    has_room = header.rounds or header.every or (header.format is None and not items[-1].builds)
    return not then or said.max_follows or bool(has_room and len(items) == 1)


def _note_inside(board: Board, header: Header) -> None:
    board.then, board.place = None, Place.HERE
    if header.format is Format.AMRAP:
        board.inside = "" if board.frame.header.format is Format.AMRAP else Format.AMRAP.label
    elif header.scheme:
        board.inside = "-".join(map(str, header.scheme))
    elif header.rounds:
        board.inside = count(header.rounds, "round")


# A header above its work


def _start_frame(board: Board, header: Header, said: Said) -> None:
    before = board.frame
    board.subjects.take_title(before)
    if not before.entries:
        board.last = None
        if not before.header.has_figures:
            return
    # "2 rounds:" above one AMRAP goes on to take in the next.
    shares = before.rounds_first and before.header.has_clock and header.has_clock
    is_own = board.then or said.more_header.rounds or (said.after_gap and not before.spaced)
    if shares and not is_own and not before.outer:
        before.outer = Frame(before.part, before.line, Header(rounds=before.header.rounds))
        before.header = replace(before.header, rounds=None)
        before.apart = before.spaced
    board.open(said)


def _merge(board: Board, header: Header, said: Said) -> None:
    frame, stated = board.frame, board.frame.header
    frame.spaced |= header.has_clock and said.after_gap
    if not stated:
        frame.line = said.line
    if not stated.agrees_with(header):
        _settle_conflict(board, header, said)
        return
    if header.seconds and header.seconds == stated.seconds and frame.rest_at(Place.BETWEEN_ROUNDS):
        stated = replace(stated, rounds=(stated.rounds or 1) + 1)  # "AMRAP 6, rest 2, AMRAP 6"
    if header.rounds and stated.seconds and not header.multiplies:
        is_apart = said.line is not frame.line or ": " in said.line.text
        frame.rounds_inside = stated.format is None or is_apart
    if header.rounds and not (stated | header | said.more_header).has_clock:
        frame.rounds_first = True
    frame.header = stated | header


def _settle_conflict(board: Board, header: Header, said: Said) -> None:
    """Two headers with no work between them, which cannot both be true of it."""
    frame, stated = board.frame, board.frame.header
    if not stated.has_figures or (stated.format is Format.INTERVALS and header.format):
        frame.header = header | stated
    elif board.subjects.subject and said.line is not frame.line and header.has_clock:
        board.open(said)  # the first was for the lift above it
        board.subjects.subject, board.frame.header = None, header
    elif (stated.rounds or 0) * 60 == (header.rounds or 0) * (stated.every or 0) > 0:
        frame.header = header | stated  # "E2MOM x 10 (5 sets)" counts its minutes first
    elif stated.has_clock and not header.has_clock:
        _note_inside(board, header)
    elif stated.format is Format.EMOM and header.format is Format.AMRAP:  # "every 5 min: AMRAP 3"
        frame.header = stated | Header(work=header.seconds)
    elif stated.rounds and header.rounds:
        frame.outer, frame.header = Frame(frame.part, frame.line, stated), header
    else:  # the first sums up what follows: "on a 20-minute clock" above its windows
        board.account.keep_as_note(frame.line)
        frame.header = header | replace(stated, seconds=None, scheme=None)
