"""One number with its sign, currency, scale and unit."""

import re
from fractions import Fraction

from numfacts.grammar.amount import Amount
from numfacts.grammar.compounds import add_smaller_units
from numfacts.grammar.context import counts_something, words_after, words_before
from numfacts.grammar.lexicon import Cues
from numfacts.grammar.money import read_after_money, read_currency_before
from numfacts.grammar.numerals import magnitude, read_added_fraction, read_numeral, read_scale
from numfacts.grammar.units import Unit, read_rate, read_unit
from numfacts.grammar.vocabulary import EXTENTS, LETTER_CUES, MONEY_SCALES, PEOPLE, any_of, pattern

_SIGN = pattern(r"(?:(?<![\w)\]%°'\"+/-])(?P<mark>[-+])|\b(?P<word>minus|negative)(?: |-))$", re.I)
_LETTER_SCALE = pattern(
    rf"(\s|-)?({any_of(MONEY_SCALES)})(?![^\W\d_]|[Ω²³^\d]|-(?!a-|per-|plus)[a-z]|-[1-4]\b(?![.,]\d|m))", re.I | re.A
)
_MULTIPLIER = pattern(r"(?: ?- ?| )?(?:times|fold)\b|[x×](?![\w(]| ?\d)| ?- ?time\b")
_OF_ONE = pattern(r"(?:[\s-]of)?[\s-]an?(?=[\s-])| of (?:one|1)(?= ?(?:%|per ?cent|percentage))")
_LOST_POWER = pattern(r"\s?-([1-9]|10)(?![\d%]|[.,]\d)")
_CONCISE = re.compile(r"\d{1,9}\.(\d{1,20})\((\d\d?)\)")
_THREE_DECIMALS = re.compile(r"[1-9]\d{0,2}\.(\d{3})(?![.,]?\d)")
_GRAND = pattern(r" grand(?= ?[.,;!?)]| ?$| (?:a|an|per|for|on|in|to|of|at|from)\b)")
_MINUTES = re.compile(r"m\s?[0-5]?\d(?:\.\d{1,3})?s\b")  # The "m" of "2m30s".
_BELOW_ZERO = pattern(r" below zero\b")
_STOPWATCH = pattern(r"(?:(\d\d?):)?(\d\d?):([0-5]\d(?:\.\d{1,4})?)(?![\d:])(?: (?:hours|minutes|min)\b)?")
_LETTER_CUES = {letter: Cues(cues) for letter, cues in LETTER_CUES.items()}


def read_amount(text: str, start: int, floor: int) -> Amount | None:
    """Read around the number at `start`. What lies before `floor` belongs to an earlier quantity."""
    numeral = read_numeral(text, start)
    if numeral is None or numeral.end == start:
        return None
    amount = Amount(start, numeral.end, numeral.value, numeral.form, numeral.scale, numeral.power)
    in_digits = not text[start].isalpha()
    if in_digits:
        _read_lost_power(text, amount)
        read_currency_before(text, amount, floor)
        _read_last_digits(text, amount, start)
    _read_sign(text, amount, floor)
    if amount.start == start and text[start - 1 : start].isalpha() and text[start - 1] != "x":  # "Vendor7"
        return None
    if amount.scale == 1 and in_digits:
        _read_late_scale(text, amount)
    if amount.scale == 1 and (grand := _GRAND.match(text, amount.end)) and amount.form != "article":
        amount.apply_scale(1000, grand.end())
    if amount.unit:
        read_after_money(text, amount, amount.unit)
    else:
        _read_suffix(text, amount)
    if amount.scale == 1 and _has_grouping_point(text, amount, start):
        amount.value *= 1000
    if below := _BELOW_ZERO.match(text, amount.end):
        amount.value, amount.end = -magnitude(amount.value), below.end()
    return amount


def read_stopwatch(text: str, start: int) -> Amount | None:
    """ "3:59.4", and the "2:03:59" of "a time of 2:03:59", in seconds. "2:20" could be hours or minutes."""
    match = _STOPWATCH.match(text, start)
    if match is None or not (match[1] or "." in match[3]) or text[start - 1 : start].isalpha():
        return None
    if match[1] and {"time", "in", "record", "best", "clocked", "with"}.isdisjoint(words_before(text, start)[-3:]):
        return None
    seconds = int(match[1] or 0) * 3600 + int(match[2]) * 60 + Fraction(match[3])
    return Amount(start, match.end(), seconds, "figure", unit=Unit((("second", 1),), match.end()))


def read_count_rate(text: str, amount: Amount) -> None:
    """ "5 per km", "111 people per km2", "twice a week"."""
    rate = read_rate(text, Unit((), amount.end))
    if rate.end > amount.end and (rate.terms or not amount.is_year):
        amount.set_unit(text, rate, amount.end)


def _read_lost_power(text: str, amount: Amount) -> None:
    """ "10-3 Pa" has lost its superscript, since no range runs downwards."""
    if amount.form == "integer" and amount.value == 10 and (power := _LOST_POWER.match(text, amount.end)):
        unit = read_unit(text, power.end())
        if power[0][0] == " " or (unit and unit.name and unit.end - power.end() <= 4):
            amount.value, amount.end, amount.form = Fraction(1, 10 ** int(power[1])), power.end(), "figure"


def _read_last_digits(text: str, amount: Amount, start: int) -> None:
    """The tolerance of "1.602(4) kg", in the last decimal places."""
    if amount.form == "figure" and (match := _CONCISE.match(text, start)) and read_unit(text, match.end()):
        amount.tolerance, amount.end = Fraction(int(match[2]), 10 ** len(match[1])), match.end()


def _has_grouping_point(text: str, amount: Amount, start: int) -> bool:
    """ "1.500 people" and "€10.000" are thousands, since nobody writes such a decimal."""
    match = _THREE_DECIMALS.match(text, start)
    if match is None:
        return False
    if amount.unit:
        return amount.unit.name == "EUR" and amount.unit.factor == 1 and match[1] == "000"
    return words_after(text, match.end())[0] in PEOPLE


def _read_sign(text: str, amount: Amount, floor: int) -> None:
    start = amount.start
    mark = text[start - 1 : start]
    if mark == "(" and text.startswith(")", amount.end):  # An accountant's "(4.5)%" and "(3.2) million".
        scale = read_scale(text, amount.end + 1)
        if scale or text.startswith("%", amount.end + 1):
            amount.start, amount.end, amount.value = start - 1, amount.end + 1, -amount.value
        if scale:
            amount.apply_scale(*scale)
        return
    if mark not in ("-", "+") and text[max(0, start - 3) : start - 1].lower() not in ("us", "ve"):
        return
    sign = _SIGN.search(text, max(floor, start - 12), start)
    if sign is None or (sign["mark"] and text[start].isalpha() and not amount.prefix):
        return
    if sign["word"] and (words_before(text, sign.start())[-1] == "or" or (floor and sign.start() - floor <= 1)):
        return  # "Plus or minus 3" and "10 minus 3".
    amount.start = sign.start()
    if sign["mark"] != "+":
        amount.value = -amount.value


def _read_late_scale(text: str, amount: Amount) -> None:
    """The scales that only the context reveals: "£5m", "5m people", "40k", "$100+ billion"."""
    if text.startswith("+", amount.end) and (scale := read_scale(text, amount.end + 1)):
        amount.apply_scale(*scale)
    elif (match := _LETTER_SCALE.match(text, amount.end)) and (amount.prefix or _is_scale(text, amount, match)):
        amount.apply_scale(MONEY_SCALES[match[2].lower()], match.end())
        amount.form = "figure"


def _is_scale(text: str, amount: Amount, match: re.Match[str]) -> bool:
    letter, glued = match[2], not match[1]
    following, mark = words_after(text, match.end()), text[match.end() : match.end() + 1]
    if mark == "/":  # "5m/s"
        return letter == "k"
    unit = read_unit(text, match.end(), large=True)
    if unit and unit.name:
        is_clear = (following[0] and unit.end - match.end() > 3) or following[0] in ("km", "kg", "ha", "lb")
        if unit.is_money or (glued and is_clear and unit.terms[0][1] > 0 and following[0] not in EXTENTS):
            return letter != "mm"
    if letter in ("mil", "bil"):
        return counts_something(words_after(text, match.end() + (mark == ".")))
    if not (glued or letter == "k") or letter not in ("k", "K", "m", "M", "b", "B", "cr") or following[0] in EXTENTS:
        return False
    counted = counts_something(following)
    if letter in ("b", "B", "cr"):
        is_decimal = amount.form == "figure" and amount.value < 1000
        return (counted and amount.value < 100 and letter != "b") or (is_decimal and (counted or letter == "B"))
    cue = _LETTER_CUES[letter.lower()].nearest(text, amount.end)
    if letter == "m":
        is_share = following[0] == "of" and following[1] in ("the", "them", "these", "those", "whom") and not cue
        return cue == "scale" or is_share or (counted and not (cue == "unit" and amount.value >= 50))
    # "4K" is a screen and "3M" a company.
    return cue != "unit" and (letter == "k" or counted or amount.form == "figure" or amount.value not in (2, 3, 4, 8))


def _read_suffix(text: str, amount: Amount) -> None:
    position = amount.end
    if amount.form != "article" and (multiplier := _MULTIPLIER.match(text, position)):
        amount.end, amount.multiplier = multiplier.end(), True
        read_count_rate(text, amount)
        return
    if amount.form == "fraction" and (of_one := _OF_ONE.match(text, position)):
        position = of_one.end()
    elif text.startswith("+", position):  # "10+ years"
        position += 1
    unit = read_unit(text, position, large=amount.looks_like_money)
    if unit and text[amount.end - 1].isalpha() and amount.scale == 1 and unit.end - position <= 2:
        unit = unit if text[unit.end - 1] in "%°m" else None  # Single letters follow digits, not words.
    if unit is None:
        if position == amount.end and amount.form not in ("article", "fraction"):
            read_count_rate(text, amount)
        return
    if _MINUTES.match(text, position):
        unit = Unit((("minute", 1),), unit.end)
    elif text[position : unit.end] == "m" and not text.startswith("/", unit.end):
        settled = words_after(text, unit.end)[0] in EXTENTS or _LETTER_CUES["m"].nearest(text, position) == "unit"
        unit = unit._replace(assumed=not settled)
    unit = _read_rest_of_number(text, amount, unit)
    amount.set_unit(text, read_rate(text, add_smaller_units(text, amount, unit)), position)


def _read_rest_of_number(text: str, amount: Amount, unit: Unit) -> Unit:
    """What follows the unit but belongs to the number: "an hour and a half", "75 USD million"."""
    if amount.form != "fraction" and (half := read_added_fraction(text, unit.end)) and not read_unit(text, half.end):
        amount.value, amount.form = amount.value + half.value, "words"
        unit = unit._replace(end=half.end)
    elif unit.is_money and amount.scale == 1 and (scale := read_scale(text, unit.end)):
        amount.apply_scale(*scale)
        unit = unit._replace(end=amount.end)
    amount.value *= unit.factor
    return unit
