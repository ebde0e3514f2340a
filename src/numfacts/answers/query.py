"""Reading a query: a time, comparisons by the quantity grammar, and the words that are left."""

import math
import re
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from numfacts.answers.periods import EVER, Days, normalise_time
from numfacts.answers.precision import Interval, allowed, last_digit
from numfacts.errors import UsageError
from numfacts.finishing.dates.expressions import find_times
from numfacts.finishing.dates.resolution import Calendar, Setting, resolve
from numfacts.grammar import Quantity, convert, find_candidates, same_dimension
from numfacts.grammar.vocabulary import BOUNDS_AFTER, BOUNDS_BEFORE, any_of
from numfacts.records import Document

MAX_LENGTH = 1000

_PREPOSITION = re.compile(r"(?i)\b(in|during|for|on|as of|since|after|before|until|between|from) (?:the )?$")
_LATE_YEARS = re.compile(r"(?:(?:19|20)\d\d(?: and | to | ?[-–] ?|$))+")
_NUMBERS = re.compile(r"\d{1,4}(?:(?: and | to | ?[-–] ?)\d{4})?")
_OPERATOR = re.compile(r"\s*(>=|<=|=>|=<|==|!=|<>|[<>=≥≤≠~≈])\s*")
_LEAD = re.compile(rf"(?i)(?<![^ ])({any_of([*BOUNDS_BEFORE, 'between', 'from', '=', '==', 'exactly', 'equals'])}) $")
_TRAIL = re.compile(rf"(?i) ?(?:{any_of(BOUNDS_AFTER)})(?!\w)")
_COMPARED = re.compile(rf"{_LEAD.pattern}|(?:between|from) \S+ (?:and|to) $|\d to $")
_RANGED = re.compile(rf"(?i) to \d|{_TRAIL.pattern.removeprefix('(?i)')}")
_UNREAD = re.compile(r"(?i)\S*[<>=≥≤≠~≈].*|\b(?:between|than|at least|at most)\b.*|\b(?:over|under|above|below)\s*$")
_LOGIC = re.compile(r"(?<!\S)(?:or|not|OR|NOT)\b.*")
_WORD = re.compile(r"[^\W_]+(?:[.,]\d+)*")
_FILLERS = frozenset(
    "a an the of in at for with and is are was were has have had its what which where whose that s".split()  # noqa: SIM905
)
_THINGS = frozenset(("people", "persons", "inhabitants", "residents"))


class Comparison(NamedTuple):
    quantity: Quantity
    words: str
    bound: str | None

    def interval(self, written_unit: str | None, unit: str | None, difference: bool) -> Interval:
        """The values asked for, in `unit`. `written_unit` is the query's own, or the one that a bare number takes."""
        quantity = self.quantity
        number = _Number(quantity.value, quantity.value_high, quantity.tolerance, self.bound, written_unit)
        is_point = quantity.value_high is None
        if self.bound or (is_point and quantity.scaled):
            return allowed(number, self.words, unit, difference=difference)
        # A range has no rounding, and "= 1,200" is not 1,240.
        margin = quantity.tolerance or (last_digit(quantity.value) * 0.999 if is_point else 0)
        ends = sorted((quantity.value, quantity.value if quantity.value_high is None else quantity.value_high))
        low, high = (
            convert(end, written_unit, unit, difference=difference) for end in (ends[0] - margin, ends[1] + margin)
        )
        return Interval(low, high)


class _Number(NamedTuple):
    value: float
    value_high: float | None
    tolerance: float | None
    bound: str | None
    unit: str | None


@dataclass(frozen=True, kw_only=True)
class Query:
    words: tuple[str, ...]
    comparisons: tuple[Comparison, ...]
    """All of one dimension, and all to hold."""
    days: Days | None
    period: str | None
    """A period in words, such as "fiscal 2019"."""
    maybe_unit: str | None
    """The word after a bare number, when the query has named its measure already: "area > 5 blorps"."""


def read_query(query: str) -> Query:
    if len(query) > MAX_LENGTH:
        raise UsageError(f"the query has {len(query):,} characters, and the limit is {MAX_LENGTH:,}")
    text = " ".join(_OPERATOR.sub(r" \1 ", query).split())
    text, days, period = _take_time(text)
    comparisons, rest, maybe_unit, position = [], "", None, 0
    for quantity in find_candidates(text):
        lead = _LEAD.search(text, position, quantity.start)
        trail = _TRAIL.match(text, quantity.end) if quantity.bound else None
        if not (lead or trail or quantity.unit or quantity.value_high is not None or quantity.scaled):
            continue  # Part of a name, as in "Boeing 747", or a value that is looked for like a word.
        words = text[quantity.start : quantity.end]
        if quantity.unit is None and quantity.unit_text:
            raise _unread(words, "the unit is unknown; use a name such as km, square miles, percent or USD")
        said = lead[1].lower() if lead else ""
        if said == "between" and quantity.value_high is None:
            raise _unread(text[lead.start() if lead else 0 :], "give both ends in one unit, as in between 5 and 8 km")
        bound = (
            "at least" if said == "from" and quantity.value_high is None else BOUNDS_BEFORE.get(said, quantity.bound)
        )
        comparisons.append(Comparison(quantity, words, bound))
        rest += text[position : lead.start() if lead else quantity.start] + " "
        position = trail.end() if trail else quantity.end
        after = text[position:].split()[:1]
        if not quantity.unit and after and after[0].lower() not in _FILLERS | _THINGS and _WORD.search(rest):
            maybe_unit = after[0]
    rest += text[position:]
    return _checked(
        query, rest, Query(words=(), comparisons=tuple(comparisons), days=days, period=period, maybe_unit=maybe_unit)
    )


def _checked(text: str, rest: str, query: Query) -> Query:
    if unread := _UNREAD.search(rest):
        raise _unread(unread[0], "a comparison is >, >=, <, <=, = or between, and then a number, as in area > 500 km2")
    if logic := _LOGIC.search(rest):
        raise _unread(logic[0], "all parts of a query must hold; for an alternative, search again")
    for first, other in zip(query.comparisons, query.comparisons[1:], strict=False):
        if not same_dimension(first.quantity.unit, other.quantity.unit):
            raise _unread(other.words, f"one value can't be compared both with it and with {first.words}")
    for comparison in query.comparisons:
        if not math.isfinite(comparison.quantity.value):
            raise _unread(comparison.words, "the number is too large")
    ignored = _FILLERS | _THINGS if query.comparisons else _FILLERS
    words = tuple(dict.fromkeys(word for word in _WORD.findall(rest.lower()) if word not in ignored))
    if not (words or query.comparisons or query.days or query.period):
        raise UsageError(f"nothing to look for in {text!r}: give words, a comparison or a time, as in area > 500 km2")
    return replace(query, words=words)


def _take_time(text: str) -> tuple[str, Days | None, str | None]:
    """The text without its times, the days that they all hold, and a period in words."""
    period, spans = None, []
    measured = [quantity.span for quantity in find_candidates(text) if quantity.unit or quantity.scaled]
    for time in reversed(find_times(text, measured)):
        before, words, after = text[: time.start], text[time.start : time.end], text[time.end :]
        preposition = _PREPOSITION.search(before)
        said = preposition[1].lower() if preposition else ""
        if said in ("", "between", "from") and _NUMBERS.fullmatch(words):
            # "2000" is a value after ">", and "1000 and 2010" are values after "between".
            if not _LATE_YEARS.fullmatch(words) or _RANGED.match(after) or (not said and _COMPARED.search(before)):
                continue
        elif not said and not time.has_year:
            continue  # "May" and "Friday" are names too.
        if time.fiscal or re.fullmatch(r"\d{4}/\d\d", words):
            period = normalise_time(words)
        elif days := resolve(time, Setting(Calendar(Document(text="")))):
            spans.append(_days(days.first, days.last, "since" if said == "from" and not time.until else said))
        else:
            raise _unread(words, "give a date with its year, such as 2004, March 2004, Q1 2004 or 2004-03-31")
        text = before[: preposition.start() if preposition else None] + after
    held = Days(max(span.first for span in spans), min(span.last for span in spans)) if spans else None
    if held and held.first > held.last:
        raise UsageError("no time is in all of the query's dates; write a span as in 2000-2005")
    return " ".join(text.split()), held, period


def _days(start: date, end: date, preposition: str) -> Days:
    first, last = (start.year, start.month, start.day), (end.year, end.month, end.day)
    return {
        "since": Days(first, EVER.last),
        "after": Days((*last[:2], last[2] + 1), EVER.last),
        "until": Days(EVER.first, last),
        "before": Days(EVER.first, (*first[:2], first[2] - 1)),
    }.get(preposition, Days(first, last))


def _unread(part: str, remedy: str) -> UsageError:
    return UsageError(f"can't read {' '.join(part.split())[:80]!r} in the query: {remedy}")
