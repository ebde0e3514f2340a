"""The period of a fact: its ISO date or, without one, its time in a normal spelling."""

import re
from calendar import monthrange
from functools import lru_cache
from typing import NamedTuple

from numfacts.finishing.dates.periods import full_year

EARLIER = "earlier"
"""The period of an undated value that the text gives as past, which must not pass for the present one."""

_ISO = re.compile(r"(-?\d{4})(?:-(0[1-9]|1[0-2])(?:-(0[1-9]|[12]\d|3[01]))?)?")
_LEAD = re.compile(r"^(?:(?:in|on|at|for|during|as of|as at|the|year(?= \d))\s+)+")
_FISCAL = re.compile(r"\b(?:f\.?y\.?|(?:fiscal|financial)(?:[ -]year)?) ?'?(\d{4}|\d\d)(?!\d)")
_FISCAL_AFTER = re.compile(r"^(\d{4}(?:/\d\d)?) (?:fiscal|financial) year$")
_TWO_YEARS = re.compile(r"\b(\d{4}) ?[-–—/] ?(\d{4}|\d\d)\b(?![-/]\d)")
_QUARTER = re.compile(r"\b(?:q([1-4])|([1-4])q|(first|second|third|fourth|1st|2nd|3rd|4th)[ -]quarter)\b(?: of|,)?")
_ORDINALS = {"fi": 1, "se": 2, "th": 3, "fo": 4, "1s": 1, "2n": 2, "3r": 3, "4t": 4}
_PART_OF_YEAR = re.compile(r"(?i)\b(end|early|mid|late|spring|summer|autumn|winter)\b")
_PART_AFTER = re.compile(rf"(?i) (?:in|at|by) (?:the )?{_PART_OF_YEAR.pattern.removeprefix('(?i)')}")
_IN_DECEMBER = re.compile(r"(?: \([^)]*\))? in (?:the (?:twelve|12) months (?:ending in|to) )?December\b")
_AT_YEAR_END = re.compile(r"(?i)\b(?:end[- ](?:of[- ])?(?:the )?(?:period|year)|year[- ]end|eop|e\.o\.p)\b")
_OTHER_BASIS = re.compile(r"(?i)\A.*(?:\b(?:average|while|whereas|but)\b|;)", re.S)
SIDE = re.compile(r"(?i)\b(before|after|prior to|beyond|pre|post|since|until)[ -](?:the )?$")
_PRESENT = frozenset(("now", "today", "currently", "current", "present", "presently", "nowadays", "to date"))
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")


class Days(NamedTuple):
    """The first and last day of a period, each as (year, month, day)."""

    first: tuple[int, int, int]
    last: tuple[int, int, int]

    def holds(self, other: "Days") -> bool:
        return self.first <= other.first and other.last <= self.last


EVER = Days((-9999, 1, 1), (9999, 12, 31))
"""Its ends stand for the open end of "2009/.."."""


@lru_cache(maxsize=2**16)
def period_of(date: str | None, time: str | None, status: str | None = None) -> str | None:
    if date:
        days = span_of(date)
        is_year = days and days.first[1:] == (1, 1) and days.last == (days.first[0], 12, 31)
        return date[: date.index("-", 1)] if is_year and "/" in date and "-" in date[1:5] else date
    return normalise_time(time or "") or (EARLIER if status == "earlier" else None)


def with_side(time: str, sentence: str) -> str:
    """ "Before 1990" has no date, and its time must not pass for that year."""
    side = SIDE.search(sentence, 0, max(sentence.find(time), 0))
    return f"{side[1]} {time}" if side else time


def narrow_year(year: str, time: str | None, before: str, after: str) -> str:
    """Inflation "at end-2014" is not that of 2014. `before` and `after` are the sentence's words around the rate."""
    if part := _PART_OF_YEAR.search(time or "") or _PART_AFTER.match(after):
        return f"{part[1].lower()} {year}"
    basis = _AT_YEAR_END.search(_OTHER_BASIS.sub("", before, count=1)) or _AT_YEAR_END.match(after.lstrip(" ("))
    return f"end {year}" if basis or _IN_DECEMBER.match(after) else year


def normalise_time(time: str) -> str | None:
    """ "FY19" and "fiscal year 2019" are "fiscal 2019"; "2008-2009" is "2008/09"."""
    text = _LEAD.sub("", " ".join(time.lower().split()).strip(",.() "))
    text = _FISCAL.sub(lambda year: f"fiscal {full_year(year[1]):04}", text)
    text = _FISCAL_AFTER.sub(r"fiscal \1", _TWO_YEARS.sub(_two_years, text))
    text = _QUARTER.sub(lambda quarter: f"Q{quarter[1] or quarter[2] or _ORDINALS[quarter[3][:2]]}", text)
    return None if text in _PRESENT else text or None


def _two_years(years: re.Match[str]) -> str:
    first = int(years[1])
    last = int(years[2]) if len(years[2]) == 4 else first + (int(years[2]) - first) % 100
    return f"{first}/{last % 100:02}" if last == first + 1 else f"{first}/{last}"


@lru_cache(maxsize=2**16)
def is_relative(period: str | None) -> bool:
    """Whether it means another time in each document, as "last year" does."""
    return period is not None and not _YEAR.search(period)


@lru_cache(maxsize=2**16)
def span_of(period: str) -> Days | None:
    """The days of an ISO date or interval. None for a period in words, such as a fiscal year of unknown start."""
    parts = re.sub(r"/\.\.$", f"/{EVER.last[0]}", re.sub(r"^\.\./", f"{EVER.first[0]}/", period)).split("/")
    start, end = _ISO.fullmatch(parts[0]), _ISO.fullmatch(parts[-1])
    if not start or not end or len(parts) > 2:
        return None
    year, month = int(end[1]), int(end[2] or 12)
    last_day = int(end[3] or monthrange(2000 + year % 400, month)[1])
    return Days((int(start[1]), int(start[2] or 1), int(start[3] or 1)), (year, month, last_day))


@lru_cache(maxsize=2**16)
def years_of(period: str | None) -> tuple[int, ...]:
    """The years that a period names, in order."""
    if period and (days := span_of(period)):
        return tuple(sorted({days.first[0], days.last[0]} - {EVER.first[0], EVER.last[0]}))
    years = {int(year) for year in _YEAR.findall(period or "")}
    return tuple(sorted(years | {int(year) + 1 for year in re.findall(r"(\d{4})/\d\d\b", period or "")}))
