"""BONIE's tuples as (subject, predicate, object), and the filter on them (section 3.1)."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from numfacts.methods.bonie.matching import Match
from numfacts.methods.bonie.owners import best_name
from numfacts.methods.bonie.phrases import expand
from numfacts.methods.bonie.tuples import relation_noun
from numfacts.methods.bonie.words import Amount, argument_kind, is_time, subject_of

if TYPE_CHECKING:
    from spacy.tokens import Span as Tokens
    from spacy.tokens import Token

_LINKS = ("of", "in", "for", "at", "on")
_COORDINATE = re.compile(r"[°′″] ?[NSEW]\b|\b(?:latitude|longitude)\b")


class Triple(NamedTuple):
    """Each part is held by its head word; noun phrases are those in the predicate and in the object."""

    match: Match
    subject: Token
    linked: Tokens
    verb: Token
    predicate_nouns: list[Token]
    object: Tokens
    object_nouns: list[Token]


def to_triple(match: Match) -> Triple | None:
    """A relation noun inside the verb's subject stays there, for sentence pattern 2 to take apart."""
    verb, noun, amount = match.verb, relation_noun(match), match.amount
    if verb is None:
        return None
    subject = subject_of(verb)
    shares_subject = subject is not None and match.arg in subject.conjuncts
    if subject is None or not (shares_subject or (noun is not None and noun == subject)):
        subject = best_name(match.arg)
    if argument_kind(subject) not in ("name", "noun"):
        return None
    whole = amount.head.doc[amount.tokens.start : max(amount.tokens.end, expand(amount.head, [match.arg]).end)]
    in_object = [token for token in whole[len(amount.tokens) :] if is_noun_head(token)]
    nouns = [] if noun is None or noun == subject or noun in whole else [noun]
    return Triple(match, subject, _linked_phrase(subject, [*amount.tokens, verb], verb), verb, nouns, whole, in_object)


def _linked_phrase(subject: Token, stops: list[Token], verb: Token) -> Tokens:
    """The subject with the noun phrases that prepositions and conjunctions link to it."""
    phrase = expand(subject, stops, _LINKS)
    ends = (expand(other, stops, _LINKS).end for other in subject.conjuncts if subject.i < other.i < verb.i)
    return subject.doc[phrase.start : max([phrase.end, *ends])]


def is_noun_head(token: Token) -> bool:
    return argument_kind(token) in ("name", "noun") and token.dep_ not in ("compound", "nmod", "poss", "amod")


def is_clean(triple: Triple, amounts: Sequence[Amount]) -> bool:
    """No time or place on the globe in subject or object, and one quantity in the object.

    The quantity's own words are exempt, since the paper keeps the "58 years" of its own example.
    """
    own, rest = triple.match.amount, triple.object[len(triple.match.amount.tokens) :]
    subject = triple.linked
    if any(map(is_time, (*subject, *rest))):
        return False
    doc = subject.doc
    parts = doc[subject.start : triple.subject.right_edge.i + 1], doc[own.tokens.start : triple.object.end + 2]
    if any(_COORDINATE.search(part.text) for part in parts):
        return False
    return not any(other is not own and other.tokens[0] in triple.object for other in amounts)
