"""Numbers that are no quantities: dates, times, codes, names, scores and pronouns."""

import re
from enum import Enum

from numfacts.grammar import vocabulary as words
from numfacts.grammar.amounts import Amount
from numfacts.grammar.context import counts_something, is_plural, words_after, words_before
from numfacts.grammar.units import read_unit
from numfacts.grammar.vocabulary import any_of, pattern


class Verdict(Enum):
    QUANTITY = "quantity"
    DOUBTFUL = "doubtful"
    OTHER = "other"


_MONTH = any_of(form for month in words.MONTHS for form in (month.title(), month.upper()))
_DAY = r"(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?"
_DAYS = rf"{_DAY}(?:(?: ?[-/&] ?| (?:to|and|or) |, ){_DAY}){{0,3}}"
_MERIDIEM = r" ?(?:[ap]\.m\b\.?|[ap]m\b|[AP]\.?M\b|o'clock|GMT|UTC|BST|CET|[ECP][SD]?T\b)"
_CLOCK = r"(?:2[0-4]|[01]?\d)(?:[:.]?[0-5]\d){0,2}"
_FIXED_FORMS = pattern(
    rf"{_DAYS}(?: of |[\s-]){_MONTH}\b(?:\.?,?[\s-]\d{{4}}\b)?"
    rf"|{_CLOCK}(?:(?: ?- ?| (?:to|and) ){_CLOCK})?{_MERIDIEM}"
    r"|\d{1,4}(?P<separator>[-/])\d\d?(?P=separator)\d{2,4}(?:T[\d:.]{5,12}Z?)?\b(?! ?%)"
    r"|\d\d?:[0-5]\d(?::\d\d(?:\.\d{1,3})?)?(?![\d:])"
    r"|(?:\d{1,3}[-.\s])?\d{3}(?:\) ?|[-.])\d{3}[-.]\d{4}\b|(?<=\+)\d{1,3}(?:[\s-]\(?\d{1,5}\)?){3,5}|0\d{2,4}(?:[\s-]\d{3,6}){1,3}\b"
    r"|(?:1\d|20)\d0'?s\b|(?<=')\d\ds?\b"
    r"|\d{1,5}(?: ?- ?\d{1,4})? ?(?:BCE?|AD|CE|AH|B\.C|A\.D)\b"
    r"|\d{1,3}(?:\.\d{1,8})? ?°(?: ?\d\d?(?:\.\d{1,4})? ?'(?: ?\d\d?(?:\.\d{1,4})? ?(?:\"|''))?)? ?[NSEW]\b"
    r"|(?<=\[)\d{1,3}(?:[-,]\s?\d{1,3}){0,9}\]"
    r"|\d{1,4}/\d{4}\b(?<!000)|\d{4}/\d{1,4}\b|24/7|9/11"
    r"|(?![1-9]\d{0,2}(?:\.\d{3}){2,6}(?!\.?\d))\d{1,9}(?:\.\d{1,9}){2,9}"
)
_AFTER_MONTH = pattern(rf"(?:{_DAYS}(?:, ?\d{{4}})?|\d{{4}})(?![\w%]|[.,]\d)")
_MONTH_BEFORE = pattern(rf"\b{_MONTH}\.? $")
_ADDRESS = re.compile(r"https?://\S+|www\.\S+|(?<![\w.+-])[\w.+-]{1,64}@\w[\w.-]+")
_SCORE = pattern(r"\d{1,3}\s?-\s?\d{1,3}$")
_SCORING = frozenset({"win", "won", "victory", "defeat", "loss", "lost", "draw", "lead", "beat", "score", "record", "vote"})


def skip_fixed_form(text: str, start: int) -> int | None:
    """The end of the date, time, phone number, version or footnote that starts with this digit, if one does."""
    if match := _FIXED_FORMS.match(text, start):
        # "5 pm" is a time, but "5 pm thick" and "$5 May futures" are not.
        if text[start - 1 : start] not in ("$", "£", "€") and words_after(text, match.end())[0] != "thick":
            return match.end()
    elif (match := _AFTER_MONTH.match(text, start)) and _MONTH_BEFORE.search(text, max(0, start - 14), start):
        unit = read_unit(text, match.end())
        if unit is None or unit.end - match.end() < 4 or len(match[0]) > 3:
            return match.end()
    return None


def blank_addresses(text: str) -> str:
    """Cover web and mail addresses, keeping every offset."""
    if "@" in text or "://" in text or "www." in text:
        return _ADDRESS.sub(lambda match: "_" * len(match[0]), text)
    return text


def is_year(amount: Amount) -> bool:
    return amount.form == "integer" and 1000 <= amount.value <= 2100 and amount.scale == 1 and not amount.prefix


def judge(text: str, amount: Amount) -> Verdict:
    if amount.prefix:
        return Verdict.QUANTITY
    before, after = words_before(text, amount.start), words_after(text, amount.end)
    if amount.form == "article":
        return _judge_article(amount, before, after)
    if text[amount.start].isalpha():
        return _judge_words(text, amount, before, after)
    if _is_code(text, amount):
        return Verdict.DOUBTFUL if amount.unit and len(amount.suffix) > 1 else Verdict.OTHER
    if not amount.is_bare:
        return _judge_measure(text, amount, before)
    if text[amount.end : amount.end + 1].isalpha() and text[amount.end] != "x":
        return Verdict.DOUBTFUL if amount.form == "figure" or len(after[0]) > 2 else Verdict.OTHER
    if is_year(amount):
        return _judge_year(text, amount, before, after)
    return _judge_bare(text, amount, before, after)


def _is_code(text: str, amount: Amount) -> bool:
    """ "B-52", "COVID-19", "x_1"."""
    start = amount.start
    if start and text[start - 1] in "_#":
        return True
    if start < 2 or text[start - 1] not in "-/" or not text[start - 2].isalpha():
        return False
    joined = words_before(text, start - 1)[-1]
    return joined not in ("by", "to", "x", "for", "and", "under", "over", "sub") and (not amount.unit or joined.isupper())


def _judge_article(amount: Amount, before: list[str], after: tuple[str, ...]) -> Verdict:
    """ "A mile" may be one mile."""
    if amount.unit is None or after[0] in ("ago", "earlier", "later", "after", "before") or len(amount.suffix) < 3:
        return Verdict.OTHER
    return Verdict.DOUBTFUL


def _judge_words(text: str, amount: Amount, before: list[str], after: tuple[str, ...]) -> Verdict:
    written, previous, following = text[amount.start : amount.end], before[-1].lower(), after[0].lower()
    if amount.form == "fraction" and amount.unit is None:
        return _judge_fraction(text, amount, previous, following)
    if following in ("o", "am", "pm") or (previous in ("number", "no") and amount.is_bare and not is_plural(following)):
        return Verdict.OTHER
    if written.lower() in ("once", "double", "triple"):
        return Verdict.DOUBTFUL if previous in ("only", "just", "least", "than") or following in ("the", "that") else Verdict.OTHER
    if written.lower() == "one":
        if following == "another" or previous == "no":
            return Verdict.OTHER
        if following == "of" and previous not in ("only", "least", "just", "but"):
            return Verdict.DOUBTFUL if after[1] not in ("the", "") or not after[2].endswith(("est", "most")) else Verdict.OTHER
        if previous in words.BEFORE_PRONOUN_ONE or following in words.AFTER_PRONOUN_ONE:
            return Verdict.DOUBTFUL
    in_name = written[0].isupper() and previous.isalpha() and amount.is_bare
    if in_name or (previous in words.LOWER_LABELS and amount.is_bare and not counts_something(after)):
        return Verdict.DOUBTFUL
    if written.lower() in words.SCALE_WORDS:  # "The million mark", "a multi-million deal".
        return Verdict.DOUBTFUL
    return Verdict.QUANTITY


def _judge_fraction(text: str, amount: Amount, previous: str, following: str) -> Verdict:
    """ "Half of the votes", against "the second half" and "a third attempt"."""
    written = text[amount.start : amount.end].lower()
    if previous in words.ORDINALS or previous in ("last", "latter", "st", "nd", "rd", "th", "this", "each", "per"):
        return Verdict.OTHER
    if written == "quarter":
        return Verdict.DOUBTFUL if following == "of" and previous != "the" else Verdict.OTHER
    if written == "half":
        compound = text.startswith("-", amount.end) or previous == "-"
        return Verdict.DOUBTFUL if compound or previous == "the" or following in ("time", "year") else Verdict.QUANTITY
    if written.startswith(("a ", "an ")) and following and following not in words.FUNCTION_WORDS | words.COMPARATIVES:
        return Verdict.DOUBTFUL
    return Verdict.QUANTITY


def _judge_measure(text: str, amount: Amount, before: list[str]) -> Verdict:
    """A number with a unit or scale is a quantity, unless the unit is a chance neighbour."""
    suffix, previous = amount.suffix, before[-1].lower()
    if amount.form != "integer" or amount.scale > 1 or not suffix:
        return Verdict.QUANTITY
    glued = text[amount.end - len(suffix) - 1].isdigit()
    if suffix == "s" and glued and (amount.value % 10 == 0 or amount.value > 99):  # "In her 80s", "two 747s".
        return Verdict.DOUBTFUL
    if is_year(amount) and suffix[0].isalpha() and amount.unit:
        dated = previous in words.BEFORE_YEARS or previous in words.MONTHS
        if dated and (amount.unit.is_money or not amount.unit.terms or amount.unit.terms[0][1] < 0 or suffix[0].isupper()):
            return Verdict.DOUBTFUL
        if suffix in ("second", "year", "day", "month", "week", "in", "percentage") and text[amount.end - len(suffix) - 1] != "-":
            return Verdict.DOUBTFUL
    if suffix.isalpha() and len(suffix) <= 2:
        if previous in words.LABELS and (before[-1][0].isupper() or previous in words.LOWER_LABELS):  # "Fig. 2A"
            return Verdict.DOUBTFUL
        if glued and (suffix in ("A", "d", "T", "N", "J", "M") or (suffix == "K" and amount.value in (2, 4, 5, 8))):
            return Verdict.DOUBTFUL
        if suffix == "p" and amount.value in (480, 720, 1080, 1440, 2160):
            return Verdict.OTHER
    return Verdict.QUANTITY


def _judge_year(text: str, amount: Amount, before: list[str], after: tuple[str, ...]) -> Verdict:
    previous = before[-1].lower()
    if amount.tolerance is not None:
        return Verdict.QUANTITY
    if previous in words.BEFORE_YEARS or previous in words.MONTHS:
        return Verdict.DOUBTFUL if amount.value % 100 == 0 and counts_something(after) else Verdict.OTHER
    counted = after[0].islower() and counts_something(after)
    led = previous in words.BEFORE_AMOUNTS or (previous in ("of", "was", "is") and before[-2].lower() in words.BEFORE_AMOUNTS)
    hedged = previous in ("than", "least", "nearly", "approximately", "almost", "over", "some", "roughly")
    if led or (hedged and (counted or amount.value % 50 == 0)):
        return Verdict.QUANTITY
    if counted:
        recent = 1900 < amount.value < 2040 and amount.value != 2000
        return Verdict.QUANTITY if not recent and is_plural(after[0]) and not before[-1].istitle() else Verdict.DOUBTFUL
    if previous in ("was", "is", "were", "are", "about", "around") or amount.value % 100 == 0 or amount.value < 1500:
        return Verdict.DOUBTFUL
    return Verdict.OTHER


def _judge_bare(text: str, amount: Amount, before: list[str], after: tuple[str, ...]) -> Verdict:
    written, previous = text[amount.start : amount.end], before[-1].lower()
    counted = after[0].islower() and counts_something(after)
    named = before[-1][:1].isupper() and text[amount.start - 2 : amount.start - 1] != "."
    if "," in written and amount.high is None:
        return Verdict.QUANTITY
    if previous in words.LOWER_LABELS or (previous in words.LABELS and before[-1][0].isupper()):
        return Verdict.DOUBTFUL if counted or not before[-1].istitle() else Verdict.OTHER
    if amount.form == "integer" and written[0] == "0" and len(written) > 1 and amount.high is None:
        return Verdict.OTHER
    if _SCORE.match(written) and not counted:
        scored = amount.high is None or not _SCORING.isdisjoint([*words_before(text, amount.start, 60), *after])
        return Verdict.DOUBTFUL if scored or previous in ("a", ",") or named else Verdict.QUANTITY
    if amount.form == "fraction" and amount.value >= 1:
        return Verdict.DOUBTFUL
    if previous == "(" and text.startswith(")", amount.end) and amount.form == "integer":
        return Verdict.DOUBTFUL
    if not previous and text[amount.end : amount.end + 2] in (". ", ") ", ".") and amount.value < 100:  # A list's mark.
        return Verdict.DOUBTFUL
    if after[0].istitle() and not words.STREETS.isdisjoint(word.lower() for word in after):
        return Verdict.OTHER
    starts_sentence = not before[-2] or before[-2] in "\"':"
    if named and not (counted and is_plural(after[0])) and previous not in words.FUNCTION_WORDS:
        if starts_sentence and (counted or previous in words.BOUNDS_BEFORE or previous in ("aged", "only", "just", "all")):
            return Verdict.QUANTITY
        return Verdict.DOUBTFUL
    if previous in ("in", "since", "until", "year") and amount.form == "integer" and 300 < amount.value < 1000 and not counted:
        return Verdict.DOUBTFUL
    return Verdict.QUANTITY
