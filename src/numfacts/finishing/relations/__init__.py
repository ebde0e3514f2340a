"""An open method's facts under a schema's relations.

A fact takes a relation when its words hold a keyword and nothing that the relation doesn't know to be harmless. So
"food inflation" and "3% of GDP" are left out without anyone having foreseen them.
"""

from collections.abc import Iterable
from dataclasses import replace

from numfacts.finishing.relations.context import Context
from numfacts.finishing.relations.owners import find_owner
from numfacts.records import Document, Fact
from numfacts.schemas import Relation, Schema
from numfacts.schemas.schema import find_phrase
from numfacts.schemas.signs import as_negative
from numfacts.schemas.words import CHANGES, FORECASTS, NARROWING, Stems, all_stems, stems


def map_relations(facts: Iterable[Fact], document: Document, schema: Schema) -> list[Fact]:
    """The facts that state one of the schema's relations, each under the first that it states."""
    found = []
    for fact in facts:
        if fact.unit is None and fact.unit_text:
            continue
        context = Context(fact)
        mapped = (_map(context, relation, document) for relation in schema.relations if relation.fits(fact.unit))
        if stated := next(filter(None, mapped), None):
            found.append(stated)
    return found


def _map(context: Context, relation: Relation, document: Document) -> Fact | None:
    fact = context.fact
    owner = find_owner(context, relation, document)
    if owner is None:
        return None
    words = context.words - owner.name_words | owner.other_words
    known = relation.vocabulary
    keyword = find_phrase(relation.keywords, words)
    changing = find_phrase(relation.change_of, words)
    is_growth = keyword is not None and not stems(keyword).isdisjoint(CHANGES)

    if context.is_difference or (fact.change and not is_growth):
        # What grew must be named, and not be the relation itself: "growth rose by 2%" is no growth of 2%.
        direction = context.direction
        is_implied = is_growth and fact.measure_start is None
        if not direction or not (is_implied or (changing and not context.names_change_of(keyword))):
            return None
        known |= CHANGES | all_stems(relation.change_of)
        is_negative, attribute = direction == "decrease", relation.keywords[0]
    elif find_phrase(relation.negative, words) and not context.has_both_signs:
        is_negative, attribute = True, relation.keywords[0]
    elif keyword:
        is_negative = is_growth and fact.change == "decrease" and context.direction == "decrease"
        attribute = fact.attribute or keyword
    else:
        return None

    if not words <= known or context.is_narrowed(known | owner.name_words, NARROWING - known):
        return None
    if relation.variants:
        variants = context.variants(relation.variants)
        if variants is None:
            return None
        attribute = " ".join(filter(None, (" and ".join(variants), relation.keywords[0])))
    status = fact.status or ("expected" if _is_forecast(words) else None)
    fact = replace(fact, relation=relation.name, entity=owner.name, attribute=attribute, change=None, status=status)
    fact = as_negative(fact) if is_negative else fact
    return fact if relation.is_plausible(fact.value, fact.unit) else None


def _is_forecast(words: Stems) -> bool:
    return not words.isdisjoint(FORECASTS)
