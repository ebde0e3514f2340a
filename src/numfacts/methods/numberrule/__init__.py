"""NumberRule (Madaan et al., AAAI 2016): keywords by the dependency path, and four tests. See docs/numbertron.md."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from numfacts.methods.numberrule.pairs import load_parser, may_hold_pair
from numfacts.methods.numberrule.rule import TESTS, Candidate, judge
from numfacts.methods.protocol import Options, Passage
from numfacts.methods.syntax import parse
from numfacts.records import Fact, Span
from numfacts.schemas import Schema, load_schema
from numfacts.schemas.screening import Screen
from numfacts.schemas.signs import as_negative
from numfacts.text import Sentence, split_sentences


class NumberRule:
    min_confidence = 0.0

    def __init__(self, schema: Schema, pipeline: str | None = None) -> None:
        self.schema = schema
        self._nlp = load_parser(schema, pipeline)
        self._screen = Screen(schema)

    def extract(self, passages: Sequence[Passage]) -> Iterator[list[Fact]]:
        for _, sentences in passages:
            worthwhile = [s for s in sentences if self._screen(s.text) and may_hold_pair(s.text, self.schema)]
            yield [_to_fact(*found) for found in self._judge(worthwhile) if not found[1].failed_test]

    def explain(self, text: str) -> Iterator[dict[str, Any]]:
        """A row for each candidate. `test` is the number of the test that rejected it, or None."""
        for sentence, candidate in self._judge(list(split_sentences(text))):
            quantity, test = candidate.pair.quantity, candidate.failed_test
            yield {
                "entity": candidate.pair.entity,
                "relation": candidate.relation.name,
                "quantity": sentence.text[quantity.start : quantity.end],
                "test": test,
                "verdict": f"{TESTS[test]}: {candidate.reason}" if test else "accepted",
                "sentence": sentence.text,
            }

    def _judge(self, sentences: list[Sentence]) -> Iterable[tuple[Sentence, Candidate]]:
        docs = parse(self._nlp, (sentence.text for sentence in sentences))
        return ((s, candidate) for s, doc in zip(sentences, docs, strict=True) for candidate in judge(doc, self.schema))


def _to_fact(sentence: Sentence, candidate: Candidate) -> Fact:
    tokens, keyword = candidate.tokens, candidate.keyword
    is_one_phrase = tokens and tokens[-1].i - tokens[0].i == len(tokens) - 1
    measure = Span(tokens[0].idx, tokens[-1].idx + len(tokens[-1])) if is_one_phrase else keyword
    fact = candidate.pair.to_fact(sentence, candidate.relation, measure, pattern=keyword, confidence=None)
    return as_negative(fact) if keyword in candidate.relation.negative else fact


def load(folder: Path | None, options: Options) -> NumberRule:
    return NumberRule(options.schema or load_schema("countries"), options.pipeline)
