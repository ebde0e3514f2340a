"""What BONIE asks about single words, and where quantities sit among them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from numfacts.grammar import Quantity
from numfacts.grammar.vocabulary import PRONOUNS
from numfacts.methods.syntax import SUBJECTS, shortest_path, token_span

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token
    from spacy.tokens import Span as Tokens

LIGHT_VERBS = ("be", "have")
WORD_CLASSES = {
    "NOUN": "noun",
    "PROPN": "noun",
    "VERB": "verb",
    "AUX": "verb",
    "ADJ": "adj",
    "ADV": "adj",
    "ADP": "prep",
}
_PRONOUNS = {*PRONOUNS, "i", "my"} - {"us"}
_TIME = re.compile(
    r"(?:19|20)\d\d|january|february|march|april|may|june|july|august|september|october|november|december"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)?day|week|month|quarter|year|decade|century"
)
_MAX_CLIMB = 20


class Amount(NamedTuple):
    """A quantity in a parse. Its `head` is the number, the unit or the counted noun, whichever stands highest."""

    quantity: Quantity
    tokens: Tokens
    head: Token

    @property
    def counted(self) -> Token | None:
        return self.head if self.head.i >= self.tokens.end else None

    @property
    def following(self) -> Token | None:
        after = max(self.head.i + 1, self.tokens.end)
        return self.head.doc[after] if after < len(self.head.doc) else None

    @property
    def kind(self) -> str:
        if self.quantity.unit == "percent":
            return "percent"
        return "count" if self.quantity.unit_text is None and self.quantity.unit is None else "measure"

    @property
    def is_money(self) -> bool:
        return (self.quantity.unit or "")[:3].isupper()

    @property
    def unit_distance(self) -> int:
        """The steps in the tree between number and unit, which are many only in a wrong parse."""
        return len(shortest_path(self.tokens[0], self.counted or self.tokens[-1]) or self.tokens.doc) - 1


def place(doc: Doc, quantities: Iterable[Quantity]) -> list[Amount]:
    amounts = []
    for quantity in quantities:
        tokens = token_span(doc, quantity.span)
        amount = Amount(quantity, tokens, tokens.root)
        counts = amount.kind == "count" and amount.head.dep_ == "nummod" and amount.head.head.i >= tokens.end
        amounts.append(amount._replace(head=amount.head.head) if counts else amount)
    return amounts


def word_class(token: Token) -> str:
    return WORD_CLASSES.get(token.pos_, "other")


def lemma(token: Token) -> str:
    return token.lemma_.lower() or token.lower_


def argument_kind(token: Token) -> str | None:
    """Whether the word is a name, a noun or a pronoun; nothing else can be an argument."""
    if token.pos_ == "PRON":
        return "pronoun" if token.lower_ in _PRONOUNS else None
    kind = {"PROPN": "name", "NOUN": "noun"}.get(token.pos_)
    return kind if kind and token.text[0].isalnum() and not is_time(token) else None


def is_time(token: Token) -> bool:
    return bool(_TIME.fullmatch(lemma(token)))


def child(token: Token, *labels: str) -> Token | None:
    return next((candidate for candidate in token.children if candidate.dep_ in labels), None)


def first_conjunct(token: Token) -> Token:
    """In "65 years and 68 years", the second takes the place of the first."""
    for _ in range(_MAX_CLIMB):
        if token.dep_ != "conj" or word_class(token.head) == "verb":
            break
        token = token.head
    return token


def subject_of(verb: Token) -> Token | None:
    """The verb's subject, though it be shared with another verb or stand before a relative pronoun."""
    for clause in islice((verb, *verb.ancestors), _MAX_CLIMB):
        subject = child(clause, *SUBJECTS)
        if clause.dep_ in ("relcl", "acl") and (subject is None or subject.lower_ in ("which", "who", "that")):
            return clause.head
        if subject is not None or clause.dep_ not in ("conj", "xcomp", "advcl"):
            return subject
    return None
