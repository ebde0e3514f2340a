"""Units compared and converted."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from numfacts.errors import UsageError
from numfacts.grammar.lexicon import Terms, is_currency, join_terms, split_terms
from numfacts.grammar.sizes import size_of
from numfacts.records import Number

SIGNIFICANT_DIGITS = 14

# Pint has no such units, or would turn them into plain numbers. Each maps to its base and its size there.
_OWN_BASES = {
    "percentage_point": ("percentage_point", 1.0),
    "basis_point": ("percentage_point", 0.01),
    "decibel": ("decibel", 1.0),
}
_NAMED_BASES = ("newton", "pascal", "joule", "watt", "volt", "ohm", "farad", "coulomb", "tesla", "siemens")


class _Base(NamedTuple):
    unit: str | None
    factor: float = 1
    offset: float = 0


def to_base(value: Number, unit: str | None, *, difference: bool = False) -> tuple[Number, str | None]:
    """The value in SI units. Currencies stay as they are, and every ratio becomes a percentage."""
    base = _base(unit)
    if base.factor == 1 and (difference or not base.offset):
        return value, base.unit
    return _tidy(value * base.factor, 0 if difference else base.offset), base.unit


def base_fields(value: Number, high: Number | None, unit: str | None, *, difference: bool = False) -> dict[str, Any]:
    """The fields of a fact that follow from its value and unit."""
    base_value, base_unit = to_base(value, unit, difference=difference)
    base_high = None if high is None else to_base(high, unit, difference=difference)[0]
    return {"base_value": base_value, "base_value_high": base_high, "base_unit": base_unit}


def convert(value: Number, unit: str | None, target: str | None, *, difference: bool = False) -> Number:
    if unit == target:
        return value
    source, goal = _base(unit), _base(target)
    if source.unit != goal.unit:
        raise UsageError(f"can't convert {unit or 'a count'} to {target or 'a count'}: they measure different things")
    return _tidy(value * source.factor / goal.factor, 0 if difference else (source.offset - goal.offset) / goal.factor)


def same_dimension(unit: str | None, other: str | None) -> bool:
    """Whether one converts to the other. A count converts only to a count, and a currency only to itself."""
    return unit == other or _base(unit).unit == _base(other).unit


def matches(value: Number, unit: str | None, other_value: Number, other_unit: str | None, *, within: float) -> bool:
    """Whether the value, in the other's unit, is off the other by at most the share `within` (0.02 for 2%) of it."""
    if not same_dimension(unit, other_unit):
        return False
    return abs(convert(value, unit, other_unit) - other_value) <= (within + 1e-12) * abs(other_value)


def whole(number: float) -> Number:
    """An int, if the number is one exactly."""
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _tidy(product: float, offset: float) -> Number:
    """Add, and drop the noise of binary arithmetic: 1.1 km is 1100 m, and 32 °F is 0 °C."""
    total = round(product + offset, 10) if offset else product
    return whole(float(f"{total:.{SIGNIFICANT_DIGITS}g}"))


@lru_cache(maxsize=4096)
def _base(unit: str | None) -> _Base:
    if unit is None:
        return _Base(None)
    kept: Terms = ()
    physical: Terms = ()
    factor = 1.0
    for name, power in split_terms(unit):
        if is_currency(name) or name in _OWN_BASES:
            base, in_base = _OWN_BASES.get(name, (name, 1.0))
            kept, factor = (*kept, (base, power)), factor * in_base**power
        else:
            physical += ((name, power),)
    if kept and not physical:
        return _Base(join_terms(kept), factor)
    size = size_of(join_terms(physical) if kept else unit)
    terms = split_terms(size.base)
    if not kept and not terms:
        return _Base("percent", size.factor * 100)
    base = join_terms(kept + terms)
    return _Base(_base_names().get(base, base), factor * size.factor, size.offset)


@cache
def _base_names() -> dict[str, str]:
    return {size_of(name).base: name for name in _NAMED_BASES}
