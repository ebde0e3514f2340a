"""A method's phrases, mended where the sentence plainly says otherwise."""

import re
from dataclasses import replace

from numfacts.records import Fact
from numfacts.schemas import Schema
from numfacts.schemas.words import Stems, stems

EPITHET = re.compile(r"\b[a-z]+-(?:hit|torn|rich|ridden|stricken|locked) ")
_HEDGES = re.compile(
    r"(?:\b(?:about|around|approximately|nearly|near|almost|over|under|some|only|just|roughly|well|slightly|an?"
    r"|close to|in excess of|(?:more|less|fewer) than|at least|estimated|projected|revised|record|further|another"
    r"|modest|mere)\s+|\()*$"
)
_RAMBLING = re.compile(r"^(?:near|along|between|from .* to) |\b(?!(?:1[5-9]|20)\d\d\b)\d[\d.,]*\s")
_NAME_BEFORE = re.compile(r"([a-z]+) of $|([a-z]+(?:ed|ing|n|y|ys|ts)) $", re.IGNORECASE)
_NAME_AFTER = re.compile(r"(?: \([^()]*\))? (?:of |in )?((?:above|below) (?:mean )?sea level|[a-z]+)")
_OF_NAME = re.compile(r" of (\w+)")


def without_hedges(before: str) -> str:
    """The text before a quantity, up to words such as "about"."""
    return before[:-40] + _HEDGES.sub("", before[-40:], count=1)


def mend(fact: Fact, schema: Schema) -> Fact:
    """Drop a scope that only rambles on, and let a keyword beside the quantity or the measure name it."""
    if fact.scope_start is not None and fact.scope_start > fact.start and _RAMBLING.search(fact.scope or ""):
        fact = replace(fact, scope=None, scope_start=None, scope_end=None)
    keywords = {stems(name) for relation in schema.relations if relation.fits(fact.unit) for name in relation.names}
    text, offset = fact.sentence, fact.sentence_start
    before = _NAME_BEFORE.search(without_hedges(text[: fact.start - offset]), max(fact.start - offset - 80, 0))
    if before and _is_missed(before[before.lastindex or 0], fact, keywords):  # "sales of $5m", "earned $5m"
        return _with_measure(fact, *before.span(before.lastindex or 0))
    is_misnamed = any(
        stems(fact.measure or "") == stems(r.keywords[0]) and not r.fits(fact.unit) for r in schema.relations
    )
    if fact.measure_start is None or fact.measure_end is None or is_misnamed:
        if fact.unit is None and fact.measure != "number":  # "40 people" may well be deaths.
            return fact
        after = _NAME_AFTER.match(text, fact.end - offset)
        if after and _is_missed(after[1], replace(fact, measure=None) if is_misnamed else fact, keywords):
            unnamed = replace(fact, measure=None, measure_start=None, measure_end=None)
            return replace(
                unnamed, scope=after[1], scope_start=offset + after.start(1), scope_end=offset + after.end(1)
            )
    elif (rest := _OF_NAME.match(text, fact.measure_end - offset)) and _is_missed(rest[1], fact, keywords):
        return _with_measure(fact, fact.measure_start - offset, rest.end())  # "the inflow of FDI"
    return fact


def _is_missed(name: str, fact: Fact, keywords: set[Stems]) -> bool:
    own = stems(f"{fact.measure or ''} {fact.scope or ''}")
    return stems(name) in keywords and not stems(name) <= own


def _with_measure(fact: Fact, start: int, end: int) -> Fact:
    offset = fact.sentence_start
    return replace(fact, measure=fact.sentence[start:end], measure_start=offset + start, measure_end=offset + end)
