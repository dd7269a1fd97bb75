"""Movements laid out in each format, so that the work fits the clock."""

from collections.abc import Sequence
from dataclasses import dataclass

from forma.coach.design.dosing import Dose
from forma.notation.display import count
from forma.training.timeline import Block, Format, Repeat, ScoreKind, Step, repeat

TABATA_MINUTES = 4
_FATIGUE = 1.25  # a pace held for a whole metcon, against a fresh one
_CHANGEOVER = 8  # seconds between movements
_OF_THE_CAP = 0.82
_OF_THE_INTERVAL = 0.62
_LADDERS = ((21, 15, 9), (15, 12, 9), (12, 9, 6), (9, 7, 5), (5, 4, 3))
_MOST_ROUNDS = 30
_SHARE = {"calories": 1.3, "metres": 2}  # of a round: a machine or a run is where one breathes


@dataclass(frozen=True, slots=True)
class Layout:
    blocks: tuple[Block, ...]
    aim: str
    rounds: int = 1  # expected, where the steps do not show them


def amrap(doses: Sequence[Dose], minutes: int, seconds: int) -> Layout:
    amounts = [_amount(dose, seconds) for dose in doses]
    step = Step(tuple(x.movement(n) for x, n in zip(doses, amounts, strict=True)), minutes * 60)
    rounds = max(1, int(minutes * 60 / _round_seconds(doses, amounts)))
    block = Block(Format.AMRAP, (step,), score=ScoreKind.ROUNDS)
    return Layout((block,), f"Hold an even pace, for about {count(rounds, 'round')}.", rounds)


def rounds_for_time(
    doses: Sequence[Dose], minutes: int, seconds: int, rounds: int | None = None
) -> Layout:
    budget = minutes * 60 * _OF_THE_CAP
    sets = 1.0
    if rounds:
        shares = sum(_SHARE.get(dose.unit, 1) for dose in doses)
        fitted = (budget / rounds - _CHANGEOVER * len(doses)) / _FATIGUE / shares
        seconds, sets = int(fitted), max(1, fitted / seconds)
    amounts = [_amount(dose, seconds, sets) for dose in doses]
    once = _round_seconds(doses, amounts)
    rounds = rounds or min(
        max(1, round(budget / once)), int(minutes * 60 / once) or 1, _MOST_ROUNDS
    )
    steps = tuple(Step((x.movement(n),)) for x, n in zip(doses, amounts, strict=True))
    return _for_time(repeat(rounds, steps), minutes, once * rounds)


def chipper(doses: Sequence[Dose], minutes: int) -> Layout:
    seconds = minutes * 60 * _OF_THE_CAP / len(doses) / _FATIGUE
    amounts = [dose.filling(seconds * 1.1, sets=max(3, minutes / 5)) for dose in doses]
    steps = tuple(Step((x.movement(n),)) for x, n in zip(doses, amounts, strict=True))
    return _for_time(steps, minutes, _round_seconds(doses, amounts) * 1.1)


def ladder(doses: Sequence[Dose], minutes: int) -> Layout:
    def seconds(rungs: Sequence[int]) -> float:
        return sum(_round_seconds(doses, [rung] * len(doses)) for rung in rungs) * 1.1

    most = min(dose.most for dose in doses) * 2.2
    fitting = (x for x in _LADDERS if x[0] <= most and seconds(x) <= minutes * 60 * 0.9)
    rungs = next(fitting, _LADDERS[-1])
    steps = tuple(Step((dose.movement(rung),)) for rung in rungs for dose in doses)
    return _for_time(steps, minutes, seconds(rungs))


def emom(doses: Sequence[Dose | None], minutes: int, seconds: int) -> Layout:
    """None is a minute of rest."""
    steps = [Step((x.movement(x.filling(seconds)),) if x else (), 60) for x in doses]
    rounds, spare = divmod(minutes, len(steps))
    block = Block(Format.EMOM, (*repeat(rounds, steps), *steps[:spare]))
    return Layout((block,), "Finish each minute with at least 15 s to spare.")


def every(doses: Sequence[Dose], minutes: int, interval: int) -> Layout:
    seconds = interval * 60 * _OF_THE_INTERVAL / len(doses)
    step = Step(tuple(dose.movement(dose.filling(seconds)) for dose in doses), interval * 60)
    block = Block(Format.EMOM, repeat(max(1, minutes // interval), [step]))
    return Layout((block,), "Go hard, and rest for what is left of each interval.")


def intervals(doses: Sequence[Dose], minutes: int, seconds: int) -> Layout:
    rest = Step(seconds=60 - seconds)
    steps = [step for dose in doses for step in (Step((dose.movement(None),), seconds), rest)]
    rounds, spare = divmod(minutes, len(doses))
    block = Block(
        Format.INTERVALS, (*repeat(rounds, steps), *steps[: 2 * spare]), score=ScoreKind.REPS
    )
    return Layout((block,), "Find a count in the first round, and match it in the last.")


def tabata(doses: Sequence[Dose], minutes: int) -> Layout:
    in_turn = (doses[index % len(doses)] for index in range(minutes // TABATA_MINUTES))
    pairs = ((Step((dose.movement(None),), 20), Step(seconds=10)) for dose in in_turn)
    blocks = (Block(Format.TABATA, (Repeat(8, pair),), score=ScoreKind.REPS) for pair in pairs)
    return Layout(tuple(blocks), "Pick a count that you can repeat eight times.")


def _amount(dose: Dose, seconds: float, sets: float = 1) -> int:
    return dose.filling(seconds * _SHARE.get(dose.unit, 1), sets=sets)


def _round_seconds(doses: Sequence[Dose], amounts: Sequence[int]) -> float:
    pairs = zip(doses, amounts, strict=True)
    return sum(amount * dose.pace * _FATIGUE + _CHANGEOVER for dose, amount in pairs)


def _for_time(steps: tuple[Step | Repeat, ...], minutes: int, seconds: float) -> Layout:
    block = Block(Format.FOR_TIME, steps, minutes * 60, ScoreKind.TIME)
    expected = min(max(1, round(seconds / 60)), minutes)
    return Layout((block,), f"Aim to finish in about {expected} min.")
