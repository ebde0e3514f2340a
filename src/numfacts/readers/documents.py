"""From files, folders and standard input to documents."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import chain
from pathlib import Path

from numfacts.errors import InputError, UsageError
from numfacts.readers import limits
from numfacts.readers.fields import Fields, to_document
from numfacts.readers.rows import TABLES, Row, Wanted, json_lines, read_rows
from numfacts.readers.streams import STDIN, OnError, ending, open_bytes, read_lines, read_rest_as_text, reading, stop
from numfacts.records import Document

# Each of these modules has `read(path, tally) -> Iterator[Document]`, and is imported only when a file needs it.
MARKUP = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".pdf": "pdf",
    ".docx": "docx",
}
DUMP = ".xml"
_BLANK_LINES = 100  # Before the first record of JSON Lines that no ending names.
_PLAIN = (".txt", ".text")
_NEEDS_ENDING = re.compile(rb"(?P<pdf>%PDF-)|\W{0,9}<(?:(?P<xml>mediawiki)|(?P<html>!doctype html|html))", re.I)
_TO_CONVERT = (".doc", ".odt", ".rtf", ".pages", ".ppt", ".pptx", ".epub")


def read(
    *inputs: str | Path,
    text_column: str = Fields.text,
    subject_field: str = Fields.subject,
    date_field: str = Fields.date,
    on_error: OnError = stop,
) -> Iterator[Document]:
    """Stream the documents of files and folders. An unreadable one raises InputError, unless `on_error` takes it."""
    return read_documents(inputs, Fields(text=text_column, subject=subject_field, date=date_field), on_error=on_error)


def find_files(
    inputs: Iterable[str | Path], *, on_error: OnError = stop, tally: Counter[str] | None = None
) -> Iterator[Path]:
    """Yield each input; for a folder, its files of known formats at any depth, sorted, without the hidden ones."""
    tally = Counter() if tally is None else tally
    for path in map(Path, inputs):
        if path == STDIN or not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
            yield path
            continue
        for folder, subfolders, names in os.walk(path, onerror=lambda e: on_error(_unlisted(e))):
            subfolders[:] = sorted(filter(_is_visible, subfolders))
            for file in (Path(folder, name) for name in sorted(filter(_is_visible, names))):
                if ending(file) in (*_PLAIN, *TABLES, *MARKUP, DUMP):
                    yield file
                else:
                    tally["files of other formats passed over"] += 1


def read_documents(
    inputs: Iterable[str | Path],
    fields: Fields | None = None,
    *,
    on_error: OnError = stop,
    tally: Counter[str] | None = None,
) -> Iterator[Document]:
    """Stream the documents of files, folders and `-`.

    An unreadable file or record goes to `on_error`, and if that returns, the rest are still read.
    `tally` counts what was left out on purpose, by reason.
    """
    tally = Counter() if tally is None else tally
    for path in find_files(inputs, on_error=on_error, tally=tally):
        try:
            with reading(path):
                yield from _read_file(path, fields or Fields(), on_error, tally)
        except InputError as error:
            on_error(error)
        except UsageError as error:  # A missing extra: the files that don't need it are still read.
            on_error(InputError(str(error)))


def _read_file(path: Path, fields: Fields, on_error: OnError, tally: Counter[str]) -> Iterator[Document]:
    kind = ending(path)
    if kind in TABLES:
        rows = read_rows(path, fields.required, fields.optional, on_error=on_error)
        yield from _from_rows(rows, path, fields, on_error)
    elif kind in MARKUP:
        yield from import_module(f"numfacts.readers.{MARKUP[kind]}").read(path, tally)
    elif kind == DUMP:
        from numfacts.readers.mediawiki import read_dump

        yield from read_dump(path, tally, on_error)
    elif kind in _TO_CONVERT:
        raise InputError(f"{path}: {kind} files are not read; save it as DOCX, PDF or text")
    else:
        with open_bytes(path) as stream:
            lines = read_lines(stream)
            top = [next(lines, b"")]
            while top[-1].isspace() and len(top[-1]) + len(top) < _BLANK_LINES:
                top.append(next(lines, b""))
            if kind not in _PLAIN and (start := _NEEDS_ENDING.match(top[-1])):
                raise InputError(f"{path}: not plain text; save it as a file whose name ends in .{start.lastgroup}")
            # Without an ending to go by, as in a pipe, JSON Lines is known by its first characters.
            if kind not in _PLAIN and top[-1][:100].lstrip(b"\xef\xbb\xbf \t").replace(b" ", b"").startswith(b'{"'):
                rows = json_lines(chain(top, lines), path, Wanted(fields.required, fields.optional), on_error)
                yield from _from_rows(rows, path, fields, on_error)
            else:
                yield Document(text=read_rest_as_text(stream, path, b"".join(top)), id=str(path))


def _from_rows(rows: Iterable[Row], path: Path, fields: Fields, on_error: OnError) -> Iterator[Document]:
    for row in rows:
        try:
            document = to_document(row.values, fields, row.place, default_id=f"{path}:{row.number}")
            limits.check_size(len(document.text), limits.MAX_DOCUMENT, row.place)
            yield document
        except InputError as error:
            on_error(error)


def _is_visible(name: str) -> bool:
    return not name.startswith((".", "~$", "__MACOSX"))  # "~$" marks Office's lock files.


def _unlisted(error: OSError) -> InputError:
    return InputError(f"{error.filename}: {error.strerror}")
