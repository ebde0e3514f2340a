"""The size of each unit in SI, according to Pint.

Starting Pint takes longer than all the rest of a first call, so its answers for the lexicon's units are kept in
data/sizes.json. `python -m numfacts.grammar.sizes` writes that file anew, and a test holds it to Pint.
"""

import json
import math
from collections import Counter
from functools import cache
from typing import Any, NamedTuple

from numfacts.errors import UsageError
from numfacts.grammar.lexicon import Terms, join_terms, lexicon, split_terms
from numfacts.grammar.vocabulary import DATA

_TABLE = DATA / "sizes.json"


class Size(NamedTuple):
    base: str
    factor: float
    offset: float = 0


def size_of(unit: str) -> Size:
    terms = split_terms(unit)
    in_table = join_terms(terms) == unit and all(name in _table() for name, _ in terms)
    size = _multiply(terms) if in_table else ask_pint(unit)
    if not math.isfinite(size.factor) or size.factor == 0:
        raise UsageError(f"the unit {unit!r} is too large or too small to convert")
    return size


def _multiply(terms: Terms) -> Size:
    if len(terms) == 1 and terms[0][1] == 1:  # In a rate, a degree is a difference and has no offset.
        return _table()[terms[0][0]]
    powers: Counter[str] = Counter()
    for name, power in terms:
        powers.update({base: exponent * power for base, exponent in split_terms(_table()[name].base)})
    try:
        factor = math.prod(_table()[name].factor ** power for name, power in terms)
    except OverflowError:
        factor = math.inf
    return Size(join_terms(tuple(sorted(powers.items()))), factor)


def ask_pint(unit: str) -> Size:
    registry = _registry()
    try:
        parsed = registry.parse_units(unit)
        factor, base = registry.get_base_units(parsed)
        offset = registry.Quantity(0.0, parsed).to(base).magnitude
    except Exception as error:  # Pint's parser raises whatever Python's tokenizer and arithmetic do.
        raise UsageError(f"unknown unit {unit!r}: use a name such as km, square miles, percent or USD") from error
    powers = sorted((name, int(power)) for name, power in registry.Quantity(1, base).unit_items())
    return Size(join_terms(tuple(powers)), float(factor), float(offset))


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()


@cache
def _table() -> dict[str, Size]:
    return {name: Size(*size) for name, size in json.loads(_TABLE.read_bytes()).items()}


if __name__ == "__main__":
    rows = [
        f"{json.dumps(name)}: {json.dumps(ask_pint(name))}" for name in lexicon().unit_names() if name in _registry()
    ]
    _TABLE.write_text("{\n" + ",\n".join(rows) + "\n}\n")
