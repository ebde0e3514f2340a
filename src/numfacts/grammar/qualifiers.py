"""What the words around a quantity say about it: a bound, a difference, a restatement."""

from numfacts.grammar.amount import Amount
from numfacts.grammar.context import words_after, words_before
from numfacts.grammar.conversion import convert, matches, same_dimension
from numfacts.grammar.lexicon import split_terms
from numfacts.grammar.units import Unit, read_rate
from numfacts.grammar.vocabulary import BOUNDS_AFTER, BOUNDS_BEFORE, CHANGES, COMPARATIVES, any_of, pattern
from numfacts.records import Bound

_LONGEST_BOUND = max(len(phrase.split()) for phrase in BOUNDS_BEFORE)
_BOUND_ENDINGS = frozenset(phrase.split()[-1] for phrase in BOUNDS_BEFORE)
_BOUND_AFTER = pattern(
    rf"(?:(?:\s[a-z]{{2,20}}| of age)?? (?=or|and)| |-|)({any_of(BOUNDS_AFTER)})(?![\w/-]| than| the| an?\b| ?[\d$£€])"
)
_INNER_PLUS = pattern(r"\d\+ [a-z]")
_RISING = frozenset({"go", "goes", "going", "gone", "went", "add", "adds", "added", "shot", "rose", "moved", "edged"})
_BEFORE_OVER = frozenset(
    {"for", "of", "in", "aged", "just", "well", "is", "was", "are", "were", "took", "lasted", "spent", ""}
)
_PERIODS = frozenset({"day", "week", "month", "year", "decayear"})

_OPENING = pattern(
    r"(?:-|\s[a-z]{1,12})? ?[(\[] ?(?:(?:or|about|approx\.|approximately|roughly|around|over|nearly|c\.) |[~≈])?"
)
_ALTERNATIVE = pattern(r" ?[;/] ?|,? (?:or )?(?:about )?| (?:by|[x×]|to|and) ")
_OR = pattern(r",? or (?:about |roughly |around )?| ?/ ?")

# "Cut 40 jobs" and "raised $5m" are amounts of their own, unlike "rose 5%".
_TRANSITIVE = frozenset(
    {
        "cut",
        "cuts",
        "cutting",
        "raise",
        "raised",
        "raises",
        "raising",
        "lower",
        "went",
        "moved",
        "go",
        "going",
        "warm",
        "cool",
    }
    | {"lost", "added", "shed", "lifted", "extended", "extend", "recovered", "advanced", "adjusted", "revised", "grow"}
)
_THRESHOLDS = frozenset({"above", "below", "under", "beyond", "near", "to"})
_SPREADS = frozenset({"±", "accuracy", "precision", "resolution", "error", "uncertainty", "gap", "increments", "steps"})
_BASELINES = frozenset({"average", "normal", "pre", "preindustrial", "ambient", "baseline", "usual"})


def read_qualifiers(text: str, amount: Amount) -> tuple[Bound | None, bool]:
    """The amount's bound, and whether it is a difference."""
    before = [word.lower() for word in words_before(text, amount.start, 48)]
    bound, length = _bound_before(before, amount)
    is_threshold = before[-1] in _THRESHOLDS and before[-1 - length] in CHANGES  # "Fell below 5 °C".
    lead, after = before[: len(before) - length], words_after(text, amount.end)
    return bound or _bound_after(text, amount), not is_threshold and _is_difference(amount, lead, after)


def _bound_before(before: list[str], amount: Amount) -> tuple[Bound | None, int]:
    """The bound, and the number of its words."""
    if before[-1] not in _BOUND_ENDINGS:
        return None, 0
    if before[-1] == "over" and amount.unit and amount.unit.head in _PERIODS and before[-2] not in _BEFORE_OVER:
        return None, 0  # "Paid over five years".
    if before[-2:] == ["up", "to"] and before[-3] in _RISING:
        return None, 0
    for length in range(min(_LONGEST_BOUND, len(before) - 2), 0, -1):
        if bound := BOUNDS_BEFORE.get(" ".join(before[-length:])):
            return bound, length
    return None, 0


def _bound_after(text: str, amount: Amount) -> Bound | None:
    if match := _BOUND_AFTER.match(text, amount.end):
        phrase = " ".join(match[1].split())
        return None if match[0].isspace() or match[0] in (" plus", " +") else BOUNDS_AFTER[phrase]
    return "at least" if _INNER_PLUS.search(text, amount.start, amount.end) else None


def _is_difference(amount: Amount, before: list[str], after: tuple[str, ...]) -> bool:
    previous, is_temperature = before[-1], amount.unit is not None and amount.unit.head.startswith("degree_")
    if previous in ("to", "from", "at") or before[-2:] == ["up", "of"]:
        return False
    if after[0] in COMPARATIVES or (after[0] in ("above", "below") and not _BASELINES.isdisjoint(after)):
        return True
    if previous == "by":
        return is_temperature or not CHANGES.isdisjoint(before)
    verb = before[-2] if previous == "of" else previous
    return (verb in CHANGES and verb not in _TRANSITIVE) or (is_temperature and verb in _SPREADS)


def restates(text: str, earlier: Amount, amount: Amount, *, in_brackets: bool) -> bool:
    """ "5 km (3.1 mi)". `in_brackets` says that the earlier amount is itself a restatement."""
    if earlier.unit is None or amount.unit is None or amount.start - earlier.end > 30:
        return False
    gap = text[earlier.end : amount.start]
    if in_brackets:
        is_share = amount.unit.head == "percent" != earlier.unit.head  # "($100 million or 1 percent of GDP)"
        return bool(_ALTERNATIVE.fullmatch(gap)) and not is_share
    if earlier.unit.terms == amount.unit.terms:
        return False
    unit, other = earlier.unit.name, amount.unit.name
    if _OR.fullmatch(gap):  # "1,601 m or 5,253 ft"
        return bool(unit and other) and matches(float(earlier.value), unit, float(amount.value), other, within=0.02)
    if not _OPENING.fullmatch(gap):
        return False
    if unit is None or other is None:
        return "percent" not in (unit, other)
    if earlier.unit.is_money or amount.unit.is_money:
        return earlier.unit.is_money and amount.unit.is_money
    return same_dimension(unit, other)


def settle_by_restatement(text: str, earlier: Amount, amount: Amount) -> None:
    """The tons of "500 tons (508 t)" are long tons, whatever the other words suggest."""
    other = amount.unit and amount.unit.name
    if not (earlier.unit and amount.unit and other and amount.value):
        return
    if amount.start - earlier.end > 30 or not _OPENING.fullmatch(text, earlier.end, amount.start):
        return
    if amount.prefix == "$" and amount.unit.readings and amount.unit.head == earlier.unit.head != "USD":
        # In "9 Australian dollars ($6)", the one thing that the sign can't mean is Australian dollars.
        amount.unit = amount.unit._replace(terms=(("USD", 1), *amount.unit.terms[1:]), assumed=True)
    errors = {
        reading: abs(convert(float(earlier.value), reading, other) / float(amount.value) - 1)
        for reading in earlier.unit.readings
        if reading != other and same_dimension(reading, other)
    }
    # Rounding hides small differences, so two readings that both come close settle nothing.
    close = [reading for reading, error in errors.items() if error < 0.05]
    close = close if len(close) < 2 else [reading for reading in close if errors[reading] < 0.005]
    if len(close) == 1:
        earlier.unit = earlier.unit._replace(terms=split_terms(close[0]), assumed=False)


def share_rate(text: str, amount: Amount, restatement: Amount) -> None:
    """In "300 baht ($10) per day", the rate after the bracket belongs to both."""
    if not text.startswith(")", restatement.end):
        return
    rate = read_rate(text, Unit((), restatement.end + 1))
    if rate.terms and rate.terms[0][1] < 0 and text.startswith((" per ", " a"), restatement.end + 1):
        for each in (amount, restatement):
            each.unit = each.unit and each.unit.times(rate)
