"""From seed facts to the sentences that restate them, and from those to patterns (sections 3.2 and 3.3)."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from numfacts.grammar import matches
from numfacts.methods.bonie.corpus import Parsed
from numfacts.methods.bonie.patterns import Pattern, Walk, add_synonyms, learn_walks, write_walk
from numfacts.methods.bonie.seeds import Seed, by_argument, name_of, short_name
from numfacts.methods.bonie.words import Amount, argument_kind, first_conjunct, lemma, word_class
from numfacts.methods.syntax import shortest_path

if TYPE_CHECKING:
    from spacy.tokens import Token

_DISTINCTIVE = 100  # A smaller bare number turns up beside a name by chance.


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """The paper's settings and ablations; the two limits on size and the last two switches are ours."""

    max_words: int = 30
    within: float = 0.02
    max_unit_distance: int = 3
    min_support: int = 3
    max_patterns: int = 3000
    names_only: bool = True
    derived_nouns: bool = True
    synonyms: bool = True
    paraphrases: bool = True
    """A sentence may restate a fact without its relation word, or with a pronoun."""
    topics: bool = True
    """A quantity is taken to belong to its document's subject, if the sentence mentions that."""


def bootstrap(corpus: Iterable[Parsed], seeds: Iterable[Seed], recipe: Recipe) -> Counter[tuple[Walk, Walk]]:
    """Count the walks, literal and open, of the (sentence, fact) pairs."""
    index = by_argument(seeds)
    walks: Counter[tuple[Walk, Walk]] = Counter()
    for parsed in corpus:
        arguments = [(token, seed) for token, name in _arguments(parsed, recipe) for seed in index.get(name, ())]
        mentions = _topic_mentions(parsed) if recipe.topics else []
        for amount in parsed.amounts:
            if (arguments or mentions) and amount.unit_distance <= recipe.max_unit_distance:
                found = {walk for arg, seed in arguments for walk in _walks(amount, arg, seed, recipe) if walk}
                walks.update(found or _nearest_walk(amount, mentions))
    return walks


def rank_patterns(walks: Counter[tuple[Walk, Walk]], recipe: Recipe) -> list[Pattern]:
    """The best supported patterns. A shape that was seen with several words is also kept with those left open."""
    support: Counter[Walk] = Counter()
    wordings: dict[Walk, list[int]] = defaultdict(list)
    for (literal, opened), count in walks.items():
        support[add_synonyms(literal, opened) if recipe.synonyms else literal] += count
        wordings[opened].append(count)
    if recipe.paraphrases:
        support.update({opened: sum(counts) for opened, counts in wordings.items() if len(counts) > 1})
    ranked = sorted(support.items(), key=lambda item: (-item[1], item[0]))[: recipe.max_patterns]
    return [Pattern(text=write_walk(walk), support=count) for walk, count in ranked if count >= recipe.min_support]


def _arguments(parsed: Parsed, recipe: Recipe) -> Iterator[tuple[Token, str]]:
    for token in parsed.doc:
        kind = argument_kind(token)
        if kind == "pronoun" and recipe.paraphrases and parsed.topic:
            yield token, short_name(parsed.topic)
        elif kind and not (token.dep_ == "compound" and token.head.pos_ == "PROPN"):
            yield token, name_of(token)


def _topic_mentions(parsed: Parsed) -> list[Token]:
    """The last word of the document's subject, and any pronoun."""
    if not parsed.topic:
        return []
    name = short_name(parsed.topic).rpartition(" ")[-1]
    return [token for token in parsed.doc if (token.lower_ == name or token.pos_ == "PRON") and argument_kind(token)]


def _nearest_walk(amount: Amount, mentions: list[Token]) -> list[tuple[Walk, Walk]]:
    start = first_conjunct(amount.head)
    arg = min(mentions, key=lambda mention: len(shortest_path(start, mention) or start.doc), default=None)
    walk = None if arg is None or arg in amount.tokens else learn_walks(start, arg, _implied_relation(start, arg))
    return [walk] if walk else []


def _walks(amount: Amount, arg: Token, seed: Seed, recipe: Recipe) -> Iterator[tuple[Walk, Walk] | None]:
    quantity = amount.quantity
    counted = None if amount.counted is None else lemma(amount.counted)
    if not matches(quantity.value, quantity.unit, seed.value, seed.unit, within=recipe.within):
        return
    if counted and seed.counted and counted != seed.counted:
        return
    start = first_conjunct(amount.head)
    rels = [token for token in arg.doc if seed.rel in (lemma(token), token.lower_)]
    for rel in rels:
        yield learn_walks(start, arg, _implied_relation(start, arg) if rel == amount.head else rel)
    is_distinctive = amount.kind == "measure" or (counted and seed.counted) or abs(seed.value) >= _DISTINCTIVE
    if recipe.paraphrases and is_distinctive and not rels:
        yield learn_walks(start, arg, _implied_relation(start, arg))


def _implied_relation(quantity: Token, arg: Token) -> Token | None:
    """The word between quantity and argument that best stands for the relation, which the sentence does not name."""
    between = (shortest_path(quantity, arg) or [])[1:-1]
    return next((token for kind in ("noun", "adj", "verb") for token in between if word_class(token) == kind), None)
