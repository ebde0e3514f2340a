"""Labelled sentences, for training and scoring. docs/labels.md gives the format."""

import gzip
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from numfacts.errors import InputError
from numfacts.records import Change, Span, Status

PHRASES = ("entity", "measure", "scope", "action", "time")


@dataclass(frozen=True, slots=True, kw_only=True)
class Label:
    """One true fact. A phrase with no span, such as an inferred measure, is not a piece of the text."""

    quantity: Span
    phrases: dict[str, str]
    spans: dict[str, Span]
    change: Change | None = None
    status: Status | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class LabelledText:
    """A text with all its facts or, if `partial`, with some phrases of some of them."""

    id: str
    text: str
    labels: list[Label]
    source: str = ""
    partial: bool = False


def read_labels(path: Path) -> Iterator[LabelledText]:
    try:
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    yield _parse_line(line, path, number)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from error


def _parse_line(line: bytes, path: Path, number: int) -> LabelledText:
    try:
        record = json.loads(line)
        if not isinstance(record["text"], str):
            raise ValueError("its `text` is not a string")
        return LabelledText(
            id=str(record.get("id", number)),
            text=record["text"],
            labels=[_parse_label(fact, record["text"]) for fact in record["facts"]],
            source=str(record.get("source", "")),
            partial=bool(record.get("partial")),
        )
    except KeyError as error:
        raise InputError(f"{path}, line {number}: the field {error} is missing") from error
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{path}, line {number}: not a labelled text: {error}") from error


def _parse_label(fact: dict[str, Any], text: str) -> Label:
    spans = {name: _span(fact, f"{name}_") for name in PHRASES if fact.get(f"{name}_start") is not None}
    spans["quantity"] = _span(fact, "")
    for name, (start, end) in spans.items():
        if start < 0 or not text[start:end].strip() or text[start:end] != fact[name]:
            raise ValueError(f"the {name} is {fact[name]!r}, but the text at {start}:{end} is {text[start:end]!r}")
    for name, allowed in ("change", get_args(Change)), ("status", get_args(Status)):
        if fact.get(name) not in (None, *allowed):
            raise ValueError(f"the {name} {fact[name]!r} is not one of {', '.join(allowed)}")
    return Label(
        quantity=spans.pop("quantity"),
        phrases={name: fact[name] for name in PHRASES if fact.get(name)},
        spans=spans,
        change=fact.get("change"),
        status=fact.get("status"),
    )


def _span(fact: dict[str, Any], prefix: str) -> Span:
    start, end = fact[f"{prefix}start"], fact[f"{prefix}end"]
    # pandas writes 16.0 in a column that has gaps.
    if not all(isinstance(offset, int | float) and offset % 1 == 0 for offset in (start, end)):
        raise ValueError(f"{prefix}start and {prefix}end must be whole numbers, not {start!r} and {end!r}")
    return Span(int(start), int(end))
