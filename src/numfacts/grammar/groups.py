"""What joins neighbouring amounts: ranges, tolerances, ratios, and lists that share a unit."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, zip_longest

from numfacts.grammar.amount import Amount
from numfacts.grammar.context import words_after, words_before
from numfacts.grammar.conversion import convert, same_dimension
from numfacts.grammar.numerals import Exact, magnitude
from numfacts.grammar.units import read_rate, read_unit
from numfacts.grammar.vocabulary import BEFORE_YEARS, CHANGES, FUNCTION_WORDS, LABELS, RANGING, pattern

_HEDGE = r"(?:(?:about|around|approximately|over|nearly|almost|roughly|more than|as much as|as many as|even) |[~>])?"
_ASIDE = r"(?: \([^()]{1,30}\)|\.)?"
_LINK = pattern(
    r"(?P<dash> ?(?:--?|[—―~]) ?)"
    rf"|{_ASIDE}(?: ?- ?| )(?:(?P<to>to|through|thru|up to)|(?P<and>and)|(?P<or>or(?! over| more)))(?: ?- ?| ){_HEDGE}"
    r"|(?P<tolerance>,? ?\(?(?:±|\+ ?/? ?-|plus or minus|plus/minus) ?)|(?P<ratio>[\s-](?:in|out of)(?: every)?[\s-]|:)"
    r"|(?P<power>\) ?[x×] ?)",
    re.I,
)
_LIST = pattern(r"-?,? (?:and|or|and/or) |(?P<comma>-?, ?)|(?P<by> ?[x×] ?|(?: |-)by(?: |-))|-? (?P<to>to) |/")
_MOVE = pattern(rf" (to|from) {_HEDGE}")
_MAX_GAP = 50


def join_neighbours(text: str, amounts: list[Amount]) -> list[Amount]:
    """Merge the amounts that make one quantity."""
    joined: list[Amount] = []
    for amount in amounts:
        if joined and amount.start < joined[-1].end:  # A range's rate took it in.
            continue
        # "5 km (3 mi) to 8 km": the range passes over the restatement.
        if len(joined) > 1 and text[joined[-1].start - 1] == "(" and _join(text, joined[-2], amount):
            joined.pop()
        elif not joined or not _join(text, joined[-1], amount):
            joined.append(amount)
    for amount, following in zip_longest(joined, joined[1:]):
        _read_unit_after_bracket(text, amount, following.start if following else len(text))
    return joined


def _read_unit_after_bracket(text: str, amount: Amount, limit: int) -> None:
    """ "(5.0 ± 0.2) kg". What lies past `limit` belongs to the next amount."""
    bracketed = text[amount.start - 1 : amount.start] == "(" and text.startswith(")", amount.end)
    if not (bracketed and amount.is_bare and amount.tolerance is not None):
        return
    unit = read_unit(text, amount.end + 1)
    if unit and (unit := read_rate(text, unit)).end <= limit:
        amount.start -= 1
        amount.set_unit(text, unit, amount.end + 1)
        amount.value, amount.tolerance = amount.value * unit.factor, amount.tolerance * unit.factor


def share_units(text: str, amounts: list[Amount]) -> None:
    """Give each value in "5, 10 and 20 mg" or "3 × 4 m" the unit of the last."""
    for last, first in pairwise(reversed(amounts)):
        open_ended = first.is_bare or (first.prefix and first.scale == 1 and not first.suffix and last.scale > 1)
        if not open_ended or last.is_bare or last.multiplier or _stand_apart(text, first, last):
            continue
        link = _LIST.fullmatch(text, first.end, last.start)
        if link and bool(first.prefix) >= bool(last.prefix) and _is_list(text, first, last, link):
            if link["by"] and last.unit and len(last.unit.terms) == 1:  # Each side of "6 × 4 cm²" is in cm.
                last.unit = last.unit._replace(terms=((last.unit.head, 1),))
            _inherit(first, last)
            first.borrows = True


def carry_units(text: str, amounts: list[Amount]) -> None:
    """Give the 193 of "from 208 kg to 193", or of "to 208 kg from 193", the unit that it leaves unsaid."""
    for first, last in pairwise(amounts):
        if first.unit is None or last.unit or last.multiplier or last.is_year or last.scale != first.scale:
            continue
        link = _MOVE.fullmatch(text, first.end, last.start)
        if link is None or last.high is not None:
            continue
        if ("to" if link[1] == "from" else "from") not in map(str.lower, words_before(text, first.start)[-3:]):
            continue
        value, following = last.value * first.unit.factor, words_after(text, last.end)[0]
        if (not following or following in FUNCTION_WORDS) and 0 < value < 4 * first.value < 16 * value:
            last.value, last.unit, last.prefix, last.suffix = value, first.unit, first.prefix, first.suffix


def _is_list(text: str, first: Amount, last: Amount, link: re.Match[str]) -> bool:
    if link["by"]:  # "3 × 20 mL" are three portions, and "4 × 100 m" four runners.
        is_length = last.unit is not None and last.unit.head.endswith(("meter", "foot", "inch", "yard", "mile"))
        return is_length and "relay" not in words_after(text, last.end)
    before = words_before(text, first.start)
    if first.is_year and not last.is_year:
        return False
    if link["to"]:
        return "from" in before[-3:] or "From" in before[-3:] or first.value == 0
    if first.prefix or before[-1].lower() in LABELS or before[-1] in ("aged", "age"):
        return False
    if before[-1].istitle() and before[-2].isalpha():  # "Apollo 11 and 5 kg of rock".
        return False
    # A comma alone also ends a clause ("of the 40, 12% left"), so it needs a list that goes on.
    return not link["comma"] or last.borrows or (before[-1] == "," and before[-2].isdigit())


def _stand_apart(text: str, first: Amount, second: Amount) -> bool:
    """An article joins nothing, and nor does the period in "slowed in the last quarter to 5%"."""
    is_period = second.form != "fraction" and text[first.start : first.end].lower() in ("half", "quarter")
    return is_period or "article" in (first.form, second.form)


def _join(text: str, first: Amount, second: Amount) -> bool:
    if second.start - first.end > _MAX_GAP or _stand_apart(text, first, second):
        return False
    # In "5 -10 m", the sign is the range's dash.
    dashed = text[second.start] == "-" and text[first.end : second.start].isspace() and first.is_bare
    link = _LINK.fullmatch(text, first.end, second.start + dashed)
    if link is None:
        return False
    if link["power"]:
        return _join_power(text, first, second)
    if first.high is not None or first.tolerance is not None:
        return False
    if link["tolerance"]:
        return _join_tolerance(text, first, second)
    if link["ratio"]:
        return _join_ratio(text, first, second, link[0])
    return _join_range(text, first, second, link, -second.value if dashed else second.value)


def _join_range(text: str, first: Amount, second: Amount, link: re.Match[str], end_value: Exact) -> bool:
    is_drop = 0 <= end_value / second.power <= first.value
    if link["dash"] and first.is_bare and second.is_bare and first.form == "integer" and is_drop:
        first.end = second.end  # A score, a code or "2017-18", to be judged as a whole.
        return True
    second = _with_shared_currency(text, first, second)
    high = _in_unit_of(first, second, end_value)
    if high is None or not _are_alike(text, first, second):
        return False
    converted = high != end_value
    low = first.value if converted else first.value * _shared_factor(first, second)
    if not _reads_as_range(text, first, second, link, low, high):
        return False
    if not converted:
        _inherit(first, second)
    first.value, first.high = sorted((low, high))
    first.end, first.multiplier, first.scale = second.end, second.multiplier, max(first.scale, second.scale)
    return True


def _with_shared_currency(text: str, first: Amount, second: Amount) -> Amount:
    """The end of "$5-10 an hour" as dollars an hour."""
    if first.unit is None or not first.prefix or first.suffix or second.prefix:
        return second
    number_end = len(text[second.start : second.end - len(second.suffix)].rstrip()) + second.start
    rate = read_rate(text, first.unit._replace(end=number_end))
    if rate.end == number_end or rate.end < second.end:
        return second
    priced = replace(second)
    priced.set_unit(text, rate, number_end)
    return priced


def _in_unit_of(first: Amount, second: Amount, value: Exact, *, difference: bool = False) -> Exact | None:
    """The second amount's value in the first one's unit, or None if they measure different things."""
    if first.unit is None or second.unit is None or first.unit.terms == second.unit.terms[: len(first.unit.terms)]:
        return value
    if first.unit.is_money and second.prefix and second.unit.assumed:  # "C$5 to $7"
        second.unit = second.unit._replace(terms=first.unit.terms[:1] + second.unit.terms[1:], assumed=False)
        return value
    unit, other = first.unit.name, second.unit.name
    if unit and other and same_dimension(unit, other):
        return Fraction(str(convert(float(value), other, unit, difference=difference)))
    return None


def _are_alike(text: str, first: Amount, second: Amount) -> bool:
    """Whether the two could be the ends of one range."""
    if (second.prefix and first.unit is None) or (first.suffix and second.unit is None):
        return False
    if first.is_year and first.is_bare and not (second.is_year and second.is_bare):  # "From 4% in 2003 to 5%".
        is_dated = words_before(text, first.start)[-1].lower() in BEFORE_YEARS
        return not is_dated and first.value < second.value / second.scale < 100 * first.value
    return first.is_bare or not (second.is_year and second.is_bare and second.value > 10 * first.value)


def _reads_as_range(text: str, first: Amount, second: Amount, link: re.Match[str], low: Exact, high: Exact) -> bool:
    if link["dash"]:
        return low < high or high < 0
    if link["or"]:  # "Two or three", but not "5 or 10 mg".
        return first.is_bare and 0 < high - low <= max(second.scale, low / 2)
    before = [word.lower() for word in words_before(text, first.start, 90)]
    if link["and"]:
        restating = before[-1] == "(" and first.is_bare and not second.is_bare  # "Between 2 and 3 km (1 and 2 mi)".
        lead = before[-9:] if restating else before[-4:]
        return "between" in lead and not any(word.startswith("differen") for word in lead)
    verb = next((word for word in reversed(before) if word in RANGING or word in CHANGES), None)
    if "between" in before[-2:] or (verb in RANGING and verb in before[-6:]):
        return True
    if "from" in before[-3:]:  # "Rose from 5% to 7%" is two values.
        return verb in RANGING or (verb is None and low < high and (first.is_bare or high > low * Fraction(6, 5)))
    if before[-1] == "by" or not CHANGES.isdisjoint(before[-2:]):  # "Rose 5% to 7%" is a change and a level.
        return first.is_bare and not second.is_bare and low < high < 4 * low
    if before[-1] == "or" and not CHANGES.isdisjoint(before[-8:]):  # "Fell 42% or $6m to $9m".
        return False
    if first.unit and second.unit and first.unit.factor < second.unit.factor and (verb or high > 10 * low):
        return False  # "Ticked up a further 25 cents to $4.90".
    may_descend = first.is_bare and second.unit and second.unit.head != "percent"
    is_exchange_rate = second.unit and second.unit.is_money and high == 1  # "35 to one dollar"
    return low < high or high < 0 or bool(may_descend and not is_exchange_rate)


def _shared_factor(first: Amount, second: Amount) -> Exact:
    """The "million" or "cents" that "5 to 7 million" leaves unsaid, but "500,000 to 2 million" does not."""
    factor = second.unit.factor if second.unit and first.unit is None else 1
    if first.is_bare and first.power == 1 != second.power and first.value < second.value / second.power:
        return second.power
    if (
        first.scale == 1
        and not first.suffix
        and magnitude(first.value) * second.scale * factor < magnitude(second.value) * 5
    ):
        return second.scale * factor
    return factor


def _inherit(first: Amount, second: Amount) -> None:
    factor = _shared_factor(first, second)
    first.value *= factor
    if first.high is not None:
        first.high *= factor
    if first.tolerance is not None:
        first.tolerance *= factor
    if factor > 1:
        first.scale = second.scale
    if second.unit and (first.unit is None or len(second.suffix) >= len(first.suffix)):
        assumed = second.unit.assumed and (first.unit is None or first.unit.assumed)
        first.unit, first.suffix = second.unit._replace(assumed=assumed), second.suffix


def _join_tolerance(text: str, first: Amount, second: Amount) -> bool:
    if second.prefix and first.unit is None:
        return False
    tolerance = _in_unit_of(first, second, magnitude(second.value), difference=True)
    if tolerance is None:
        units = [amount.unit.name for amount in (first, second) if amount.unit]
        if units == ["percent", "percentage_point"]:
            tolerance = magnitude(second.value)
        elif units[1] == "percent":
            tolerance = magnitude(first.value * second.value) * Fraction(1, 100)
        else:
            return False
    elif tolerance == magnitude(second.value):
        if first.scale == 1 and first.value < second.scale:  # "5 ± 0.2 million"
            first.apply_scale(second.scale, first.end)
        elif first.is_bare and first.power == 1 and first.value > second.value / second.power:  # "5 ± 0.2 × 10³"
            first.value, first.power = first.value * second.power, second.power
        _inherit(first, second)
    bracketed = "(" in text[first.end : second.start] and text.startswith(")", second.end)
    first.tolerance, first.end = tolerance, second.end + bracketed
    return True


def _join_power(text: str, first: Amount, second: Amount) -> bool:
    """ "(5.0 ± 0.2) × 10³ kg"."""
    is_power = second.form == "figure" and text.startswith("10", second.start) and text[second.start + 2] not in ".,"
    if not (is_power and first.is_bare and text[first.start - 1 : first.start] == "("):
        return False
    first.value *= second.value
    first.high = first.high and first.high * second.value
    first.tolerance = first.tolerance and first.tolerance * second.value
    first.start, first.end, first.form = first.start - 1, second.end, "figure"
    first.unit, first.suffix = second.unit, second.suffix
    return True


def _join_ratio(text: str, first: Amount, second: Amount, link: str) -> bool:
    """ "One in five" and "3:1" are ratios. "12 out of 30 seats" are two counts, and "2 in 1987" has a year."""
    if not first.is_bare or second.value <= 0 or first.value <= 0 or first.is_year:
        return False
    if second.unit and not (link == ":" and second.unit.name is None):
        return False
    if link != ":":
        round_number = second.value <= 10 or str(second.value).strip("0") == "1"
        fits = "every" in link or round_number or (first.value == 1 and not second.is_year)
        previous = words_before(text, first.start)[-1]
        scored = link.strip() == "in" and first.value > 1 and previous.endswith("ed")  # "Scored 3 in 5 games".
        if first.value >= second.value or scored or not fits:
            return False
    first.value, first.end, first.form = Fraction(first.value) / second.value, second.end, "figure"
    return True
