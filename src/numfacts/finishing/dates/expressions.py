"""The times in a sentence, as far as their words go.

Small pieces are found first, and neighbours that complete each other are joined: "third quarter" of "last year".
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from numfacts.finishing.dates.periods import full_year
from numfacts.grammar.vocabulary import CARDINALS, ORDINALS, any_of
from numfacts.records import Span

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTHS_IN = {"month": 1, "quarter": 3, "half": 6, "year": 12}
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_NUMBERS = CARDINALS | ORDINALS | {"a": 1, "the": 1, "thirty-nine": 39, "twenty-six": 26, "fifty-two": 52}
_STEPS = {"last": -1, "this": 0, "current": 0, "next": 1, "coming": 1, "yesterday": -1, "today": 0, "tomorrow": 1}
_STEPS_IN_STORY = {"previous": -1, "prior": -1, "preceding": -1, "that": 0, "same": 0, "the": 0, "following": 1}


class Shift(NamedTuple):
    """So many units from the day of writing ("last year"), or else from a time just named ("a year earlier")."""

    steps: int
    unit: str
    from_writing: bool
    whole: bool = True
    """It names a whole unit of the calendar, where "a year earlier" moves a month or a quarter as it is."""


class Length(NamedTuple):
    n_units: int
    unit: str


@dataclass(slots=True)
class Time:
    start: int
    end: int
    year: int | None = None
    n_years: int = 1
    months: tuple[int, int] | None = None
    """The first and last month of the year, from 1."""
    day: int | None = None
    weekday: int | None = None
    shift: Shift | None = None
    length: Length | None = None
    """The time is the end of a period so long."""
    part: Literal["numbered", "end", "same"] | None = None
    """A numbered part such as a quarter follows the fiscal year; "the same period" is that of another time."""
    fiscal: bool = False
    leaning: int = 0
    """Before the day of writing in "last July", and after it in "next July"."""
    until: "Time | None" = field(default=None, repr=False)

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def has_year(self) -> bool:
        return self.year is not None or self.shift is not None


_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)(?![a-z])(?:\.(?=\s?\d))?"
)
_YEAR = r"(?:1\d|2[01])\d\d(?!\d|[.,]\d{3}|\s?%)"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?(?!\w|[.,]\d{1,3}\b|\s?%)"
_COUNT = rf"(?:\d\d?|{any_of([word for word, n in _NUMBERS.items() if word not in ORDINALS and 0 < n < 53])})"
_NTH = r"(?:first|second|third|fourth|1st|2nd|3rd|4th|last|final|opening)"
_FISCAL = r"(?:fiscal|financial|tax|crop|marketing|academic|school)"
_DASH = r"\s?[-–—‒]\s?"
_GAP = r"[\s-]{1,3}"
_ENDED = r"(?:,?\s(?:that\s|which\s)?end(?:ed|ing)(?:\s(?:on|in|at))?|\s(?:to|through))(?:\sthe)?"
_PIECES = {
    "iso": r"(?P<iso_year>\d{4})-(?P<iso_month>[01]\d)-(?P<iso_day>[0-3]\d)",
    "slashed": rf"(?P<one>\d\d?)[/.](?P<other>\d\d?)[/.](?P<slashed_year>{_YEAR})",
    "length": rf"(?:(?P<n>{_COUNT}){_GAP}(?:and{_GAP}(?P<n_too>{_COUNT}){_GAP})?(?P<units>month|week|year)s?"
    rf"(?:\s(?:fiscal\s)?(?:periods?|quarter|year))?|(?:{_NTH}{_GAP})?(?:{_FISCAL}\s)?"
    rf"(?P<unit>year|quarter|half|month|week)s?(?:{_GAP}year)?|(?P<quarterly>quarterly)\speriod){_ENDED}"
    rf"(?=\s(?:{_MONTH}|\d\d?(?:st|nd|rd|th)?\s{_MONTH}|end{_GAP}(?:of\s)?{_MONTH}))",
    "fiscal": rf"(?:fy\s?['’]?|{_FISCAL}(?:{_GAP}years?)?\s)(?P<fiscal_year>\d{{4}}|\d\d)(?!\d)"
    rf"(?:(?:/|{_DASH})(?P<fiscal_end>\d{{4}}|\d\d)\b)?",
    "split": rf"(?P<split_year>{_YEAR})(?:/\s?\d{{1,4}}\b|(?:{_DASH}\d{{2,4}})?\s{_FISCAL}\syear)",
    "decade": r"(?P<decade_year>(?:1\d|20)\d0)['’]?s\b",
    "era": r"\d{1,4}\s?(?:bce?\b|b\.c\.)",
    "year": rf"(?<![$£€¥.])(?P<first_year>{_YEAR})(?:{_DASH}(?P<last_year>\d\d)(?![\d%]|[.,]\d))?",
    "date": rf"(?P<day_first>{_DAY})(?:{_DASH}(?P<last_day>{_DAY}))?\s(?:of\s)?(?P<month_last>{_MONTH})",
    "month": rf"(?:(?P<leaning>last|next|this)\s)?(?P<month_first>{_MONTH})"
    rf"(?:\s?(?P<day_last>{_DAY})|(?P<month_quarter>\squarter))?",
    "code": r"(?:(?P<letter>[qh])(?P<index>[1-4])|(?P<index_first>[1-4])(?P<letter_last>[qh]))"
    r"(?:['’]?(?P<short_year>\d\d))?(?![a-z]|\d\b)",
    "same": rf"(?:same|corresponding|comparable|equivalent|like)\s(?:{_COUNT}{_GAP}months?(?:\speriod)?|period|quarter"
    r"|month|time)",
    "ago": rf"(?P<distance>{_COUNT}\s|(?=year))(?P<ago_unit>year|quarter|month|week|day)s?{_GAP}"
    r"(?P<way>ago|earlier|previously|later|before(?=\s?[.,;)]|$))(?:\s(?:period|quarter))?",
    "part": rf"(?P<in_fiscal>fiscal\s)?(?P<nth>{_NTH})(?:{_GAP}(?P<nth_fiscal>fiscal\s)?(?P<size>quarter|half)s?\b"
    rf"|\s(?P<n_parts>{_COUNT})\s(?P<parts>month|quarter)s"
    rf"|(?=-?(?:,\s{_NTH},?)?\sand\s{_NTH}{_GAP}(?P<later_size>quarter|hal)))",
    "near": rf"(?P<step>{any_of(_STEPS.keys() | _STEPS_IN_STORY.keys())}){_GAP}(?P<near_fiscal>{_FISCAL}\s)?"
    rf"(?P<near_unit>year|quarter|month|week)\b(?!{_ENDED}\s(?:{_MONTH}|\d|end)|{_GAP}(?:ago|earlier|before|end|\d))"
    r"(?P<as_before>\s(?:period|quarter))?",
    "today": r"(?:yesterday|today|tomorrow)\b",
    "weekday": r"(?:(?P<weekday_leaning>last|next)\s)?(?P<weekday_name>(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b",
    "end": rf"(?:year{_GAP}end\b|end(?=[\s-]{{0,3}}(?:of\s)?(?:\d{{4}}|fy|fiscal|(?:the|this|last|next|that)\syear)))",
}
_PIECE = re.compile(
    r"(?:(?<![a-z])|(?<=end))(?<!\d(?=\d))(?:" + "|".join(f"(?P<{k}>{v})" for k, v in _PIECES.items()) + ")"
)
_GLUE = re.compile(r",?\s?|\s?[-:]\s?|['’]s\s|\s(?:of|in|for)\s(?:the\s)?(?:(?:calendar\s)?year\s|calendar\s)?")
_YEAR_FIRST_GLUE = re.compile(r"[\s:-]?|['’]s\s")
_QUALIFIER = r"(?:the\s)?(?:(?:early|mid|late|end|end of|start of|beginning of)[\s-]{0,2})?"
_RANGE = re.compile(rf"(?:{_DASH}|\s(?:to|through|until|till)\s){_QUALIFIER}")
LIST_GAP = re.compile(rf"(?:,\s|-?,?\s(?P<last>and)\s)(?:(?:in|for|at|on|during|as of)\s)?{_QUALIFIER}")
_BETWEEN = re.compile(rf"between\s{_QUALIFIER}$")
_FROM_AMOUNT = re.compile(r"\b(?:in|at|for)\s$")


def fold(text: str) -> str:
    """Small letters and plain spaces, at the same offsets."""
    if not text.isascii():
        text = text.replace("İ", "I").replace("\xa0", " ")
    return text.lower()


def find_times(text: str, amounts: Sequence[Span] = ()) -> list[Time]:
    """The times in a sentence, from left to right. `amounts` are known to be quantities, such as "2000 jobs"."""
    folded = fold(text)
    times: list[Time] = []
    for piece in _pieces(text, folded, {amount.start for amount in amounts}):
        if not (times and _complete(times[-1], piece, folded[times[-1].end : piece.start])):
            times.append(piece)
    return _join_neighbours(times, folded)


def _pieces(text: str, folded: str, amounts: set[int]) -> Iterator[Time]:
    for match in _PIECE.finditer(folded):
        kind = match.lastgroup
        if kind == "month" and not (text[match.start("month_first")].isupper() or match["day_last"]):
            continue  # "may", "march"
        if kind == "year" and match.start() in amounts:
            continue
        if kind == "length" and match["n_too"]:  # "The three and six months ended" are two periods.
            yield Time(*match.span("n"), length=Length(_number(match["n"]), match["units"]))
            yield Time(match.start("n_too"), match.end(), length=Length(_number(match["n_too"]), match["units"]))
        else:
            yield _read(match)


def _read(match: re.Match[str]) -> Time:
    time = Time(*match.span())
    match match.lastgroup:
        case "iso":
            time.year, time.day = int(match["iso_year"]), int(match["iso_day"])
            time.months = (int(match["iso_month"]),) * 2
        case "slashed":
            time.year = int(match["slashed_year"])
            month, day = sorted((int(match["one"]), int(match["other"])))
            if day > 12 or day == month:
                time.months, time.day = (month, month), day
        case "length":
            time.length = Length(_number(match["n"] or "1"), match["units"] or match["unit"] or "quarter")
        case "fiscal":
            time.fiscal, time.year = True, full_year(match["fiscal_year"]) + bool(match["fiscal_end"])
        case "split":
            time.fiscal, time.year = True, int(match["split_year"]) + (not match[0][4].isspace())
        case "decade":
            time.year, time.n_years = int(match["decade_year"]), 10
        case "year":
            time.year = int(match["first_year"])
            if match["last_year"]:
                time.n_years = (int(match["last_year"]) - time.year) % 100 + 1
                if time.n_years > 50 and 1 <= int(match["last_year"]) <= 12:  # "2019-03"
                    time.n_years, time.months = 1, (int(match["last_year"]),) * 2
        case "date" | "month":
            time.months = (MONTHS.index((match["month_first"] or match["month_last"])[:3]) + 1,) * 2
            time.leaning = _STEPS.get(match["leaning"], 0)
            if (day_words := match["day_first"] or match["day_last"]) and not match["last_day"]:
                time.day = _number(day_words)
            if match["month_quarter"]:
                time.length = Length(1, "quarter")
        case "code":
            size = 3 if "q" in match[0] else 6
            time.part, time.months = "numbered", _nth_part(int(match["index"] or match["index_first"]), size)
            time.year = full_year(match["short_year"]) if match["short_year"] else None
        case "part":
            unit = match["size"] or match["parts"] or match["later_size"].replace("hal", "half")
            size = MONTHS_IN[unit] * _number(match["n_parts"] or "1")
            time.part, time.fiscal = "numbered", bool(match["in_fiscal"] or match["nth_fiscal"])
            nth = match["nth"].replace("opening", "1")
            time.months = (13 - size, 12) if nth in ("last", "final") else _nth_part(_number(nth), size)
            time.leaning = -(match["nth"] == "last")
        case "same":
            time.part = "same"
        case "end":
            time.part, time.months = "end", (12, 12)
        case "ago":
            steps = _number(match["distance"].strip() or "1") * (1 if match["way"] == "later" else -1)
            time.shift = Shift(steps, match["ago_unit"], match["way"] == "ago", whole=False)
        case "near":
            step = match["step"]
            from_writing = step in _STEPS and not match.string.endswith("the next", 0, match.end("step"))
            whole = not match["as_before"] and step not in ("previous", "prior")
            time.shift = Shift((_STEPS | _STEPS_IN_STORY)[step], match["near_unit"], from_writing, whole)
            time.fiscal = bool(match["near_fiscal"])
        case "today":
            time.shift = Shift(_STEPS[match[0]], "day", from_writing=True)
        case "weekday":
            time.weekday = _WEEKDAYS.index(match["weekday_name"][:3])
            time.leaning = _STEPS.get(match["weekday_leaning"], 0)
    return time


def _complete(time: Time, piece: Time, gap: str) -> bool:
    """Add to a time the next piece, if that gives what it lacks."""
    is_year = piece.has_year and not piece.months and (piece.shift is None or piece.shift.unit == "year")
    if time.weekday is not None and piece.day and _GLUE.fullmatch(gap):
        time.weekday, time.months, time.day = None, piece.months, piece.day
    elif time.length and not time.months and piece.months and len(gap) < 9 and "and" not in gap:
        time.months, time.day, time.year, time.fiscal = piece.months, piece.day, piece.year or time.year, False
    elif (time.months or time.part) and not time.has_year and is_year and _GLUE.fullmatch(gap):
        time.year, time.n_years, time.shift = piece.year, piece.n_years, piece.shift
        time.fiscal |= piece.fiscal
    elif time.has_year and not time.months and piece.part == "numbered" and _YEAR_FIRST_GLUE.fullmatch(gap):
        time.months, time.part = piece.months, piece.part
        time.fiscal |= piece.fiscal
    else:
        return False
    time.end = piece.end
    return True


def _join_neighbours(times: list[Time], text: str) -> list[Time]:
    """Make one time of a range's ends, and let the members of a list share what only one of them spells out."""
    joined: list[Time] = []
    listed: list[tuple[Time, Time]] = []
    for time in times:
        if joined and (earlier := joined[-1]).until is None:
            lead = text[max(0, earlier.start - 30) : earlier.start]
            gap = text[earlier.end : time.start]
            in_list = LIST_GAP.fullmatch(gap)
            if (_RANGE.fullmatch(gap) and not (" to " in gap and _FROM_AMOUNT.search(lead) and time.year is None)) or (
                in_list and _BETWEEN.search(lead)
            ):
                time.fiscal |= earlier.fiscal
                earlier.until, earlier.end = time, time.end
                continue
            if in_list:
                listed.append((earlier, time))
        joined.append(time)
    for earlier, time in reversed(listed):  # "June and July 2019", "the three and six months ended June 30"
        if earlier.length and not earlier.months:
            earlier.months, earlier.day = time.months, time.day
        if earlier.months and time.months and not earlier.has_year and (earlier.months <= time.months):
            earlier.year, earlier.shift, earlier.fiscal = time.year, time.shift, earlier.fiscal or time.fiscal
    for earlier, time in listed:  # "the years ended March 31, 2019 and 2018", "fiscal 2019 and 2018"
        is_bare = time.year and time.end - time.start == 4 and text[earlier.end : time.start].strip(", ") in ("", "and")
        if is_bare and earlier.year and (earlier.day or earlier.part or earlier.length or earlier.fiscal):
            time.months, time.day, time.part, time.fiscal = earlier.months, earlier.day, earlier.part, earlier.fiscal
        if earlier.length and time.day and not time.length:
            time.length = earlier.length
    return joined


def _nth_part(index: int, size: int) -> tuple[int, int]:
    return (index - 1) * size + 1, index * size


def _number(word: str) -> int:
    return _NUMBERS.get(word) or int(word.rstrip("stndrh"))
