"""The unit of work, and the one function that does it: in this process, in a worker or on Ray."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from numfacts.errors import InputError, UsageError
from numfacts.records import COLUMNS, Document

if TYPE_CHECKING:
    from numfacts.runner.extractor import Extractor

BATCH_CHARACTERS = 20_000
READ, WRITTEN, UNREADABLE, FAILED = "documents read", "facts written", "unreadable", "failed"
_LEAST_SIZE = 300  # Even an empty document costs something.
_values = attrgetter(*COLUMNS)


class Unread(NamedTuple):
    """A file or page whose markup is still to be parsed, which takes long enough to be a worker's job."""

    id: str
    size: int
    read: Callable[[Counter[str]], Iterable[Document]]


Item = Document | Unread


class Cursor(NamedTuple):
    """How much of the input is done: whole files, and records of the next one."""

    files: int = 0
    records: int = 0


@dataclass(kw_only=True)
class Batch:
    """Items go in and rows come out, in the same object, so that what it says of the input travels with them."""

    items: list[Item] = field(default_factory=list)
    rows: list[list[tuple[Any, ...]]] = field(default_factory=list)
    """For each document, the values of each fact: they cross between processes much faster than facts do."""
    tally: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)
    end: Cursor = field(default_factory=Cursor)
    position: int = 0
    """About how many bytes of the input lie before its end."""
    urgent: bool = False
    """The input has paused, so this batch must not wait for later ones."""

    @property
    def size(self) -> int:
        return sum(map(size_of, self.items))

    def records(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(COLUMNS, values, strict=True)) for rows in self.rows for values in rows)

    def skip(self, reason: str, problem: object) -> None:
        self.tally[reason] += 1
        self.problems.append(str(problem))

    def emptied(self) -> "Batch":
        return replace(self, items=[], rows=[*self.rows], tally=self.tally.copy(), problems=[*self.problems])

    def absorb(self, other: "Batch") -> None:
        self.rows += other.rows
        self.tally += other.tally
        self.problems += other.problems


def size_of(item: Item) -> int:
    return max(len(item.text) if isinstance(item, Document) else item.size, _LEAST_SIZE)


class Gauge:
    """Says when a batch is full. Batches start small and grow, so that the first result comes at once."""

    def __init__(self) -> None:
        self._size = self._done = 0

    def is_filled_by(self, item: Item) -> bool:
        self._size += size_of(item)
        if self._size < min(self._done, BATCH_CHARACTERS):
            return False
        self._size, self._done = 0, self._done + self._size
        return True


def read_items(batch: Batch) -> Batch:
    """The same batch with documents for items."""
    read = batch.emptied()
    for item in batch.items:
        try:
            read.items += [item] if isinstance(item, Document) else item.read(read.tally)
        except InputError as error:
            read.skip(UNREADABLE, error)
    return read


def work(extractor: "Extractor", batch: Batch) -> Batch:
    """Turn a batch's items into rows. A document that makes the extractor fail is named, and costs no other."""
    batch = read_items(batch)
    documents = [item for item in batch.items if isinstance(item, Document)]
    done, extractor = batch.emptied(), extractor.afresh()
    try:
        done.rows += [list(map(_values, facts)) for facts in extractor.run_batch(documents)]
    except Exception as error:
        if isinstance(error, UsageError | OSError | ImportError) or os.environ.get("NUMFACTS_DEBUG"):
            raise  # No fault of the document's.
        if len(documents) == 1:
            cause = "out of memory" if isinstance(error, MemoryError) else f"internal error ({error!r})"
            done.skip(FAILED, f"{name_of(documents[0])}: {cause}; NUMFACTS_DEBUG=1 shows where")
        else:
            for document in documents:
                done.absorb(work(extractor, Batch(items=[document])))
        return done
    done.tally += extractor.tally + Counter({READ: len(documents), WRITTEN: sum(map(len, done.rows))})
    return done


def name_of(item: Item) -> str:
    return item.id or f"the text that starts {getattr(item, 'text', '')[:40]!r}"
