"""What the way a whole plan is written says about its doubtful figures."""

from collections.abc import Sequence

from forma.plans.reader.structure.statements import Detail, Entry, Statement
from forma.plans.reader.tagging.dose import Field, Flag, Label, labelled
from forma.plans.reader.tagging.parts import Part

_FEWEST_FOR_A_HABIT = 3


def apply_habits(statements: Sequence[Statement]) -> None:
    facts = [
        part
        for statement in statements
        if isinstance(statement, Entry | Detail)
        for part in (*statement.parts, *(statement.shared if isinstance(statement, Entry) else ()))
        if part.is_figure
    ]
    _reverse_schemes(facts)
    _weigh_numbers(facts)


def _reverse_schemes(facts: list[Part]) -> None:
    """Among 12x4 and 15x3, 10x3 is three sets too."""
    schemes = [part for part in facts if part.dose.sets and part.dose.amount]
    doubtful = [part for part in schemes if Flag.REVERSIBLE in part.dose.flags]
    certain = sum(Flag.REVERSED in part.dose.flags for part in schemes)
    usual = len(schemes) - len(doubtful) - certain
    if certain > usual or (not usual and len(doubtful) >= _FEWEST_FOR_A_HABIT):
        for part in doubtful:
            if (reps := part.dose.sets) and (sets := part.dose.amount):
                doubt = f"{reps.value:g}x{sets.value:g} → {sets.value:g} sets of {reps.value:g}"
                part.read_as(part.dose._replace(sets=sets, amount=reps, doubt=doubt))


def _weigh_numbers(facts: list[Part]) -> None:
    """In a log of loads with no sets or reps, a number with no unit is one more load."""
    if any(part.dose.sets or part.dose.amount for part in facts):
        return
    bare = [part for part in facts if part.dose.number]
    if sum(bool(part.dose.load) for part in facts) >= max(len(bare) * 2, _FEWEST_FOR_A_HABIT):
        for part in bare:
            part.read_as(labelled(part.dose, Label(Field.LOAD))._replace(doubt="No label → a load"))
