"""The sizes past which a file is refused, checked before a library unpacks it. docs/documents.md states them."""

import io
import re
import zipfile
import zlib
from pathlib import Path

from numfacts.errors import InputError

MB = 1 << 20
MAX_DOCUMENT = 100 * MB  # One document's text with its markup.
MAX_FILE = 256 * MB  # A file that is held in memory whole, once unpacked.
MAX_WIKI_PAGE = 8 * MB  # Wikipedia allows 2.
MAX_CELLS = 20_000_000
MAX_DEPTH = 100  # For Markdown and wikis. The parsers of HTML, DOCX and JSON have limits of their own.

_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>/]*>')
_PDF_STREAM = re.compile(rb"(?<=[>\s]stream)\r?\n(?=[Hhx])")  # The letters that start a zlib header.


def check_size(n_bytes: int, limit: int, place: str | Path, what: str = "one document") -> None:
    if n_bytes > limit:
        raise InputError(f"{place}: over the limit of {limit // MB} MB for {what}; split it")


def check_depth(depth: int, place: str | Path, what: str) -> None:
    if depth > MAX_DEPTH:
        raise InputError(f"{place}: {what} nested over the limit of {MAX_DEPTH} deep")


def check_docx(data: bytes, path: Path) -> None:
    parts = _open_zip(data, path).infolist()
    check_size(sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels"))), MAX_DOCUMENT, path)


def check_workbook(data: bytes, path: Path) -> None:
    """A sheet is loaded as a full grid, so one stray cell far from the rest would take all memory."""
    if not data.startswith(b"PK"):
        return
    book = _open_zip(data, path)
    for name in (name for name in book.namelist() if "worksheets/" in name):
        n_rows, columns = 0, set()
        for cell in _FILLED_CELL.finditer(book.read(name)):
            columns.add(cell[1])
            n_rows = max(n_rows, int(cell[2]))
        last = max(columns, key=lambda column: (len(column), column), default=b"").decode()
        n_columns = sum((ord(letter) - ord("@")) * 26**place for place, letter in enumerate(reversed(last)))
        if n_rows * n_columns > MAX_CELLS:
            raise InputError(
                f"{path}: a sheet reaches {last}{n_rows}, over the limit of {MAX_CELLS:,} cells; "
                "delete stray cells, or save it as CSV"
            )


def check_pdf(data: bytes, path: Path) -> None:
    """PDFium unpacks each stream whole. Pictures may be of any size, as reading text leaves them packed."""
    for stream in _PDF_STREAM.finditer(data):
        if not re.search(
            rb"/Subtype\s*/Image", data[max(0, stream.start() - 1000) : stream.start()].rpartition(b"obj")[2]
        ):
            check_size(_unpacked_size(memoryview(data)[stream.end() :]), MAX_DOCUMENT, path, "one page, once unpacked")


def _unpacked_size(packed: memoryview, step: int = 1 << 14) -> int:
    size, unpacker = 0, zlib.decompressobj()
    for start in range(0, len(packed), step):
        try:
            size += len(unpacker.decompress(packed[start : start + step]))
        except zlib.error:  # Encrypted or damaged: PDFium will say which.
            break
        if unpacker.eof or size > MAX_DOCUMENT:
            break
    return size


def _open_zip(data: bytes, path: Path) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(data))
    check_size(sum(part.file_size for part in archive.infolist()), MAX_FILE, path, "a file, once unpacked")
    return archive
