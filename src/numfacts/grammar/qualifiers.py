"""What the words around a quantity say about it: a bound, a difference, a restatement."""

import re

from numfacts.grammar.amounts import Amount
from numfacts.grammar.context import words_after, words_before
from numfacts.grammar.vocabulary import BOUNDS_AFTER, BOUNDS_BEFORE, CHANGES, COMPARATIVES, any_of, pattern
from numfacts.records import Bound

_LONGEST_BOUND = max(len(phrase.split()) for phrase in BOUNDS_BEFORE)
_BOUND_ENDINGS = frozenset(phrase.split()[-1] for phrase in BOUNDS_BEFORE)
_BOUND_AFTER = pattern(rf"(?:(?:\s[a-z]{{2,20}})?? (?=or|and)| |-|)({any_of(BOUNDS_AFTER)})(?![\w/-]| than| ?[\d$£€])")
_OPENING = pattern(r"(?:\s[a-z]{1,12})? ?[(\[] ?(?:(?:or|about|approx\.|approximately|roughly|around|c\.) |[~≈])?")
_ALTERNATIVE = pattern(r" ?[;/] ?|, | or ")
_LEVELS = frozenset({"cut", "raise", "raised", "raises", "lower", "went", "moved", "warm", "cool", "cuts"})
_BASELINES = frozenset({"average", "normal", "pre", "preindustrial", "ambient", "baseline", "usual"})


def read_qualifiers(text: str, amount: Amount) -> tuple[Bound | None, bool]:
    """The amount's bound, and whether it is a difference."""
    before = [word.lower() for word in words_before(text, amount.start, 48)]
    bound, length = _bound_before(before)
    before = before[: len(before) - length]
    if bound is None and (match := _BOUND_AFTER.match(text, amount.end)):
        phrase = " ".join(match[1].split())
        if phrase != "plus" or match[0][0] == "-":
            bound = BOUNDS_AFTER[phrase]
    if bound is None and amount.suffix and text[amount.end - len(amount.suffix) - 2 :][:2] == "+ ":
        bound = "at least"
    return bound, _is_difference(before, words_after(text, amount.end))


def _bound_before(before: list[str]) -> tuple[Bound | None, int]:
    if before[-1] in _BOUND_ENDINGS:
        for length in range(min(_LONGEST_BOUND, len(before) - 1), 0, -1):
            phrase = " ".join(before[-length:])
            if phrase == "up to" and before[-3] in CHANGES | {"go", "goes", "gone", "add", "adds", "added", "shot"}:
                break
            if phrase in BOUNDS_BEFORE:
                return BOUNDS_BEFORE[phrase], length
    return None, 0


def _is_difference(before: list[str], after: tuple[str, ...]) -> bool:
    previous = before[-1]
    if previous in ("to", "from", "at"):
        return False
    if after[0] in COMPARATIVES or (after[0] in ("above", "below") and not _BASELINES.isdisjoint(after)):
        return True
    if previous == "by":
        return not CHANGES.isdisjoint(before)
    return before[-2] in CHANGES - _LEVELS if previous == "of" else previous in CHANGES and previous not in _LEVELS


def restates(text: str, earlier: Amount, amount: Amount, *, in_brackets: bool) -> bool:
    """ "5 km (3.1 mi)". `in_brackets` says that the earlier amount is itself a restatement."""
    if earlier.unit is None or amount.unit is None or amount.start - earlier.end > 30:
        return False
    link: re.Pattern[str] = _ALTERNATIVE if in_brackets else _OPENING
    if not link.fullmatch(text, earlier.end, amount.start) or earlier.unit.terms == amount.unit.terms:
        return False
    if earlier.unit.is_money or amount.unit.is_money:
        return all(unit.is_money or unit.name is None for unit in (earlier.unit, amount.unit))
    from numfacts.grammar.conversion import same_dimension

    unit, other = earlier.unit.name, amount.unit.name
    if unit is None or other is None:
        return "percent" not in (unit, other)
    return same_dimension(unit, other) or same_dimension(earlier.unit.head, amount.unit.head)
