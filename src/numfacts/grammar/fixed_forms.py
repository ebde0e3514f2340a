"""Digits whose very shape shows that they are no quantity: dates, times, phone numbers, versions, addresses."""

import re

from numfacts.grammar.context import counts_something, words_after, words_before
from numfacts.grammar.units import read_unit
from numfacts.grammar.vocabulary import CARDINALS, MONTHS, any_of, pattern

_MONTH = any_of(form for month in MONTHS for form in (month.title(), month.upper()))
_DAY = r"(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?"
_DAYS = rf"{_DAY}(?:(?: ?[-/&] ?| (?:to|and|or) |, ){_DAY}){{0,3}}"
_MERIDIEM = r" ?(?:[ap]\.m\b\.?|[ap]m\b(?! thick)|[AP]\.?M\b|o'clock|noon\b|midnight\b|GMT|UTC|BST|CET|[ECP][SD]?T\b)"
_CLOCK = r"(?:2[0-4]|[01]?\d)(?:[:.]?[0-5]\d){0,2}"
_SIXTIETHS = r"\d\d?(?:\.\d{1,4})? ?"
_TO = r"(?: ?- ?| (?:to|and) )"

_FORMS = {
    "serial": r"\d{1,9}(?:-\d{1,9}){3,9}|\d{1,4}/\d{4}\b(?<!000)|\d{4}/\d{1,4}\b|10\.\d{4,5}/[a-zA-Z]\S{5,}",
    "statute": r"\d{1,3} (?:C\.?F\.?R|U\.?S\.?C)\b\.?(?: (?:[Pp]art|§{1,2}))?(?: ?\d{1,5}(?:\.\d{1,5})?)?",
    "season_record": r"\d\d?-\d\d?-\d\b(?![.,]?\d| ?%)",
    "name": r"24/7|9/11|7-Eleven|401\(?k\b|(?:10|8)-[KQ]\b|802\.11[a-z]|4[x×]4s?\b(?! ?[x×\d]| ?[cm]?m\b)",
    "raw_data": r"\d{1,30}(?:,{1,9}\d{1,30}){15,}+",
    "date": rf"{_DAYS}(?: of |[\s-]){_MONTH}\b(?:\.?,?[\s-]\d{{4}}\b)?",
    "numeric_date": r"\d{1,4}(?P<mark>[-/])\d\d?(?P=mark)\d{2,4}(?:T[\d:.]{5,12}Z?)?\b(?! ?%)|\d\d?\.\d\d?\.\d{4}\b",
    "time": rf"(?![1-9]\d\d pm){_CLOCK}(?:{_TO}{_CLOCK})?{_MERIDIEM}",
    "clock": r"(?:2[0-4]|[01]?\d):[0-5]\d(?::\d\d(?:\.\d{1,3})?)?(?![\d:]|,\d)",
    "military_time": r"0\d[0-5]\d ?(?:hours|hrs)\b|(?<=\bat\s)(?:2[0-3]|[01]?\d)h[0-5]\d\b",
    "proportions": r"\d{1,4}(?:\.\d{1,3})?(?::\d{1,4}(?:\.\d{1,3})?){2,9}",
    "decade": r"(?:1\d|20)\d0'?s\b|[1-9]0's\b|(?<=')\d\ds?\b(?!')",
    "era": rf"\d{{1,5}}(?:,\d{{3}})?(?:{_TO}(?:c\. ?)?\d{{1,4}}(?:,\d{{3}})?)? ?(?:BCE?|AD|CE|AH|B\.C|A\.D)\b",
    "phone": r"(?:\d{1,3}[-.\s])?\d{3}(?:\) ?|[-.])\d{3}[-.]\d{4}\b|(?<=\+)\d{1,3}(?:[\s/-]\(?\d{1,5}\)?){3,5}"
    r"|0\d{2,4}\)?(?:[\s-]\d{3,6}){1,3}\b",
    "coordinate": rf"\d{{1,3}}(?:\.\d{{1,8}})? ?°(?: ?{_SIXTIETHS}'(?: ?{_SIXTIETHS}(?:\"|''))?(?: ?[NSEW]\b)?"
    r"| ?(?:[NSEW]|North|South|East|West)\b)",
    "footnote": r"(?<=\[)\d{1,3}(?:[-,]\s?\d{1,3}){0,9}\]|(?<=[a-z)][.,])\d\d?(?=/?\s[A-Z]|/?$)",
    "version": r"(?![1-9]\d{0,2}(?:\.\d{3}){2,6}(?!\.?\d))\d{1,9}(?:\.\d{1,9}){2,9}",
    "locant": r"\d\d?(?:,\d\d?){0,3}'?-(?:[a-z]{0,12}(?:yl|oxy|amino|fluoro|chloro|bromo|phen|hydro|ane|ene)|[a-z]\])",
    "citations": r"(?<=\()\d\d?(?:-\d\d?)?,\d\d?(?:[-,]\d\d?){0,9}\)",
    "misgrouped": r"[1-9]\d{0,2},\d{4}(?!\d)(?<!,19\d\d)(?<!,20\d\d)",
    "old_money": r"\d\d?s\.? \d\d?d\b|(?<=£\d\s)\d\d?s\b|(?<=£\d\d\s)\d\d?s\b",
}
_FIXED_FORM = pattern("|".join(f"(?P<{name}>{form})" for name, form in _FORMS.items()))
_AFTER_MONTH = pattern(rf"(?:{_DAYS}(?:, ?\d{{4}})?|\d{{4}})(?![\w%]|[.,]\d)")
_MONTH_BEFORE = pattern(rf"\b{_MONTH}\.? $")
_SPOKEN = any_of(word for word, value in CARDINALS.items() if value >= 10)
_DIGIT = any_of(word for word, value in CARDINALS.items() if 0 < value < 10)
_SPOKEN_YEAR = pattern(rf"(?:eighteen|nineteen|twenty)[\s-]{_SPOKEN}(?:[\s-]{_DIGIT})?\b(?!-)", re.I)
_HOUR = any_of(word for word, value in CARDINALS.items() if 0 < value <= 12)
_SPOKEN_TIME = pattern(rf"(?:(?:half|(?:a )?quarter|ten|five|twenty)[\s-]past|(?:a )?quarter to) {_HOUR}\b", re.I)
_ADDRESS = re.compile(r"https?://\S+|www\.\S+|(?<![\w.+-])[\w.+-]{1,64}@\w[\w.-]+")
_RATIO_WORDS = frozenset({"ratio", "ratios", "scale", "odds", "dilution", "diluted", "mixture"})


def skip_fixed_form(text: str, start: int) -> int | None:
    """The end of the fixed form that starts here, if one does."""
    if text[start].isalpha():
        match = _SPOKEN_YEAR.match(text, start) or _SPOKEN_TIME.match(text, start)
        return match.end() if match and not read_unit(text, match.end()) else None
    if text[start - 1 : start] in ("$", "£", "€"):
        return None
    if match := _FIXED_FORM.match(text, start):
        if match.lastgroup == "clock" and _near_ratio_word(text, start, match.end()):
            return None
        return match.end()
    if (match := _AFTER_MONTH.match(text, start)) and _MONTH_BEFORE.search(text, max(0, start - 14), start):
        return None if _is_amount_after_month(text, match) else match.end()
    return None


def _near_ratio_word(text: str, start: int, end: int) -> bool:
    return not _RATIO_WORDS.isdisjoint([*words_before(text, start, 50), *words_after(text, end)])


def _is_amount_after_month(text: str, day: re.Match[str]) -> bool:
    """ "In May 20 workers left" has a count, and "on May 20 workers left" a date."""
    if len(day[0]) > 2:
        return False
    unit = read_unit(text, day.end())
    counted = counts_something(words_after(text, day.end())) and words_before(text, day.start())[-2].lower() == "in"
    return counted or bool(unit and unit.name and unit.end - day.end() > 2)


def blank_addresses(text: str) -> str:
    """Cover web and mail addresses, keeping every offset."""
    if "@" in text or "://" in text or "www." in text:
        return _ADDRESS.sub(lambda match: "_" * len(match[0]), text)
    return text
