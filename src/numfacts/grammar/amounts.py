"""One number with its sign, currency, scale and unit."""

import re
from dataclasses import dataclass
from fractions import Fraction

from numfacts.grammar.context import counts_something, words_after, words_before
from numfacts.grammar.lexicon import HUNDREDTH, Cues, Entry, lexicon
from numfacts.grammar.numerals import Exact, Form, Numeral, read_added_fraction, read_numeral, read_scale
from numfacts.grammar.units import Unit, read_factor, read_rate, read_unit
from numfacts.grammar.vocabulary import EXTENTS, MONEY_SCALES, any_of, pattern


@dataclass(slots=True)
class Amount:
    """A quantity in the making. Ranges and lists change it in place."""

    start: int
    end: int
    value: Exact
    form: Form
    scale: int = 1
    unit: Unit | None = None
    prefix: str = ""
    """The currency as written before the number."""
    suffix: str = ""
    """The unit as written after the number."""
    high: Exact | None = None
    tolerance: Exact | None = None
    multiplier: bool = False
    """ "Three times", "tenfold"."""

    @property
    def is_bare(self) -> bool:
        return self.unit is None and self.scale == 1 and not self.multiplier


_CURRENCY = pattern(
    r"(?<![A-Za-z])(?:(?P<letters>U\.S\.?|[A-Za-z]{1,3})(?P<gap>\s?))?(?P<sign>[$£€¥₠-₿฿৳])(?P<after>[A-Z]{1,3})? ?(?:[-(]\s?)?$"
    r"|(?<![\w-])(?P<word>[A-Za-z][A-Za-zčł]{1,3})\.? ?(?:[-(])?$"
)
_SIGN = pattern(r"(?:(?<![\w)\]%°'\"+/-])(?P<mark>[-+])|\b(?P<word>minus|negative) )$", re.I)
_MONEY_SCALE = pattern(rf"(\s|-)?({any_of(MONEY_SCALES)})(?![^\W\d_]|[/²³^\d]|-[a-z])", re.I | re.A)
_MULTIPLIER = pattern(r"(?: ?- ?| )?(?:times|fold)\b|[x×](?![\w(]| ?\d)|-time\b")
_ARTICLE = pattern(r"(?:[\s-]of)?[\s-]an?(?=[\s-])")
_PART_GAP = pattern(r",? (?:and )?| ?- ?|")
_SPOKEN_PART = pattern(r"(?:\s|-)?(\d\d?)(?![\w%/]|[.,:]\d)")
_THERMAL = Cues({"kelvin": "temperature, kelvin, heat, cool, thermal, anneal, melt, boil, °, cold, warm"})
_DIMENSIONED = Cues({"meter": ", ".join(sorted(EXTENTS - {"across", "above", "below", "high", "higher", "long"}))})


def read_amount(text: str, start: int, floor: int = 0) -> Amount | None:
    """Read around the number at `start`. What lies before `floor` belongs to an earlier quantity."""
    numeral = read_numeral(text, start)
    if numeral is None or numeral.end == start:
        return None
    amount = Amount(start, numeral.end, numeral.value, numeral.form, numeral.scale)
    if not text[start].isalpha():
        _read_currency(text, amount, floor)
    _read_sign(text, amount, floor)
    if amount.start == start and start and (text[start - 1].isalpha() and text[start - 1] != "x"):
        return None
    if amount.scale == 1 and not text[start].isalpha():
        _read_letter_scale(text, amount)
    if amount.prefix:
        _read_money_suffix(text, amount)
    else:
        _read_suffix(text, amount, numeral)
    return amount


def _looks_like_money(amount: Amount) -> bool:
    return amount.form == "figure" or amount.scale > 1 or amount.value > 2100


def _read_currency(text: str, amount: Amount, floor: int) -> None:
    match = _CURRENCY.search(text, max(floor, amount.start - 10), amount.start)
    if match is None:
        return
    signs, start = lexicon().signs, match.start()
    entry: Entry | None
    if match["word"]:
        entry, end = signs.get(match["word"]), match.end("word")
        if match["word"] == "R" or (entry and entry.large_only and not _looks_like_money(amount)):
            return
        if match["word"] in ("Euro", "Re") and amount.form == "integer" and amount.scale == 1:  # "Euro 2004"
            return
        if text[end] == "-":  # "DM-2" is a code.
            return
    else:
        letters, sign = (match["letters"] or "").replace(".", ""), match["sign"] + (match["after"] or "")
        end = match.end("after" if match["after"] else "sign")
        # "A $5 fee" starts with an article.
        entry = None if letters == "A" and match["gap"] else signs.get(letters + sign)
        if entry is None and letters.isupper() and not match["gap"]:
            entry = Entry((("unknown", 1),))
        elif entry is None:
            entry, start = signs.get(sign), match.start("sign")
    if entry is None:
        return
    between = text[end : amount.start]
    if "(" in between:  # An accountant's "$(3.2) million".
        if not text.startswith(")", amount.end):
            return
        amount.end += 1
        if scale := read_scale(text, amount.end):
            amount.scale, amount.end = scale
            amount.value *= amount.scale
    if "(" in between or "-" in between:
        amount.value = -amount.value
    terms, assumed = entry.settle(text, start)
    amount.start, amount.prefix, amount.unit = start, text[start:end], Unit(terms, amount.end, 1, assumed)


def _read_sign(text: str, amount: Amount, floor: int) -> None:
    start = amount.start
    if start == 0 or (text[start - 1] not in "-+" and text[max(0, start - 3) : start - 1].lower() not in ("us", "ve")):
        return
    sign = _SIGN.search(text, max(floor, start - 12), start)
    if sign is None or (sign["mark"] and text[start].isalpha() and not amount.prefix):
        return
    if sign["word"] and (words_before(text, sign.start())[-1] == "or" or (floor and sign.start() - floor <= 1)):
        return  # "Plus or minus 3" and "10 minus 3".
    amount.start = sign.start()
    if sign["mark"] != "+":
        amount.value = -amount.value


def _read_letter_scale(text: str, amount: Amount) -> None:
    """ "£5m", "5m people" and "40k" have a scale; "5m long" and "300K" have a unit."""
    match = _MONEY_SCALE.match(text, amount.end)
    if match is None:
        return
    letter, glued = match[2], not match[1]
    if not amount.prefix:
        following = words_after(text, match.end())
        unit = read_unit(text, match.end(), large=True) if following[0] else None
        measured = unit is not None and (unit.is_money or (glued and len(following[0]) > 3))
        counted = glued and following[0] not in EXTENTS and counts_something(following)
        if letter in ("k", "K"):
            is_scale = glued and (amount.value >= 10 or letter == "k" or counted) and not _THERMAL.nearest(text, amount.end)
        elif letter in ("m", "M"):
            is_scale = measured or (counted and not _DIMENSIONED.nearest(text[match.end() : match.end() + 24], 0))
        else:
            is_scale = letter not in ("mm", "t", "T", "bill", "mill") and (measured or (counted and letter != "b"))
        if not is_scale:
            return
    amount.scale, amount.end = MONEY_SCALES[letter.lower()], match.end()
    amount.value *= amount.scale
    amount.form = "figure"


def _read_money_suffix(text: str, amount: Amount) -> None:
    """After "$5": a rate, or the currency again and more exactly ("$5 million USD")."""
    assert amount.unit
    position = amount.end
    unit = amount.unit._replace(end=position)
    again = read_factor(text, position + 1) if text.startswith(" ", position) else None
    if again and again.is_money and again.factor == 1 and not re.match(r"\s?\d", text[again.end : again.end + 2]):
        unit = again if unit.assumed else unit._replace(end=again.end)
    _set_unit(text, amount, read_rate(text, unit), position)


def _read_suffix(text: str, amount: Amount, numeral: Numeral) -> None:
    position = amount.end
    if amount.form != "article" and (multiplier := _MULTIPLIER.match(text, position)):
        amount.end, amount.multiplier = multiplier.end(), True
        read_count_rate(text, amount)
        return
    if amount.form == "fraction" and (article := _ARTICLE.match(text, position)):
        position = article.end()
    elif text.startswith("+", position) and read_unit(text, position + 1):  # "10+ years"
        position += 1
    unit = read_unit(text, position, large=_looks_like_money(amount))
    if unit and text[numeral.end - 1].isalpha() and amount.scale == 1 and unit.end - position <= 2:
        unit = unit if text[unit.end - 1] in "%°m" else None  # Single letters follow digits, not words.
    if unit is None:
        if position == amount.end and amount.form not in ("article", "fraction"):
            read_count_rate(text, amount)
        return
    if text[position : unit.end] == "m" and not _DIMENSIONED.nearest(text, position):
        unit = unit._replace(assumed=words_after(text, unit.end)[0] not in EXTENTS)
    amount.value *= unit.factor
    if amount.form != "fraction" and (half := read_added_fraction(text, unit.end)) and not read_unit(text, half.end):
        amount.value, amount.form = amount.value + half.value * unit.factor, "words"
        unit = unit._replace(end=half.end)
    _set_unit(text, amount, read_rate(text, _add_parts(text, amount, unit)), position)


def read_count_rate(text: str, amount: Amount) -> None:
    """ "5 per km", "111 people per km2", "twice a week"."""
    rate = read_rate(text, Unit((), amount.end))
    if rate.end > amount.end and not (amount.form == "integer" and 1800 < amount.value < 2100 and not rate.terms):
        _set_unit(text, amount, rate, amount.end)


def _set_unit(text: str, amount: Amount, unit: Unit, position: int) -> None:
    amount.suffix = text[position : unit.end].lstrip("- \t\r\n")
    amount.unit, amount.end = unit, unit.end


def _add_parts(text: str, amount: Amount, unit: Unit) -> Unit:
    """Add the smaller units of "5 ft 11 in", "2 h 30 min 5 s" or "3 dollars and 50 cents"."""
    last, per_first = unit, 1
    while len(last.terms) == 1 and amount.value.denominator == 1 and amount.scale == 1:
        part = _read_part(text, last)
        if part is None:
            break
        value, last, size = part
        per_first *= size
        amount.value = (abs(amount.value) * size + value) * (-1 if amount.value < 0 else 1)
    if last is unit:
        return unit
    # The first unit is the natural one, unless the value has no exact decimals there: 5 ft 11 in is 71 in.
    in_first = Fraction(amount.value, per_first)
    if unit.is_money or 10**6 % in_first.denominator == 0:
        amount.value = in_first
        return unit._replace(end=last.end)
    return last


def _read_part(text: str, larger: Unit) -> tuple[Exact, Unit, int] | None:
    sizes = lexicon().parts.get(larger.head, {}) if larger.terms[0][1] == 1 else {}
    if not sizes and not (larger.is_money and larger.factor == 1):
        return None
    gap = _PART_GAP.match(text, larger.end)
    numeral = read_numeral(text, gap.end()) if gap else None
    if numeral is None or numeral.form == "article":
        return None
    unit = read_unit(text, numeral.end)
    if unit is None and larger.head == "foot":  # Here "in" needs no proof, and may even be left out.
        inches = re.match(r"\s?in\b", text[numeral.end : numeral.end + 4])
        spoken = _SPOKEN_PART.match(text, larger.end) and not counts_something(words_after(text, numeral.end))
        if inches or spoken:
            unit = Unit((("inch", 1),), numeral.end + (inches.end() if inches else 0))
    if unit is None or len(unit.terms) > 1 or unit.terms[0][1] != 1:
        return None
    size = 100 if larger.is_money and unit.factor == HUNDREDTH else sizes.get(unit.head, 0)
    return (numeral.value, unit, size) if numeral.value < size else None
