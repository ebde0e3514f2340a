"""All patterns at once: they share a trie, which is walked through the parse from each quantity."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from numfacts.methods.bonie.owners import Owner, find_owner
from numfacts.methods.bonie.patterns import ANY, ARG, REL, Pattern, wordings
from numfacts.methods.bonie.words import Amount, argument_kind, child, first_conjunct, lemma, subject_of, word_class
from numfacts.methods.syntax import SUBJECTS

if TYPE_CHECKING:
    from spacy.tokens import Token


class Match(NamedTuple):
    pattern: Pattern
    amount: Amount
    arg: Token
    rel: Token | None
    path: tuple[Token, ...]
    """The words that the pattern passes between quantity and argument."""
    owner: Owner
    confidence: float | None = None

    @property
    def verb(self) -> Token | None:
        return next((token for token in self.path if word_class(token) == "verb"), None)


@dataclass
class _Node:
    following: dict[str, dict[str, _Node]] = field(default_factory=lambda: defaultdict(dict))
    """By edge, then by word."""
    pattern: Pattern | None = None


class Matcher:
    """Without `conjuncts`, as in the paper, a pattern sees only the edges of the tree itself."""

    def __init__(self, patterns: Iterable[Pattern], *, conjuncts: bool = True) -> None:
        self._root, self._conjuncts = _Node(), conjuncts
        for pattern in patterns:
            for walk in wordings(pattern):
                node = self._root
                for edge, word in walk:
                    node = node.following[edge].setdefault(word, _Node())
                node.pattern = node.pattern or pattern

    def matches(self, amount: Amount) -> Iterator[Match]:
        start = first_conjunct(amount.head) if self._conjuncts else amount.head
        return self._walk(self._root, amount, start, None, (), None)

    def _walk(
        self, node: _Node, amount: Amount, token: Token, rel: Token | None, path: tuple[Token, ...], fork: Token | None
    ) -> Iterator[Match]:
        if "(" in node.following:
            yield from self._walk(node.following["("][""], amount, token, rel, path, token)
        if ")" in node.following and fork is not None:
            yield from self._walk(node.following[")"][""], amount, fork, rel, path, None)
        for edge, other in self._edges(token):
            words = node.following.get(edge)
            if not words or other in path or other in amount.tokens or other == amount.head:
                continue
            if ARG in words and argument_kind(other) and (pattern := words[ARG].pattern):
                yield Match(pattern, amount, other, rel, path, find_owner(other))
            kind = word_class(other)
            for word in lemma(other), f"{ANY}#{kind}", f"{REL}#{kind}":
                if word in words:
                    found = other if word.startswith(REL) else rel
                    yield from self._walk(words[word], amount, other, found, (*path, other), fork)

    def _edges(self, token: Token) -> Iterator[tuple[str, Token]]:
        yield f"<{token.dep_}", token.head
        for other in token.children:
            if not (self._conjuncts and other.dep_ in SUBJECTS):
                yield f">{other.dep_}", other
        if self._conjuncts and word_class(token) == "verb" and (subject := subject_of(token)) is not None:
            is_passive = child(token, "auxpass") is not None or (token.tag_ == "VBN" and child(token, "aux") is None)
            yield ">nsubjpass" if is_passive else ">nsubj", subject
