"""Measuring on labelled sentences how often a pattern's quantity and entity are right, and under what conditions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from numfacts.grammar import stated_quantities
from numfacts.labels import LabelledText
from numfacts.methods.bonie.conditions import conditions_of
from numfacts.methods.bonie.matching import Matcher
from numfacts.methods.bonie.model import PRIOR, Model, log_odds, proper_nouns, rivals
from numfacts.methods.bonie.patterns import Pattern
from numfacts.methods.bonie.tuples import argument_phrase
from numfacts.methods.bonie.words import Amount, place
from numfacts.methods.syntax import parse_cached
from numfacts.records import Span
from numfacts.scoring import phrases_agree
from numfacts.text import split_sentences

if TYPE_CHECKING:
    from spacy.language import Language

_PRIOR_WEIGHT = 8  # A pattern with few matches is drawn towards the prior as by this many.
_MIN_SIGHTINGS = 4
_PENALTY = 6
_N_STEPS = 200


class Judged(NamedTuple):
    amount: Amount
    entity: str | None
    is_fact: bool

    def accepts(self, entity: object) -> bool:
        return self.is_fact and phrases_agree(self.entity, str(entity or ""))


def judge(texts: Iterable[LabelledText], nlp: Language) -> Iterator[Judged]:
    sentences = [(text, sentence) for text in texts if not text.partial for sentence in split_sentences(text.text)]
    numerical = [(*pair, quantities) for pair in sentences if (quantities := stated_quantities(pair[1].text))]
    docs = parse_cached(nlp, (sentence.text for _, sentence, _ in numerical))
    for (text, sentence, quantities), doc in zip(numerical, docs, strict=True):
        for amount in place(doc, quantities):
            span = Span(sentence.start + amount.quantity.start, sentence.start + amount.quantity.end)
            label = next((label for label in text.labels if label.quantity.overlaps(span)), None)
            yield Judged(amount, label.phrases.get("entity") if label else None, label is not None)


def measure(patterns: Sequence[Pattern], judged: Iterable[Judged]) -> Model:
    matcher = Matcher(patterns)
    cases = [
        (case, [(match, case.accepts(argument_phrase(match))) for match in matcher.matches(case.amount)])
        for case in judged
    ]
    tried = Counter(match.pattern.text for _, outcomes in cases for match, _ in outcomes)
    right = Counter(match.pattern.text for _, outcomes in cases for match, is_right in outcomes if is_right)

    def measured(pattern: Pattern, leaving_out: bool | None = None) -> Pattern:
        n_right, n_tried = right[pattern.text] - bool(leaving_out), tried[pattern.text] - (leaving_out is not None)
        return replace(pattern, precision=round((n_right + PRIOR * _PRIOR_WEIGHT) / (n_tried + _PRIOR_WEIGHT), 3))

    # Each match is held out of its own pattern's precision, which would otherwise look better than it is.
    rows = [
        (log_odds(match.pattern), conditions_of(match, entity, proper_nouns(case.amount)), case.accepts(entity))
        for case, outcomes in cases
        for match, entity in rivals(match._replace(pattern=measured(match.pattern, hit)) for match, hit in outcomes)
    ]
    return Model([measured(pattern) if tried[pattern.text] else pattern for pattern in patterns], _fit_shifts(rows))


def _fit_shifts(rows: Sequence[tuple[float, list[str], bool]]) -> dict[str, float]:
    """Logistic regression on top of the patterns' own log-odds, which libraries can't take as a fixed offset."""
    if not rows:
        return {}
    offsets, conditions, outcomes = map(np.array, zip(*rows, strict=True))
    names, columns, sightings = np.unique(conditions, return_inverse=True, return_counts=True)
    shifts, squares = np.zeros(len(names)), np.full(len(names), 1e-8)
    for _ in range(_N_STEPS):
        errors = 1 / (1 + np.exp(-offsets - shifts[columns].reshape(conditions.shape).sum(1))) - outcomes
        slopes = np.bincount(columns.ravel(), errors.repeat(conditions.shape[1])) + _PENALTY * shifts
        squares += slopes**2
        shifts -= 0.1 * slopes / np.sqrt(squares) * (sightings >= _MIN_SIGHTINGS)
    return {str(name): float(shift) for name, shift in zip(names, shifts.round(2), strict=True) if shift}
