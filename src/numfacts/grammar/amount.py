"""A quantity in the making."""

from dataclasses import dataclass

from numfacts.grammar.numerals import Exact, Form
from numfacts.grammar.units import Unit


@dataclass(slots=True)
class Amount:
    """Each reading step, and then ranges and lists, change it in place."""

    start: int
    end: int
    value: Exact
    form: Form
    scale: int = 1
    power: Exact = 1
    unit: Unit | None = None
    prefix: str = ""
    """The currency as written before the number."""
    suffix: str = ""
    """The unit as written after the number."""
    high: Exact | None = None
    tolerance: Exact | None = None
    multiplier: bool = False
    """It is written like "three times" or "tenfold"."""
    borrows: bool = False
    """Its unit or scale is that of a later value in its list."""

    @property
    def is_bare(self) -> bool:
        return self.unit is None and self.scale == 1 and not self.multiplier

    @property
    def is_year(self) -> bool:
        """Whether the number, or both ends of the range, could be a year."""
        plain = self.form == "integer" and self.scale == 1 and not self.prefix
        return plain and 1000 <= self.value <= 2100 and (self.high is None or self.high <= 2100)

    @property
    def looks_like_money(self) -> bool:
        return self.form == "figure" or self.scale > 1 or self.value > 2100

    def apply_scale(self, scale: int, end: int) -> None:
        self.value, self.scale, self.end = self.value * scale, scale, end

    def set_unit(self, text: str, unit: Unit, start: int) -> None:
        self.unit, self.end, self.suffix = unit, unit.end, text[start : unit.end].lstrip("-+ \t\r\n")
