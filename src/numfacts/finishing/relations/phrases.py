"""A method's phrases, mended where the sentence plainly says otherwise."""

import re
from contextlib import suppress
from dataclasses import replace

from numfacts.errors import UsageError
from numfacts.grammar import base_fields, parse_unit
from numfacts.records import Fact
from numfacts.schemas import Schema
from numfacts.schemas.schema import CURRENCY, find_phrase
from numfacts.schemas.words import stems

EPITHET = re.compile(r"\b[a-z]+-(?:hit|torn|rich|ridden|stricken|locked) ")
_HEDGES = re.compile(
    r"(?:\b(?:about|around|approximately|nearly|near|almost|over|under|some|only|just|roughly|well|slightly|an?"
    r"|close to|in excess of|(?:more|less|fewer) than|at least|(?:\w+-)?estimated|projected|revised|record"
    r"|further|another|modest|mere)\s+|\()*$"
)
_RAMBLING = re.compile(r"^(?:near|along|between|from .* to) |\b(?!(?:1[5-9]|20)\d\d\b)\d[\d.,]*\s")
_NAME_BEFORE = re.compile(r"([a-z]+) of $|([a-z]+(?:ed|ing|n|y|ys|ts)) $", re.IGNORECASE)
_NAME_AFTER = re.compile(r"(?: \([^()]*\))? (?:of |in )?((?:above|below) (?:mean )?sea level|[a-z]+)")
_BRACKETS = re.compile(r"\(([^()]{1,20})\)")
_EARLIER_CLAUSE = re.compile(r".* (?:is|are|was|were) .* (?:and|while|but) (?=\w)")
_REST_OF_MEASURE = re.compile(r" (?:per (?:\w+ )?(?:share|capita|head)|(?:above|below) (?:mean )?sea level)\b")
_OF_NAME = re.compile(r" (?:of|for) (\w+)")


def without_hedges(before: str) -> str:
    """The text before a quantity, up to words such as "about"."""
    return before[:-40] + _HEDGES.sub("", before[-40:], count=1)


def mend(fact: Fact, schema: Schema) -> Fact:
    fact = _with_whole_measure(fact)
    if fact.scope_start is not None and fact.scope_start > fact.start and _RAMBLING.search(fact.scope or ""):
        fact = replace(fact, scope=None, scope_start=None, scope_end=None)
    named = [relation for relation in schema.relations if stems(fact.measure or "") == stems(relation.keywords[0])]
    if (
        named and fact.unit not in (None, "percent") and not any(relation.fits(fact.unit) for relation in named)
    ):  # A population in km².
        fact = replace(fact, measure=None, measure_start=None, measure_end=None)
    return _named_by_keyword(_with_understood_unit(fact, schema), schema)


def _with_whole_measure(fact: Fact) -> Fact:
    """Cut an earlier clause off the measure, and add what belongs to it: "net loss" + "per share"."""
    if fact.measure_start is None or fact.measure_end is None:
        return fact
    start, end = fact.measure_start - fact.sentence_start, fact.measure_end - fact.sentence_start
    clause, rest = _EARLIER_CLAUSE.match(fact.sentence, start, end), _REST_OF_MEASURE.match(fact.sentence, end)
    if clause and fact.mention_start is not None and fact.mention_start >= fact.measure_start:
        fact = replace(fact, entity=None, mention=None, mention_start=None, mention_end=None)
    return (
        _with_measure(fact, clause.end() if clause else start, rest.end() if rest else end) if clause or rest else fact
    )


def _with_understood_unit(fact: Fact, schema: Schema) -> Fact:
    """A bare number takes the unit in brackets after its measure, and a bare span of life is in years."""
    if fact.unit or fact.unit_text or fact.measure_end is None:
        return fact
    relation = next((r for r in schema.relations if find_phrase(r.keywords, stems(fact.measure or ""))), None)
    if relation is None or relation.unit in (None, CURRENCY):
        return fact
    unit = "year" if relation.unit == "year" else None
    if written := _BRACKETS.search(
        fact.sentence, (fact.measure_start or 0) - fact.sentence_start, fact.start - fact.sentence_start
    ):
        with suppress(UsageError):
            unit = parse_unit(written[1], like=relation.unit)
    if unit is None:
        return fact
    return replace(fact, unit=unit, unit_assumed=True, **base_fields(fact.value, fact.value_high, unit))


def _named_by_keyword(fact: Fact, schema: Schema) -> Fact:
    """A keyword beside the quantity or the measure names it, if the method missed that."""
    keywords = {stems(name) for relation in schema.relations if relation.fits(fact.unit) for name in relation.names}
    own = stems(f"{fact.measure or ''} {fact.scope or ''}")
    missed = {keyword for keyword in keywords if not keyword <= own}
    text, offset = fact.sentence, fact.sentence_start
    start = fact.start - offset
    before = _NAME_BEFORE.search(without_hedges(text[:start]), max(start - 80, 0))
    if before and stems(before[1] or before[2]) in missed:  # "sales of $5m", "earned $5m"
        return _with_measure(fact, *before.span(1 if before[1] else 2))
    if fact.measure_start is not None and fact.measure_end is not None:
        rest = _OF_NAME.match(text, fact.measure_end - offset)  # "the inflow of FDI"
        return (
            _with_measure(fact, fact.measure_start - offset, rest.end()) if rest and stems(rest[1]) in missed else fact
        )
    after = _NAME_AFTER.match(text, fact.end - offset)  # "$5m in sales". But "40 people" may well be deaths.
    if after and stems(after[1]) in missed and (fact.unit or fact.measure == "number"):
        first, last = after.span(1)
        return replace(fact, measure=None, scope=after[1], scope_start=offset + first, scope_end=offset + last)
    return fact


def _with_measure(fact: Fact, start: int, end: int) -> Fact:
    offset = fact.sentence_start
    return replace(fact, measure=fact.sentence[start:end], measure_start=offset + start, measure_end=offset + end)
