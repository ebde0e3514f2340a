"""Whose a quantity is. A pattern finds an argument, which may stand for another word, or be no owner at all."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from numfacts.methods.bonie.wordnet import words_of
from numfacts.methods.bonie.words import argument_kind, child, lemma, subject_of
from numfacts.methods.syntax import SUBJECTS

if TYPE_CHECKING:
    from spacy.tokens import Token

# Where WordNet's commonest sense is not the one that is met beside a number.
# fmt: off
_MEASURES_TOO = frozenset([
    "area", "attendance", "balance", "borrowing", "consumption", "content", "debt", "demand", "duration", "elevation",
    "emission", "employment", "enrollment", "expectancy", "export", "frequency", "funding", "gdp", "growth", "import",
    "inflation", "inflow", "inventory", "investment", "liability", "margin", "order", "output", "percentage",
    "population", "precipitation", "pressure", "production", "rainfall", "rate", "rating", "ratio", "remittance",
    "sale", "snowfall", "speed", "spending", "turnout", "turnover", "unemployment", "value", "velocity", "wealth",
    "yield",
])
_NO_MEASURES = frozenset([
    "authority", "currency", "dollar", "estate", "euro", "force", "fund", "gold", "land", "one", "peak", "pound",
    "power", "property", "right", "ring", "trust", "unit", "yen",
])
# fmt: on
FIRST_PERSON = ("we", "our", "i", "my")


class Owner(NamedTuple):
    head: Token | None
    measure: Token | None = None
    """The argument, if it turned out to name what is measured."""


def find_owner(arg: Token) -> Owner:
    """In "Acme's profit rose 5%" the owner is Acme, and in "Profit rose 5%" there is none."""
    if not is_measure(arg):
        return Owner(best_name(arg))
    holder = _holder(arg)
    return Owner(None if holder is None else best_name(holder), arg)


def is_measure(token: Token) -> bool:
    word = lemma(token)
    if token.pos_ == "PROPN" and token.i and not token.is_upper:
        return False
    return word in _MEASURES_TOO or (word in words_of("measure") and word not in _NO_MEASURES and token.pos_ == "NOUN")


def best_name(arg: Token) -> Token:
    """The word that best says who an argument is: a name set beside it, or a subject that it only repeats."""
    kind = argument_kind(arg)
    if kind == "name" and arg.dep_ == "compound" and arg.head.pos_ == "PROPN":
        return arg.head
    if kind == "noun":
        if (name := child(arg, "appos")) is not None and argument_kind(name) == "name":
            return name
        same = subject_of(arg.head) if arg.dep_ == "attr" else arg.head if arg.dep_ == "appos" else None
        if same is not None and argument_kind(same) in ("name", "pronoun"):
            return same
    if kind == "pronoun" and arg.lower_ not in FIRST_PERSON:
        for clause in arg.ancestors:
            subject = child(clause, *SUBJECTS)
            if subject is not None and subject.i < arg.i and argument_kind(subject) in ("name", "noun"):
                return subject
    return arg


def _holder(measure: Token) -> Token | None:
    """As in "Chile's exports", "the area of the lake", "inflation in Peru", "German exports"."""
    if (possessor := child(measure, "poss")) is not None:
        return possessor
    for preposition in measure.rights:
        noun = child(preposition, "pobj")
        kinds = {"of": ("name", "noun"), "in": ("name",), "at": ("name",), "for": ("name",)}.get(preposition.lower_, ())
        if noun is not None and argument_kind(noun) in kinds and not is_measure(noun):
            return noun
    names = (token for token in measure.lefts if token.dep_ in ("compound", "amod", "nmod") and token.text[0].isupper())
    return next((name for name in names if _is_proper(name) and not is_measure(name)), None)


def _is_proper(capitalised: Token) -> bool:
    return capitalised.i > 0 or capitalised.pos_ == "PROPN" or capitalised.lower_ in words_of("demonym")
