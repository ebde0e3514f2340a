"""A sentence as the network sees it: words, with the grammar's candidates marked among them.

The network points at words rather than tokens. So a phrase never ends inside a word, and a teacher can hand its
probabilities to a student that has another vocabulary.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from numfacts.grammar import Quantity, find_candidates
from numfacts.records import Span

MAX_WORDS = 160
_CONTEXT = 40  # Words that a candidate is sure to see on each side, in a sentence that needs several windows.
_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*|\d+(?:[.,]\d+)*|['’]s\b|\S")


class Window(NamedTuple):
    """Up to MAX_WORDS words of `text`, and the candidates that are read in them."""

    text: str
    starts: tuple[int, ...]
    ends: tuple[int, ...]
    candidates: list[Quantity]

    def words_of(self, span: Span) -> tuple[int, int]:
        """The first and last word that `span` touches. Words count from 1, since 0 stands for "none"."""
        first = min(bisect_right(self.ends, span.start) + 1, len(self.ends))
        return first, max(first, bisect_left(self.starts, span.end))

    def span_of(self, first: int, last: int) -> Span:
        return Span(self.starts[first - 1], self.ends[last - 1])

    def holds(self, span: Span) -> bool:
        return self.starts[0] <= span.start and span.end <= self.ends[-1]


def find_windows(sentence: str) -> Iterator[Window]:
    """Yield one window for most sentences, none if there is no candidate, and overlapping ones for a very long one."""
    candidates = find_candidates(sentence)
    if not candidates:
        return
    starts, ends = zip(*(word.span() for word in _WORD.finditer(sentence)), strict=True)
    stride = MAX_WORDS - 2 * _CONTEXT

    def first_word(candidate: Quantity) -> int:
        position = bisect_right(ends, candidate.start)
        return max(0, min(position - position % stride - _CONTEXT, len(starts) - MAX_WORDS))

    for first, group in groupby(candidates, first_word):
        yield Window(sentence, starts[first : first + MAX_WORDS], ends[first : first + MAX_WORDS], list(group))
