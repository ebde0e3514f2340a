"""One quantity in several units: "5 ft 11 in", "2 h 30 min 5 s", "3 dollars and 50 cents"."""

from fractions import Fraction

from numfacts.grammar.amount import Amount
from numfacts.grammar.context import counts_something, words_after
from numfacts.grammar.lexicon import HUNDREDTH, lexicon
from numfacts.grammar.numerals import Exact, magnitude, read_numeral
from numfacts.grammar.units import Unit, read_unit
from numfacts.grammar.vocabulary import pattern

_GAP = pattern(r" ?- ?|,? (?:and )?|")
_INCHES = pattern(r"(?:\s|-)?(?:in\b|\"|'')")
_MINUTES = pattern(r"\s?m(?![a-z])")
_ENDS_PHRASE = pattern(r"(?![\w%/]|[.,:]\d| ?-)")


def add_smaller_units(text: str, amount: Amount, unit: Unit) -> Unit:
    """Add the parts that follow to the amount's value, and return the unit that the sum is in."""
    last, per_first = unit, 1
    while len(last.terms) == 1 and amount.value.denominator == 1 and amount.scale <= 100:
        part = _read_part(text, last)
        if part is None:
            break
        value, last, size = part
        per_first *= size
        amount.value = (magnitude(amount.value) * size + value) * (-1 if amount.value < 0 else 1)
    if last is unit:
        return unit
    if amount.form == "article":
        amount.form = "words"
    # The first unit is the natural one, unless the value has no exact decimals there: 5 ft 11 in is 71 in.
    in_first = Fraction(amount.value, per_first)
    if unit.is_money or 10**6 % in_first.denominator == 0:
        amount.value = in_first
        return unit._replace(end=last.end)
    return last


def _read_part(text: str, larger: Unit) -> tuple[Exact, Unit, int] | None:
    """The next part's value and unit, and how many of that unit make the larger one."""
    sizes = lexicon().parts.get(larger.head, {}) if larger.terms[0][1] == 1 else {}
    if not sizes and not (larger.is_money and larger.factor == 1):
        return None
    gap = _GAP.match(text, larger.end)
    numeral = read_numeral(text, gap.end()) if gap else None
    if gap is None or numeral is None or numeral.form == "article":
        return None
    if "," in gap[0] and larger.head.endswith(("meter", "gram")):  # "A 5 m, 10 cm wide beam".
        return None
    unit = _read_short_unit(text, numeral.end, larger) or read_unit(text, numeral.end)
    if unit is None and gap[0].strip() in ("", "-") and numeral.value.denominator == 1:
        unit = _implied_unit(text, numeral.end, larger, glued=not gap[0])
    if unit is None or len(unit.terms) > 1 or unit.terms[0][1] != 1:
        return None
    size = 100 if larger.is_money and unit.factor == HUNDREDTH else sizes.get(unit.head, 0)
    return (numeral.value, unit, size) if numeral.value < size else None


def _read_short_unit(text: str, position: int, larger: Unit) -> Unit | None:
    """After feet "in" needs no proof, and after hours "m" is minutes."""
    if larger.head == "foot" and (match := _INCHES.match(text, position)):
        return Unit((("inch", 1),), match.end())
    if larger.head == "hour" and (match := _MINUTES.match(text, position)):
        return Unit((("minute", 1),), match.end())
    return None


def _implied_unit(text: str, position: int, larger: Unit, *, glued: bool) -> Unit | None:
    """The unit left out of "6-foot-2", "2h30", "1m80" and "15 dollars 50"."""
    following = words_after(text, position)
    if not _ENDS_PHRASE.match(text, position) or (counts_something(following[:1]) and not glued):
        return None
    if larger.head == "foot":
        return Unit((("inch", 1),), position)
    if glued and (smaller := {"hour": "minute", "meter": "centimeter"}.get(larger.head)):
        return Unit(((smaller, 1),), position)
    return Unit(larger.terms, position, HUNDREDTH) if larger.is_money and not following[0] else None
