"""BONIE at work."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from numfacts.grammar import stated_quantities
from numfacts.methods.bonie.model import Model
from numfacts.methods.bonie.tuples import to_fact
from numfacts.methods.bonie.words import Amount, place
from numfacts.methods.protocol import Passage
from numfacts.methods.syntax import parse
from numfacts.records import Fact
from numfacts.text import Sentence

if TYPE_CHECKING:
    from spacy.language import Language


class BonieMethod:
    min_confidence = 0.55

    def __init__(self, model: Model, nlp: Language) -> None:
        self.model, self.nlp = model, nlp

    def extract(self, passages: Sequence[Passage]) -> list[list[Fact]]:
        facts: list[list[Fact]] = [[] for _ in passages]
        for index, sentence, amounts in parse_numerical(self.nlp, passages):
            facts[index] += (to_fact(sentence, match) for match in map(self.model.best, amounts) if match)
        return facts


def parse_numerical(nlp: Language, passages: Sequence[Passage]) -> Iterator[tuple[int, Sentence, list[Amount]]]:
    """Parse only the sentences that have a quantity. Each comes after the index of its passage."""
    numerical = [
        (index, sentence, quantities)
        for index, passage in enumerate(passages)
        for sentence in passage.sentences
        if (quantities := stated_quantities(sentence.text))
    ]
    docs = parse(nlp, (sentence.text for _, sentence, _ in numerical), skip=("ner",))
    for (index, sentence, quantities), doc in zip(numerical, docs, strict=True):
        yield index, sentence, place(doc, quantities)
