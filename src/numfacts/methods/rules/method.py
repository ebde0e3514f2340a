"""The assertion rules at work."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from numfacts.errors import UsageError
from numfacts.methods.bonie.matching import Match
from numfacts.methods.bonie.method import parse_numerical
from numfacts.methods.bonie.model import Model
from numfacts.methods.bonie.tuples import change_of, status_of
from numfacts.methods.bonie.words import Amount
from numfacts.methods.facts import build_fact
from numfacts.methods.protocol import Passage
from numfacts.methods.rules.cases import Assertion, to_assertion
from numfacts.methods.rules.names import recognise_names
from numfacts.methods.rules.triples import Triple, is_clean, to_triple
from numfacts.methods.syntax import char_span
from numfacts.records import Fact
from numfacts.text import Sentence

if TYPE_CHECKING:
    from spacy.language import Language


class RulesMethod:
    # The paper's cut of 0.9 is on a pattern's rank. Ours is on its precision, and is the user's --min-confidence.
    min_confidence = 0.55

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
        found = [(index, sentence, triple) for index, sentence, amounts in parsed for triple in self._triples(amounts)]
        names = recognise_names(self.nlp, (triple.linked for *_, triple in found))
        for index, sentence, triple in found:
            if assertion := to_assertion(triple, names[triple.linked]):
                yield index, _to_fact(sentence, triple.match, assertion)

    def _triples(self, amounts: list[Amount]) -> list[Triple]:
        matches = filter(None, map(self.model.best, amounts))
        return [triple for triple in map(to_triple, matches) if triple and is_clean(triple, amounts)]


def _to_fact(sentence: Sentence, match: Match, assertion: Assertion) -> Fact:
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
