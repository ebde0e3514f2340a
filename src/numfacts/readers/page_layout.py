"""From the lines of printed pages to running text: headers left out, lines rejoined and hyphens mended."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from numfacts.readers.prose import clean_cells

_MARGIN = 0.12  # Of the page's height.
_MANY_PAGES = 6
_SMALL_PRINT = 0.9  # Of the body's type size.
_PAGE_NUMBER = re.compile(
    r"\bpage \d+(?: of \d+)?|^\W*\d+(?: of \d+|/\d+)?(?![\d.,%])\W*|\W*(?<![\d.,$£€])\d+\W*$", re.I
)
_ANY_NUMBER = re.compile(rf"{_PAGE_NUMBER.pattern}|(?<![\w.,$£€])\d+(?![\w.,%])", re.I)
_LINE_NUMBER = re.compile(r"(\d{1,4})(?:\s+|$)")
_ITEM = re.compile(r"[•▪◦‣●■*\uf0b7]|[-–—]\s|\(?\d{1,2}[.)]\s+[A-Z]")
_FINISHED = re.compile(r"[.!?:][\"'’”)]*$")
_UNFINISHED = re.compile(r"(?:[,$£€(]|\w[-–]|\b(?:a|an|and|at|by|for|from|in|is|of|or|the|to|was|with))$")
_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")
_NUMBER_WORD = re.compile(
    r"one|two|three|four|five|six|seven|eight|nine|ten|half|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
)


class Line(NamedTuple):
    text: str
    """Tabs stand for wide gaps, as between the cells of a table."""
    left: float
    right: float
    baseline: float
    size: float
    edge: float
    """How far it is from the top or bottom, as a share of the page's height."""


def lay_out(pages: list[list[Line]]) -> tuple[str, tuple[int, ...]]:
    """The text, and the offset at which each page starts."""
    pages = [[line._replace(text=clean_cells(line.text)) for line in page] for page in pages]
    pages = [_without_line_numbers(page) for page in _without_running_lines(pages)]
    sizes: Counter[float] = Counter()
    for page in pages:
        for line in page:
            sizes[line.size] += len(line.text)
    body_size = max(sizes, key=sizes.__getitem__, default=0)
    pages = [_notes_aside([line for line in page if line.text], body_size) for page in pages]

    lines = [line for page in pages for line in page]
    pieces = list(_joined(lines))
    starts, offset, done = [], 0, 0
    for page in pages:
        starts.append(offset)
        offset += sum(map(len, pieces[done : done + len(page)]))
        done += len(page)
    return "".join(pieces), tuple(starts)


def _without_running_lines(pages: list[list[Line]]) -> list[list[Line]]:
    """Leave out page numbers, and what recurs in the margins with only the page number changed."""
    # Over many pages, a line that recurs but for its numbers is a header wherever in it they stand.
    counter = _PAGE_NUMBER if len(pages) < _MANY_PAGES else _ANY_NUMBER

    def key(line: Line) -> tuple[str, int] | None:
        numberless = line.text if _FINISHED.search(line.text) else counter.sub("", line.text)
        return (" ".join(numberless.split()), round(line.edge * 50)) if line.edge < _MARGIN else None

    counts = Counter(found for page in pages for found in set(map(key, page)) if found)
    enough = 2 if len(pages) < _MANY_PAGES else 4
    running = {found for found, count in counts.items() if count >= enough or not found[0]}
    return [[line for line in page if key(line) not in running] for page in pages]


def _without_line_numbers(page: list[Line]) -> list[Line]:
    """Transcripts, bills and manuscripts number every line."""
    numbers = [(i, found) for i, line in enumerate(page) if (found := _LINE_NUMBER.match(line.text))]
    counting = [pair for pair in pairwise(numbers) if int(pair[1][1][1]) == int(pair[0][1][1]) + 1]
    if len(counting) < max(10, len(page) / 3):
        return page
    cuts = {i: found.end() for pair in counting for i, found in pair}
    return [line._replace(text=line.text[cuts.get(i, 0) :]) for i, line in enumerate(page)]


def _notes_aside(page: list[Line], body_size: float) -> list[Line]:
    """Put small print after the page's last finished line, where it interrupts no sentence that runs on."""
    body = [line for line in page if line.size >= _SMALL_PRINT * body_size]
    notes = [line for line in page if line.size < _SMALL_PRINT * body_size]
    cut = next((i + 1 for i in reversed(range(len(body))) if _FINISHED.search(body[i].text)), len(body))
    return [*body[:cut], *notes, *body[cut:]]


def _joined(lines: list[Line]) -> Iterator[str]:
    """Each line with what joins it to the next."""
    words = {word for line in lines for word in _WORD.findall(line.text.lower())}
    runs_on = False
    for i, (line, following) in enumerate(pairwise(lines)):
        in_table = "\t" in line.text[4:] or "\t" in following.text[4:]  # An earlier tab follows a bullet or a number.
        runs_on = not in_table and _runs_on(line, following, lines[max(0, i - 3) : i + 5], in_paragraph=runs_on)
        if in_table:
            yield line.text + "\n"
        elif not runs_on:
            yield line.text + "\n\n"
        elif re.search(r"\w[-–/]$", line.text[-2:]):
            yield line.text[:-1] if _breaks_a_word(line.text, following.text, words) else line.text
        else:
            yield line.text + " "
    yield from (line.text for line in lines[-1:])


def _runs_on(line: Line, following: Line, nearby: list[Line], *, in_paragraph: bool) -> bool:
    if abs(line.size - following.size) > 0.1 * line.size or _ITEM.match(following.text):
        return False
    if following.text[0].islower():
        return True
    drop = line.baseline - following.baseline
    if drop <= 0:  # A new column or page.
        if _FINISHED.search(line.text):
            return False
    elif drop > 1.3 * median_low(d for a, b in pairwise(nearby) if (d := a.baseline - b.baseline) > 0):
        return False
    if _UNFINISHED.search(line.text, max(0, len(line.text) - 12)):
        return True
    if in_paragraph and drop > 0 and not _FINISHED.search(line.text):
        return True
    if not (_is_wordy(line) and re.search(r"[a-z]|[.,]$", following.text)):
        return False
    # The line was broken because the next word would not fit.
    width = max(other.right - other.left for other in nearby if other.size == line.size)
    next_word = (len(following.text.split()[0]) + 1) * 0.6 * line.size
    return line.right - line.left + next_word > 0.88 * width


def _is_wordy(line: Line) -> bool:
    """It could be a full line of prose, unlike a label or a row of figures."""
    return len(line.text) > 20 and sum(map(str.isalpha, line.text)) > 2 * sum(map(str.isdigit, line.text))


def _breaks_a_word(line: str, following: str, words: set[str]) -> bool:
    """The hyphen is the typesetter's ("kilo-metres"), not the author's ("twenty-five", "long-term")."""
    head, tail = re.search(r"([^\W\d]+)-$", line[-30:].lower()), re.match(r"[a-z]+", following)
    if not (head and tail):
        return False
    if head[1] + tail[0] in words or tail[0] in ("teen", "ty"):
        return True
    return f"{head[1]}-{tail[0]}" not in words and not _NUMBER_WORD.fullmatch(head[1])
