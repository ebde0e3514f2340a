"""NumberRule's search for a keyword, and its four tests."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from numfacts.methods.numberrule.pairs import Pair, find_pairs
from numfacts.methods.syntax import SUBJECTS
from numfacts.schemas import Relation, Schema
from numfacts.schemas.schema import find_phrase
from numfacts.schemas.words import CHANGES, all_stems, stems

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

TESTS = {1: "unit", 2: "change word", 3: "modifier", 4: "closest pair"}
# The paper's amod, nn and advmod edges in spaCy's labels. Its vmod is acl, which also covers whole clauses.
_MODIFIERS = frozenset(("amod", "compound", "nmod", "advmod"))


@dataclass(frozen=True, slots=True)
class Candidate:
    """A pair with a keyword of the relation on or next to its path."""

    pair: Pair
    relation: Relation
    keyword: str
    tokens: "tuple[Token, ...]"
    failed_test: int | None = None
    reason: str | None = None


def judge(doc: "Doc", schema: Schema) -> list[Candidate]:
    """Every candidate of a sentence, with the first test that it fails."""
    found = [_test(candidate) for pair in find_pairs(doc, schema) for candidate in _with_keywords(pair)]
    return sorted(_keep_closest(found), key=lambda candidate: candidate.pair.quantity.start)


def _with_keywords(pair: Pair) -> Iterator[Candidate]:
    near = near_path(pair)
    words = all_stems(token.text for token in near) | stems(pair.quantity.unit_text or "")
    for relation in pair.relations:
        if keyword := find_phrase(relation.names, words):
            tokens = tuple(token for token in near if stems(token.text) & stems(keyword))
            yield Candidate(pair, relation, keyword, tokens)


def near_path(pair: Pair) -> "list[Token]":
    """The path, its modifiers, and what Stanford's collapsed dependencies would put on it or beside it."""
    tokens = set(pair.path)
    top = next(token for token in pair.path if token.head == token or token.head not in tokens)
    # There, a copula's subject hangs from its predicate, and a counted noun heads its number.
    verbs = [*pair.path, *([top.head] if top.dep_ == "attr" else [])]
    tokens |= {child for verb in verbs for child in verb.children if child.dep_ in SUBJECTS}
    if pair.number.root.dep_ == "nummod":
        tokens.add(pair.number.root.head)
    tokens |= {noun for token in pair.number for noun in _objects_of(token, "of")}
    tokens |= {modifier for token in tokens for modifier in _modifiers(token)}
    return sorted(tokens)


def _objects_of(token: "Token", preposition: str) -> "list[Token]":
    return [noun for child in token.rights if child.lower_ == preposition for noun in child.rights]


def _modifiers(token: "Token") -> "Iterator[Token]":
    for child in token.children:
        if child.dep_ in _MODIFIERS or (child.dep_ == "acl" and child.n_lefts + child.n_rights == 0):
            yield child
            yield from (word for word in child.lefts if word.dep_ in _MODIFIERS)


def _test(candidate: Candidate) -> Candidate:
    pair, relation = candidate.pair, candidate.relation
    quantity = pair.quantity
    if not relation.fits(quantity.unit):
        return replace(candidate, failed_test=1, reason=f"{relation.name} takes {relation.describe_unit()}")
    if not relation.is_plausible(quantity.value, quantity.unit):
        return replace(candidate, failed_test=1, reason=f"the value is outside the range of {relation.name}")
    if word := pair.change_word(relation):
        return replace(candidate, failed_test=2, reason=f"{word!r} makes it a change")
    if word := next(_narrowing_words(candidate), None):
        return replace(candidate, failed_test=3, reason=f"{word!r} narrows it")
    return candidate


def _narrowing_words(candidate: Candidate) -> Iterator[str]:
    pair = candidate.pair
    harmless = candidate.relation.vocabulary | CHANGES | stems(pair.mention.text)
    for token in (pair.mention.root, *candidate.tokens):
        # A keyword that modifies another noun, as in "population density", is changed as much as by a modifier.
        heads = [token.head] if token != pair.mention.root and token.dep_ == "compound" else []
        for word in (*_modifiers(token), *heads):
            if word not in pair.number and not stems(word.text) <= harmless and not _is_superlative(word):
                yield word.text
    _, per, rate = (pair.quantity.unit_text or "").partition("per ")
    if per and "/" not in (pair.quantity.unit or "") and not stems(per + rate) <= harmless:
        yield per + rate


def _is_superlative(word: "Token") -> bool:
    """It ranks the value, and leaves the measure as it is: "the highest life expectancy"."""
    return any(token.tag_ in ("JJS", "RBS") for token in (word, *word.lefts))


def _keep_closest(candidates: Iterable[Candidate]) -> Iterator[Candidate]:
    """An entity has one number for each relation, and a number one relation and one entity, or a list of them."""
    by_entity: dict[tuple[str, str], Candidate] = {}
    by_number: dict[int, Candidate] = {}
    for candidate in sorted(candidates, key=_closeness):
        pair = candidate.pair
        rival = by_number.get(pair.quantity.start)
        if candidate.failed_test:
            yield candidate
        elif closer := by_entity.get((pair.entity, candidate.relation.name)):
            yield replace(candidate, failed_test=4, reason=f"{closer.pair.number.text!r} is closer to the entity")
        elif rival and not (rival.relation is candidate.relation and _are_listed_together(pair, rival.pair)):
            reason = f"the number goes with the {rival.relation.name} of {rival.pair.entity}"
            yield replace(candidate, failed_test=4, reason=reason)
        else:
            by_entity[pair.entity, candidate.relation.name] = by_number[pair.quantity.start] = candidate
            yield candidate


def _closeness(candidate: Candidate) -> tuple[int, bool, int, int]:
    """Edges on the collapsed path; on a tie, the leftmost number to the entity's right, then the longer keyword."""
    pair = candidate.pair
    distance = sum(token.dep_ != "prep" for token in pair.path)
    return distance, pair.number.start < pair.mention.start, pair.number.start, -len(stems(candidate.keyword))


def _are_listed_together(pair: Pair, other: Pair) -> bool:
    return other.mention.root in pair.mention.root.conjuncts
