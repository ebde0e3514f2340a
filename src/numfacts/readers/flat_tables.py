"""Tables that were flattened into plain text, which would give garbled facts.

Prose puts words or commas between its numbers; a table puts only space, a rule or "vs". So a table is a run of
lines that don't read as prose and that hold, between them, several such joints.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile, groupby, islice, pairwise
from typing import NamedTuple

from numfacts.readers.prose import TABLES_PASSED_OVER
from numfacts.text import Sentence

_MIN_JOINTS = 2
_LINE = re.compile(r"\S(?:[^\r\n\f\u2029]*\S)?")
_BREAK = re.compile(r"\r\n?|\n")
_CELL = re.compile(r"[-+−–(]?[$£€¥]?[-+−(]?\.?\d(?:[\d,.]*\d)?(?:bn|[mk%])?\)?%?|(?i:nil|unch|n[./]a\.?)|--+|—|\.\.\.")
_FILLER = frozenset(("$", "£", "€", "%", "pct", "mln", "billion", "dlrs", "cts", "hrs"))
_MAYBE_JOINT = re.compile(r"[|\t]|\svs\b|\.\.\.\.|[\d%)]\s+(?:[a-z$£€%]{1,7}\s+)??[-+−–($£€¥.]*\d|\snil\s")
_RULE = re.compile(r"\|\s*[^\s|]|\t\s*[-+−($£€¥]*\d|\.{4}\s*(?:[($£€]*\d|$)")
_LABEL = re.compile(r"(?:\d{1,3}\.)+")
_VERSUS = re.compile(r"\svs\.?\s")
_DIGIT = re.compile(r"\d")
_THOUSANDS = re.compile(r"[-+−$£€(]?\d{1,3} \d{3}(?:\D.*)?")
_PROSE_WORDS = frozenset(
    "a an and are as at be been but by for from had has have he in is it its of on or said she than that the their "  # noqa: SIM905
    "they this to was we were which while will with would rose fell grew reached".split()
)


class _Line(NamedTuple):
    sentence: int
    start: int
    end: int
    is_prose: bool
    n_joints: float


def skip_tables(text: str, sentences: list[Sentence], tally: Counter[str]) -> list[Sentence]:
    """The sentences of `text` without its tables. A sentence that runs into a table keeps its part outside."""
    # The number of a paragraph or list item is split off as a sentence, and is no quantity.
    sentences = [sentence for sentence in sentences[:-1] if not _LABEL.fullmatch(sentence.text)] + sentences[-1:]
    if not _MAYBE_JOINT.search(text):
        return sentences
    kept: list[_Line | None] = []
    for is_prose, group in groupby(_lines(sentences), key=lambda line: line.is_prose):
        lines = list(group)
        rows = [i for i, line in enumerate(lines) if line.n_joints]
        if is_prose or sum(line.n_joints for line in lines) < _MIN_JOINTS + (len(rows) == 1):
            kept += lines
            continue
        # What comes before the first row and after the last may be a heading or a list, and is still read.
        first, last = rows[0], rows[-1]
        while first and _continues(text, lines[first - 1], lines[first]):
            first -= 1
        while last + 1 < len(lines) and _continues(text, lines[last], lines[last + 1]):
            last += 1
        kept += [*lines[:first], None, *lines[last + 1 :]]
        tally[TABLES_PASSED_OVER] += 1
    runs = ([line for line in group if line] for _, group in groupby(kept, key=lambda line: line and line.sentence))
    return [Sentence(text[run[0].start : run[-1].end], run[0].start) for run in runs if run]


def _continues(text: str, above: _Line, below: _Line) -> bool:
    return len(_BREAK.findall(text, above.end, below.start)) < 2 and text[above.end - 1] not in ".!?"


def _lines(sentences: list[Sentence]) -> Iterator[_Line]:
    for index, (text, offset) in enumerate(sentences):
        for line in _LINE.finditer(text):
            yield _Line(index, offset + line.start(), offset + line.end(), *_judge(line[0]))


def _n_cells_with_figures(line: str) -> int:
    """Among those that tabs set apart after the row's name. What comes before that numbers a clause."""
    cells = dropwhile(lambda cell: sum(map(str.isalpha, cell)) < 3, line.split("\t"))
    return sum(bool(_DIGIT.search(cell)) for cell in islice(cells, 1, None))


def _judge(line: str) -> tuple[bool, float]:
    """Whether the line reads as prose, and how many joints between cells it has."""
    if _CELL.fullmatch(line.removesuffix(".")):  # One of a column of figures, as on the axis of a chart.
        return False, 0.5
    words = line.split()
    n_prose = sum(word in _PROSE_WORDS for word in words)
    is_sentence = line.rstrip("\"')”’").endswith((".", "!", "?", ",", ";"))
    if not _MAYBE_JOINT.search(line) or not (_DIGIT.search(line) or line.endswith(".....")):
        return n_prose >= 2 or (is_sentence and len(words) > 3), 0
    cells = [word for word in words if word not in _FILLER]
    n_joints = sum(
        0.5 if _THOUSANDS.fullmatch(f"{left} {right}") else 1  # "12 500" may be one number.
        for left, right in pairwise(cells)
        if _CELL.fullmatch(left) and _CELL.fullmatch(right)
    )
    n_versus = len(_VERSUS.findall(line))
    n_joints = max(n_joints, len(_RULE.findall(line)), 0.5 * ("\t" in line[4:])) + n_versus
    if "\t" in line and _n_cells_with_figures(line) > 1:
        return False, max(n_joints, _MIN_JOINTS + 1)
    if is_sentence and (n_prose or not (n_versus or _RULE.search(line))):
        return n_joints < 4 + 2 * n_prose, n_joints
    ends_as_row = n_joints >= 1 and n_prose <= 4 and (not cells or cells[-1] == "|" or _CELL.fullmatch(cells[-1]))
    return n_prose > max(1, n_joints) and not ends_as_row, n_joints
