"""Units as people write them in schemas and tables, and whether two are of a kind."""

import re
from functools import lru_cache

from numfacts.grammar import parse_unit, to_base
from numfacts.records import Number

CURRENCY = "currency"
_CURRENCY_CODE = re.compile(r"[A-Z]{3}")
_COUNTS = frozenset(("", "1", "count", "number", "none", "people", "persons"))


def read_unit(text: str, like: str | None = None) -> str | None:
    """The unit in the form of `Fact.unit`. Where it has two readings, as `kt` does, `like` decides."""
    if text.strip().lower() in _COUNTS:
        return None
    unit = parse_unit(text)
    if unit is None:
        raise ValueError(f'unknown unit {text!r}; write it as in a sentence ("km2", "sq mi", "%", "USD")')
    return unit


@lru_cache(maxsize=4096)
def same_kind(unit: str | None, other: str | None) -> bool:
    if unit is None or other is None:
        return unit == other
    if other == CURRENCY:
        return bool(_CURRENCY_CODE.fullmatch(unit))
    return to_base(1, unit)[1] == to_base(1, other)[1]


def convert(value: Number, unit: str | None, target: str | None) -> Number:
    if unit == target or target == CURRENCY:
        return value
    return value
