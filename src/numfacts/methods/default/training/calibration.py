"""Confidence, set by sentences that training never saw."""

import logging
import zlib
from collections.abc import Sequence

from sklearn.linear_model import LogisticRegression

from numfacts.labels import LabelledText
from numfacts.methods.default.method import UNCALIBRATED, DefaultMethod, log_odds
from numfacts.scoring import Score, pair_up
from numfacts.text import split_sentences

log = logging.getLogger(__name__)

_ONE_IN = 25
_MIN_OF_EACH = 20


def is_held_back(text: str) -> bool:
    """Decided by the text alone, so that teachers and their student hold back the same sentences."""
    return zlib.crc32(text.encode(errors="replace")) % _ONE_IN == 0


def calibrate(method: DefaultMethod, held_back: Sequence[LabelledText]) -> tuple[float, float]:
    """Fit Platt's slope and intercept for the log-odds of an uncalibrated method."""
    pairs = [
        pair
        for labelled in held_back
        for pair in pair_up(
            labelled.labels, (fact for sentence in split_sentences(labelled.text) for fact in method.read(sentence))
        )
    ]
    log.info("F1 on %d held-back texts: %s", len(held_back), Score().add(pairs).f1_by_row())
    scores = [[log_odds(pair.fact.confidence or 0)] for pair in pairs if pair.fact]
    right = ["fact" in pair.right_rows() for pair in pairs if pair.fact]
    if min(right.count(True), right.count(False)) < _MIN_OF_EACH:
        log.warning("Too few labels to calibrate on: confidence will rank facts, but is no probability.")
        return UNCALIBRATED
    fitted = LogisticRegression().fit(scores, right)
    return round(float(fitted.coef_[0, 0]), 4), round(float(fitted.intercept_[0]), 4)
