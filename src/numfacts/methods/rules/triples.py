"""BONIE's tuples as (subject, predicate, object), and the filter on them (section 3.1)."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from numfacts.methods.bonie.matching import Match
from numfacts.methods.bonie.owners import best_name
from numfacts.methods.bonie.phrases import expand
from numfacts.methods.bonie.tuples import relation_noun
from numfacts.methods.bonie.words import Amount, argument_kind, subject_of

if TYPE_CHECKING:
    from spacy.tokens import Span as Tokens
    from spacy.tokens import Token

LINKS = ("of", "in", "for", "at", "on")
_COORDINATE = re.compile(r"[°′″] ?[NSEW]\b|\b(?:latitude|longitude)\b")


class Triple(NamedTuple):
    """Each part is held by its head word; noun phrases are those in the predicate and in the object."""

    match: Match
    subject: Token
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
    if subject is None or noun is None or noun != subject:
        subject = best_name(match.arg)
    whole = amount.head.doc[amount.tokens.start : max(amount.tokens.end, expand(amount.head, [match.arg]).end)]
    in_object = [token for token in whole[len(amount.tokens) :] if is_noun_head(token)]
    nouns = [] if noun is None or noun == subject or noun in whole else [noun]
    return Triple(match, subject, verb, nouns, whole, in_object)


def is_noun_head(token: Token) -> bool:
    return argument_kind(token) in ("name", "noun") and token.dep_ not in ("compound", "nmod", "poss", "amod")


def is_clean(triple: Triple, amounts: Sequence[Amount]) -> bool:
    """No time or place on the globe in subject or object, and one quantity in the object.

    The quantity's own words are exempt: spaCy takes the "58 years" of the paper's own example for a date.
    """
    own, rest = triple.match.amount, triple.object[len(triple.match.amount.tokens) :]
    subject = expand(triple.subject, own.tokens)
    if any(token.ent_type_ in ("DATE", "TIME") for token in (*subject, *rest)):
        return False
    if _COORDINATE.search(f"{subject} {own.tokens.doc[own.tokens.start : triple.object.end + 2]}"):
        return False
    return not any(other is not own and other.tokens[0] in triple.object for other in amounts)
