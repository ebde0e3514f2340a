"""What a writer is told about its rows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from typing import Any, NamedTuple, get_args

from numfacts.records import Fact

Rows = Iterable[Mapping[str, Any]]
"""Each row has every column of its layout, in order, with None for an absent value."""


class Layout(NamedTuple):
    columns: Mapping[str, type]
    """Each column's type: str, int, float or bool."""
    shown: Sequence[str] = ()
    """The columns for people to look at, in a terminal or a notebook. None named means all."""


def _column_type(annotation: Any) -> type:
    return next((kind for kind in (float, int, bool) if kind in (annotation, *get_args(annotation))), str)


FACT_COLUMNS = {field.name: _column_type(field.type) for field in fields(Fact)}
FACTS = Layout(FACT_COLUMNS, shown=("entity", "attribute", "value", "unit", "date", "relation", "confidence"))
