"""Reading a query: a time, comparisons by the quantity grammar, and the words that are left."""

import math
import re
from calendar import month_name
from dataclasses import dataclass, replace
from typing import NamedTuple

from numfacts.answers.periods import EVER, Days, normalise_time, span_of
from numfacts.answers.precision import Interval, allowed, last_digit
from numfacts.errors import UsageError
from numfacts.grammar import Quantity, convert, find_candidates, same_dimension
from numfacts.grammar.vocabulary import BOUNDS_AFTER, BOUNDS_BEFORE, any_of

MAX_LENGTH = 1000

_MONTHS = {name[:length].lower(): number for number, name in enumerate(month_name) if name for length in (3, 9)}
_YEAR = r"(?:1\d|20)\d\d"
_LATE_YEAR = r"(?:19|20)\d\d"
_DATE = rf"(?:(?:q[1-4]|{'|'.join(_MONTHS)})\.? )?{_YEAR}(?:-[01]\d(?:-[0-3]\d)?)?"
_ALONE = r"(?![\w%/-]|[.,]\d)"
_FISCAL = re.compile(
    rf"(?i)\b(?:(?:in|for|during) )?((?:fy|fiscal(?: year)?) ?(?:\d\d){{1,2}}(?:/\d\d)?|{_YEAR}/\d\d){_ALONE}"
)
_SPAN = re.compile(
    rf"(?i)\b(?:(?:in|during) ({_DATE}) ?(?:-|–|to) ?({_DATE})"
    rf"|(?:between|from) ({_LATE_YEAR}) (?:and|to) ({_LATE_YEAR})){_ALONE}"
)
_MOMENT = re.compile(rf"(?i)(?:\b(in|during|for|on|as of|since|after|before|until) |(?<![^ ]))({_DATE}){_ALONE}")
_OPERATOR = re.compile(r"\s*(>=|<=|=>|=<|==|!=|<>|[<>=≥≤≠~≈])\s*")
_LEAD = re.compile(rf"(?i)(?<![^ ])({any_of([*BOUNDS_BEFORE, 'between', 'from', '=', '==', 'exactly', 'equals'])}) $")
_TRAIL = re.compile(rf"(?i) ?(?:{any_of(BOUNDS_AFTER)})(?!\w)")
_COMPARED = re.compile(rf"{_LEAD.pattern}|(?:between|from) \S+ (?:and|to) $|\d to $")
_RANGED = re.compile(rf"(?i) to \d|{_TRAIL.pattern.removeprefix('(?i)')}")
_UNREAD = re.compile(r"(?i)\S*[<>=≥≤≠~≈].*|\b(?:between|than|at least|at most)\b.*")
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
    if fiscal := _FISCAL.search(text):
        period, text = normalise_time(fiscal[1]), text[: fiscal.start()] + text[fiscal.end() :]
    measured = [quantity.span for quantity in find_candidates(text) if quantity.unit or quantity.scaled]

    def take(match: re.Match[str]) -> str:
        is_moment = match.re is _MOMENT
        if any(span.start < match.end() <= span.end for span in measured):
            return match[0]
        if is_moment and not match[1] and _COMPARED.search(match.string, 0, match.start()):
            return match[0]
        if is_moment and not match[1] and (match[2][:2] < "19" or _RANGED.match(match.string, match.end())):
            return match[0]
        dates = [match[2]] if is_moment else list(filter(None, match.groups()))
        first, last = _days(dates[0]).first, _days(dates[-1]).last
        relation = (match[1] or "").lower() if is_moment else ""
        ends = {
            "since": (first, EVER.last),
            "after": ((*last[:2], last[2] + 1), EVER.last),
            "until": (EVER.first, last),
            "before": (EVER.first, (*first[:2], first[2] - 1)),
        }
        spans.append(Days(*ends.get(relation, (first, last))))
        return " " * len(match[0])  # The offsets of the quantities stay true.

    text = _MOMENT.sub(take, _SPAN.sub(take, text))
    days = Days(max(span.first for span in spans), min(span.last for span in spans)) if spans else None
    if days and days.first > days.last:
        raise UsageError("no time is in all of the query's dates; write a span as in 2000-2005")
    return " ".join(text.split()), days, period


def _days(date: str) -> Days:
    word, _, rest = date.lower().rpartition(" ")
    if word.startswith("q"):
        rest = f"{rest}-{int(word[1]) * 3 - 2:02}/{rest}-{int(word[1]) * 3:02}"
    elif word:
        rest = f"{rest}-{_MONTHS[word.rstrip('.')]:02}"
    if not (days := span_of(rest)):
        raise _unread(date, "write a date as 2004, March 2004, Q1 2004 or 2004-03-31")
    return days


def _unread(part: str, remedy: str) -> UsageError:
    return UsageError(f"can't read {' '.join(part.split())[:80]!r} in the query: {remedy}")
