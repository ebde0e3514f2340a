"""One statement of a knowledge base."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from numfacts.records import Number


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """A subject's value, its count, or one of its objects, under one relation."""

    subject: str
    relation: str
    value: Number | None = None
    unit: str | None = None
    """In the form of `Fact.unit`."""
    year: int | None = None
    count: int | None = None
    object: str | None = None
    others: Mapping[str, Any] = field(default_factory=dict, compare=False)
    """The row's other cells that aren't empty, such as an ID or a class, by their column's name in lower case."""
