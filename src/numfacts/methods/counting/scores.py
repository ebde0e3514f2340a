"""How the counting papers score a counter."""

from collections.abc import Mapping
from typing import NamedTuple


class CountScore(NamedTuple):
    subjects: int
    answers: int
    right: int
    total_error: float

    @property
    def precision(self) -> float:
        return 100 * self.right / max(self.answers, 1)

    @property
    def coverage(self) -> float:
        return 100 * self.right / max(self.subjects, 1)

    @property
    def mean_absolute_error(self) -> float:
        return self.total_error / max(self.answers, 1)


def score_counts(known: Mapping[str, int], answers: Mapping[str, float]) -> CountScore:
    """Answers about subjects with no known count are not judged."""
    errors = [abs(answers[subject] - count) for subject, count in known.items() if subject in answers]
    return CountScore(len(known), len(errors), errors.count(0), sum(errors))
