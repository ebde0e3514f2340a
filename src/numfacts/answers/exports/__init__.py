"""Claims as edits for a knowledge base. A wrong edit is costly, so a claim is held back at the least doubt."""

from collections import Counter
from collections.abc import Collection
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, get_args

from numfacts.answers.measures import Catalogue
from numfacts.answers.periods import span_of
from numfacts.errors import UsageError, needs_extra
from numfacts.files import replacing, writing

Row = dict[str, Any]
Extra = Literal["incomplete", "other-period", "bounds", "assumed-units"]

MIN_CONFIDENCE = 0.8

# Each module has `write(rows, catalogue, stream)`, which returns the count of rows that it had no form for, by reason.
_MODULES = {".qs": "quickstatements", ".ttl": "turtle"}


class Selection:
    """Takes new, confident, plain values of an unambiguous subject, and whatever `include` adds."""

    def __init__(self, min_confidence: float | None = None, include: Collection[str] = ()) -> None:
        self._include = {include} if isinstance(include, str) else set(include)
        if unknown := self._include - set(get_args(Extra)):
            raise UsageError(f"can't include {min(unknown)!r}: choose among {', '.join(get_args(Extra))}")
        self._min_confidence = MIN_CONFIDENCE if min_confidence is None else min_confidence
        self._taken: list[Row] = []
        self._held_back: Counter[str] = Counter()
        self.n_offered = 0

    def offer(self, row: Row) -> Row:
        self.n_offered += 1
        if objection := self._objection(row):
            self._held_back[objection] += 1
        else:
            self._taken.append(row)
        return row

    def write(self, path: Path, catalogue: Catalogue) -> Counter[str]:
        """Returns how many of the rows offered are not in the file, by reason."""
        with (
            writing(path),
            replacing(path) as partial,
            partial.open("w", encoding="utf-8", errors="replace", newline="") as stream,
        ):
            formless: Counter[str] = _writer(path).write(self._taken, catalogue, stream)
        return self._held_back + formless

    def _objection(self, row: Row) -> str | None:
        verdict, period = row["verdict"], row["period"]
        is_plain = row["bound"] is None and row["value_high"] is None
        objections = {
            f"the verdict {verdict}": verdict != "new" and verdict.replace(" ", "-") not in self._include,
            "a change, forecast or denial": row["change"] or row["status"] in ("expected", "denied"),
            row["caution"]: row["caution"],
            "a bound or range": not is_plain and "bounds" not in self._include,
            "an unknown unit": row["unit"] is None and row["unit_text"],
            "an assumed unit": row["unit_assumed"] and "assumed-units" not in self._include,
            "a time that is no date": not span_of(period) if period else verdict == "other period",
            "a count that is not whole": row["is_count"] and (row["value"] < 0 or row["value"] % 1),
            f"a confidence under {self._min_confidence}": (row["confidence"] or 0) < self._min_confidence,
        }
        return next((reason for reason, holds in objections.items() if holds), None)


def is_export(path: Path) -> bool:
    return path.suffix.lower() in _MODULES


def check_export(path: Path) -> None:
    if not is_export(path):
        raise UsageError(f"{path}: the ending chooses the export, so use .qs for QuickStatements or .ttl for Turtle")
    if not path.parent.is_dir():
        raise UsageError(f"{path}: the folder {path.parent} does not exist")
    _writer(path)


def _writer(path: Path) -> Any:
    with needs_extra("documents", f"writing {path}"):
        return import_module(f"{__name__}.{_MODULES[path.suffix.lower()]}")
