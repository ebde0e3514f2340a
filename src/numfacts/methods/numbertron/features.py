"""The features of a pair, in the paper's three families."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from numfacts.grammar import to_base
from numfacts.methods.numberrule.pairs import Pair
from numfacts.methods.numberrule.rule import near_path
from numfacts.schemas import Relation
from numfacts.schemas.schema import find_phrase
from numfacts.schemas.words import Stems, all_stems, stem, stems

if TYPE_CHECKING:
    from spacy.tokens import Token

SHARED = "*"
"""In place of a relation's name, for the weights of `shared_features`."""
_MAX_WORDS_BETWEEN = 6


def mintz_features(pair: Pair) -> Iterator[str]:
    """The words between the two, the dependency path, and the words on either side (Mintz et al., 2009)."""
    doc = pair.number.doc
    first, second = sorted((pair.mention, pair.number), key=lambda tokens: tokens.start)
    order = "EN" if first is pair.mention else "NE"
    between = doc[first.end : second.start]
    left = " ".join(map(_word, doc[max(first.start - 1, 0) : first.start]))
    right = " ".join(map(_word, doc[second.end : second.end + 1]))
    if len(between) <= _MAX_WORDS_BETWEEN:
        lexical = f"{order} {' '.join(f'{_word(token)}/{token.pos_}' for token in between)}"
        yield from (f"words {lexical}", f"words {left} [{lexical}] {right}")
        yield f"tags {order} {' '.join(token.pos_ for token in between)}"

    edges = [f"{a.dep_}>" if a.head == b else f"<{b.dep_}" for a, b in pairwise(pair.path)]
    inner = [_word(token) for token in pair.path[1:-1]]
    yield "edges " + " ".join(edges)
    yield "path " + " ".join(f"{edge} {word}" for edge, word in zip(edges, [*inner, ""], strict=False))
    yield f"length {min(len(edges), 9)}"
    # Whole paths seldom recur in a corpus smaller than the paper's three million documents, but their pieces do.
    yield from (f"step {edge} {word}" for edge, word in zip(edges, inner, strict=False))
    for name, tokens in ("entity", pair.mention), ("number", pair.number):
        yield from (f"{name} after {_word(token)}" for token in doc[max(tokens.start - 1, 0) : tokens.start])
        yield from (f"{name} before {_word(token)}" for token in doc[tokens.end : tokens.end + 1])
        yield f"{name} is {tokens.root.dep_}"


def keyword_features(pair: Pair) -> Iterator[str]:
    """The schema's keywords in the sentence, and those among them on or beside the path."""
    # The paper's keywords are single words, so each word of a phrase counts.
    keywords = all_stems(keyword for relation in pair.relations for keyword in relation.names)
    yield from (f"keyword {word}" for word in stems(pair.sentence) & keywords)
    yield from (f"keyword near {word}" for word in _stems_near_path(pair) & keywords)


def shared_features(pair: Pair, relation: Relation, families: tuple[str, ...]) -> list[str]:
    """Where the relation's own keyword is. All relations share these weights, so rare ones learn from common ones."""
    if "keyword" not in families:
        return []
    if not find_phrase(relation.names, stems(pair.sentence)):
        return ["no own keyword"]
    return ["own keyword near" if find_phrase(relation.names, _stems_near_path(pair)) else "own keyword far"]


def _stems_near_path(pair: Pair) -> Stems:
    beside = {child for token in pair.path for child in token.children} | {pair.number.root.head}
    return frozenset(stem(token.text) for token in (*pair.path, *beside, *near_path(pair)))


def number_features(pair: Pair) -> Iterator[str]:
    value, _ = to_base(pair.quantity.value, pair.quantity.unit)
    yield "whole" if float(pair.quantity.value).is_integer() else "fractional"
    yield "negative" if value < 0 else "under 100" if value <= 100 else "over 100"
    yield f"magnitude {math.floor(math.log10(abs(value))) if value else 'zero'}"


def _word(token: "Token") -> str:
    return "NUM" if token.like_num else "NAME" if token.pos_ == "PROPN" and token.is_title else token.lemma_.lower()


FAMILIES: dict[str, Callable[[Pair], Iterator[str]]] = {
    "mintz": mintz_features,
    "keyword": keyword_features,
    "number": number_features,
}


def find_features(pair: Pair, families: tuple[str, ...]) -> list[str]:
    return sorted({"bias", *(feature for family in families for feature in FAMILIES[family](pair))})
