"""Quantities alone, by the grammar."""

from collections.abc import Iterator, Sequence

from numfacts.grammar import find_quantities
from numfacts.methods.facts import build_fact
from numfacts.methods.protocol import Passage
from numfacts.records import Fact


class QuantityMethod:
    min_confidence = 0.0

    def extract(self, passages: Sequence[Passage]) -> Iterator[list[Fact]]:
        for _, sentences in passages:
            yield [
                build_fact(sentence, quantity)
                for sentence in sentences
                for quantity in find_quantities(sentence.text, vague=True)
            ]
