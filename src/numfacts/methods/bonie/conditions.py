"""The conditions of a match. A pattern is right more often under some, such as with a name in a main clause."""

from __future__ import annotations

from bisect import bisect
from typing import TYPE_CHECKING

from numfacts.methods.bonie.matching import Match
from numfacts.methods.bonie.owners import FIRST_PERSON
from numfacts.methods.bonie.tuples import unit_measures
from numfacts.methods.bonie.wordnet import noun_categories
from numfacts.methods.bonie.words import Amount, argument_kind, child, first_conjunct, lemma

if TYPE_CHECKING:
    from spacy.tokens import Span as Tokens
    from spacy.tokens import Token

_DISTANCES = (-15, -7, -3, 0, 4, 8, 16)


def conditions_of(match: Match, entity: Tokens | None, names: list[int]) -> list[str]:
    """`names` holds the places of the sentence's proper nouns."""
    amount, arg, verb, doc = match.amount, match.arg, match.verb, match.arg.doc
    owner, quantity = _owner_kind(match.owner.head), _quantity_kind(amount)
    category = noun_categories().get(lemma(match.owner.head or arg), "thing") if owner == "noun" else owner
    whose = owner if match.owner.measure is None else f"{owner} of a measure"
    action, shape = "none" if verb is None else lemma(verb), match.pattern.shape
    start, end = (0, 0) if entity is None else (entity.start, entity.end)
    rival = next((place for place in names if not start <= place < end), None)
    return [
        f"owner {whose}",
        f"owner {whose}, quantity {quantity}",
        f"owner is a {category}",
        f"owner is a {category}, quantity {quantity}",
        f"owner {owner}, {min(end - start, 5)} words",
        f"owner {owner}, other name {'none' if rival is None else 'before' if rival < arg.i else 'after'}",
        f"owner {owner}, followed by {doc[end].dep_ if 0 < end < len(doc) else 'nothing'}",
        f"owner {owner}, {arg.tag_} after {_word(child(arg, 'det')) if child(arg, 'poss') is None else 'possessor'}",
        f"owner {'opens' if end and start < 2 else 'within'} the sentence",
        f"argument {lemma(arg) if arg.pos_ != 'PROPN' else 'name'}",
        f"argument {arg.dep_} of {arg.head.dep_}",
        f"argument in distance band {bisect(_DISTANCES, arg.i - first_conjunct(amount.head).i)}",
        f"quantity {quantity}",
        f"quantity {quantity} after {doc[amount.tokens.start - 1].lower_ if amount.tokens.start else 'nothing'}",
        f"quantity {quantity} before {doc[amount.tokens.end].lower_ if amount.tokens.end < len(doc) else 'nothing'}",
        f"quantity {quantity} with {_word(child(amount.head, 'poss', 'prep'))}",
        f"verb {action}",
        f"verb {action}, quantity {quantity}",
        f"verb {action}, argument {arg.dep_}",
        f"clause {'none' if verb is None else verb.dep_}",
        f"relation {'verb' if match.rel is None or match.rel == verb else lemma(match.rel)}",
        f"shape {shape}",
        f"shape {shape}, quantity {quantity}",
        f"shape {shape}, owner {owner}",
        f"sentence in length band {min(len(doc) // 12, 5)}",
    ]


def _word(token: Token | None) -> str:
    return "nothing" if token is None else token.lower_


def _owner_kind(owner: Token | None) -> str:
    kind = "none" if owner is None else argument_kind(owner) or "other"
    if owner is None or kind != "pronoun":
        return kind
    return "we" if owner.lower_ in FIRST_PERSON else "it" if owner.lower_[0] in "it" else "he or she"


def _quantity_kind(amount: Amount) -> str:
    quantity = amount.quantity
    if amount.kind != "count":
        return "money" if amount.is_money else "time" if "duration" in unit_measures(quantity.unit) else amount.kind
    if quantity.value == 1:
        return "one"
    return "word" if amount.tokens[0].is_alpha else "bare" if amount.counted is None else "count"
