"""Whether a fact's entity is one that a relation is about, and the whole of it."""

import re
from typing import NamedTuple

from numfacts.finishing.relations.context import Context
from numfacts.records import Document
from numfacts.schemas import Names, Relation
from numfacts.schemas.countries import country_names
from numfacts.schemas.words import NARROWING, Stems, all_stems, stems, words

_KINDS = {
    "place": stems(
        """city town village hamlet settlement municipality commune community borough township parish county district
        province region state territory country nation republic kingdom island capital place locality prefecture canton
        department cdp proper lake mountain peak park archipelago"""
    ),
    "organisation": stems(
        """company firm group corporation corp inc co ltd plc bank maker manufacturer producer retailer airline carrier
        insurer operator chain conglomerate concern utility giant organisation organization us"""
    ),
    "person": stems("man woman person him"),
}
# Who gives a figure is not who has it: "Staff expects growth of 3%".
_REPORTERS = stems(
    """staff mission IMF fund authorities government ministry central bank office bureau statistics officials analysts
    economists budget program programme baseline scenario framework census survey we it they"""
)
_PLACED = re.compile(r"(?:in|of|for)\s")
_SUBTITLE = re.compile(r"\s*:\s|\s[-–—|]\s")


class Owner(NamedTuple):
    name: str | None
    name_words: Stems = frozenset()
    other_words: Stems = frozenset()
    """Words of the entity that belong to the measure: "economy" in "Brazil's economy"."""


def find_owner(context: Context, relation: Relation, document: Document) -> Owner | None:
    """None if the entity is not the relation's."""
    if relation.entities:
        return _listed_owner(context, relation, relation.entities, document)
    return _open_owner(context, relation)


def _listed_owner(context: Context, relation: Relation, names: Names, document: Document) -> Owner | None:
    fact = context.head
    # "German inflation" and "inflation in Germany" may have come as a measure and its scope.
    placed = fact.scope if fact.scope and _PLACED.match(fact.scope) else None
    owner = _split(names, fact.entity, fact.mention, fact.measure, placed)
    if owner is None:
        return None
    entity = _split(names, fact.entity, fact.mention) or owner
    owner = owner._replace(other_words=entity.other_words - _REPORTERS)
    if owner.name:
        return owner
    if fact.measure_start is None and fact.mention is None:
        return None  # Neither the owner nor the measure is in the text.
    subject = _split(names, document.subject or _SUBTITLE.split(document.title or "")[0])
    named = {name for _, name in names.find(fact.sentence)}
    if subject and subject.name and subject.other_words <= relation.vocabulary:
        named.add(subject.name)
    return owner._replace(name=named.pop(), name_words=_name_words(names, fact.sentence)) if len(named) == 1 else None


def _split(names: Names, *phrases: str | None) -> Owner | None:
    """The one listed entity in the phrases, if any, and their other words. None if they name several."""
    text = " ; ".join(filter(None, phrases))
    found = {name for _, name in names.find(text)}
    name_words = _name_words(names, text)
    return None if len(found) > 1 else Owner(next(iter(found), None), name_words, stems(text) - name_words)


def _name_words(names: Names, text: str) -> Stems:
    return all_stems(text[start:end] for (start, end), _ in names.find(text))


def _open_owner(context: Context, relation: Relation) -> Owner | None:
    fact = context.head
    both = f"{fact.entity or ''} ; {fact.mention or ''}"
    if not stems(both).isdisjoint(NARROWING - relation.vocabulary - _words_of_names(fact.entity, relation)):
        return None
    if relation.entity_type is None:
        return Owner(fact.entity, stems(both))
    if relation.entity_type != "place" and country_names().get(fact.entity or ""):
        return None
    kinds = _KINDS[relation.entity_type]
    # A name or a word such as "town" comes last, unless the phrase goes on to a part: "Acme's stores".
    other_words: Stems = frozenset()
    for phrase in fact.entity, fact.mention:
        head = words(re.split(r",| \(| of (?=[A-Z])", phrase or "")[0])[-1:]
        if head and head[0].islower() and not stems(head[0]) <= kinds:
            other_words |= all_stems(word for word in words(phrase or "") if word.islower()) - kinds
    is_measure = not stems(fact.entity or "") - relation.vocabulary and stems(fact.entity or "")
    return Owner(
        None if is_measure else fact.entity, (stems(both) | kinds) - relation.vocabulary - other_words, other_words
    )


def _words_of_names(entity: str | None, relation: Relation) -> Stems:
    """ "Western" narrows nothing in "Western Digital", where it is part of the name."""
    return all_stems(word for word in words(entity or "")[:-1] if word[0].isupper())
