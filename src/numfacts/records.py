"""What goes in and what comes out: documents and facts."""

from dataclasses import dataclass, fields
from typing import Any, Literal, NamedTuple

Number = int | float
Bound = Literal["about", "at least", "more than", "at most", "less than"]
Change = Literal["increase", "decrease"]
Status = Literal["earlier", "expected", "denied"]
# What a knowledge base says to a claim, in the order that a reviewer needs them.
VERDICTS = ("conflict", "incomplete", "new", "other period", "ambiguous subject", "unknown subject", "confirmed")


class Span(NamedTuple):
    """Half-open offsets in code points."""

    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    """A text and what is known about it. Every offset in a fact refers to `text`."""

    text: str
    id: str | None = None
    title: str | None = None
    subject: str | None = None
    date: str | None = None
    url: str | None = None
    page_starts: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Fact:
    """One row of output: who has how much of what, and when. docs/record.md defines the fields."""

    entity: str | None = None
    attribute: str | None = None
    value: Number
    value_high: Number | None = None
    tolerance: Number | None = None
    unit: str | None = None
    bound: Bound | None = None
    change: Change | None = None
    status: Status | None = None
    date: str | None = None
    relation: str | None = None
    confidence: float | None = None

    document: str | None = None
    url: str | None = None
    page: int | None = None
    sentence: str
    quantity: str
    mention: str | None = None
    measure: str | None = None
    scope: str | None = None
    action: str | None = None
    time: str | None = None
    pattern: str | None = None
    phrase: str | None = None

    unit_text: str | None = None
    unit_assumed: bool = False
    base_value: Number | None = None
    base_value_high: Number | None = None
    base_unit: str | None = None

    start: int
    end: int
    sentence_start: int = 0
    mention_start: int | None = None
    mention_end: int | None = None
    measure_start: int | None = None
    measure_end: int | None = None
    scope_start: int | None = None
    scope_end: int | None = None
    action_start: int | None = None
    action_end: int | None = None
    time_start: int | None = None
    time_end: int | None = None

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in COLUMNS}


COLUMNS = tuple(field.name for field in fields(Fact))
