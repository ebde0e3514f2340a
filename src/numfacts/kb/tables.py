"""Knowledge bases kept as tables: rows of a subject, a relation, and a value, a count or an object."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import Any

from numfacts.errors import InputError
from numfacts.grammar import parse_unit
from numfacts.kb.entry import Entry
from numfacts.readers import OnError, Row, read_rows
from numfacts.readers.streams import stop
from numfacts.records import Number
from numfacts.schemas import Relation, Schema
from numfacts.schemas.schema import CURRENCY

_REQUIRED = ("subject", "relation")
_CONTENTS = ("value", "count", "object")
_OPTIONAL = (*_CONTENTS, "unit", "year")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([, '\xa0\u202f])\d{3}(?:\1\d{3})*(?:\.\d+)?")
_YEAR = re.compile(r"(-?\d{1,4})(?:\.0|-\d\d(?:-\d\d(?:[ T].*)?)?)?")


def read_kb(path: str | Path, schema: Schema | None = None, *, on_error: OnError = stop) -> Iterator[Entry]:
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
    value, count = (_number(cells.pop(name), name) if name in cells else None for name in ("value", "count"))
    subject, name, target, unit, year = (
        str(cells.pop(name, "")).strip() for name in (*_REQUIRED, "object", "unit", "year")
    )
    if value is None and count is None and not target:
        return None
    if not subject or not name:
        raise ValueError(f"the {'relation' if subject else 'subject'} is empty")
    if count is not None and (count < 0 or count != int(count)):
        raise ValueError(f"the count {count} is not a whole number of things; put a measurement under `value`")
    relation = schema.find(name) if schema else None
    return Entry(
        subject=subject,
        relation=relation.name if relation else name,
        value=value,
        unit=None if value is None else _unit(unit, relation),
        year=_year(year) if year else None,
        count=None if count is None else int(count),
        object=target or None,
        others={column.lower(): cell for column, cell in cells.items()},
    )


def _number(cell: Any, column: str) -> Number:
    text = str(cell).strip().replace("−", "-")
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f"the {column} {str(cell)[:40]!r} is not a number; write it as 1234.5, with the unit apart")
    return int(Decimal(text)) if number.is_integer() else number


def _year(text: str) -> int:
    if not (year := _YEAR.fullmatch(text)):
        raise ValueError(f"the year {text[:40]!r} is not a year; write it as 2019")
    return int(year[1])


@lru_cache(maxsize=1024)
def _unit(text: str, relation: Relation | None) -> str | None:
    unit = parse_unit(text, like=relation.unit if relation and relation.unit != CURRENCY else None)
    if relation and not relation.fits(unit):
        given = f"the unit {text!r} does not fit" if text else "no unit is given for"
        raise ValueError(f"{given} {relation.name}, which takes {relation.describe_unit()}")
    return unit
