"""From the words of a time to its days, given what the text has to go on."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property

from numfacts.finishing.dates.expressions import MONTHS_IN, Length, Shift, Time, find_times
from numfacts.finishing.dates.periods import Period, days, month_number, months, read_date, years
from numfacts.records import Document

_YEAR_END = re.compile(r"years? end(?:ed|ing|s)(?: on| in)? [^.;]{3,20}")
_NAMED_YEAR = re.compile(r"(?i)(?:fiscal|financial|FY) ?(?:year )?(\d{4}),? \(?(?:which |the year )?end(?:ed|ing|s)\b")
_FISCAL_BY_DEFAULT = re.compile(r"quarters\b[^.]{0,60} (?:refer|are|relate) to [^.]{0,30}fiscal")
_DATELINE = re.compile(
    r"(?m)^(?:[A-Z][^\n\d]{1,40}[,–—-] ?|Date: )?"
    r"(\d\d? [A-Z][a-z]{2,8} \d{4}|[A-Z][a-z]{2,8}\.? \d\d?, \d{4})(?=[ \t\r]*$| ?[(/–—]| -)"
)
_DATELINE_REACH = 400


class Calendar:
    """What a document says of time as a whole: when it was written, and when its fiscal years end."""

    def __init__(self, document: Document) -> None:
        self._document = document

    @cached_property
    def written(self) -> Period | None:
        if self._document.date:
            return read_date(self._document.date)
        dateline = _DATELINE.search(self._document.text[:_DATELINE_REACH])
        return read_date(dateline[1]) if dateline else None

    @cached_property
    def fiscal_offset(self) -> int | None:
        """The month in which fiscal year N ends, counted from the start of N, if the text gives just one."""
        text = self._document.text
        offsets = set()
        for match in _YEAR_END.finditer(text):
            lead = text[max(0, match.start() - 10) : match.start()].lower()
            end = _last_month(match[0]) if lead.endswith(("fiscal ", "financial ")) else None
            # A year that ends in January or February is as often named for its start as for its end.
            if end is not None and end % 12 > 1:
                offsets.add(end % 12 + 1)
        for match in _NAMED_YEAR.finditer(text):
            if (end := _last_month(text[match.end() : match.end() + 24])) and end > 12:
                offsets.add(end + 1 - int(match[1]) * 12)
        return offsets.pop() if len(offsets) == 1 else None

    @cached_property
    def means_fiscal_quarters(self) -> bool:
        return self.has_own_quarters and bool(_FISCAL_BY_DEFAULT.search(self._document.text))

    @cached_property
    def has_own_quarters(self) -> bool:
        """Whether "the third quarter" may be other than July to September."""
        text = self._document.text
        if self.fiscal_offset == 12:
            return False
        return "fiscal quarter" in text or "quarter of fiscal" in text or "fiscal year ended" in text


def _last_month(text: str) -> int | None:
    """The month with which a year ends. One of 52 weeks may run a few days into the next."""
    for time in find_times(text)[:1]:
        if time.months:
            return (time.year or 0) * 12 + time.months[1] - 1 - (time.day is not None and time.day < 7)
    return None


@dataclass(frozen=True, slots=True)
class Setting:
    """What one fact's time is read against."""

    calendar: Calendar
    anchor: Period | None = None
    """The time that its sentence is about."""
    story: Period | None = None
    """The time that the sentence before was about."""
    ahead: bool = False
    compared: bool = False


def resolve(time: Time, setting: Setting) -> Period | None:
    try:
        return _range(time, time.until, setting) if time.until else _single(time, setting)
    except (ValueError, OverflowError):  # "February 30"
        return None


def _range(time: Time, until: Time, setting: Setting) -> Period | None:
    if time.has_year or not time.months:
        first = _single(time, setting)
        last = first and _single(until, replace(setting, anchor=first, ahead=True, compared=False))
    else:
        last = _single(until, setting)
        first = last and _single(time, replace(setting, anchor=last, ahead=False, compared=True))
    return first.through(last) if first and last and first.first <= last.first else None


def _single(time: Time, setting: Setting) -> Period | None:
    if time.weekday is not None:
        return _weekday(time.weekday, time.leaning, setting)
    if time.part == "same":
        return _same_period(time, setting)
    if time.part == "numbered" and time.year and setting.calendar.means_fiscal_quarters:
        time = replace(time, fiscal=True)
    offset = setting.calendar.fiscal_offset if time.fiscal else 12
    if offset is None or (time.part == "numbered" and not time.fiscal and setting.calendar.has_own_quarters):
        return None
    if time.fiscal and time.year is None:
        return None
    shifted = _shifted(time.shift, setting) if time.shift else None
    if time.months is None:
        if time.year is None:
            return shifted
        if offset != 12:
            return months(time.year * 12 + offset - 12, time.year * 12 + offset - 1)
        return years(time.year, time.year + time.n_years - 1)
    if time.n_years > 1 or not max(time.months[0], 1) <= time.months[1] <= 12:
        return None
    year = time.year or (shifted.last.year if shifted else None)
    if year is None and (time.shift is None or time.shift == Shift(0, "year", from_writing=False)):
        year = _nearest_year(time, time.months, setting)
    if year is None:
        return None
    first, last = (year * 12 + month - 1 + (offset - 12 if time.part else 0) for month in time.months)
    period = days(months(last).last.replace(day=time.day)) if time.day else months(first, last)
    return _ending_with(period, time.length) if time.length else period


def _ending_with(end: Period, length: Length) -> Period | None:
    count, unit = length
    if unit == "week":
        return days(end.last, 7 * count) if end.grain == "day" else None
    n_months, last = count * MONTHS_IN[unit], month_number(end.last)
    if end.last != months(last).last:
        # Such a period is made of whole weeks, 13 to the quarter.
        return days(end.last, n_months // 3 * 91) if n_months % 3 == 0 else None
    period = months(last - n_months + 1, last)
    return period._replace(grain="year") if n_months % 12 == 0 and end.last.month == 12 else period


def _nearest_year(time: Time, within: tuple[int, int], setting: Setting) -> int | None:
    """The year of "in July": that of the sentence, else the last July before the day of writing, or the next."""
    written = setting.calendar.written
    anchor = setting.anchor or (setting.story if written is None or written.grain == "year" else None)
    if anchor and not time.leaning and anchor.first.year == anchor.last.year and anchor.grain == "year":
        return anchor.last.year
    if anchor and not time.leaning and anchor.grain != "year":
        distance = within[0] - anchor.last.month
        if setting.compared:
            return anchor.last.year - (distance > 0 or (distance == 0 and not time.day))
        return anchor.last.year + (distance < 0 if setting.ahead else (distance < -6) - (distance > 6))
    if written is None:
        return None
    if written.grain == "year":
        return written.last.year if time.part == "end" and setting.ahead else None
    now = written.last.month, written.last.day
    is_just_past = (now[0] - within[1]) % 12 <= 1 and (time.day or time.part == "numbered")
    if setting.ahead and is_just_past and not time.leaning:  # Its figure is still awaited.
        return written.last.year - (within[1] > now[0])
    if time.leaning > 0 or (setting.ahead and not time.leaning):
        return written.last.year + ((within[1], time.day or 31) < now or (time.leaning > 0 and within[0] == now[0]))
    if time.part == "numbered" and time.leaning and within == (10, 12) and not time.shift:
        return None  # "Last quarter" is the one just past, "the last quarter" may be the fourth.
    # A quarter is reported once it is over, while a month may be spoken of as it runs.
    reached = (within[1] + 1, 1) if time.part or time.leaning else (within[0], time.day or 1)
    return written.last.year - (reached > now)


def _shifted(shift: Shift, setting: Setting) -> Period | None:
    steps, unit, from_writing, whole = shift
    written = setting.calendar.written
    if from_writing and not (setting.compared and setting.anchor and steps < 0 and unit in MONTHS_IN):
        origin, whole = written, True
    elif setting.anchor or (setting.story and not from_writing):
        origin = setting.anchor or setting.story
        whole = whole and not from_writing
    else:
        origin, whole = written if steps else None, True
    if origin is None or origin.n_months > 12 + (origin.grain == "day"):
        return None
    if unit in MONTHS_IN:
        size = MONTHS_IN[unit]
        if origin.grain == "year" and size < 12:
            return None
        if not whole or (size > 1 and origin.n_months == size):
            return origin.moved(steps * size)
        first = month_number(origin.last) // size * size + steps * size
        return years(first // 12) if unit == "year" else months(first, first + size - 1)
    if origin.grain != "day":
        return None
    if unit == "day":
        return days(origin.last + timedelta(steps))
    if whole and origin.first == origin.last:
        return days(origin.last + timedelta(7 * steps + 6 - origin.last.weekday()), 7)
    return Period(origin.first + timedelta(7 * steps), origin.last + timedelta(7 * steps), "day")


def _same_period(time: Time, setting: Setting) -> Period | None:
    anchor = setting.anchor or setting.story
    if time.fiscal or anchor is None:
        return None if time.fiscal or not time.has_year else _single(replace(time, part=None), setting)
    if time.year:
        return anchor.moved(12 * (time.year - anchor.last.year))
    if time.shift:
        return anchor.moved(12 * time.shift.steps)
    return None if setting.compared else anchor


def _weekday(weekday: int, leaning: int, setting: Setting) -> Period | None:
    written = setting.calendar.written
    if written is None or written.grain != "day":
        return None
    today: date = written.last
    back = (today.weekday() - weekday) % 7
    if leaning > 0 or (setting.ahead and not leaning):
        return days(today + timedelta(-back % 7 or 7 * leaning))
    return days(today - timedelta(back or -7 * leaning))
