"""From files to batches, from any point on."""

import os
import select
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from numfacts.errors import InputError
from numfacts.files import literal_path
from numfacts.readers import STDIN, Fields, OnError, ending, read_documents, reading, streams
from numfacts.readers.documents import DUMP, MARKUP
from numfacts.records import Document
from numfacts.runner.batches import UNREADABLE, Batch, Cursor, Gauge, Item, Unread, size_of

_PAUSE = 0.01


@dataclass(frozen=True, kw_only=True)
class Corpus:
    """`text` comes before the files. `subject` and `date` are for the documents that have none."""

    files: list[Path]
    text: str | None = None
    fields: Fields
    subject: str | None = None
    date: str | None = None

    @cached_property
    def _sources(self) -> list[tuple[Path | str, int]]:
        text = [] if self.text is None else [(self.text, len(self.text))]
        return [*text, *((path, _file_size(path)) for path in self.files)]

    @cached_property
    def size(self) -> int:
        """In bytes, as stored. Standard input counts for none."""
        return sum(size for _, size in self._sources)

    @property
    def may_crash(self) -> bool:
        """PDFs are parsed by native code, which a bad file can bring down with no exception to catch."""
        return any(ending(path) == ".pdf" for path in self.files)

    def batches(self, start: Cursor, on_error: OnError) -> Iterator[Batch]:
        """All that follows `start`. The last batch ends the input, and may be empty."""
        items: list[Item] = []
        tally: Counter[str] = Counter()
        gauge, to_pass = Gauge(), start.records
        before = sum(size for _, size in self._sources[: start.files])

        def report(error: InputError) -> None:
            if not to_pass:
                tally[UNREADABLE] += 1
                on_error(error)

        def cut(end: Cursor, position: int, urgent: bool = False) -> Batch:
            batch = Batch(items=items.copy(), tally=tally.copy(), end=end, position=position, urgent=urgent)
            items.clear()
            tally.clear()
            return batch

        for index, (source, size) in enumerate(self._sources[start.files :], start.files):
            characters, n_rows = 0, _parquet_rows(source)
            for number, item in enumerate(self._items(source, size, report, tally), 1):
                characters += size_of(item)
                if to_pass:
                    to_pass -= 1
                    tally.clear()
                    continue
                items.append(item)
                paused = source == STDIN and _stdin_is_dry()
                if gauge.is_filled_by(item) or paused:
                    stored = streams.position(source) if isinstance(source, Path) else None
                    within = size * number // n_rows if n_rows else stored or characters
                    yield cut(Cursor(index, number), before + min(within, size), paused)
            before, to_pass = before + size, 0
        yield cut(Cursor(len(self._sources)), before)

    def _items(self, source: Path | str, size: int, on_error: OnError, tally: Counter[str]) -> Iterator[Item]:
        fill = partial(_fill, self.subject, self.date)
        if isinstance(source, str):
            yield fill(Document(text=source))
        elif ending(source) in MARKUP:
            yield Unread(str(source), size, partial(_read_file, source, fill))
        elif ending(source) == DUMP:
            from numfacts.readers import mediawiki

            try:
                with reading(source):
                    for page in mediawiki.pages(source, tally):
                        read = partial(_read_page, source, fill(page))
                        yield Unread(f"{source}, page {page.id}", len(page.text), read)
            except InputError as error:
                on_error(error)
        else:
            yield from map(fill, read_documents([source], self.fields, on_error=on_error, tally=tally))


def _fill(subject: str | None, date: str | None, document: Document) -> Document:
    return replace(document, subject=document.subject or subject, date=document.date or date)


def _read_file(path: Path, fill: "partial[Document]", tally: Counter[str]) -> list[Document]:
    return list(map(fill, read_documents([path], tally=tally)))


def _read_page(dump: Path, page: Document, tally: Counter[str]) -> list[Document]:
    from numfacts.readers import mediawiki

    try:
        with reading(Path(f"page {page.id}")):
            return [mediawiki.convert(page, tally)]
    except InputError as error:
        raise InputError(f"{dump}, {error}") from error


def _file_size(path: Path) -> int:
    with suppress(OSError):  # It is reported when its turn comes.
        return 0 if path == STDIN else path.stat().st_size
    return 0


def _parquet_rows(source: Path | str) -> int:
    """DuckDB reads these, so how far it has come is known only in rows."""
    if isinstance(source, str) or ending(source) != ".parquet" or not _file_size(source):
        return 0
    import duckdb

    with suppress(duckdb.Error), duckdb.connect() as database:
        query = database.execute("SELECT count(*) FROM read_parquet(?)", [literal_path(source)])
        return int(query.fetchall()[0][0])
    return 0


def _stdin_is_dry() -> bool:
    return os.name == "posix" and not select.select([0], [], [], _PAUSE)[0]
