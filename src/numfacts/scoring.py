"""The one scorer: facts pair up by their quantities, and phrases agree by their content words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from numfacts.labels import PHRASES, Label
from numfacts.records import Fact, Span

ROWS = {
    "quantity": (),
    "entity": ("entity",),
    "measure": ("measure",),
    "fact": ("entity", "measure"),
    "whole": (*PHRASES, "change", "status"),
}
_FUNCTION_WORDS = frozenset(
    ("a", "an", "the", "of", "in", "on", "at", "to", "for", "from", "by", "with", "and", "or", "s", "than")
)
_WORD = re.compile(r"\w+")


def content_words(phrase: str | None) -> set[str]:
    words = _WORD.findall((phrase or "").lower())
    return {word.removesuffix("s") for word in set(words) - _FUNCTION_WORDS or words}


def phrases_agree(one: str | None, other: str | None) -> bool:
    """Both are empty, or their content words have an F1 of a half or more."""
    ones, others = content_words(one), content_words(other)
    return not (ones or others) or 2 * len(ones & others) / (len(ones) + len(others)) >= 0.5


class Pair(NamedTuple):
    """A label and the fact found for it. A missed label has no fact, and a spurious fact no label."""

    label: Label | None
    fact: Fact | None

    def differences(self) -> dict[str, tuple[str | None, str | None]]:
        """What was expected and what was found, for each field that is wrong."""
        if self.label is None or self.fact is None:
            return {}
        expected = {**self.label.phrases, "change": self.label.change, "status": self.label.status}
        found = {name: getattr(self.fact, "mention" if name == "entity" else name) for name in ROWS["whole"]}
        return {
            name: (expected.get(name), found[name])
            for name in found
            if not phrases_agree(expected.get(name), found[name])
        }

    def right_rows(self) -> list[str]:
        if self.label is None or self.fact is None:
            return []
        wrong = self.differences()
        return [row for row, names in ROWS.items() if wrong.keys().isdisjoint(names)]


def pair_up(labels: Iterable[Label], facts: Iterable[Fact]) -> Iterator[Pair]:
    """Give each label of one text the first free fact whose quantity overlaps its own."""
    free = list(facts)
    for label in labels:
        index = next((i for i, fact in enumerate(free) if label.quantity.overlaps(Span(fact.start, fact.end))), None)
        yield Pair(label, None if index is None else free.pop(index))
    yield from (Pair(None, fact) for fact in free)


@dataclass
class Score:
    """Running totals over pairs. Figures are percentages."""

    n_labels: int = 0
    n_facts: int = 0
    right: Counter[str] = field(default_factory=Counter)

    def add(self, pairs: Iterable[Pair]) -> "Score":
        for pair in pairs:
            self.n_labels += pair.label is not None
            self.n_facts += pair.fact is not None
            self.right.update(pair.right_rows())
        return self

    def precision(self, row: str) -> float:
        return 100 * self.right[row] / max(self.n_facts, 1)

    def recall(self, row: str) -> float:
        return 100 * self.right[row] / max(self.n_labels, 1)

    def f1(self, row: str) -> float:
        return 200 * self.right[row] / max(self.n_labels + self.n_facts, 1)

    def f1_by_row(self) -> dict[str, float]:
        return {row: round(self.f1(row), 1) for row in ROWS}
