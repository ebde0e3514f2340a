"""What a number allows, given how it is written: "1.2 billion" is anything that rounds to it."""

import math
import re
from typing import NamedTuple, Protocol

from numfacts.grammar import convert

_DECIMALS = re.compile(r"(\d[\d,]*)?\.(\d+)")
_FRACTION = re.compile(r"[¼-¾⅐-⅞]|\d[/⁄]\d|half|quarter")
_NOISE = 1e-12


class Written(Protocol):
    @property
    def value(self) -> float: ...
    @property
    def value_high(self) -> float | None: ...
    @property
    def tolerance(self) -> float | None: ...
    @property
    def bound(self) -> str | None: ...
    @property
    def unit(self) -> str | None: ...


class Interval(NamedTuple):
    """Both ends belong to it."""

    low: float
    high: float

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def overlaps(self, other: "Interval") -> bool:
        return self.low <= other.high and other.low <= self.high


def allowed(number: Written, words: str, unit: str | None, *, difference: bool = False) -> Interval:
    """The values in `unit` that a number, written as `words`, is true of."""
    low, bound = number.value, number.bound
    high = low if number.value_high is None else number.value_high
    if low > high:
        low, high = high, low
    if bound in ("more than", "at least"):
        low, high = low + _nudge(low, bound == "more than"), math.inf
    elif bound in ("less than", "at most"):
        low, high = -math.inf, high - _nudge(high, bound == "less than")
    else:
        below = above = max(reach(low, words, bound == "about"), number.tolerance or 0)
        if high != low:
            above = max(reach(high, words, bound == "about"), number.tolerance or 0)
        # A half rounds away from zero, so that "3" is not also true of 3.5.
        low, high = low - below, high + above
        is_rounding = not number.tolerance and bound is None
        low, high = low + _nudge(low, is_rounding and low < 0), high - _nudge(high, is_rounding and high > 0)
    if unit == number.unit:
        return Interval(low, high)
    zero = convert(0, number.unit, unit, difference=difference)
    size = convert(1, number.unit, unit, difference=True)
    return Interval(zero + low * size, zero + high * size)


def _nudge(end: float, is_open: bool) -> float:
    """How far in to move an end: a little in if it is open, and else a little out, past the noise of conversion."""
    return (abs(end) * _NOISE or 1e-300) * (1 if is_open else -1)


def reach(value: float, words: str = "", hedged: bool = False) -> float:
    """How far a true value may lie from one that is written so: half of its last significant digit."""
    size = abs(value)
    mantissa, _, power = f"{size:.14e}".partition("e")
    digits = mantissa.replace(".", "").rstrip("0") or "0"
    half = 10.0 ** (int(power) - len(digits) + 1) / 2
    if "." in words and (written := _written_decimals(size, words)):
        half = written / 2
    elif size % 1 and _FRACTION.search(words):
        half = next((0.5 / parts for parts in (2, 3, 4, 8) if abs(size * parts - round(size * parts)) < 1e-3), half)
    elif len(digits) == 1 and size >= 10:
        # Nobody means 140 by "100", nor 1.4 million by "1 million".
        half = min(half, size / 10) if size >= 1e6 else half / 10
    return max(half, size * (0.1 if len(digits) == 1 else 0.05)) if hedged else half


def _written_decimals(size: float, words: str) -> float | None:
    """The last decimal's worth, which the value alone has lost in "5.0%" and "1.20 billion"."""
    for match in _DECIMALS.finditer(words):
        written = float(match[0].replace(",", ""))
        if not written or not size:
            if written == size:
                return 10.0 ** -len(match[2])
        elif math.isfinite(written) and abs((scale := math.log10(size) - math.log10(written)) - round(scale)) < 1e-9:
            return 10.0 ** (round(scale) - len(match[2]))
    return None


def last_digit(value: float) -> float:
    """Half of the last digit of a number whose zeros all count, as in a knowledge base."""
    return min(reach(value), 0.5)
