"""Scores for a model on labelled sentences: overall, by source, by length and by confidence, with its errors."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from numfacts.labels import LabelledText
from numfacts.records import Fact
from numfacts.scoring import Pair, Score, pair_up

THRESHOLDS = tuple(tenths / 10 for tenths in range(10))
ERROR_COLUMNS = dict.fromkeys(("document", "source", "quantity", "field", "expected", "found"), str) | {
    "confidence": float,
    "sentence": str,
}
_LENGTHS = {15: "up to 15 words", 30: "16 to 30 words", 45: "31 to 45 words", None: "over 45 words"}


class Result(NamedTuple):
    """A labelled text and the facts that were found in it."""

    gold: LabelledText
    facts: Sequence[Fact]

    def pairs(self, min_confidence: float = 0) -> list[Pair]:
        kept = (fact for fact in self.facts if fact.confidence is None or fact.confidence >= min_confidence)
        return list(pair_up(self.gold.labels, kept))


def summarise(results: Sequence[Result], min_confidence: float = 0) -> dict[str, Any]:
    """All figures, as percentages. The F1 of each row over everything comes first."""
    overall = Score()
    by_source: defaultdict[str, Score] = defaultdict(Score)
    by_length = {name: Score() for name in _LENGTHS.values()}
    for result in results:
        pairs, n_words = result.pairs(min_confidence), len(result.gold.text.split())
        length = next(name for most, name in _LENGTHS.items() if most is None or n_words <= most)
        for score in overall, by_source[result.gold.source or "no source"], by_length[length]:
            score.add(pairs)
    has_confidence = any(fact.confidence is not None for result in results for fact in result.facts)
    return {
        **_figures(overall),
        "by_source": {source: _figures(score) for source, score in sorted(by_source.items())},
        "by_length": {length: _figures(score) for length, score in by_length.items() if score.n_labels + score.n_facts},
        "by_confidence": {f"{least:.1f}": _trade_off(results, least) for least in THRESHOLDS if has_confidence},
    }


def _figures(score: Score) -> dict[str, float]:
    return {**score.f1_by_row(), "labels": score.n_labels, "found": score.n_facts}


def _trade_off(results: Iterable[Result], min_confidence: float) -> dict[str, float]:
    score = Score().add(pair for result in results for pair in result.pairs(min_confidence))
    figures = {"precision": score.precision("fact"), "recall": score.recall("fact"), "F1": score.f1("fact")}
    return {**{name: round(figure, 1) for name, figure in figures.items()}, "found": score.n_facts}


def list_errors(results: Iterable[Result], min_confidence: float = 0) -> Iterator[dict[str, Any]]:
    """One row for each missed or spurious quantity, and for each wrong field of a fact."""
    for result in results:
        gold = result.gold
        for pair in result.pairs(min_confidence):
            expected = pair.label and gold.text[slice(*pair.label.quantity)]
            found = pair.fact and pair.fact.quantity
            wrong = pair.differences() if expected and found else {"quantity": (expected, found)}
            for field, phrases in wrong.items():
                cells = (gold.id, gold.source, expected or found, field, *phrases, pair.fact and pair.fact.confidence)
                yield dict(zip(ERROR_COLUMNS, (*cells, gold.text), strict=True))
