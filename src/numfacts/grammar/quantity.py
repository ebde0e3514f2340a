"""What the grammar finds."""

from dataclasses import dataclass
from typing import Literal

from numfacts.records import Bound, Number, Span


@dataclass(frozen=True, slots=True, kw_only=True)
class Quantity:
    """A number with its unit. The span holds sign, scale, unit and rate, but no hedge and no counted noun."""

    start: int
    end: int
    value: Number
    value_high: Number | None = None
    tolerance: Number | None = None
    unit: str | None = None
    unit_text: str | None = None
    unit_assumed: bool = False
    bound: Bound | None = None
    difference: bool = False
    """The words around it make it a change or a gap ("rose by 2 °C", "3 °C warmer"), not a level."""
    kind: Literal["cardinal", "ordinal"] = "cardinal"
    scaled: bool = False
    """It has a scale word of its own, so a heading's "in millions" does not apply."""
    restates: bool = False
    """It repeats the quantity before it in another unit, as in "5 km (3.1 mi)", and gives no second fact."""
    doubtful: bool = False
    """It is more likely a year, name or pronoun than a quantity: only a model that reads the context may accept it."""

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)
