"""The one sentence splitter: sentencex, told which line breaks end a block."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sentencex import get_sentence_boundaries

_LINE = re.compile(r"[^\r\n\f\v\x85\u2028\u2029]+")
_ONE_BREAK = re.compile(r"\r\n|[\r\n\x85\u2028]")
_BULLET = re.compile(r"\s*(?:[•▪◦‣*]|[-–—]\s|\(?\d{1,2}[.)]\s+[A-Z])")
_UNFINISHED = re.compile(r"(?:[,$£€(]|\b(?:a|an|and|at|by|for|from|in|is|of|or|the|to|was|with))\s*$")
_ABBREVIATION = re.compile(r"\b(?:approx|ca?|Rs|Re|est|avg|max|min|vs|Figs?|Eqs?|[Nn]os?|al)\.\s*$")
_WRAP_WIDTHS = range(30, 133)
_WRAP_SLACK = 10  # Proportional type fills its lines less evenly than an editor does.


class Sentence(NamedTuple):
    """A sentence and the offset at which it starts in its document."""

    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def split_sentences(text: str) -> Iterator[Sentence]:
    """Yield the sentences of `text`, trimmed, so that `text[s.start : s.end] == s.text`."""
    for block_start, block_end in _blocks(text):
        block = text[block_start:block_end]
        for start, end in pairwise([*_sentence_starts(block), len(block)]):
            piece = block[start:end]
            if stripped := piece.strip():
                yield Sentence(stripped, block_start + start + len(piece) - len(piece.lstrip()))


def _sentence_starts(block: str) -> Iterator[int]:
    yield 0
    for boundary in get_sentence_boundaries("en", block)[1:]:
        start = boundary["start_index"]
        # sentencex cuts after abbreviations that it doesn't know, and units are many: "12 km. north of".
        following = block[start : start + 2]
        continues = following.islower() or following.startswith((",", ";", ")"))
        abbreviated = not following[:1].isalpha() and _ABBREVIATION.search(block, max(0, start - 12), start)
        if not (continues or abbreviated):
            yield start


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    """Yield the spans of paragraphs, headings and list items; hard-wrapped lines stay together."""
    for lines in _paragraphs(text):
        width = max(len(line[0]) for line in lines)
        start = lines[0].start()
        for line, following in pairwise(lines):
            if not _is_wrapped(line[0], following[0], width):
                yield start, line.end()
                start = following.start()
        yield start, lines[-1].end()


def _paragraphs(text: str) -> Iterator[list[re.Match[str]]]:
    lines: list[re.Match[str]] = []
    for line in _LINE.finditer(text):
        if line[0].isspace():
            continue
        if lines and not _ONE_BREAK.fullmatch(text, lines[-1].end(), line.start()):
            yield lines
            lines = []
        lines.append(line)
    if lines:
        yield lines


def _is_wrapped(line: str, following: str, width: int) -> bool:
    if _BULLET.match(following):
        return False
    next_word = following.split(maxsplit=1)[0]
    if next_word[0].islower() or _UNFINISHED.search(line, max(0, len(line) - 12)):
        return True
    return width in _WRAP_WIDTHS and len(line) + len(next_word) + _WRAP_SLACK > width
