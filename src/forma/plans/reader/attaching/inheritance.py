"""Fill what an exercise's own lines leave out from the rules that cover it."""

from dataclasses import replace
from functools import cached_property

from forma.library import Library
from forma.library.exercise import Exercise, ExerciseType, Muscle, Pattern
from forma.notation.quantities import Measure
from forma.plans.reader.attaching.outline import Day, Outline, Row
from forma.plans.reader.attaching.prescription import Prescription
from forma.plans.reader.attaching.rules import Rule, Selector
from forma.plans.reader.tagging.dose import Flag
from forma.plans.reader.tagging.parts import meanings_of, tags_of, wording

_COMPOUND = (Pattern.SQUAT, Pattern.HINGE, Pattern.PRESS, Pattern.PULL, Pattern.GYMNASTICS)
_SMALL_MUSCLES = (Muscle.REAR_DELTS, Muscle.ROTATOR_CUFF, Muscle.TRAPS, Muscle.LOWER_BACK)
_LONG_BOUT = 180  # seconds; a day's sets and rest are not for "esteira 20 min"


class Heir:
    """A row, as the rules see it."""

    def __init__(self, row: Row, place: int, day: Day, outline: Outline, library: Library) -> None:
        self.row, self.place, self.day = row, place, day
        self.outline, self.library = outline, library

    @property
    def is_warm_up(self) -> bool:
        """A warm-up that nothing closes has not taken the whole workout."""
        block, entry = self.row.block, self.row.entry
        if not block.is_warm_up:
            return False
        is_closed = block.rows[-1] is not self.day.rows[-1]
        return is_closed or bool(
            meanings_of(entry.name) & {"endurance", "activity"} and not self.place
        )

    @property
    def takes_no_load(self) -> bool:
        return self._exercise.type in (ExerciseType.REPS, ExerciseType.TIME)

    def inherit(self, found: Prescription) -> None:
        """The nearest rule comes first, and one that picks its exercises before one for all."""
        row = self.row
        if not (
            row.rules or row.run.rules or row.block.rules or self.day.rules or self.outline.rules
        ):
            return
        is_long = found.measure is Measure.SECONDS and found.amounts[0][1] > _LONG_BOUT
        wider = () if is_long or self.is_warm_up else (self.day, self.outline)
        rules = [
            rule
            if scope in (row, row.run) or not rule.dose.sets
            else replace(rule, dose=rule.dose._replace(load=None))
            for scope in (row, row.run, row.block, *wider)
            for rule in sorted(scope.rules, key=self._order)
        ]
        for rule in sorted(rules, key=lambda rule: not (rule.only.names or rule.overrides)):
            if not rule.only or self._is_chosen(rule.only, found):
                had_rest = found.rest is not None
                found.fill(rule.dose, overrides=rule.overrides)
                if not had_rest and self._goes_on and Flag.BETWEEN_EXERCISES in rule.dose.flags:
                    found.rest_shared = False

    @property
    def _goes_on(self) -> bool:
        has_rules = "rest" in self.row.block.ruled | self.row.run.ruled
        return has_rules and self.row.group is not None and not self.row.ends_group

    def _order(self, rule: Rule) -> tuple[bool, bool]:
        """Inside a superset, the rest between exercises is the one that counts."""
        return not rule.only, (Flag.BETWEEN_EXERCISES in rule.dose.flags) != self._goes_on

    def _is_chosen(self, only: Selector, found: Prescription) -> bool:
        if only.reps:
            middle = sum(found.amounts[0]) / 2 if found.amounts else 0
            return found.measure is Measure.NUMBER and only.reps[0] <= middle <= only.reps[1]
        if only.kinds & {"first", "last"}:
            from_end = len(self.day.rows) - 1 - self.place
            return (self.place if "first" in only.kinds else from_end) < only.places
        if only.kinds:
            return ("compound" if self._is_compound else "isolation") in only.kinds
        return not only.names.isdisjoint(self._names)

    @cached_property
    def _names(self) -> set[str]:
        """Its words and code, and the one muscle that it is listed under."""
        entry = self.row.entry
        above = [self.row.block.heading] if self.row.block.heading else self.day.headings
        muscles = {t.key for each in above for t in tags_of(each.parts[:8]) if "muscle" in t.means}
        return {
            entry.code,
            *self.row.keys,
            *(muscles if len(muscles) == 1 else ()),
        }

    @cached_property
    def _exercise(self) -> Exercise:
        name = wording(self.row.entry.name)
        return self.library.match(name).exercise or self.library.describe(name)

    @cached_property
    def _is_compound(self) -> bool:
        exercise = self._exercise
        is_small = bool(exercise.primary) and exercise.primary[0] in _SMALL_MUSCLES
        return exercise.pattern in _COMPOUND and not is_small
