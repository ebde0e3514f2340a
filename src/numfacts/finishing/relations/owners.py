"""Whether a fact's entity is one that a relation is about, and the whole of it."""

import re
from functools import lru_cache
from typing import NamedTuple

from numfacts.finishing.relations.context import Context
from numfacts.finishing.relations.phrases import EPITHET
from numfacts.records import Document
from numfacts.schemas import Names, Relation
from numfacts.schemas.countries import country_names
from numfacts.schemas.words import NARROWING, Stems, all_stems, stems, words

_KINDS = {
    "place": stems(
        """city town village hamlet settlement municipality commune community borough township parish county district
        province region state territory country nation republic kingdom island capital place locality prefecture canton
        department cdp proper lake mountain peak park archipelago sea gulf desert peninsula atoll oblast voivodeship
        emirate suburb electorate constituency"""
    ),
    "organisation": stems(
        """company firm group corporation corp inc co ltd plc bank maker manufacturer producer retailer airline carrier
        insurer chain conglomerate concern utility giant organisation organization"""
    ),
    "person": stems("man woman person him"),
}
# Who gives a figure is not who has it: "Staff expects growth of 3%".
_REPORTER = re.compile(
    r"(?i:\b(?:staff|mission|fund|authorities|government|ministry|bank|fed|office|bureau|officials|analysts|economists"
    r"|budget|program(?:me)?|baseline|scenario|framework|census|survey|agency|institute|department|commission"
    r"|report|data|figures|statistics)(?: of .*| [A-Z].*)?$)|^[A-Z]{2,5}$"
)
_STYLES = stems("republic kingdom state union commonwealth federation federal democratic islamic former yugoslav")
_DESCRIPTION = re.compile(r"\w+ ?['’]s (?:most \w+|\w+est) (?:country|nation)\b")
_PLACED = re.compile(r"(?:in|of|for)\s")
_PLACED_AFTER = re.compile(r" (?:in|for) (?:the )?([A-Z][\w.]*(?: [A-Z]\w*)*)")
_PLACED_BEFORE_VERB = re.compile(
    r"(?: \([^()]*\))? in (?:the )?([A-Z][\w.]*(?: (?:and )?[A-Z]\w*)*) (?:was|is|\w+ed)\b\D*$"
)
_PEOPLE = re.compile(r"\b([A-Z][a-z]+(?:an|i))s\b")
_OF_A_PEOPLE = re.compile(r"(?:ish|ian|can|ese|ic|iot|im|li|ni|qi)$")
_MARKET = re.compile(r"\b(?:in|from)(?: the)? $")
_APPOSITION = re.compile(r", (?:an?|the|which) | <")
_CLAUSE = re.compile(r" (?:said|is|are|was|were|has|had|have) ")
_PERSON = re.compile(
    r"\b(?:[Cc]hairman|[Pp]resident|officer|analyst|spokesman|spokeswoman) [A-Z][a-z]+ (?:[A-Z]\. )?([A-Z][a-z]+)\b"
    r"|\b([A-Z][a-z]+)(?: (?:said|says) (?:that )?s?he |, (?:an )?analyst)"
)
_SUBTITLE = re.compile(r"\s*[:;]\s|\s[-–—|]\s|\s\d{4}\b")


class Owner(NamedTuple):
    name: str | None
    name_words: Stems = frozenset()
    other_words: Stems = frozenset()
    """Words of the entity that belong to the measure: "economy" in "Brazil's economy"."""


def find_owner(context: Context, relation: Relation, document: Document) -> Owner | None:
    """None if the entity is not the relation's."""
    if relation.entities:
        return _listed_owner(context, relation, relation.entities, document)
    return _open_owner(context, relation, document)


def _listed_owner(context: Context, relation: Relation, names: Names, document: Document) -> Owner | None:
    fact = context.head
    entity = EPITHET.sub("", f"{fact.entity or ''} ; {fact.mention or ''}")
    if fact.unit:  # "81% of Canadians" is said of Canada, but "5,000 Canadians" is not its population.
        entity = _PEOPLE.sub(lambda word: word[1] if names.get(word[1]) else word[0], entity)
    # "German inflation" and "inflation in Germany" may have come as a measure and its scope.
    placed = fact.scope if fact.scope and _PLACED.match(fact.scope) else None
    owner = _split(names, entity, fact.measure, placed)
    if (after := _PLACED_AFTER.match(context.after)) and names.get(after[1]):
        owner = _split(names, after[1])
    if owner is None:
        return None
    other_words = (_split(names, entity) or owner).other_words - _STYLES
    if stems(entity).isdisjoint(NARROWING):
        if not owner.name and (place := _place_of_measure(context, names)):
            return place
        if _stands_in(context):
            other_words = frozenset()
    owner = owner._replace(other_words=other_words)
    if owner.name:
        return owner
    if fact.measure_start is None and fact.mention is None and fact.scope is None:
        return None  # Neither the owner nor the measure is in the text.
    subject = _split(names, document.subject or _SUBTITLE.split(document.title or "")[0])
    named = {name for _, name in names.find(fact.sentence)}
    if subject and subject.name and subject.other_words <= relation.vocabulary | _STYLES:
        named.add(subject.name)
    name_words = _name_words(names, fact.sentence) | all_stems(w for w in words(fact.mention or "") if w.istitle())
    return owner._replace(name=named.pop(), name_words=name_words) if len(named) == 1 else None


def _place_of_measure(context: Context, names: Names) -> Owner | None:
    """The entity in "FDI in Egypt rose to", whoever the method took for the owner."""
    fact = context.head
    between = context.text(fact.measure_end, fact.start) if fact.measure_end is not None else ""
    place = _PLACED_BEFORE_VERB.match(between)
    return _split(names, place[1]) if place and names.get(place[1]) else None


def _stands_in(context: Context) -> bool:
    """Whether the mention is only who gives the figure, or a way to say "the country"."""
    fact = context.head
    if fact.mention is None or fact.mention_start is None:
        return False
    onward = context.text(fact.mention_start, fact.mention_start + 60)
    is_described = fact.mention.endswith(("country", "nation")) or _DESCRIPTION.match(onward)
    return bool(is_described or (_REPORTER.search(fact.mention) and fact.measure_start is not None))


def _split(names: Names, *phrases: str | None) -> Owner | None:
    """The one listed entity in the phrases, if any, and their other words. None if they name several."""
    text = " ; ".join(filter(None, phrases))
    found = {name for _, name in names.find(text)}
    name_words = _name_words(names, text)
    return None if len(found) > 1 else Owner(next(iter(found), None), name_words, stems(text) - name_words)


def _name_words(names: Names, text: str) -> Stems:
    return all_stems(text[start:end] for (start, end), _ in names.find(text))


def _open_owner(context: Context, relation: Relation, document: Document) -> Owner | None:
    fact = context.head
    entity = _APPOSITION.split(fact.entity or "")[0]
    both = f"{entity} ; {fact.mention or ''}"
    # "Western" narrows nothing in "Western Digital", where it is part of the name.
    in_name = all_stems(word for word in words(entity)[:-1] if word[0].isupper())
    if not stems(both).isdisjoint(NARROWING - relation.vocabulary - in_name):
        return None
    if relation.entity_type is None:
        return Owner(fact.entity, stems(both) - relation.vocabulary)
    if relation.entity_type != "place" and country_names().get(entity):
        return None
    if relation.entity_type != "person" and (_CLAUSE.search(entity) or _is_person(entity, document.text)):
        return None
    lead_in = "" if fact.mention_start is None else context.text(fact.mention_start - 9, fact.mention_start)
    if relation.entity_type == "organisation" and _MARKET.search(lead_in):  # "Revenue in Europe"
        return None
    is_modifier = fact.mention_end is not None and fact.mention_end + 1 == fact.measure_start
    if relation.entity_type == "place" and is_modifier and _OF_A_PEOPLE.search(entity):  # "The Polish population"
        return None
    kinds = _KINDS[relation.entity_type]
    is_subject = entity in (document.subject, document.title)
    other_words = frozenset() if is_subject else _words_of_a_part(entity, kinds)
    if other_words and fact.measure_start is not None and not stems(entity) <= relation.vocabulary:
        return None
    name_words = all_stems(word for word in words(both) if not word.islower() or stems(word) <= kinds)
    name_words |= kinds if relation.entity_type == "place" else stems("company firm")
    is_measure = stems(entity) and stems(entity) <= relation.vocabulary - kinds
    return Owner(None if is_measure else entity or None, name_words - relation.vocabulary - other_words, other_words)


def _is_person(entity: str, text: str) -> bool:
    """A method may take the analyst or the chairman who gives a figure for its owner."""
    return 0 < len(names := entity.split()) <= 3 and names[-1] in _surnames(text)


@lru_cache(maxsize=1)
def _surnames(text: str) -> frozenset[str]:
    return frozenset(match[match.lastindex or 0] for match in _PERSON.finditer(text))


def _words_of_a_part(entity: str, kinds: Stems) -> Stems:
    """A name or a word such as "town" comes last, unless the phrase is a part or a class: "Acme's stores", "towns"."""
    phrase = re.split(r",| \(| (?:of|in|from) (?=[A-Z]|the [A-Z])", entity)[0]
    common = all_stems(word for word in words(phrase) if word.islower())
    last = "".join(words(phrase)[-1:])
    if not last.islower():
        return frozenset()
    if last.endswith("s"):
        return common
    return common - kinds if re.search(r"['’]s ", phrase) or not stems(last) <= kinds else frozenset()
