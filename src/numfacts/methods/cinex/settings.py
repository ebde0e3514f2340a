"""What can be chosen in training. The defaults are those of the paper and its released code."""

from dataclasses import dataclass
from typing import Literal

RecogniserName = Literal["crf", "bilstm", "bilstm-crf"]


@dataclass(frozen=True, kw_only=True)
class Settings:
    recogniser: RecogniserName = "crf"
    threshold: float = 0.1
    articles: bool = True
    """Whether "a" and "an" may be read as one. They are never trained on."""

    popular_share: float = 0.5
    max_subjects: int = 10_000
    percentile: float = 99
    """A higher number than the KB's may be the truer one, up to this percentile of its counts. 0 trusts the KB."""
    min_information: float = 2.7
    """Bits. A count that many subjects share matches by chance too often to be an example."""
    max_repeats: int = 5
    """A number that a subject's text has more often than this is no example either."""
    max_sentences: int = 20_000
    """Above this, sentences are sampled, sparing those like the positive ones, since each must be parsed."""

    ngrams: int = 3

    vectors: str = "sentence-transformers/all-MiniLM-L6-v2"
    hidden_width: int = 300
    character_width: int = 100
    epochs: int | None = None
    """By default 10, or more on a corpus so small that 10 would be too few steps."""

    @property
    def has_default_filters(self) -> bool:
        return (self.popular_share, self.min_information) == (Settings.popular_share, Settings.min_information)
