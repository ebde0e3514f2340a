"""Seed patterns, and the seed facts that they find (section 3.1)."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from numfacts.grammar import matches
from numfacts.kb import Entry
from numfacts.methods.bonie.corpus import Parsed
from numfacts.methods.bonie.matching import Matcher
from numfacts.methods.bonie.patterns import Pattern, wordings
from numfacts.methods.bonie.phrases import expand
from numfacts.methods.bonie.wordnet import derived_nouns
from numfacts.methods.bonie.words import argument_kind, lemma, word_class
from numfacts.records import Number

if TYPE_CHECKING:
    from spacy.tokens import Token

_PREPOSITIONS = "of|at|to|in|for|by|with"
SEED_PATTERNS = tuple(
    Pattern(text=text)
    for text in (
        "{quantity} <attr be >nsubj {rel}#noun >prep of|for >pobj {arg}",
        f"{{quantity}} <pobj {_PREPOSITIONS} <prep {{rel}}#noun <dobj have >nsubj {{arg}}",
        "{quantity} <npadvmod {rel}#adj <acomp be >nsubj {arg}",
        "{quantity} (>prep of >pobj {rel}#noun) <dobj have >nsubj {arg}",
        "{quantity} <attr *#verb >nsubj {rel}#noun >poss {arg}",
        "{quantity} <dobj *#verb >nsubj {rel}#noun >poss {arg}",
        f"{{quantity}} <pobj {_PREPOSITIONS} <prep {{rel}}#verb >nsubjpass {{arg}}",
    )
)
_SEEDED = {walk for pattern in SEED_PATTERNS for walk in wordings(pattern)}
_QUALIFIER = re.compile(r",.*| \(.*")  # "Detroit, Michigan" and "Mercury (planet)" go by their first part.


class Seed(NamedTuple):
    """(India; population; 1.2 billion; no unit), in lower case."""

    arg: str
    rel: str
    value: Number
    unit: str | None
    counted: str | None = None
    rel_class: str = "noun"
    is_named: bool = True


def is_seeded(pattern: Pattern) -> bool:
    """Whether a seed pattern already matches all that this one does."""
    return {*wordings(pattern)} <= _SEEDED


def name_of(token: Token) -> str:
    """What an argument is called: a whole name, or else its head word."""
    if argument_kind(token) != "name":
        return token.lower_
    others = [other for other in token.lefts if other.pos_ != "PROPN" or other.dep_ == "poss"]
    return expand(token, others, ()).text.lower()


def short_name(title: str) -> str:
    return _QUALIFIER.sub("", title).lower().removeprefix("the ")


def find_seeds(corpus: Iterable[Parsed]) -> set[Seed]:
    """Matching starts from the grammar's quantities, so the paper's quantity filter holds from the start."""
    matcher = Matcher(SEED_PATTERNS, conjuncts=False)
    return {
        Seed(
            name_of(match.arg),
            lemma(match.rel),
            amount.quantity.value,
            amount.quantity.unit,
            None if amount.counted is None else lemma(amount.counted),
            word_class(match.rel),
            argument_kind(match.arg) == "name",
        )
        for parsed in corpus
        for amount in parsed.amounts
        for match in matcher.matches(amount)
        if match.rel is not None
    }


def kb_seeds(entries: Iterable[Entry]) -> set[Seed]:
    """A relation's last word stands for it, as "area" does for `land_area`."""
    return {
        Seed(short_name(entry.subject), re.split(r"[\W_]+", entry.relation.lower())[-1], value, entry.unit)
        for entry in entries
        if (value := entry.count if entry.value is None else entry.value) is not None
    }


def confirmed(seeds: Iterable[Seed], known: Iterable[Seed], within: float) -> set[Seed]:
    """The seeds whose argument has this value in the knowledge base, whatever that calls the relation."""
    index = by_argument(known)
    return {
        seed
        for seed in seeds
        if any(matches(seed.value, seed.unit, fact.value, fact.unit, within=within) for fact in index.get(seed.arg, ()))
    }


def with_derived_nouns(seeds: Iterable[Seed]) -> Iterator[Seed]:
    """(Brown; tall; 13 inches) also gives (Brown; height; 13 inches)."""
    for seed in seeds:
        yield seed
        yield from (seed._replace(rel=noun, rel_class="noun") for noun in derived_nouns(seed.rel, seed.rel_class))


def by_argument(seeds: Iterable[Seed]) -> dict[str, list[Seed]]:
    index = defaultdict(list)
    for seed in seeds:
        index[seed.arg].append(seed)
    return index
