"""From the network's probabilities to a reading of each candidate."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from numfacts.grammar import Quantity, same_dimension
from numfacts.labels import PHRASES
from numfacts.methods.default.windows import MAX_WORDS, Window
from numfacts.records import Change, Span, Status

CHANGES: tuple[Change | None, ...] = (None, *get_args(Change))
STATUSES: tuple[Status | None, ...] = (None, *get_args(Status))
# The network's classes lie side by side: reject or accept, the change, the status, the inferred measure.
VERDICT, CHANGE, STATUS, MEASURE = CLASS_GROUPS = slice(0, 2), slice(2, 5), slice(5, 9), slice(9, None)

_MAX_PHRASE_WORDS = 20
_POSITIONS = np.arange(MAX_WORDS, dtype=np.float32)
_LENGTHS = _POSITIONS[None, :] - _POSITIONS[:, None] + 1
_POSSIBLE = ((_LENGTHS > 0) & (_LENGTHS <= _MAX_PHRASE_WORDS)).astype(np.float32)
# The units that an inferred measure can have, beside a percentage: the network alone may call 130 cm a weight.
_UNITS = {
    **dict.fromkeys(("height", "depth", "width", "thickness", "diameter", "elevation"), ("meter",)),
    **dict.fromkeys(("length", "distance"), ("meter", "second")),
    **dict.fromkeys(("duration", "age"), ("second",)),
    "weight": ("gram",),
    "area": ("meter ** 2",),
    "temperature": ("kelvin",),
}

Probabilities = NDArray[np.float32]


class Reading(NamedTuple):
    quantity: Quantity
    mention: Span | None
    measure: Span | str | None
    scope: Span | None
    action: Span | None
    time: Span | None
    change: Change | None
    status: Status | None
    certainty: float
    """The network's own chance that this is a fact with the right entity and measure, before calibration."""


def decode(
    window: Window, pointers: Probabilities, classes: Probabilities, measures: Sequence[str]
) -> Iterator[Reading]:
    """Read the accepted candidates. `pointers` is indexed by candidate, phrase, start or end, and word."""
    for quantity, pointer, chances in zip(window.candidates, pointers, classes, strict=True):
        accepted = float(chances[VERDICT][1])
        if accepted < 0.5:
            continue
        inferred = _infer_measure(chances[MEASURE], measures, quantity.unit)
        absent = (pointer[:, 0, 0] + pointer[:, 1, 0]) / 2
        firsts, lasts, agreement = _best_spans(pointer[:, 0, 1:], pointer[:, 1, 1:])
        present = agreement * (1 - absent)
        absent[PHRASES.index("measure")] *= chances[MEASURE][inferred]
        mention, measure, scope, action, time = (
            window.span_of(first + 1, last + 1) if found else None
            for first, last, found in zip(firsts.tolist(), lasts.tolist(), present > absent, strict=True)
        )
        entity_chance, measure_chance, *_ = np.maximum(present, absent).tolist()
        yield Reading(
            quantity,
            mention,
            measure or measures[inferred],
            scope,
            action,
            time,
            CHANGES[chances[CHANGE].argmax()],
            STATUSES[chances[STATUS].argmax()],
            accepted * entity_chance * measure_chance,
        )


def _infer_measure(chances: Probabilities, measures: Sequence[str], unit: str | None) -> int:
    """The likeliest measure that the unit allows. It keeps its own chance, so a second choice lowers confidence."""

    def fits(index: int) -> bool:
        allowed = _UNITS.get(measures[index])
        return not allowed or unit in (None, "percent") or any(same_dimension(unit, other) for other in allowed)

    return next(filter(fits, map(int, chances.argsort()[::-1])), 0)


def _best_spans(starts: Probabilities, ends: Probabilities) -> tuple[NDArray[np.intp], NDArray[np.intp], Probabilities]:
    """Each phrase's likeliest span, and the share of probability on spans that are at least half the same."""
    n_phrases, n_words = starts.shape
    joint = starts[:, :, None] * ends[:, None, :] * _POSSIBLE[:n_words, :n_words]
    firsts, lasts = np.divmod(joint.reshape(n_phrases, -1).argmax(1), n_words)
    positions = _POSITIONS[:n_words]
    first, last = positions[firsts, None], positions[lasts, None]
    # 4 × overlap ≥ both lengths, with the terms sorted by the end that they depend on.
    by_start = 4 * np.maximum(positions, first) - positions - first
    by_end = 4 * np.minimum(positions, last) - positions - last + 2
    agreeing = (joint * (by_start[:, :, None] <= by_end[:, None, :])).sum((1, 2))
    return firsts, lasts, agreeing / np.maximum(joint.sum((1, 2)), 1e-30)
