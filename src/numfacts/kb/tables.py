"""Knowledge bases kept as tables: rows of a subject, a relation, and a value, a count or an object."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import Any

from numfacts.errors import InputError, UsageError
from numfacts.grammar import parse_unit
from numfacts.kb.entry import Entry
from numfacts.readers import OnError, Row, read_rows
from numfacts.readers.streams import stop
from numfacts.records import Number
from numfacts.schemas import Relation, Schema
from numfacts.schemas.schema import CURRENCY
from numfacts.schemas.words import all_stems, stem, stems

_REQUIRED = ("subject", "relation")
_CONTENTS = ("value", "count", "object")
_OPTIONAL = (*_CONTENTS, "unit", "year")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([, '\xa0\u202f])\d{3}(?:\1\d{3})*(?:\.\d+)?")
_POINT_OR_GROUP = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_MISSING = frozenset(("nan", "n/a", "na", "#n/a", "null", "..", "...", "-", "–", "—"))
_SCALES = {"thousand": 10**3, "million": 10**6, "mn": 10**6, "billion": 10**9, "bn": 10**9, "trillion": 10**12}
_NOUNS = stems("people persons inhabitants residents employees current")
_YEAR = re.compile(r"(-?\d{1,4})(?:\.0|-\d\d(?:-\d\d(?:[ T].*)?)?)?")


def read_table(path: str | Path, schema: Schema | None = None, *, on_error: OnError = stop) -> Iterator[Entry]:
    """Yield a table's entries. With a schema, units must fit its relations, which also settles those like `kt`.

    A row with neither value, count nor object states nothing, and gives no entry. A bad row goes to `on_error`.
    """
    n_rows, has_contents = 0, False
    for row in read_rows(path, _REQUIRED, _OPTIONAL, on_error=on_error):
        n_rows += 1
        has_contents = has_contents or any(name in row.values for name in _CONTENTS)
        try:
            entry = _entry(row, schema)
        except ValueError as error:
            on_error(InputError(f"{row.place}: {error}"))
        else:
            if entry:
                yield entry
    if n_rows and not has_contents:
        raise InputError(f"{path}: no column 'value', 'count' or 'object' (it has: {', '.join(row.values)})")


def _entry(row: Row, schema: Schema | None) -> Entry | None:
    cells = {name: cell for name, cell in row.values.items() if cell is not None and cell != ""}
    written = cells.pop("value", None)
    value, count = _number(written, "value"), _number(cells.pop("count", None), "count")
    subject, name, target, unit_text, year = (
        str(cells.pop(name, "")).strip() for name in (*_REQUIRED, "object", "unit", "year")
    )
    if value is None and count is None and not target:
        return None
    if not subject or not name:
        raise ValueError(f"the {'relation' if subject else 'subject'} is empty")
    if count is not None and (count < 0 or count != int(count)):
        raise ValueError(f"the count {count} is not a whole number of things; put a measurement under `value`")
    relation = schema.find(name) if schema else None
    unit, scale = (None, 1) if value is None else _unit(unit_text, relation)
    if relation and (unit, scale) == (None, 1) and isinstance(written, str) and _POINT_OR_GROUP.fullmatch(written):
        raise ValueError(f"the value {written} is no whole count; write thousands without a point between them")
    return Entry(
        subject=subject,
        relation=relation.name if relation else name,
        value=value if scale == 1 else _number(Decimal(str(value)) * scale, "value"),
        unit=unit,
        year=_year(year) if year and year.lower() not in _MISSING else None,
        count=None if count is None else int(count),
        object=target or None,
        others={column.lower(): cell for column, cell in cells.items()},
    )


def _number(cell: Any, column: str) -> Number | None:
    text = str(cell).strip().replace("−", "-")
    if cell is None or text.lower() in _MISSING:
        return None
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        remedy = "with a decimal point, not a comma" if "," in text else "with the unit apart"
        raise ValueError(f"the {column} {str(cell)[:40]!r} is not a number; write it as 1234.5, {remedy}")
    return int(Decimal(text)) if number.is_integer() else number


def _year(text: str) -> int:
    if not (year := _YEAR.fullmatch(text)):
        raise ValueError(f"the year {text[:40]!r} is not a year; write it as 2019")
    return int(year[1])


@lru_cache(maxsize=1024)
def _unit(text: str, relation: Relation | None) -> tuple[str | None, int]:
    """The unit, and the scale that is written with it."""
    like = relation.unit if relation and relation.unit != CURRENCY else None
    try:
        unit, scale = parse_unit(text, like=like), 1
    except UsageError:
        bare, scale = _without_scale_and_nouns(text, relation)
        unit = parse_unit(bare, like=like)
    if relation and not relation.fits(unit):
        given = f"the unit {text!r} does not fit" if text else "no unit is given for"
        raise ValueError(f"{given} {relation.name}, which takes {relation.describe_unit()}")
    return unit, scale


def _without_scale_and_nouns(text: str, relation: Relation | None) -> tuple[str, int]:
    """Take what is no unit out of "USD million", "thousand people" and "kt of CO2"."""
    nouns = _NOUNS | all_stems(relation.keywords if relation else ())
    kept, scale = [], 1
    for word in text.split():
        if factor := _SCALES.get(word.lower().strip("(),").removesuffix("s")):
            scale *= factor
        elif not (word.lower() in ("of", "in") or stem(word) in nouns):
            kept.append(word)
    return " ".join(kept), scale
