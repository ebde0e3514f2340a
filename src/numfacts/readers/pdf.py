"""A PDF's text layer: characters gathered into lines, which `page_layout` makes into paragraphs."""

import ctypes
import math
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import mode
from typing import Any, NamedTuple

from numfacts.errors import InputError, needs_extra
from numfacts.readers.limits import check_pdf
from numfacts.readers.page_layout import Line, lay_out
from numfacts.readers.prose import LOWER, RAISE
from numfacts.readers.streams import read_bytes
from numfacts.records import Document

with needs_extra("documents", "reading PDF"):
    import pypdfium2
    from pypdfium2 import raw

# PDFium's mark for a hyphen at the end of a line, and the ligatures.
_SPELLINGS = {0x2: "-", 0xFFFE: "-", 0xAD: "-", 0xFB00: "ff", 0xFB01: "fi", 0xFB02: "fl", 0xFB03: "ffi", 0xFB04: "ffl"}
# Distances are in ems.
_NEW_LINE = 0.7
_RAISED = 0.15
_CELL_GAP = 2


class _Character(NamedTuple):
    text: str
    after_space: bool
    x: float
    y: float
    size: float
    direction: int


def read(path: Path, tally: Counter[str]) -> Iterator[Document]:
    check_pdf(data := read_bytes(path), path)
    try:
        file = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error):
            raise InputError(f"{path}: encrypted; save a copy with no password") from error
        raise
    with closing(file):
        pages = [_read_page(page) for page in file]
    if not any(pages):
        raise InputError(f"{path}: no text, so it is probably a scan; run OCR on it first")
    tally["pages with no text (scans?) passed over"] += pages.count([])
    text, page_starts = lay_out(pages)
    # The title and date in a PDF's properties are mostly those of the program or file that made it.
    yield Document(text=text, id=str(path), page_starts=page_starts)


def _read_page(page: Any) -> list[Line]:
    with closing(page), closing(page.get_textpage()) as layer:
        characters = list(_characters(layer.raw))
        left, bottom, right, top = page.get_bbox()
    if not characters:
        return []
    # Text that runs another way than the page's is a stamp in the margin or the label of an axis.
    direction = mode(character.direction for character in characters)
    low, high = sorted(_turn(x, y, direction)[1] for x, y in ((left, bottom), (right, top)))
    lines = _gather([character for character in characters if character.direction == direction])
    return [_line(line, low, high) for line in lines]


def _characters(layer: Any) -> Iterator[_Character]:
    x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
    after_space = False
    for index in range(raw.FPDFText_CountChars(layer)):
        code = raw.FPDFText_GetUnicode(layer, index)
        text = _SPELLINGS.get(code) or chr(code if code <= 0x10FFFF else 0xFFFD)
        if text.isspace() or text < " ":
            after_space = after_space or text not in "\r\n"  # PDFium also breaks lines around raised text.
            continue
        raw.FPDFText_GetCharOrigin(layer, index, x, y)
        raw.FPDFText_GetMatrix(layer, index, matrix)
        size = abs(raw.FPDFText_GetFontSize(layer, index)) * math.hypot(matrix.c, matrix.d) or 1
        direction = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 15) * 15 % 360
        yield _Character(text, after_space, *_turn(x.value, y.value, direction), size, direction)
        after_space = False


def _turn(x: float, y: float, direction: int) -> tuple[float, float]:
    """The point as it lies when the text is turned upright."""
    if not direction:
        return x, y
    cos, sin = math.cos(math.radians(direction)), math.sin(math.radians(direction))
    return x * cos + y * sin, y * cos - x * sin


def _gather(characters: list[_Character]) -> Iterator[list[_Character]]:
    line, largest = [characters[0]], characters[0]
    for character in characters[1:]:
        em = max(character.size, largest.size)
        if abs(character.y - largest.y) > _NEW_LINE * em or character.x < line[-1].x - _CELL_GAP * em:
            yield line
            line, largest = [], character
        line.append(character)
        largest = character if character.size > largest.size else largest
    yield line


def _line(characters: list[_Character], low: float, high: float) -> Line:
    baseline, size = mode((round(character.y, 1), round(character.size, 1)) for character in characters)
    text, previous = "", characters[0]
    for character in characters:
        gap = (character.x - previous.x) / (size or 1) - 1  # At the least: no character is wider than an em.
        text += "\t" if gap > _CELL_GAP else " " * (character.after_space or gap > 0.2)
        is_raised = character.y - baseline > _RAISED * size and character.size <= size * 1.01
        text += f"{RAISE}{character.text}{LOWER}" if is_raised else character.text
        previous = character
    height = (baseline - low) / (high - low)
    return Line(text.strip(), characters[0].x, previous.x + size / 2, baseline, size, min(height, 1 - height))
