"""English text in, a table of numerical facts out. docs/python.md describes these names."""

import os
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from numfacts.errors import InputError, NumfactsError, UsageError

if TYPE_CHECKING:
    from pathlib import Path

    from numfacts.answers.api import enrich, search, table
    from numfacts.readers import read
    from numfacts.records import Document, Fact
    from numfacts.runner import DateLike, DocumentLike, Extractor, load, load_counter
    from numfacts.writers.frames import Facts

# ONNX Runtime reports its use to Microsoft unless it finds this when it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

__all__ = [
    "Document",
    "Extractor",
    "Fact",
    "Facts",
    "InputError",
    "NumfactsError",
    "UsageError",
    "count",
    "enrich",
    "extract",
    "load",
    "load_counter",
    "quantities",
    "read",
    "search",
    "table",
]

# Imported on first use, so that importing numfacts, as spaCy does for every pipeline, costs nothing.
_HOMES = {
    "Document": "records",
    "Extractor": "runner",
    "Fact": "records",
    "Facts": "writers.frames",
    "enrich": "answers.api",
    "load": "runner",
    "load_counter": "runner",
    "read": "readers",
    "search": "answers.api",
    "table": "answers.api",
}


def extract(
    text: "DocumentLike",
    *,
    schema: "str | Path | None" = None,
    subject: str | None = None,
    date: "DateLike | None" = None,
    min_confidence: float | None = None,
) -> "Facts":
    """The facts of one text, by the default model. `subject` is what it is about, and `date` when it was written."""
    from numfacts.runner import Extractor
    from numfacts.schemas import load_schema

    relations = None if schema is None else load_schema(schema)
    extractor = Extractor(_default().method, schema=relations, min_confidence=min_confidence)
    return extractor(text, subject=subject, date=date)


def quantities(text: "DocumentLike") -> "Facts":
    """The quantities of one text, by grammar: facts with a value and a unit, but no entity or attribute."""
    from numfacts.runner import load_quantities

    return load_quantities()(text)


def count(
    text: "DocumentLike", relation: str, *, subject: str | None = None, min_confidence: float | None = None
) -> "Facts":
    """How many objects the subject of a text has, such as children or campuses: one fact, or none without evidence."""
    from numfacts.methods.counting.method import DefaultCounter
    from numfacts.methods.counting.relations import find_relation
    from numfacts.runner import Extractor

    counter = DefaultCounter([find_relation(relation)], _default().method)
    return Extractor(counter, min_confidence=min_confidence)(text, subject=subject)


@cache
def _default() -> "Extractor":
    from numfacts.runner import load

    return load()


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version(__name__)
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
