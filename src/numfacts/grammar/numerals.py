"""Numbers in digits and in words, read exactly. Each function reads at a position and says where it stopped."""

import math
import re
import unicodedata
from fractions import Fraction
from typing import Literal, NamedTuple

from numfacts.grammar.vocabulary import CARDINALS, ORDINAL_SCALES, ORDINALS, SCALE_WORDS, SHORT_SCALES, any_of, pattern

Exact = int | Fraction
Form = Literal["integer", "figure", "words", "fraction", "article"]

VULGAR = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
FOOTNOTE = r"(?:[⁰¹²³⁴-⁹]{1,2}|\[\d{1,3}\]|[*†])(?=\s)"
MAX_EXPONENT = 150


class Numeral(NamedTuple):
    value: Exact
    end: int
    form: Form
    """An "integer" is digits and nothing else, like a year or a code. Any other use of digits is a "figure"."""
    scale: int = 1
    """The scale word that it ends with, which the other end of a range may share. It is part of `value`."""
    power: Exact = 1
    """Likewise its "× 10⁶"."""


_DIGITS = pattern(
    r"(?:(?P<commas>[1-9]\d{0,2}(?:,\d{3}){1,9}|[1-9]\d?(?:,\d\d){1,6},\d{3}|\d{4,6}(?:,000){1,4})(?!\d)"
    r"|(?P<continental>[1-9]\d{0,2}(?:(?:\.\d{3}){2,6}(?:,\d{1,2})?|(?:[.\s]\d{3}){1,6},\d{1,2}))(?![.,]?\d)"
    r"|(?P<spaces>[1-9]\d{0,2}(?:[\s']\d{3}){1,6})(?![\d/]|,\d|-[a-z])"
    r"|(?<!\d,)(?P<comma>0,\d{1,20}|\d{1,3},\d{1,2}(?! (?:and|or) \d))(?![.,]?\d)"
    r"|(?P<plain>\d{1,30})(?!\d)|(?=\.\d))"
    r"(?:[.·](?P<decimals>\d{1,40})(?!\d))?"
)
_POWER = r"(?:(?:\^|\*\*) ?[({]?([-+]?\d{1,3})[)}]?|([⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3})"
_TIMES_TEN = pattern(
    rf"(?:[eE]([-+]?\d{{1,3}})(?![^\W\d])| ?[x×*·] ?10{_POWER}| ?(-\d\d?)|\s?([1-9]\d?)(?![.,]\d)))(?!\d)"
)
_SMALL = pattern(r" ?(?:mm|cm|in|inch|inches|ft|feet|px|pixels)\b(?![-/⁻]| ?-\d| [a-z]{1,12}s\b)")
_RAISED = pattern(rf"{_POWER})(?!\d)")
_VULGAR = pattern(rf"(?: ?|-)([{VULGAR}])")
_SLASHED = pattern(r"(\d{1,3})/([1-9]\d{0,3})(?:(?:st|nd|rd|th)s?\b)?(?![\d/]|[.,]\d)")
_PART_OF_CENT = re.compile(r"-([1357])/([248])(?![\d/])")
_MIXED = pattern(r"(?: and | |-|\+)(\d\d?)/([1-9]\d?)(?![\d/])")

_GAP = "(?: ?- ?| )"
_WORD = pattern(r"[A-Za-z]{1,14}(?![^\W\d_])")
_NEXT = pattern(rf"{_GAP}([A-Za-z]{{1,14}})(?![^\W\d_])")
_AND = pattern(rf",?{_GAP}(?:(?:and|&){_GAP})?", re.I)
_AND_ONLY = pattern(rf"{_GAP}and{_GAP}", re.I)
_OF_A = pattern(rf"(?:{_GAP}of)?(?:{_GAP}an?\b)?", re.I)
_SCALES = SCALE_WORDS | SHORT_SCALES
_SCALE = pattern(rf"(?:{FOOTNOTE})?(?:{_GAP})?({any_of(_SCALES)})s?(?![^\W\d_])", re.I | re.A)
_PARTS = {word: value for word, value in ORDINALS.items() if value > 2} | {"half": 2, "halve": 2, "quarter": 4}
_PARTS |= ORDINAL_SCALES
_NOT_SCALES = ("Mn", "TN", "hundreds")  # Manganese, Tennessee, and centuries in cricket.
_RANKED = frozenset({"grade", "graders", "place", "party", "parties", "round", "generation", "degree"})


def magnitude(value: Exact) -> Exact:
    """`abs`, with a type that mypy can follow."""
    return -value if value < 0 else value


def read_numeral(text: str, start: int) -> Numeral | None:
    numeral = _read_coefficient(text, start)
    if numeral is None:
        return None
    scaled = _apply_scales(text, numeral)
    if scaled is numeral:
        return numeral
    return _add_lower_places(text, scaled)


def read_scale(text: str, position: int) -> tuple[int, int] | None:
    """A scale word after a position: its size and its end."""
    match = _SCALE.match(text, position)
    return (_SCALES[match[1].lower()], match.end()) if match and not match[0].endswith(_NOT_SCALES) else None


def _read_coefficient(text: str, start: int) -> Numeral | None:
    return _read_words(text, start) if text[start : start + 1].isalpha() else _read_digits(text, start)


def _read_digits(text: str, start: int) -> Numeral | None:
    if (match := _SLASHED.match(text, start)) and _is_fraction(int(match[1]), int(match[2])):
        return Numeral(Fraction(int(match[1]), int(match[2])), match.end(), "fraction")
    match = _DIGITS.match(text, start)
    if match is None:
        vulgar = _VULGAR.match(text, start)
        return Numeral(_vulgar(vulgar[1]), vulgar.end(), "figure") if vulgar else None
    value, end = _digits_value(match), match.end()
    if (power := _TIMES_TEN.match(text, end)) and not _is_size(text, value, power):
        raised = _raise(value, 10, power)
        return raised._replace(power=Fraction(raised.value) / value) if raised and value and not power[1] else raised
    # A superscript on any number but ten is likelier a footnote.
    if (power := _RAISED.match(text, end)) and (value == 10 or (power[1] and value)):
        return _raise(1, value, power)
    if len(match["decimals"] or "") == 2 and (of_cent := _PART_OF_CENT.match(text, end)):  # Wheat at "2.92-1/2".
        return Numeral(value + Fraction(int(of_cent[1]), 100 * int(of_cent[2])), of_cent.end(), "figure")
    if match["plain"] is None or match["decimals"]:
        return Numeral(value, end, "figure")
    if vulgar := _VULGAR.match(text, end):
        return Numeral(value + _vulgar(vulgar[1]), vulgar.end(), "figure")
    if (mixed := _MIXED.match(text, end)) and int(mixed[1]) < int(mixed[2]) and value < 1000:
        return Numeral(value + Fraction(int(mixed[1]), int(mixed[2])), mixed.end(), "figure")
    if part := read_added_fraction(text, end):
        return Numeral(value + part.value, part.end, "figure")
    return Numeral(value, end, "integer")


def _is_size(text: str, coefficient: Exact, power: re.Match[str]) -> bool:
    """ "2 × 106 cells" has lost a superscript, but "1920 × 1080" and "4 × 105 mm" have not."""
    unmarked = power[5] or (power[4] and coefficient >= 100)
    return bool(unmarked) and (
        coefficient >= 10 or (type(coefficient) is int and bool(_SMALL.match(text, power.end())))
    )


def _is_fraction(numerator: int, denominator: int) -> bool:
    """ "3/4" is one number; "120/80" and "18/25" are two."""
    if numerator >= denominator:
        return numerator < 10 and 1 < denominator < min(numerator, 5)
    return numerator == 1 or denominator <= 12 or denominator in (16, 20, 32, 64, 100, 1000)


def _digits_value(match: re.Match[str]) -> Exact:
    if continental := match["continental"] or match["comma"]:
        whole, _, decimals = continental.partition(",")
    else:
        whole, decimals = match["plain"] or match["commas"] or match["spaces"] or "0", match["decimals"] or ""
    digits = int((whole if whole.isdecimal() else re.sub(r"\D", "", whole)) + decimals)
    return Fraction(digits, 10 ** len(decimals)) if decimals else digits


def _raise(coefficient: Exact, base: Exact, power: re.Match[str]) -> Numeral | None:
    exponent = int(next(filter(None, power.groups())).translate(SUPERSCRIPTS))
    if abs(exponent * math.log10(base)) > MAX_EXPONENT:
        return None
    return Numeral(coefficient * Fraction(base) ** exponent, power.end(), "figure")


def _vulgar(character: str) -> Fraction:
    return Fraction(unicodedata.numeric(character)).limit_denominator(10)


def _word_at(text: str, start: int) -> tuple[str, int]:
    match = _WORD.match(text, start)
    return (match[0].lower(), match.end()) if match else ("", start)


def _word_after(text: str, position: int) -> tuple[str, int]:
    match = _NEXT.match(text, position)
    return (match[1].lower(), match.end()) if match else ("", position)


def _read_words(text: str, start: int) -> Numeral | None:
    if fraction := _read_fraction(text, start):
        return fraction
    word, end = _word_at(text, start)
    if word in ("a", "an") and _word_after(text, end)[0] != "hundred":
        return Numeral(1, end, "article")
    if word in SCALE_WORDS and word != "hundred":
        return Numeral(1, start, "article")
    whole = _read_hundreds(text, start)
    if whole is None:
        return None
    if part := _read_decimals(text, whole.end) or read_added_fraction(text, whole.end):
        return Numeral(whole.value + part.value, part.end, "words")
    return whole


def _read_below_hundred(text: str, start: int) -> Numeral | None:
    word, end = _word_at(text, start)
    value = CARDINALS.get(word)
    if value is None:
        return None
    if value >= 20:
        word, after = _word_after(text, end)
        if 0 < CARDINALS.get(word, 0) < 10:
            return Numeral(value + CARDINALS[word], after, "words")
    return Numeral(value, end, "words")


def _read_hundreds(text: str, start: int) -> Numeral | None:
    """Up to "ninety-nine hundred and ninety-nine"."""
    word, end = _word_at(text, start)
    value: Exact = 100
    if word != "hundred":
        head = Numeral(1, end, "words") if word == "a" else _read_below_hundred(text, start)
        if head is None:
            return None
        word, end = _word_after(text, head.end)
        if word != "hundred":
            return head
        value *= head.value
    gap = _AND.match(text, end)
    rest = _read_below_hundred(text, gap.end()) if gap and text[end] != "," else None
    # In "between one hundred and two hundred", the "two" starts a number of its own.
    if rest and _word_after(text, rest.end)[0] not in ("hundred", "quarters"):
        return Numeral(value + rest.value, rest.end, "words")
    return Numeral(value, end, "words", 100)


def _read_decimals(text: str, position: int) -> Numeral | None:
    """The "point two five" of a spoken number."""
    word, end = _word_after(text, position)
    if word != "point" or not (gap := _AND.match(text, end)):
        return None
    if (pair := _read_below_hundred(text, gap.end())) and pair.value >= 10:
        return Numeral(Fraction(pair.value, 100), pair.end, "words")
    digits = ""
    while len(digits) < 20:
        word, after = _word_after(text, end)
        digit = 0 if word == "oh" else CARDINALS.get(word, 10)
        if digit > 9:
            break
        digits, end = digits + str(digit), after
    return Numeral(Fraction(int(digits), 10 ** len(digits)), end, "words") if digits else None


def _read_fraction(text: str, start: int) -> Numeral | None:
    """ "Half", "a third", "two-fifths"."""
    word, end = _word_at(text, start)
    if word in ("half", "quarter"):
        return Numeral(Fraction(1, _PARTS[word]), end, "fraction")
    numerator = _read_hundreds(text, start) if word != "an" else Numeral(1, end, "words")
    if numerator is None:
        return None
    word, end = _word_after(text, numerator.end)
    denominator = _PARTS.get(word.removesuffix("s"), 0)
    if (tens := CARDINALS.get(word, 0)) >= 20 and text.startswith("-", end):  # "Three twenty-fifths".
        word, end = _word_after(text, end)
        denominator = tens + ORDINALS[word.removesuffix("s")] if word.removesuffix("s") in ORDINALS else 0
    # "Four quarters" are periods, "two third parties" are parties, and "twenty-fifth" is an ordinal.
    if not denominator or (numerator.value >= denominator and denominator in (2, 4)):
        return None
    hyphenated = numerator.value < min(denominator, 20) and "-" in text[numerator.end : end]
    if _word_after(text, end)[0] in _RANKED or not (numerator.value == 1 or word[-1] == "s" or hyphenated):
        return None
    return Numeral(Fraction(numerator.value, denominator), end, "fraction")


def read_added_fraction(text: str, position: int) -> Numeral | None:
    """The "and a half" after a number or its unit."""
    gap = _AND_ONLY.match(text, position)
    part = _read_fraction(text, gap.end()) if gap else None
    return part if part and _word_after(text, part.end)[0] != "of" else None


def _apply_scales(text: str, numeral: Numeral) -> Numeral:
    """ "1.2 million", "two thousand million", "a quarter of a million"."""
    end = numeral.end
    if numeral.form == "fraction" and (of_a := _OF_A.match(text, end)):
        end = of_a.end()
    total = 1
    for _ in range(3):
        scale = read_scale(text, end)
        if scale is None or (scale[0] < total and scale[0] != SCALE_WORDS["crore"]):
            break
        total, end = total * scale[0], scale[1]
    if total == 1:
        return numeral
    return Numeral(numeral.value * total, end, "figure" if numeral.form in ("integer", "figure") else "words", total)


def _add_lower_places(text: str, numeral: Numeral) -> Numeral:
    """The rest of "two million three hundred thousand and five", or of "a million and a half"."""
    if part := read_added_fraction(text, numeral.end):
        if not read_scale(text, part.end):
            return Numeral(numeral.value + part.value * numeral.scale, part.end, numeral.form)
        return numeral
    place = numeral.scale
    while place >= 100 and (gap := _AND.match(text, numeral.end)):
        spelled = numeral.form == "words"
        if not spelled and not (gap[0].isspace() or (place == 100 and "," not in gap[0])):
            break
        head = _read_hundreds(text, gap.end()) if spelled or "and" in gap[0] else None
        head = head or (None if spelled else _read_digits(text, gap.end()))
        rest = head and _apply_scales(text, head)
        if not rest or rest.value >= place or (rest.scale == 1 and place > 1000 and not spelled):
            break
        if "," in gap[0] and rest.value < 100:
            break
        numeral, place = Numeral(numeral.value + rest.value, rest.end, numeral.form), rest.scale
    return numeral


_ORDINAL_DIGITS = pattern(r"(\d{1,3}(?:,\d{3}){1,3}|\d{1,9})(?:st|\s?(?:nd|rd|th)|(?<=[^1]1)\sst(?!\s?[\d(]))\b", re.I)


def read_ordinal(text: str, start: int) -> Numeral | None:
    """ "3rd", "third", "twenty-first", "one hundred and fifth"."""
    if not text[start].isalpha():
        match = _ORDINAL_DIGITS.match(text, start)
        return Numeral(int(match[1].replace(",", "")), match.end(), "figure") if match else None
    word, end = _word_at(text, start)
    if value := ORDINALS.get(word) or ORDINAL_SCALES.get(word):
        return Numeral(value, end, "words")
    head = read_numeral(text, start)
    if head is None or head.form != "words" or not (gap := _AND.match(text, head.end)):
        return None
    word, end = _word_at(text, gap.end())
    if word in ORDINAL_SCALES and head.value < ORDINAL_SCALES[word]:
        return Numeral(head.value * ORDINAL_SCALES[word], end, "words")
    room = 100 if head.value % 100 == 0 else 10 if head.value % 10 == 0 and head.value > 10 else 0
    # "A thirty second delay" is a duration.
    if 0 < ORDINALS.get(word, 0) < room and (word != "second" or gap[0] == "-" or room == 100):
        return Numeral(head.value + ORDINALS[word], end, "words")
    return None
