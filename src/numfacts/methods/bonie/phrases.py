"""From head words to phrases (section 3.4)."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from numfacts.methods.bonie.words import child, is_time

if TYPE_CHECKING:
    from spacy.tokens import Span as Tokens
    from spacy.tokens import Token

_MODIFIERS = ("poss", "det", "nummod", "neg", "amod", "quantmod", "compound", "nmod")
_ARTICLES = ("a", "an", "the")


def expand(head: Token, stops: Collection[Token] = (), prepositions: Collection[str] = ("of",)) -> Tokens:
    """The head with its modifiers and the phrases that these `prepositions` attach, as far as none of `stops`."""
    doc = head.doc
    start = min((token.left_edge.i for token in head.lefts if token.dep_ in _MODIFIERS), default=head.i)
    start = max([start, *(stop.i + 1 for stop in stops if stop.i < head.i)])
    while start < head.i and (
        doc[start].lower_ in _ARTICLES or not doc[start].text[0].isalnum() or doc[start].tag_ == "POS"
    ):
        start += 1

    last, limit = head, min((stop.i for stop in stops if stop.i > head.i), default=len(doc))
    while last.i + 1 < len(doc) and last.nbor().lower_ in prepositions:
        noun = child(last.nbor(), "pobj")
        if noun is None or not last.i < noun.i < limit or is_time(noun):
            break
        last = noun
    end = last.i + 1
    if end < limit and doc[end].dep_ == "nummod" and doc[end].head == last:  # Apollo 11
        end += 1
    return doc[start:end]


def prepositional_phrase(head: Token, words: Collection[str], stops: Collection[Token] = ()) -> Tokens | None:
    """The phrase after `head` that starts with one of these words: "of Kia"."""
    for preposition in head.rights:
        noun = child(preposition, "pobj") if preposition.lower_ in words else None
        if noun is not None and noun.i > preposition.i:
            phrase = head.doc[preposition.i : expand(noun, stops).end]
            if not any(stop in phrase for stop in stops):
                return phrase
    return None
