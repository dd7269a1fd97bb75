"""A benchmark's cues, changed as the text asks: "Cindy 15 min", "2 rounds of Fran"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

from forma.training.sets import Set
from forma.wods.account import Account
from forma.wods.cues import Benchmark, Cue, Header, Item, header_of


def as_asked(
    named: Benchmark, cues: Sequence[Cue], before: Header, after: Header, account: Account
) -> list[Cue]:
    """`before` and `after` are the headers that stand on either side of the name."""
    for remark in named.remarks:
        account.flag(f"“{remark}” changed nothing in {named.name}. Check it.")
    if named.size != 1:
        what, cues = _resized(cues, named.size)
        account.flag(f"{named.name} was read with its {what} × {named.size:g}. Check it.")
    if _replaces_the_format(header_of(cues), before, after):
        return list(_one_round(cues))
    return [_restated(cue, before | after) if isinstance(cue, Header) else cue for cue in cues]


def _replaces_the_format(usual: Header, before: Header, after: Header) -> bool:
    """As "3 rounds of Cindy" and "AMRAP 12: Helen" do, which ask only for the movements."""
    asked = before | after
    if before.rounds or after.counted == "rounds":
        return True
    if asked.seconds and asked.format:
        return asked.format is not usual.format
    return bool(before.seconds) and not usual.seconds


def _one_round(cues: Sequence[Cue]) -> Iterator[Cue]:
    """Without the format, but with the ladder or the stations' time that gives the amounts."""
    for cue in cues:
        if not isinstance(cue, Header):
            yield cue
        elif cue.scheme or cue.work:
            yield Header(scheme=cue.scheme, work=cue.work)


def _restated(usual: Header, asked: Header) -> Header:
    """The text's length or ladder in place of the benchmark's."""
    return replace(
        usual,
        seconds=usual.seconds and (asked.seconds or usual.seconds),
        scheme=usual.scheme and (asked.scheme or usual.scheme),
    )


def _resized(cues: Sequence[Cue], size: float) -> tuple[str, list[Cue]]:
    """What grows or shrinks (its length, else its rounds, else its amounts), and the new cues."""
    usual = header_of(cues)
    if usual.seconds:
        return "length", [_with(cue, "seconds", size) for cue in cues]
    if usual.rounds and (usual.work or float(usual.rounds * size).is_integer()):
        return "rounds", [_with(cue, "rounds", size) for cue in cues]
    return "amounts", [_with_amounts(cue, size) for cue in cues]


def _with(cue: Cue, field: str, size: float) -> Cue:
    figure = getattr(cue, field) if isinstance(cue, Header) else None
    return Header(**vars(cue) | {field: ceil(figure * size)}) if figure else cue


def _with_amounts(cue: Cue, size: float) -> Cue:
    def resized(work: Set) -> Set:
        reps, metres = (
            work.reps and ceil(work.reps * size),
            work.metres and round(work.metres * size),
        )
        return replace(work, reps=reps, metres=metres)

    if isinstance(cue, Header) and cue.scheme:
        return replace(cue, scheme=tuple(ceil(reps * size) for reps in cue.scheme))
    if isinstance(cue, Item):
        is_far = any(work.metres for work in cue.amounts)  # whose note, "1 mile", is now wrong
        return replace(
            cue, amounts=tuple(map(resized, cue.amounts)), notes=[] if is_far else cue.notes
        )
    return cue
