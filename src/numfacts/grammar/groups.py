"""What joins neighbouring amounts: ranges, tolerances, ratios, and lists that share a unit."""

import re
from fractions import Fraction
from itertools import pairwise

from numfacts.grammar.amounts import Amount
from numfacts.grammar.context import words_before
from numfacts.grammar.conversion import convert, same_dimension
from numfacts.grammar.lookalikes import is_year
from numfacts.grammar.numerals import Exact
from numfacts.grammar.vocabulary import CHANGES, pattern

_HEDGE = r"(?:(?:about|around|approximately|over|nearly|almost|roughly|more than|as much as|as many as|even) |[~>])?"
_ASIDE = r"(?: \([^()]{1,30}\))?"
_LINK = pattern(
    rf"(?:(?P<dash> ?(?:--?|—|~) ?)|{_ASIDE}(?: ?- ?| )(?:(?P<to>to|through|up to)|(?P<and>and)|(?P<or>or))(?: ?- ?| ){_HEDGE}"
    r"|(?P<tolerance> ?\(?(?:±|\+ ?/? ?-|plus or minus|plus/minus) ?)|(?P<ratio> (?:in|out of)(?: every)? )|(?P<colon>:))",
    re.I,
)
_LIST = pattern(r"-?,? (?:and|or|and/or) |-?, ?|(?P<by> ?[x×] ?|(?: |-)by(?: |-))|-? (?P<to>to) ")
_RANGING = frozenset({"range", "ranges", "ranged", "ranging", "vary", "varies", "varied", "varying", "anywhere"})
_MOVES = CHANGES - _RANGING


def join_ranges(text: str, amounts: list[Amount]) -> list[Amount]:
    joined: list[Amount] = []
    for amount in amounts:
        # "5 km (3 mi) to 8 km": the range passes over the restatement.
        if len(joined) > 1 and text[joined[-1].start - 1] == "(" and _join(text, joined[-2], amount):
            joined.pop()
        elif not joined or not _join(text, joined[-1], amount):
            joined.append(amount)
    return joined


def share_units(text: str, amounts: list[Amount]) -> None:
    """Give each value in "5, 10 and 20 mg" or "3 × 4 m" the unit of the last."""
    for last, first in pairwise(reversed(amounts)):
        if not first.is_bare or last.is_bare or last.multiplier or last.prefix or "article" in (first.form, last.form):
            continue
        link = _LIST.fullmatch(text, first.end, last.start)
        if link is None or (is_year(first) and not (link["by"] or is_year(last))):
            continue
        if text[first.start].isalpha() != text[last.start].isalpha() and link[0].startswith(","):
            continue
        previous = words_before(text, first.start)[-1]
        if link["to"] and previous != "from":
            continue
        # A comma alone also ends a clause ("of the 40, 12% left"), so it needs a list that goes on.
        if link[0].strip() == "," and last.suffix and text[last.end - 1] == last.suffix[-1] and not _continues(text, first):
            continue
        if not (previous.istitle() and first.start > len(previous) + 1) and previous not in ("aged", "age"):
            _inherit(first, last)


def _continues(text: str, amount: Amount) -> bool:
    return words_before(text, amount.start)[-1] == "," and words_before(text, amount.start)[-2].isdigit()


def _join(text: str, first: Amount, second: Amount) -> bool:
    if second.start - first.end > 50 or first.high is not None or "article" in (first.form, second.form):
        return False
    # In "5 -10 m", the sign is the range's dash.
    dashed = text[second.start] == "-" and text[first.end : second.start].isspace() and first.is_bare
    link = _LINK.fullmatch(text, first.end, second.start + dashed)
    if link is None:
        return False
    if link["tolerance"]:
        return _join_tolerance(text, first, second)
    if link["ratio"] or link["colon"]:
        return _join_ratio(first, second, link[0])
    high = -second.value if dashed else second.value
    if not _is_range(text, first, second, link):
        return False
    if first.unit and second.unit and first.unit.terms != second.unit.terms[: len(first.unit.terms)]:
        return _join_different_units(first, second, high)
    low = first.value * _shared_factor(first, second)
    if is_year(first) and link["dash"] and second.is_bare:  # "2017-18" is as much a year as "2017".
        first.end = second.end
        return True
    if high <= low and not (link["to"] and first.is_bare and second.unit) and not (link["and"] or high < 0):
        if link["dash"] and first.is_bare and second.is_bare:  # A score or a code, to be judged as a whole.
            first.end = second.end
            return True
        return False
    if link["or"] and not (first.is_bare and high - low <= max(second.scale, low / 2)):
        return False
    _inherit(first, second)
    first.value, first.high = sorted((low, high))
    first.end, first.multiplier = second.end, second.multiplier
    return True


def _is_range(text: str, first: Amount, second: Amount, link: re.Match[str]) -> bool:
    if first.tolerance is not None or (second.prefix and not first.prefix and not first.unit):
        return False
    if is_year(first) and first.is_bare and not second.is_bare and not 1 < second.value / first.value / second.scale < 5:
        return False  # "From 4% in 2003 to 5%".
    if first.unit and not first.prefix and second.unit is None:
        return False
    if first.prefix and second.unit and not second.unit.is_money and second.unit.terms[:1] != first.unit.terms[:1]:  # type: ignore[union-attr]
        return False
    if not first.is_bare and is_year(second) and second.is_bare:
        return False
    if link["dash"] or link["or"]:
        return True
    before = [word.lower() for word in words_before(text, first.start, 70)]
    if link["and"]:
        return "between" in before[-4:] and not _MOVES.intersection(before[-2:-1]) - {"increase", "rise"} - CHANGES
    if "from" in before[-3:]:
        return not _RANGING.isdisjoint(before) or (_MOVES.isdisjoint(before) and first.value <= second.value)
    # "Rose 5% to 7%" gives a change and a level; "rose 5 to 7%" gives a range.
    moved = not _MOVES.isdisjoint(before[-2:]) or before[-1] in ("by", "or")
    return not moved or (first.is_bare and second.value < 4 * abs(first.value) * second.scale and bool(second.unit))


def _join_different_units(first: Amount, second: Amount, high: Exact) -> bool:
    """ "500 m to 2 km" is a range in the first unit."""
    assert first.unit and second.unit
    if first.unit.is_money and second.unit.is_money and second.unit.assumed:  # "US$5 to $7"
        second.unit = second.unit._replace(terms=first.unit.terms[:1] + second.unit.terms[1:], assumed=False)
        first.value *= _shared_factor(first, second)
        _inherit(first, second)
    else:
        unit, other = first.unit.name, second.unit.name
        if not (unit and other and same_dimension(unit, other)):
            return False
        high = Fraction(str(convert(float(high), other, unit)))
        if high <= first.value:
            return False
    first.high, first.end = high, second.end
    return True


def _shared_factor(first: Amount, second: Amount) -> Exact:
    """The "million" or "cents" that "5 to 7 million" leaves unsaid, but "500,000 to 2 million" does not."""
    factor = second.unit.factor if second.unit and first.unit is None else 1
    if first.scale == 1 and not first.suffix and abs(first.value) * second.scale * factor < abs(second.value) * 5:
        return second.scale * factor
    return factor


def _inherit(first: Amount, second: Amount) -> None:
    factor = _shared_factor(first, second)
    first.value *= factor
    if first.high is not None:
        first.high *= factor
    if factor > 1:
        first.scale = second.scale
    if second.unit and (first.unit is None or len(second.suffix) >= len(first.suffix)):
        assumed = second.unit.assumed and (first.unit is None or first.unit.assumed)
        first.unit, first.suffix = second.unit._replace(assumed=assumed), second.suffix


def _join_tolerance(text: str, first: Amount, second: Amount) -> bool:
    tolerance = abs(second.value)
    if first.unit and second.unit and first.unit.terms != second.unit.terms:
        unit, other = first.unit.name, second.unit.name
        if other == "percent":
            tolerance = abs(first.value) * tolerance / 100
        elif unit and other and same_dimension(unit, other):
            tolerance = Fraction(str(convert(float(tolerance), other, unit, difference=True)))
        elif (unit, other) != ("percent", "percentage_point"):
            return False
    else:
        if first.scale == 1 and second.scale > 1 and first.value < tolerance:
            first.value, first.scale = first.value * second.scale, second.scale
        _inherit(first, second)
    bracketed = "(" in text[first.end : second.start] and text.startswith(")", second.end)
    first.tolerance, first.end = tolerance, second.end + bracketed
    return True


def _join_ratio(first: Amount, second: Amount, link: str) -> bool:
    """ "One in five" and "3:1" are ratios. "12 out of 30 seats" are two counts, and "2 in 1987" has a year."""
    if not first.is_bare or second.unit or second.value <= 0 or first.value <= 0:
        return False
    if link != ":":
        round_number = second.value <= 10 or str(second.value).strip("0") == "1"
        if first.value >= second.value or not ("every" in link or round_number or (first.value == 1 and not is_year(second))):
            return False
    first.value, first.end, first.form = Fraction(first.value, 1) / second.value, second.end, "figure"
    return True
