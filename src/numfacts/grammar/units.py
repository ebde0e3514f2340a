"""The unit after a number: "km", "square miles", "mg/kg/day", "m s-1", "people per km2", "a barrel"."""

import re
from typing import NamedTuple

from numfacts.grammar.context import counts_something, is_plural, words_after
from numfacts.grammar.lexicon import UNKNOWN, Terms, is_currency, join_terms, lexicon
from numfacts.grammar.numerals import FOOTNOTE, SUPERSCRIPTS, VULGAR, Exact, read_numeral
from numfacts.grammar.vocabulary import (
    BETWEEN_NUMBER_AND_UNIT,
    COMPARATIVES,
    EXTENTS,
    FUNCTION_WORDS,
    INGREDIENTS,
    MONTHS,
    any_of,
    pattern,
)

MAX_TERMS = 8
CURRENCY_SIGNS = "$£¥฿৳" + "".join(map(chr, range(ord("₠"), ord("₿") + 1)))


class Unit(NamedTuple):
    terms: Terms
    end: int
    factor: Exact = 1
    """What the number is multiplied by: a hundredth for cents."""
    assumed: bool = False
    readings: tuple[str, ...] = ()
    """All that an ambiguous spelling can mean."""

    @property
    def name(self) -> str | None:
        """None for an unknown unit, and for a count per something counted."""
        known = self.terms and all(name != UNKNOWN for name, _ in self.terms)
        return join_terms(self.terms) if known else None

    @property
    def head(self) -> str:
        return self.terms[0][0] if self.terms else ""

    @property
    def is_money(self) -> bool:
        return is_currency(self.head)

    def times(self, other: "Unit", power: int = 1) -> "Unit":
        terms = self.terms + tuple((name, exponent * power) for name, exponent in other.terms)
        return Unit(terms, other.end, self.factor, self.assumed or other.assumed)


_GAP = pattern(rf"(?: {any_of(BETWEEN_NUMBER_AND_UNIT)}|{FOOTNOTE}) (?=[a-z]{{4}}|k[mg]\b)| ?(?:- ?)?")
_SHAPE = pattern(r"(?:(square|sq)|cubic|cu)\.? ?(?:- ?)?", re.I)
_EXPONENT = pattern(
    r"(?:\^|\*\*) ?[({]?(-?[1-4])[)}]?|(⁻?[¹²³⁴])|(\s?-\s?[1-4]|[23])(?![\w%]|[.,]\d|-\w)"
    r"| (squared|cubed|sq(?![\s.]{1,2}[a-z]{1,2}\b))\b"
    r"|\s([23])(?=\s?[,.;)/](?!\d)|\s?$| (?:and|or|to|in|at|of|for|with|is|was)\s\D| \()"
)
_PRODUCT = pattern(r" ?[·⋅*] ?|[.\s]")
_PER = pattern(r" ?(/) ?|(?: ?- ?| )(?:(per)|an?|each|every)(?: ?- ?| )", re.I)
_ADVERBS = {
    "annually": "year",
    "yearly": "year",
    "monthly": "month",
    "weekly": "week",
    "daily": "day",
    "hourly": "hour",
}
_ADVERB = pattern(rf" ({'|'.join(_ADVERBS)}|p\.a\b)(?![\w-])")
_COUNTED = pattern(r"((?: of)?(?:\s[a-z]{2,20}){1,2}?)(?= per | an? | each | every | ?/)")
_NOUN = pattern(r"(?:(?:diluted|basic|common|ordinary|live|adult) )?[A-Za-z]{2,20}\b")
_BASIS = pattern(r" of (?:GDP|GNP|GNI|gross domestic product)\b| ?- ?old\b")
_BODY_WEIGHT = pattern(r"(?: of)? (?:body ?weight|bw|BW)\b")
_SYMBOL = re.compile(
    r"(?:[b-df-hj-np-tv-xz]{2,5}|[a-zµ]{1,2}[A-Z][a-z]?[A-Z]?)(?![\w'.-]\w|\w)|[A-Za-zµ]{1,4}(?=/[a-zµ])"
)
_UNKNOWN_NAME = pattern(
    r" ([a-z]{2,20}s)(?= (?:long|wide|tall|high|deep|thick|in (?:length|width|height|weight))\b(?! ?[-a-z]{4}))"
)
_NOT_SYMBOLS = frozenset(
    {"vs", "th", "nd", "rd", "st", "pts", "pt", "tv", "tvs", "mr", "mrs", "dr", "cf", "ff", "pH", "and"}
)
_INCHES = pattern(r"\.(?!\d)|\s?[,;:)/(]|\s?$| (?:[x×] ?\d|by \d|in [a-z]|of (?:rain|snow))|[²³23]\b")
_NOT_AFTER_SYMBOL = pattern(
    r"['&+]\w|-[A-Z\d]|-[a-z]{3}(?<!-old)\w*(?<!long)(?<!high)(?<!rated)\b|\. ?[A-Z]\.|\.[A-Za-z]\b|\d"
)
_STATISTIC = pattern(r" ?[-<>=≤≥]|\. ?\d")
_RUN_TOGETHER = re.compile(r"([kcm]?m|kg)([sh])(?:\^\(?-|\s?-\s?|⁻)([12¹²])\)?(?![\w%]|[.,]\d)")
_FRACTION_BEFORE = re.compile(rf"(?:[{VULGAR}]|[./]\d\d?|half(?: a)?)[\s-]?$")
_SHORT_HEIGHT = re.compile(r"(?<=(?<![\d.,])[4-7])ft[23]")
_AFTER_UNITS = EXTENTS | COMPARATIVES | {"pressure", "last", "ago", "delay", "interval", "intervals", "worth", "every"}
_RATIOS: dict[Exact, str] = {
    100: "percent",
    1000: "permille",
    10**4: "centipercent",
    10**5: "millipercent",
    10**6: "ppm",
}
_PRICED = frozenset(
    {"share", "head", "piece", "night", "person", "unit", "ticket", "game", "season", "copy", "quarter"}
)
_TAKE_A_FACTOR = ("ohm", "pascal", "newton", "joule")
_LENGTHS = ("meter", "mile", "foot", "inch", "yard")
_PERIODS = frozenset({"second", "minute", "hour", "day", "week", "fortnight", "month", "year", "decayear", "century"})


def read_unit(text: str, position: int, *, large: bool = False) -> Unit | None:
    """The unit that follows a number, without its rate. `large` admits currencies that are also words."""
    gap = _GAP.match(text, position)
    start = gap.end() if gap else position
    if text.startswith(("(", "["), start):
        return _read_bracketed(text, start)
    if start > position + 1 and text[start - 1] == "-":  # A dash that opens a clause or is a sign.
        return None
    unit = read_factor(text, start, large=large)
    if unit is None:
        symbol = _SYMBOL.match(text, start)
        if symbol and symbol[0] not in _NOT_SYMBOLS:
            return Unit(((UNKNOWN, 1),), symbol.end())
        return _read_unknown_name(text, position)
    if (
        unit.is_money
        and text[unit.end - 1] in CURRENCY_SIGNS
        and _opens_number(text, unit.end, glued=start == position)
    ):
        return None
    is_letter = large and start > position and text[start : unit.end] in ("G", "H", "S")
    if is_letter and not _NOT_AFTER_SYMBOL.match(text, unit.end):
        return Unit(((UNKNOWN, 1),), unit.end)  # "1.5 G" is no count, but is it gauss, giga or gravity?
    return _read_product(text, unit) if _is_meant(text, start, unit.end, glued=start == position) else None


def _opens_number(text: str, position: int, *, glued: bool) -> bool:
    """In "2020 - $ 9 million" the sign belongs to the next number."""
    return text[position : position + 1].isdigit() or (not glued and text[position : position + 2].strip().isdigit())


def _read_unknown_name(text: str, position: int) -> Unit | None:
    """ "Five smoots long" counts no smoots."""
    match = _UNKNOWN_NAME.match(text, position)
    return Unit(((UNKNOWN, 1),), match.end()) if match and is_plural(match[1]) else None


def read_factor(text: str, start: int, *, large: bool = False) -> Unit | None:
    """One unit with its power."""
    if match := _RUN_TOGETHER.match(text, start):  # "ms-1" is a speed, and never means "per millisecond".
        above, below = (lexicon().symbols[symbol].terms for symbol in match.group(1, 2))
        return Unit(above, 0).times(Unit(below, match.end()), -int(match[3].translate(SUPERSCRIPTS)))
    power = 1
    if (shape := _SHAPE.match(text, start)) and (found := lexicon().longest(text, shape.end())):
        power = 2 if shape[1] else 3
    if power == 1 or not found or not found[0].terms[0][0].endswith((*_LENGTHS, "degree", "arcminute")):
        power, found = 1, lexicon().longest(text, start)
    if found is None or (found[0].large_only and not large):
        return None
    entry, end = found
    terms, assumed = entry.settle(text, start)
    if power == 1 and (exponent := _EXPONENT.match(text, end)) and not _SHORT_HEIGHT.match(text, start):
        power, end = _read_power(text[start:end], terms[0][0], exponent)
    if power != 1:
        terms = tuple((name, exponent * power) for name, exponent in terms)
    return Unit(terms, end, entry.factor, assumed, entry.readings if power == 1 else ())


def _read_power(written: str, name: str, exponent: re.Match[str]) -> tuple[int, int]:
    marked, raised, plain, word, spaced = exponent.groups()
    if word:
        return (3 if word == "cubed" else 2), exponent.end()
    power = int("".join((marked or raised or plain or spaced).translate(SUPERSCRIPTS).split()))
    if name in ("foot", "inch") and (spaced or (plain and power < 0)):  # "6 ft 3 in", "6-ft-2"
        return 1, exponent.start()
    # Unmarked digits may be a footnote or the next number, unless they follow the symbol of a unit that takes powers.
    is_symbol = written.isalpha() and len(written) <= 4 and not is_currency(name)
    is_length = name.endswith(_LENGTHS)
    if marked or (raised and is_length) or (is_symbol and (power < 0 or is_length or written in ("s", "sec"))):
        return power, exponent.end()
    return 1, exponent.start()


def _is_meant(text: str, start: int, end: int, *, glued: bool) -> bool:
    """Tell units from the words, initials and quotation marks that look like them."""
    written = text[start:end]
    if written in lexicon().wordlike and text[start - 1] != "-" and not glued:
        following = words_after(text, end)[0]
        if text.startswith("-", end):
            return text.startswith(("-a-", "-per-"), end)
        return not _modifies_noun(text, end) or following in _AFTER_UNITS
    if written in ("cup", "cups", "Cup", "Cups"):
        noun = words_after(text, end)[0]
        in_recipe = noun in INGREDIENTS or _FRACTION_BEFORE.search(text, max(0, start - 8), start)
        return written.islower() and bool(in_recipe)
    if len(written) > 3:
        return True
    if written in ("in", "ins"):
        return glued or text[start - 1] == "-" or bool(_INCHES.match(text, end)) or words_after(text, end)[0] in EXTENTS
    if written[0] in "'\"":
        is_word = text[end : end + 1].isalpha() and text[end] != "x"
        is_near = glued or words_after(text, end)[0] in EXTENTS
        return written == "'C" or (is_near and not is_word and not _closes_quotation(text, start))
    if not written.isalpha():
        return True
    if written in ("B", "G", "H", "P", "S", "y", "Re") or text.startswith("N/A", start):
        return False
    if written == "p" and not glued and _STATISTIC.match(text, end):
        return False
    if text[end : end + 1].isdigit():  # "5ft11" and "2h30" are compounds; "3 H2O" and "7m212" are not.
        return written.islower() and not text[end : end + 3].rjust(3).isdigit()
    if _NOT_AFTER_SYMBOL.match(text, end) and len(written) == 1 and written.isupper():
        return False
    following = words_after(text, end)[0]
    if len(written) == 1 and written.isupper() and not glued:
        return not following[:1].isupper() or written in "MLVW"
    return True


def _closes_quotation(text: str, position: int) -> bool:
    opening = text.rfind(text[position], max(0, position - 300), position)
    return opening == 0 or (opening > 0 and text[opening - 1] in " ([\n" and not text[opening + 1].isspace())


def _read_product(text: str, unit: Unit) -> Unit:
    """ "kg·m", "m s-1". With a mere space between them, only a negative power shows that the next word is a unit."""
    pending = unit
    while len(pending.terms) < MAX_TERMS and (sign := _PRODUCT.match(text, pending.end)):
        factor = read_factor(text, sign.end())
        if factor is None or factor.is_money or text.startswith("in ", sign.end()):
            break
        pending = pending.times(factor)
        is_known = unit.head.endswith(_TAKE_A_FACTOR) and text[sign.end() : factor.end] in ("m", "cm", "s")  # "Pa s"
        if factor.terms[0][1] < 0 or sign[0].strip(". \n\r\t") or is_known:
            unit = pending
    return unit


def _read_bracketed(text: str, start: int) -> Unit | None:
    """ "45 (L/min)". A single letter in brackets is a list's mark."""
    unit = read_factor(text, start + 1)
    if unit is None:
        return None
    unit = read_rate(text, _read_product(text, unit))
    if not text.startswith((")", "]"), unit.end) or (unit.end == start + 2 and text[start + 1].isalpha()):
        return None
    return unit._replace(end=unit.end + 1)


def read_rate(text: str, unit: Unit) -> Unit:
    """Extend a unit, which may be empty, by what it is per. Things counted ("per share") add words but no term."""
    if unit.terms and (basis := _BASIS.match(text, unit.end)):
        unit = unit._replace(end=basis.end())
    if not unit.is_money and unit.head != "percent" and (counted := _COUNTED.match(text, unit.end)):
        words = counted[1].split()
        nouns = words[1:] if words[0] == "of" else words
        fits = (words[0] == "of") == bool(unit.terms) and FUNCTION_WORDS.isdisjoint(nouns)
        if fits and nouns and (unit.terms or is_plural(nouns[-1])):
            rate = _read_divisor(text, counted.end())
            if rate and (rate.terms or (not unit.terms and " per " in text[counted.end() : rate.end])):
                entry = None if unit.terms else lexicon().names.get(nouns[-1])
                unit = (Unit(((UNKNOWN, 1),), 0) if entry and entry.large_only else unit).times(rate)  # "9 marks a day"
    for _ in range(MAX_TERMS):
        divisor = _read_divisor(text, unit.end, unit)
        if divisor is None:
            break
        unit = unit.times(divisor)
        if (basis := _BODY_WEIGHT.match(text, unit.end)) and _read_divisor(text, basis.end(), unit):
            unit = unit._replace(end=basis.end())
    adverb = _ADVERB.match(text, unit.end) if unit.terms else None
    if adverb and (adverb[1] == "annually" or not _modifies_noun(text, adverb.end())):
        unit = unit.times(Unit(((_ADVERBS.get(adverb[1], "year"), -1),), adverb.end()))
    return unit


def _modifies_noun(text: str, position: int) -> bool:
    following = words_after(text, position)[0]
    return bool(following) and following not in FUNCTION_WORDS


def _read_divisor(text: str, position: int, numerator: Unit | None = None) -> Unit | None:
    per = _PER.match(text, position)
    if per is None:
        return None
    start, slash, explicit = per.end(), bool(per[1]), bool(per[1] or per[2])
    if slash and text.startswith("(", start):
        inner = _read_denominator_group(text, start)
        return inner and Unit((), 0).times(inner, -1)
    if (per[2] or (slash and text.startswith("100", start))) and (ratio := _read_ratio(text, start)):
        return ratio
    factor = read_factor(text, start)
    if factor and factor.is_money and _opens_number(text, factor.end, glued=False):  # "$699/£499"
        return None
    if slash and not (numerator and numerator.terms) and factor and factor.end == start + 1 and text[start].isupper():
        return None  # "1/T", "3/F"
    if factor and (explicit or _is_rate(text, start, factor, numerator)):
        if slash and text[factor.end : factor.end + 1] in ("·", "⋅"):
            factor = _read_product(text, factor)
        if factor.factor == 1 and (factor.end - start > 1 or slash):
            # "W/m2" and the sloppy "W/m-2" mean the same.
            return factor._replace(terms=tuple((name, -abs(power)) for name, power in factor.terms))
    noun = _NOUN.match(text, start)
    if noun is None or noun[0].lower() in FUNCTION_WORDS or noun[0].lower() in MONTHS:
        return None
    priced = numerator is not None and numerator.is_money
    if per[2] or (priced and (noun[0] in _PRICED or (slash and noun[0].islower()))):
        return Unit((), noun.end())
    if slash and numerator and numerator.terms and per[0] == "/":
        return Unit(((UNKNOWN, -1),) if len(noun[0]) < 5 else (), noun.end())
    return None


def _is_rate(text: str, start: int, factor: Unit, numerator: Unit | None) -> bool:
    """ "$5 a barrel" and "3 km a day" are rates, "5% a year earlier" and "in 1999 a mile of track" are not."""
    following = words_after(text, factor.end)[0]
    if factor.head in _PERIODS and following in ("ago", "earlier", "later", "before", "after"):
        return numerator is not None and numerator.head in ("hour", "day") and following in ("before", "after")
    if text.startswith("-", factor.end) and text[start - 1] != "-":  # "In 1999 a year-long strike began".
        return False
    if factor.head == "second" and _modifies_noun(text, factor.end):
        return False
    if factor.head in _PERIODS:
        return factor.end - start > 2
    return numerator is not None and numerator.is_money and factor.end - start > 1 and not factor.is_money


def _read_denominator_group(text: str, start: int) -> Unit | None:
    """The "(kg·K)" or "(kg K)" after a slash."""
    unit = read_factor(text, start + 1)
    while unit and len(unit.terms) < MAX_TERMS and not text.startswith(")", unit.end):
        sign = _PRODUCT.match(text, unit.end)
        factor = read_factor(text, sign.end()) if sign else None
        unit = unit.times(factor) if factor else None
    return unit._replace(end=unit.end + 1) if unit and text.startswith(")", unit.end) else None


def _read_ratio(text: str, start: int) -> Unit | None:
    """The "100,000 people" or "100 km" after "per"."""
    numeral = read_numeral(text, start)
    if numeral is None or numeral.form in ("fraction", "article"):
        return None
    name = _RATIOS.get(numeral.value, UNKNOWN)
    ratio = Unit(() if numeral.value == 1 else ((name, 1),), numeral.end)
    if unit := read_unit(text, numeral.end):
        return ratio.times(unit, -1)
    return ratio if name != UNKNOWN or counts_something(words_after(text, numeral.end)) else None
