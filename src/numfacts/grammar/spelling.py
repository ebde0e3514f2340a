"""Units on their own, as a table's heading or a query has them, and as a table shows them."""

import re
from functools import lru_cache

from numfacts.errors import UsageError
from numfacts.grammar.conversion import same_dimension, to_base
from numfacts.grammar.lexicon import is_currency, join_terms, lexicon, split_terms
from numfacts.grammar.parser import normalise
from numfacts.grammar.units import Unit, read_factor, read_rate, read_unit

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_COUNTS = ("", "1", "count", "number", "none")
_PER_MANY = {
    "permille": "1,000",
    "centipercent": "10,000",
    "millipercent": "100,000",
    "percent": "100",
    "ppm": "million",
}


@lru_cache(maxsize=4096)
def parse_unit(text: str, *, like: str | None = None) -> str | None:
    """The name of a written unit, or None for a count. Of several readings, the one that converts to `like` wins."""
    written = normalise(text).strip()
    if written.lower() in _COUNTS:
        return None
    readings = _readings(written) if len(written) <= 100 else []
    if not readings:
        raise UsageError(f"unknown unit {text[:100]!r}: use a name such as km, square miles, percent or USD")
    return next((unit for unit in readings if like and same_dimension(unit, like)), readings[0])


def _readings(written: str) -> list[str]:
    readings: list[str] = []
    for spelling in dict.fromkeys((written, written.rstrip("."), written.lower(), written.upper())):
        for unit in (read_factor(spelling, 0, large=True), read_unit(spelling, 0, large=True), Unit((), 0)):
            padded = spelling if unit is None or unit.end else f" {spelling}"
            unit = unit and read_rate(padded, unit)
            if unit and unit.end == len(padded) and unit.factor == 1 and unit.name:
                readings.append(unit.name)
        found = lexicon().longest(spelling, 0)
        if found and found[1] == len(spelling) and readings:
            readings += found[0].readings
    if not readings and re.fullmatch(r"[\w\s*/]+", written) and "unknown" not in written and _is_pint_name(written):
        readings.append(join_terms(split_terms(written)))
    return readings


def _is_pint_name(written: str) -> bool:
    terms = split_terms(written)
    if "".join(join_terms(terms).split()) != "".join(written.split()):
        return False
    # Pint reads nearly any short word as some prefix and symbol, so only its long names count.
    if any(name not in lexicon().signs if is_currency(name) else len(name) < 3 for name, _ in terms):
        return False
    try:
        to_base(1, written)
    except UsageError:
        return False
    return True


@lru_cache(maxsize=4096)
def unit_symbol(unit: str | None) -> str:
    """A unit for display: "km²" for "kilometer ** 2", and "" for a count."""
    if unit is None:
        return ""
    display = lexicon().display
    if unit in display and "**" not in unit:
        return display[unit]

    def symbol(name: str, power: int) -> str:
        singular = name in ("day", "week", "month", "year") and power < 0
        shown = name if singular else display.get(name, name.replace("_", " "))
        return shown if abs(power) == 1 else shown + str(abs(power)).translate(_RAISED)

    terms = split_terms(unit)
    many = [
        name
        for index, (name, power) in enumerate(terms)
        if name in _PER_MANY and power == 1 and (index or name not in display)
    ]
    above = "·".join(symbol(name, power) for name, power in terms if power > 0 and name not in many)
    below = [symbol(name, power) for name, power in terms if power < 0]
    if many:
        below[:1] = [" ".join([_PER_MANY[many[0]], *below[:1]])]
    return "/".join([above, *below]) if above else "per " + "/".join(below)
