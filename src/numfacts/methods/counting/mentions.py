"""The words that may state a count: cardinals, number terms, ordinals, articles and words for none."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from numfacts.grammar import Quantity, find_quantities
from numfacts.methods.counting.terms import Family, find_terms
from numfacts.records import Bound, Span

Kind = Literal["cardinal", "term", "ordinal", "article", "zero"]

_SMALL_WORD = re.compile(r"\b(?:(?P<article>an?)|no|without|never|any)\b(?![-.'’])", re.I)
_NEGATION = re.compile(r"(?:\bnot|n['’]t|\bnever|\bnor|\bwithout)\b[^,;:]{1,40}$", re.I)


class Mention(NamedTuple):
    span: Span
    kind: Kind
    value: int
    bound: Bound | None = None
    value_high: int | None = None
    family: Family | None = None


def find_mentions(sentence: str) -> list[Mention]:
    """The mentions in a sentence, from left to right, none overlapping."""
    taken = bytearray(len(sentence))
    found = []
    for span, mention in _readings(sentence):
        if not any(taken[span.start : span.end]):
            taken[span.start : span.end] = b"\1" * (span.end - span.start)
            found += [mention] if mention else []
    return sorted(found)


def _readings(sentence: str) -> Iterator[tuple[Span, Mention | None]]:
    """The earlier reading of a word wins: "five-piece" is a term, and the "a" of "$5 a day" is no article."""
    for span, value, family in find_terms(sentence):
        yield span, Mention(span, "term", value, family=family)
    for quantity in find_quantities(sentence, ordinals=True):
        yield quantity.span, _as_mention(quantity)
    for word in _SMALL_WORD.finditer(sentence):
        span = Span(*word.span())
        if word["article"]:
            yield span, Mention(span, "article", 1, "at least")
        elif word[0].lower() != "any" or _NEGATION.search(sentence, max(0, span.start - 50), span.start):
            yield span, Mention(span, "zero", 0)


def _as_mention(quantity: Quantity) -> Mention | None:
    value, high = quantity.value, quantity.value_high
    if quantity.unit or quantity.unit_text or not isinstance(value, int) or isinstance(high, float) or value < 0:
        return None
    if quantity.kind == "ordinal":
        return Mention(quantity.span, "ordinal", value, "at least")
    return Mention(quantity.span, "cardinal" if value or high else "zero", value, quantity.bound, high)
