"""Stretches of the calendar, and their ISO 8601 form."""

import re
from calendar import monthrange
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

from numfacts.errors import UsageError

Grain = Literal["year", "month", "day"]

_ISO_WIDTHS = {"year": 4, "month": 7, "day": 10}
_YEAR_FIRST = re.compile(r"\d{4}")
_ALL_DIGITS = re.compile(r"\d\d?[-/ ]\d\d?[-/ ]\d")
_LONGEST_DATE = 60


class Period(NamedTuple):
    """The days from `first` to `last`. The grain says how exactly the text gave them."""

    first: date
    last: date
    grain: Grain

    def __str__(self) -> str:
        first, last = self.ends
        return first if first == last else f"{first}/{last}"

    @property
    def ends(self) -> tuple[str, str]:
        width = _ISO_WIDTHS[self.grain]
        return self.first.isoformat()[:width], self.last.isoformat()[:width]

    @property
    def n_months(self) -> int:
        return month_number(self.last) - month_number(self.first) + 1

    def moved(self, n_months: int) -> "Period":
        if self.grain == "day":
            return Period(add_months(self.first, n_months), add_months(self.last, n_months), "day")
        moved = months(month_number(self.first) + n_months, month_number(self.last) + n_months)
        return moved._replace(grain=self.grain) if n_months % 12 == 0 else moved

    def through(self, other: "Period") -> "Period":
        return Period(self.first, other.last, min(self.grain, other.grain, key=lambda grain: -_ISO_WIDTHS[grain]))


def years(first: int, last: int | None = None) -> Period:
    return Period(date(first, 1, 1), date(last or first, 12, 31), "year")


def months(first: int, last: int | None = None) -> Period:
    """From and to months as `month_number` counts them."""
    (first_year, first_month), (year, month) = divmod(first, 12), divmod(last or first, 12)
    return Period(date(first_year, first_month + 1, 1), date(year, month + 1, monthrange(year, month + 1)[1]), "month")


def days(last: date, n_days: int = 1) -> Period:
    return Period(last - timedelta(n_days - 1), last, "day")


def full_year(digits: str) -> int:
    """The year of "FY19", "Q1 98" or "fiscal 2019"."""
    return int(digits) if len(digits) == 4 else int(digits) + (1900 if digits >= "70" else 2000)


def month_number(day: date) -> int:
    return day.year * 12 + day.month - 1


def add_months(day: date, n_months: int) -> date:
    end = months(month_number(day) + n_months).last
    return end.replace(day=min(day.day, end.day))


def date_fault(written: str) -> str | None:
    """Why a document's date can't be used in full, if so."""
    period = read_date(written)
    if period is None:
        return "is not a date with a year"
    is_ambiguous = period.grain == "year" and _ALL_DIGITS.match(written.strip())
    return "could have the day or the month first" if is_ambiguous else None


def check_date(written: str | None) -> None:
    if written and (fault := date_fault(written)):
        raise UsageError(f"the date {written[:_LONGEST_DATE]!r} {fault}: write it as YYYY-MM-DD, YYYY-MM or YYYY")


@lru_cache(maxsize=1024)
def read_date(written: str) -> Period | None:
    """A document's date in any usual spelling, as far as it is certain: "03/04/2020" gives only the year."""
    from dateutil import parser

    written = written.strip().removesuffix(".0")  # A spreadsheet's year.
    if len(written) > _LONGEST_DATE:
        return None
    if len(written) == 4 and written.isdecimal():
        return years(int(written)) if int(written) else None
    orders = (False,) if _YEAR_FIRST.match(written) else (True,) if re.match(r"\d+\.\d", written) else (False, True)
    try:
        # What the text leaves open differs between two defaults, so nothing is taken from the clock.
        readings = [
            parser.parse(written, default=default, dayfirst=order, ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
            for order in orders
        ]
    except (ValueError, ArithmeticError):
        return None
    if len(set(readings)) == 1:
        return days(readings[0])
    if len(set(map(month_number, readings))) == 1:
        return months(month_number(readings[0]))
    return years(readings[0].year) if len({day.year for day in readings}) == 1 else None
