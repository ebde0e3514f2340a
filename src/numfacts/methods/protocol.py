"""What every method takes and gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol

from numfacts.records import Document, Fact
from numfacts.text import Sentence

if TYPE_CHECKING:
    from numfacts.schemas import Schema


class Passage(NamedTuple):
    """A document and those of its sentences that are to be read."""

    document: Document
    sentences: Sequence[Sentence]


@dataclass(frozen=True, kw_only=True)
class Options:
    """What a user may choose when loading a method. Each method takes what concerns it."""

    schema: "Schema | None" = None
    pipeline: str | None = None


class Method(Protocol):
    @property
    def min_confidence(self) -> float:
        """The threshold that applies unless the user gives one."""

    def extract(self, passages: Sequence[Passage]) -> Iterable[list[Fact]]:
        """Yield one list for each passage, in order. Facts are unfiltered, and unfinished: see `finishing`."""
