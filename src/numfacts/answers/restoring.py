"""A fact's row as it was written, from what a spreadsheet or a user has made of it."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import Any, get_args

from numfacts.answers.periods import span_of
from numfacts.errors import UsageError
from numfacts.grammar import base_fields, find_candidates, parse_unit, to_base, whole
from numfacts.records import Bound, Change, Status
from numfacts.writers import FACT_COLUMNS

CHOICES: dict[str, tuple[str, ...]] = {"bound": get_args(Bound), "change": get_args(Change), "status": get_args(Status)}
DEFAULTS = {"sentence": "", "quantity": "", "start": 0, "end": 0, "sentence_start": 0, "unit_assumed": False}

_DERIVED = ("base_value", "base_value_high", "base_unit")  # They go stale when a user corrects a value.
_READ = {name: kind for name, kind in FACT_COLUMNS.items() if name not in (*_DERIVED, "date")}
_BLANK = dict.fromkeys(FACT_COLUMNS) | DEFAULTS
_SWITCHES = dict.fromkeys(("true", "1", "yes"), True) | dict.fromkeys(("false", "0", "no"), False)
_SPACES = re.compile(r"[\s'’]")
_NUMBER_STYLES = [
    (
        group,
        point,
        re.compile(
            rf"[-+]?(?:[1-9]\d{{0,2}}(?:[{group}]\d{{2,3}})*[{group}]\d{{3}}|\d*)(?:[{point}]\d+)?(?:E[-+]?\d+)?"
        ),
    )
    for group, point in (",.", ".,")
]
_DAY_FORMATS = ("%Y %m %d", "%m %d %Y", "%d %m %Y", "%m %d %y", "%d %m %y", "%d %b %Y", "%b %d %Y", "%d %b %y")
_MONTH_FORMATS = ("%b %Y", "%b %y", "%m %Y", "%Y %b")
_PINT_NAMES = re.compile(
    r"(?:(?:[a-z][a-zA-Z_]{2,}[a-rt-z]|[A-Z]{3}|\d)(?: (?:\*\*?|/) |$))+"
)  # No symbols or plurals.
_CLOCK = re.compile(r"[ T]\d\d?:\d\d.*")


def restore(cells: Mapping[str, Any]) -> dict[str, Any]:
    """Every column of a fact, in its type. Raises ValueError with the cause."""
    row: dict[str, Any] = dict(_BLANK)
    for name, cell in cells.items():
        if (kind := _READ.get(name)) and cell is not None and cell != "" and cell == cell:  # NaN is pandas's blank.
            row[name] = cell if type(cell) is kind and kind is not float else _typed(cell, kind, name, cells)
    if row["value"] is None:
        raise ValueError("the value is empty")
    for name, choices in CHOICES.items():
        if row[name] is not None:
            row[name] = row[name].strip().lower()
            if row[name] not in choices:
                raise ValueError(f"the {name} {row[name][:40]!r} is none of: {', '.join(choices)}")
    if not 0 <= (row["confidence"] or 0) <= 1:
        raise ValueError(f"the confidence {row['confidence']} is not between 0 and 1")
    _restore_words(row)
    row["unit"] = row["unit"] and restore_unit(row["unit"])
    row["date"] = restore_date(cells.get("date"), row["time"] or row["sentence"])
    return row | base_fields(row["value"], row["value_high"], row["unit"], difference=row["change"] is not None)


def _typed(cell: Any, kind: type, name: str, cells: Mapping[str, Any]) -> Any:
    if kind is str:
        return str(cell)
    if kind is bool:
        if (switch := _SWITCHES.get(str(cell).strip().lower())) is None:
            raise ValueError(f"{name} is {str(cell)[:40]!r}, not true or false")
        return switch
    number = _number(cell, name, kind is int, str(cells.get("quantity") or "")) if type(cell) is str else cell
    if isinstance(number, bool) or not isinstance(number, int | float | Decimal) or not -1e300 < number < 1e300:
        raise ValueError(f"the {name} {str(cell)[:40]!r} is not a number; write it as 1234.5, with the unit apart")
    if kind is int and (number != int(number) or abs(int(number)) >= 2**63):
        raise ValueError(f"the {name} {cell} is not a whole number of a usual size")
    return int(number) if kind is int else whole(float(number))


def _number(cell: str, name: str, is_whole: bool, quantity: str) -> float | None:
    """Where "1,234" can be read two ways, or a large value was cut to "1.21085E+12", the quantity's words decide."""
    if cell.isdecimal():
        return float(cell)
    text = _SPACES.sub("", cell).replace("−", "-").upper()
    text = f"-{text[1:-1]}" if text.startswith("(") and text.endswith(")") else text
    divisor = 100 if name == "confidence" and text.endswith("%") else 1
    text = text.removesuffix("%") if divisor > 1 else text
    readings = [
        float(text.replace(group, "").replace(point, ".")) / divisor
        for group, point, style in _NUMBER_STYLES
        if style.fullmatch(text) and text.lstrip("-+")[:1] not in ("", "E")
    ]
    if len(set(readings)) < 2 and "E+" not in text:
        return next(iter(readings), None)
    if is_whole or name == "confidence":
        return (max if is_whole else min)(readings, default=None)
    stated = (number for q in find_candidates(quantity) for number in (q.value, q.value_high, q.tolerance) if number)
    for number in stated:
        for reading in readings:
            if math.isclose(abs(number), abs(reading), rel_tol=5e-3 if "E+" in text else 1e-9):
                # A value that a user has corrected differs from the words in more than its lost digits.
                digits = len(re.sub(r"\D", "", text.partition("E")[0]))
                is_cut = float(f"{abs(number):.{digits}g}") == abs(reading)
                return math.copysign(number, reading) if is_cut else reading
    if len(set(readings)) > 1 and "," in text:
        raise ValueError(f"the {name} {cell!r} may be {readings[0]:g} or {readings[1]:g}; write it without the comma")
    return next(iter(readings), None)


def _restore_words(row: dict[str, Any]) -> None:
    """Spreadsheets turn "2008/09" into a date and "5%" into 0.05, but the offsets still point at the words."""
    sentence, offset = row["sentence"], row["sentence_start"]
    for name, prefix in ("quantity", ""), ("time", "time_"):
        start, end = row[f"{prefix}start"], row[f"{prefix}end"]
        if row[name] and start is not None and end is not None and row[name] not in sentence:
            words = sentence[start - offset : end - offset] if start >= offset else ""
            if len(words) == end - start and re.search(r"\d", words):
                row[name] = words


@lru_cache(maxsize=4096)
def restore_unit(text: str) -> str | None:
    """A unit as we write it, or as a user types it."""
    if _PINT_NAMES.fullmatch(text):
        with suppress(UsageError):
            to_base(1, text)
            return text
    return parse_unit(text)


def restore_date(cell: Any, words: str = "") -> str | None:
    """The ISO form. The `words` of the time settle 03/04/2019, and whether a first of July stands for its month."""
    if cell is None or cell != cell or not (text := str(cell).strip()):
        return None
    text = text.removesuffix(".0") if isinstance(cell, float) else text
    text = text.zfill(4) if text.isdecimal() else text
    if not isinstance(cell, date) and span_of(text):
        return text
    if re.fullmatch(r"[1-6]\d{4}", text):  # A spreadsheet's count of days, in a cell that has lost its format.
        text = str(date(1899, 12, 30) + timedelta(int(text)))
    plain = re.sub(r"(?<=[a-z]{3})[a-z]+|(?<=\d)(?:st|nd|rd|th)", "", _CLOCK.sub("", text).lower())
    plain = " ".join(re.findall(r"[a-z]+|\d+", plain))
    days, months = (_read_as(plain, formats, words) for formats in (_DAY_FORMATS, _MONTH_FORMATS))
    if len(days) > 1:
        days = {day for day in days if re.search(rf"(?i)\b{day:%b}", words)} or days
    if len(days) > 1:
        raise ValueError(f"the date {text!r} may be {' or '.join(sorted(map(str, days)))}; write it in that form")
    if not days and not months:
        raise ValueError(f"the date {text[:40]!r} is not a date; write it as 2019, 2019-03 or 2019-03-31")
    day = (days or months).pop()
    is_month = plain.count(" ") == 1 or (day.day == 1 and not re.search(r"(?i)\b0?1(st)?\b|first", words))
    return day.isoformat()[: 7 if is_month else 10]


def _read_as(text: str, formats: tuple[str, ...], words: str) -> set[date]:
    found = set()
    for form in formats:
        with suppress(ValueError):
            day = datetime.strptime(text, form).date()
            if "%y" in form and (year := re.search(rf"\b\d\d{day:%y}\b", words)):
                day = day.replace(year=int(year[0]))
            found.add(day)
    return found
