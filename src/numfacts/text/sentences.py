"""The one sentence splitter: sentencex, told which line breaks end a block."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sentencex import get_sentence_boundaries

_LINE = re.compile(r"[^\r\n\f\v\x85\u2028\u2029]+")
_ONE_BREAK = re.compile(r"\r\n|[\r\n\x85\u2028]")
_BULLET = re.compile(r"\s*[•▪◦‣*]")
_MAYBE_ITEM = re.compile(r"\s*(?:[-–—]\s|\(?\d{1,2}[.)]\s+[A-Z])")
_UNFINISHED = re.compile(r"(?:[,$£€(]|\b(?:a|an|and|at|by|for|from|in|is|of|or|the|to|was|with))\s*$")
_FINISHED = re.compile(r"(?<!\bNo)[.:;!?][\"”')]*\s*$")
_ABBREVIATION = re.compile(
    r"\b(?:[Aa]pprox|ca?|Rs|Re|[Ee]st|avg|max|min|vs|[Pp]op|Vol|Figs?|Eqs?|[Nn]os?|al)\.\s+[^A-Za-z]$"
)
_OPENER = r"(?:The|This|These|There|They|Its?|He|She|We|In|But|However)\b"
# Ends that sentencex takes for an initial or an abbreviation: "35 m. Skerry is", "Orn Ltd. The firm".
_MISSED_END = re.compile(
    rf"\.(?:(?<=[\d ][mtg]\.) +(?=[A-Z][a-z])|(?:(?<=\w[a-z\d]{{3}}\.)|(?<=Ltd\.)) +(?={_OPENER}))"
)
# What it takes for an end: 'the song "Why?" (1975)', "10 a.m. EST".
_FALSE_END = re.compile(rf"(?<=[!?][\"”]\s)(?![\"“]|{_OPENER})|(?<=[ap]\.m\.\s)[A-Z]{{2,4}}\b|[,;)]|[a-z](?![A-Z])")
# It never cuts between quotation marks, and pairs them wrongly after a quotation that runs over paragraphs.
_HIDDEN = re.compile(r"[\"“”]|[^\S ]")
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
    plain = _HIDDEN.sub(" ", block)
    starts = {boundary["start_index"] for boundary in get_sentence_boundaries("en", plain)[1:]}
    yield 0
    for start in sorted(starts.union(end.end() for end in _MISSED_END.finditer(plain))):
        if _FALSE_END.match(block, start) or _ABBREVIATION.search(plain, max(0, start - 12), start + 1):
            continue
        opens_quotation = start > 1 and block[start - 1] in '"“' and block[start - 2].isspace()
        yield start - opens_quotation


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
    # Wrapping also brings dashes and numbers to the start of a line: "aged" above "48. He".
    ends_item = _MAYBE_ITEM.match(line) or _FINISHED.search(line[-12:])
    if _BULLET.match(following) or (ends_item and _MAYBE_ITEM.match(following)):
        return False
    next_word = following.split(maxsplit=1)[0]
    if next_word[0].islower() or _UNFINISHED.search(line, max(0, len(line) - 12)):
        return True
    return width in _WRAP_WIDTHS and len(line) + len(next_word) + _WRAP_SLACK > width
