"""A load, kept as it was entered so that 135 lb never comes back as 134.9."""

from dataclasses import dataclass, replace
from enum import StrEnum

KG_PER_LB = 0.45359237


class Unit(StrEnum):
    KG = "kg"
    LB = "lb"


def in_unit(kg: float, unit: Unit) -> float:
    return kg / KG_PER_LB if unit is Unit.LB else kg


class Basis(StrEnum):
    TOTAL = "total"
    EACH = "each"  # in each hand, or on each side of the bar
    ASSISTANCE = "assistance"  # less is progress
    PERCENT = "percent"  # of a best lift; the unit is not used


@dataclass(frozen=True, slots=True)
class Load:
    figure: float
    unit: Unit = Unit.KG
    basis: Basis = Basis.TOTAL

    @property
    def kg(self) -> float | None:
        """The figure in kilograms; a percentage has none."""
        if self.basis is Basis.PERCENT:
            return None
        return self.figure * KG_PER_LB if self.unit is Unit.LB else self.figure

    def shown_in(self, unit: Unit) -> "Load":
        """The same load in another unit, rounded for display. Store the original."""
        if self.kg is None or unit is self.unit:
            return self
        return replace(self, figure=round(in_unit(self.kg, unit), 1), unit=unit)

    def __str__(self) -> str:
        figure = f"{round(self.figure, 2):g}"
        if self.basis is Basis.PERCENT:
            return f"{figure}%"
        amount = f"{figure} {self.unit}"
        return amount if self.basis is Basis.TOTAL else f"{amount} {self.basis}"
