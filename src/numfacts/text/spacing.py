"""Sentences with single spaces, so that line wrapping, indents and blanked markup change no fact."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from numfacts.records import Document, Fact
from numfacts.text.sentences import Sentence

_ODD_SPACE = re.compile(r"\s{2,}|[^\S ]")
_PHRASES = ("mention", "measure", "scope", "action", "time")


class SingleSpaced:
    """A document as methods read it, and the way from the facts that they find back to the original."""

    def __init__(self, original: Document, sentences: Iterable[Sentence]) -> None:
        text = self._original = original.text
        # Where each stretch of unchanged text starts, in the original and here.
        self._old, self._new, pieces = [0], [0], []
        for sentence in sentences:
            for gap in _ODD_SPACE.finditer(text, sentence.start, sentence.end):
                if not _parts_numbers(gap):
                    pieces.append(text[self._old[-1] : gap.start()])
                    self._old.append(gap.end())
                    self._new.append(self._new[-1] + len(pieces[-1]) + 1)
        self.document = original
        if pieces:
            page_starts = tuple(_move(start, self._old, self._new) for start in original.page_starts)
            self.document = replace(original, text=" ".join([*pieces, text[self._old[-1] :]]), page_starts=page_starts)

    def sentences(self, originals: Sequence[Sentence]) -> Sequence[Sentence]:
        if len(self._old) == 1:
            return originals
        spans = ((_move(s.start, self._old, self._new), _move(s.end, self._old, self._new)) for s in originals)
        return [Sentence(self.document.text[start:end], start) for start, end in spans]

    def restore(self, fact: Fact) -> Fact:
        """Its words and offsets become the original's. `entity` and `attribute` keep their single spaces."""
        if len(self._old) == 1:
            return fact
        fields: dict[str, Any] = {}
        fields["quantity"], fields["start"], fields["end"] = self._quote(fact.start, fact.end)
        sentence_end = fact.sentence_start + len(fact.sentence)
        fields["sentence"], fields["sentence_start"], _ = self._quote(fact.sentence_start, sentence_end)
        for name in _PHRASES:
            start, end = f"{name}_start", f"{name}_end"
            if getattr(fact, start) is not None:
                fields[name], fields[start], fields[end] = self._quote(getattr(fact, start), getattr(fact, end))
        return replace(fact, **fields)

    def _quote(self, start: int, end: int) -> tuple[str, int, int]:
        start, end = _move(start, self._new, self._old), _move(end, self._new, self._old)
        return self._original[start:end], start, end


def _parts_numbers(gap: re.Match[str]) -> bool:
    """A wide gap within a line keeps "12   500" from being read as one number."""
    sides = gap.string[gap.start() - 1] + gap.string[gap.end()]
    return sides.isdigit() and "\n" not in gap[0]


def _move(offset: int, source: list[int], target: list[int]) -> int:
    stretch = bisect_right(source, offset) - 1
    return target[stretch] + offset - source[stretch]
