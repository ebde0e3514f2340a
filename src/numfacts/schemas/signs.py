"""A net loss is a negative net income, and a fall in GDP negative growth."""

from dataclasses import replace

from numfacts.records import Bound, Fact

_MIRRORED: dict[Bound | None, Bound] = {
    "at least": "at most",
    "at most": "at least",
    "more than": "less than",
    "less than": "more than",
}


def as_negative(fact: Fact) -> Fact:
    """The fact below zero. One that is there already, such as "a loss of $(3) million", stays as it is."""
    if fact.value < 0 or not (fact.value or fact.value_high):
        return fact
    if fact.value_high is None:
        base = fact.base_value and -fact.base_value
        return replace(fact, value=-fact.value, base_value=base, bound=_MIRRORED.get(fact.bound, fact.bound))
    return replace(
        fact,
        value=-fact.value_high,
        value_high=-fact.value,
        base_value=fact.base_value_high and -fact.base_value_high,
        base_value_high=fact.base_value and -fact.base_value,
        bound=_MIRRORED.get(fact.bound, fact.bound),
    )
