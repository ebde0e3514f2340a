"""An open method's facts under a schema's relations.

A fact takes a relation when its words hold a keyword and nothing that the relation doesn't know to be harmless. So
"food inflation" and "3% of GDP" are left out without anyone having foreseen them.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from numfacts.finishing.relations.context import Context, read_in_context
from numfacts.finishing.relations.owners import find_owner
from numfacts.finishing.relations.phrases import mend
from numfacts.finishing.relations.scoping import find_variants, is_narrowed
from numfacts.finishing.relations.status import find_date, find_status, is_ahead
from numfacts.grammar import base_fields
from numfacts.records import Document, Fact
from numfacts.schemas import Relation, Schema
from numfacts.schemas.schema import find_phrase
from numfacts.schemas.signs import as_negative
from numfacts.schemas.words import CHANGES, Stems, all_stems, stem, stems

# The mapping checks a fact's measure against its sentence, so the method itself need not be as sure.
MIN_CONFIDENCE = 0.2


class _Reading(NamedTuple):
    is_negative: bool = False
    allowed: Stems = frozenset()
    """Further words that are harmless when the fact is read this way."""


def map_relations(facts: Iterable[Fact], document: Document, schema: Schema) -> list[Fact]:
    """The facts that state one of the schema's relations, each under the first that it states."""
    found = []
    for context in read_in_context(mend(fact, schema) for fact in facts):
        fact = context.fact
        if fact.unit is None and fact.unit_text:
            continue
        mapped = (_map(context, relation, document) for relation in schema.relations if relation.fits(fact.unit))
        if stated := next(filter(None, mapped), None):
            found.append(stated)
    return found


def _map(context: Context, relation: Relation, document: Document) -> Fact | None:
    owner = find_owner(context, relation, document)
    if owner is None:
        return None
    words = context.words - owner.name_words | owner.other_words
    words = _with_whole_keyword(context, relation, words)
    level = _read_level(context, relation, words)
    reading = level or _read_change(context, relation, words)
    if reading is None:
        return None
    if owner.name is None and words <= stems("total losses"):
        return None  # Losses with no owner are more often a storm's than a company's.
    known = relation.vocabulary | reading.allowed
    if not words <= known or is_narrowed(context, known, owner.name_words):
        return None
    variants = find_variants(context, relation.variants)
    if variants is None:
        return None
    fact = replace(
        context.fact,
        relation=relation.name,
        entity=owner.name,
        attribute=f"{' and '.join(variants)} {relation.keywords[0]}".strip(),
        change=None,
        status=find_status(context) or ("expected" if is_ahead(context, relation, document) else None),
        date=find_date(context),
        confidence=context.head.confidence,
    )
    if context.fact.date and not fact.date:  # The words of the time were another value's too.
        fact = replace(fact, time=None, time_start=None, time_end=None)
    if level and context.fact.change and not context.is_change:  # 30 °C is 30 K only as a change.
        fact = replace(fact, **base_fields(fact.value, fact.value_high, fact.unit))
    fact = as_negative(fact) if reading.is_negative else fact
    return fact if relation.is_plausible(fact.value, fact.unit) else None


def _with_whole_keyword(context: Context, relation: Relation, words: Stems) -> Stems:
    """In "produced a total of 5 TWh of electricity", the verb completes the keyword, and no measure need be guessed."""
    fact = context.head
    is_guessed = fact.measure_start is None and fact.unit not in (None, "percent") and not context.is_money
    stated = words - stems(fact.measure or "") if is_guessed else words
    keyword = find_phrase(relation.keywords, stated | context.nearby_words)
    if keyword is None or stated.isdisjoint(stems(keyword)) or not stems(keyword).isdisjoint(CHANGES):
        return words
    return stated | stems(keyword)


def _read_level(context: Context, relation: Relation, words: Stems) -> _Reading | None:
    """The relation is named, and the number is its value: "growth of 2%", but not "growth fell by 2%"."""
    keyword = find_phrase(relation.names, words)
    if keyword is None:
        return None
    if stems(keyword).isdisjoint(CHANGES):
        is_called_positive = stem(context.noun or "") in all_stems(relation.keywords) - all_stems(relation.negative)
        is_negative = keyword in relation.negative and not (context.has_both_signs or is_called_positive)
        return None if context.is_change else _Reading(is_negative or context.is_called_negative)
    # A method flags growth as a change, rightly or not, so only the wording can tell.
    if context.head.measure_start is None or (context.is_worded_as_change and not context.is_called(keyword)):
        return None
    return _Reading(context.is_called_negative)


def _read_change(context: Context, relation: Relation, words: Stems) -> _Reading | None:
    """The relation is the change in something else: "the economy shrank by 2%" is growth of -2%."""
    changing = find_phrase(relation.change_of, words)
    if context.head.measure_start is None:
        if not changing and not (context.head.mention and find_phrase(relation.keywords, words & CHANGES)):
            return None
    elif not changing or find_phrase(relation.keywords, stems(context.head.measure or "")):
        return None
    allowed = CHANGES | all_stems(relation.change_of)
    if context.is_reached:  # "GDP slowed to 2%"
        return _Reading(False, allowed)
    return context.direction and _Reading(context.direction == "decrease", allowed)
