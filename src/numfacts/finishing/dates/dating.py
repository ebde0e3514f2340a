"""A fact's time as an ISO 8601 date or interval."""

import re
from collections.abc import Sequence
from itertools import pairwise

from numfacts.finishing.dates.expressions import LIST_GAP, Time, find_times
from numfacts.finishing.dates.periods import Period, month_number
from numfacts.finishing.dates.resolution import Calendar, Setting, resolve
from numfacts.finishing.drafts import Draft, Statement
from numfacts.records import Document
from numfacts.text import Sentence

_REACH = 60
_SOMEWHEN = r"(?:the\s)?(?:(?:early|mid|late|end|end of|start of|beginning of|year)[\s-]{0,2})?$"
_OPEN = re.compile(
    r"(?i)\b(?:(?P<since>since|(?:starting|beginning)(?:\s(?:in|from|on))?)|(?P<until>until|till)"
    rf"|(?P<beside>before|after|prior to|beyond|pre|post))[\s-]{_SOMEWHEN}"
)
_STRETCH = re.compile(rf"(?i)\b(?:years|months|decades?|century)\s(?:up\s)?(?:to|from|since)\s{_SOMEWHEN}")
_LINK = re.compile(
    r"\s(?:in|for|at|as of|during)\s(?:the\s)?(?:prior.year\s(?=\d))?(?=[\dA-Z]|end|fi|se|th|fo|year|qu|same)"
    r"|\s(?=(?:a|the) year (?:earlier|ago|before)|last year|this year|next year|the previous year)"
)
_PHRASE_END = re.compile(r"\s?[.,;:)(]|$|\s(?:and|to|from|compared|but|while|as|due|against)\b")
_ONWARDS = re.compile(r"\s(?:onwards?|and beyond)\b")
_ROLLING = re.compile(r"(?i)\bthe\s(?:last|coming)\s|\b(?:over|within)\sthe\snext\s")
_COMPARING = re.compile(r"\b(?:from|compared?|against|versus|vs|than|after|following|over|on)\b")
_COMPARISON = re.compile(r"\b(?:compared|against|versus|vs|(?:up|down) from)\b")
_BASELINE = re.compile(r"(?i)\b(?:from|against|compared (?:with|to))\s(?:about\s|around\s)?$|\bafter\s[^,;]*$")
_PAST = re.compile(r"\b(?:was|were|since|after|ended)\b(?! (?:expected|due|scheduled))")
_FUTURE = re.compile(r"\b(?:will|would|due|expects?|expected|plans?|scheduled|forecasts?|projected|payable)\b")


def add_dates(statements: Sequence[Statement], document: Document, _: Sequence[Sentence]) -> None:
    calendar = Calendar(document)
    for statement in statements:
        text, times = statement.text, None
        for draft in statement.drafts:
            link = _LINK.match(text, draft.end)
            if not draft.fact.date and (link or draft.span("time")):
                times = find_times(text, statement.amounts) if times is None else times
                if link:
                    _take_own_time(draft, link.end(), times, text)
                _drop_baseline_time(draft, statement)
                draft["date"] = _date(draft, times, statement, calendar)


def _take_own_time(draft: Draft, position: int, times: list[Time], text: str) -> None:
    """In "against $4m in 2018", the time is the one that follows, whichever the method saw."""
    time = next((time for time in times if time.start == position), None)
    words = draft.span("time")
    if time and _PHRASE_END.match(text, time.end) and not (words and words.overlaps(time.span)):
        is_listed = any(LIST_GAP.fullmatch(text, time.end, other.start) for other in times if other.start > time.end)
        if (
            not is_listed
            and (time.has_year or time.months)
            and (time.shift is None or time.shift.steps or time.shift.from_writing)
        ):
            draft.point("time", time.span)


def _drop_baseline_time(draft: Draft, statement: Statement) -> None:
    """In "fell to 2% from 3% in 2006", the time is that of the 3% alone."""
    words, text, fact = draft.span("time"), statement.text, draft.fact
    if words is None or fact.change or fact.status == "earlier":
        return
    for other in statement.drafts:
        if other is draft or other.fact.unit != fact.unit or text[other.end : words.start] not in (" ", " in "):
            continue
        lead = _BASELINE.search(text, max(0, other.start - _REACH), other.start)
        if lead and not lead.start() <= draft.start < other.start:
            draft["time"] = draft["time_start"] = draft["time_end"] = None


def _date(draft: Draft, times: list[Time], statement: Statement, calendar: Calendar) -> str | None:
    words, text = draft.span("time"), statement.text
    named = [time for time in times if words and time.span.overlaps(words)]
    if not named:
        return None
    periods = [resolve(time, _setting(time, times, draft, statement, calendar)) for time in named]
    period = _join(sorted(period for period in periods if period)) if all(periods) else None
    if period is None:
        return None
    lead = text[max(0, named[0].start - _REACH) : named[0].start]
    is_rolling = (
        named[0].shift and not named[0].months and _ROLLING.search(text, max(0, named[0].start - 11), named[0].end)
    )
    if is_rolling or _STRETCH.search(lead):
        return None  # "Over the last year" is no year of the calendar.
    side = _OPEN.search(lead)
    if (side and side["since"] and not named[0].until) or _ONWARDS.match(text, named[-1].end):
        return f"{period.ends[0]}/.."
    if side and side["until"]:
        return f"../{period.ends[1]}"
    return None if side and side["beside"] else str(period)


def _join(periods: list[Period]) -> Period | None:
    """One period for "2010 and 2011", or for a time and its gloss. Times apart from each other have none."""
    for earlier, later in pairwise(periods):
        if later.first.toordinal() > earlier.last.toordinal() + 1:
            return None
    return periods[0].through(max(periods, key=lambda period: period.last))


def _setting(time: Time, times: list[Time], draft: Draft, statement: Statement, calendar: Calendar) -> Setting:
    if time.year and time.part != "same" and not time.until:
        return Setting(calendar)
    text, start = statement.text, draft.start
    status = draft.fact.status
    lead = text[max(0, start - 2 * _REACH) : start]
    ahead = status == "expected" or bool(
        status is None and _FUTURE.search(_PAST.split(text[: max(start, time.start)])[-1])
    )
    compared = status == "earlier" or bool(_COMPARING.search(lead[-_REACH // 2 :]))
    alone = Setting(calendar, ahead=ahead and not compared)
    before = [other for other in times if other.end <= time.start]
    # A time given for comparison is no basis for the next: "in May, against 2% in April and 3% a year earlier".
    comparison = _COMPARISON.search(text, before[0].end, time.start) if before else None
    before = [other for other in before if not comparison or other.start < comparison.start()]
    anchor = _main_time(before, alone) or (None if before else _main_time(_dated(times, time), alone))
    written = calendar.written
    if anchor and (time.shift and time.shift.from_writing) and _is_other_basis(anchor, written, lead):
        anchor = None
    story = None
    if anchor is None and not before and (previous := statement.previous):
        story = _main_time(find_times(previous), Setting(calendar))
    return Setting(calendar, anchor, story, ahead and not compared, compared)


def _is_other_basis(anchor: Period, written: Period | None, lead: str) -> bool:
    """In "3% is expected in 2006, after 2% last year", last year is not the one before 2006."""
    if written is None:
        return bool(_FUTURE.search(lead))
    end = month_number(anchor.last)
    return (
        end - month_number(written.last) > 6
        or anchor.last.year > written.last.year
        or month_number(written.first) - end > 12
    )


def _dated(times: list[Time], time: Time) -> list[Time]:
    """What follows a time can date it: "from 8% in June to 7% in July 2019"."""
    later = [other for other in times if other.start >= time.end and other.has_year]
    is_relative = time.shift is not None and not time.shift.from_writing
    return [other for other in later if other.months or is_relative][:1]


def _main_time(times: list[Time], setting: Setting) -> Period | None:
    """The last of the times that is not itself given for comparison with another."""
    for time in reversed(times):
        is_relative = time.part == "same" or (time.shift and not (time.shift.from_writing and time.shift.whole))
        if not is_relative and time.weekday is None and (period := resolve(time, setting)):
            return period
    return None
