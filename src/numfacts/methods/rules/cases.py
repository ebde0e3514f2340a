"""From a triple to its entity and measuring attribute (section 3.2). Each case names itself in the result."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from numfacts.methods.bonie.phrases import expand, prepositional_phrase
from numfacts.methods.bonie.tuples import noun_for
from numfacts.methods.bonie.words import argument_kind, child, word_class
from numfacts.methods.rules.triples import Triple, is_noun_head

if TYPE_CHECKING:
    from spacy.tokens import Span as Tokens
    from spacy.tokens import Token

_ADJECTIVE_WINDOW = 2


class Assertion(NamedTuple):
    rule: str
    entity: Tokens
    measure: Tokens | str | None
    scope: Tokens | None = None


def to_assertion(triple: Triple, names: list[Tokens]) -> Assertion | None:
    """`names` are the named entities in the triple's linked phrase."""
    if not (triple.predicate_nouns or triple.object_nouns):
        return _sentence_pattern_2(triple, names)
    main_verb = triple.verb.head if triple.verb.dep_ == "conj" else triple.verb
    return _sentence_pattern_1(triple, names) if main_verb.dep_ == "ROOT" else None


def _sentence_pattern_1(triple: Triple, names: list[Tokens]) -> Assertion:
    """The subject holds the entity; the predicate or the object holds the attribute."""
    entity_case, entity = _entity(triple, names)
    amount = triple.match.amount
    nearest = min(triple.predicate_nouns or triple.object_nouns, key=lambda noun: abs(noun.i - amount.tokens.start))
    rule = f"pattern 1, entity case {entity_case}, attribute case {1 if triple.predicate_nouns else 2}"
    stops = [*amount.tokens, triple.subject]
    if amount.counted is not None and nearest == amount.counted:  # BONIE's "number of" is part of the predicate.
        return Assertion(rule, entity, "number", expand(nearest, stops))
    scope = prepositional_phrase(nearest, ("of",), stops)
    if triple.predicate_nouns:
        scope = scope or prepositional_phrase(amount.head, ("of",))
    return Assertion(rule, entity, expand(nearest, stops, ()), scope)


def _entity(triple: Triple, names: list[Tokens]) -> tuple[int, Tokens]:
    own, linked = expand(triple.subject, [*triple.match.amount.tokens], ()), triple.linked
    if names:
        return (2, own) if len(own) == len(linked) else (1, linked)
    proper = [token for token in linked if argument_kind(token) == "name"]
    return 3, expand(proper[-1], (), ()) if proper else linked


def _sentence_pattern_2(triple: Triple, names: list[Tokens]) -> Assertion:
    """The subject holds both entity and attribute."""
    linked = triple.linked
    heads = [token for token in linked if is_noun_head(token) and token.dep_ != "conj"] or [triple.subject]
    phrases = [expand(head, [*triple.match.amount.tokens], ()) for head in heads]
    possessive = [phrase for head, phrase in zip(heads, phrases, strict=True) if child(head, "poss") is not None]
    if len(phrases) > 1 and (owners := possessive or [phrase for phrase in phrases if _first_name(phrase, names)]):
        attribute = next(phrase for phrase in phrases if phrase is not owners[0])
        return Assertion("pattern 2, case 1", owners[0], attribute)

    name, phrase = _first_name(phrases[0], names), phrases[0]
    if name and name.end < phrase.end:
        rest = phrase.doc[name.end + (phrase.doc[name.end].tag_ == "POS") : phrase.end]
        return Assertion("pattern 2, case 2", name, rest or None)
    return Assertion("pattern 2, case 2", linked, _noun_from_adjective(triple))


def _first_name(phrase: Tokens, names: list[Tokens]) -> Tokens | None:
    """The first named entity in the phrase, as far as it lies there."""
    shared = (phrase.doc[max(name.start, phrase.start) : min(name.end, phrase.end)] for name in names)
    return next(filter(None, shared), None)


def _noun_from_adjective(triple: Triple) -> str | None:
    amount = triple.match.amount
    if amount.kind != "measure":
        return None
    doc, start, end = amount.tokens.doc, amount.tokens.start, amount.tokens.end
    window: list[Token] = [*doc[end : end + _ADJECTIVE_WINDOW], *doc[max(0, start - _ADJECTIVE_WINDOW) : start]]
    # Words that hang on the number are hedges: "more than", "nearly".
    adjectives = (token for token in window if word_class(token) == "adj" and token.head not in amount.tokens)
    return next(filter(None, (noun_for(adjective, amount) for adjective in adjectives)), None)
