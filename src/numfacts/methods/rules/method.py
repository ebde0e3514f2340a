"""The assertion rules at work."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from numfacts.errors import UsageError
from numfacts.methods.bonie.method import parse_numerical
from numfacts.methods.bonie.model import Model
from numfacts.methods.bonie.tuples import change_of, status_of
from numfacts.methods.bonie.words import Amount
from numfacts.methods.facts import build_fact
from numfacts.methods.protocol import Passage
from numfacts.methods.rules.cases import to_assertion
from numfacts.methods.rules.triples import Triple, is_clean, to_triple
from numfacts.methods.syntax import char_span
from numfacts.methods.syntax.parsing import BATCH_SIZE
from numfacts.records import Fact
from numfacts.text import Sentence

if TYPE_CHECKING:
    from spacy.language import Language


class RulesMethod:
    # The paper's cut of 0.9 is on a pattern's rank. Ours is on its precision, and is the user's --min-confidence.
    min_confidence = 0.6

    def __init__(self, model: Model, nlp: Language) -> None:
        if not nlp.has_pipe("ner"):
            raise UsageError("the rules need named entities, and this spaCy pipeline has no `ner` component")
        self.model, self.nlp = model, nlp

    def extract(self, passages: Sequence[Passage]) -> list[list[Fact]]:
        facts: list[list[Fact]] = [[] for _ in passages]
        for index, fact in self.read(list(parse_numerical(self.nlp, passages))):
            facts[index].append(fact)
        return facts

    def read(self, parsed: Sequence[tuple[int, Sentence, list[Amount]]]) -> Iterator[tuple[int, Fact]]:
        """Named entities cost almost as much as the parse, so only sentences that give a triple get them."""
        found = [(*item, triples) for item in parsed if (triples := self._triples(item[2]))]
        docs = (triples[0].verb.doc for *_, triples in found)
        recognised = self.nlp.get_pipe("ner").pipe(docs, batch_size=BATCH_SIZE)  # type: ignore[attr-defined]
        for (index, sentence, amounts, triples), _ in zip(found, recognised, strict=True):
            for triple in triples:
                if is_clean(triple, amounts) and (fact := _to_fact(sentence, triple)):
                    yield index, fact

    def _triples(self, amounts: list[Amount]) -> list[Triple]:
        matches = filter(None, map(self.model.best, amounts))
        return [triple for triple in map(to_triple, matches) if triple]


def _to_fact(sentence: Sentence, triple: Triple) -> Fact | None:
    assertion, match = to_assertion(triple), triple.match
    if assertion is None:
        return None
    rule, entity, measure, scope = assertion
    return build_fact(
        sentence,
        match.amount.quantity,
        mention=char_span(entity),
        measure=measure if measure is None or isinstance(measure, str) else char_span(measure),
        scope=char_span(scope) if scope else None,
        change=change_of(match),
        status=status_of(match),
        pattern=f"{rule}: {match.pattern.text}",
        confidence=match.confidence,
    )
