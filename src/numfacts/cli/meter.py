"""What a job says of its progress, and at its end."""

import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import timedelta

from numfacts.cli.messages import say
from numfacts.runner.batches import FAILED, READ, UNREADABLE, WRITTEN, Batch

LOG_SECONDS = 60
_SKIPPED = {
    UNREADABLE: "unreadable",
    FAILED: "failed",
    "files of other formats passed over": "in other formats",
    "pages other than articles passed over": "not articles",
}


class Meter:
    """Rate and time left. A run that is taken up is timed by what it does now, not by what it passes over."""

    def __init__(self, size: int, tally: Counter[str]) -> None:
        self._size, self._tally = size, tally
        self._first: tuple[float, int, int] | None = None

    def describe(self, position: int) -> str:
        now, documents = time.monotonic(), self._tally[READ]
        self._first = self._first or (now, documents, position)
        seconds, read, covered = (a - b for a, b in zip((now, documents, position), self._first, strict=True))
        parts = [_counted(documents, "documents"), _counted(self._tally[WRITTEN], "facts")]
        if seconds:
            parts.append(f"{read / seconds:,.1f} documents/s")
        if covered > 0:
            parts.append(f"{timedelta(seconds=round(seconds * (self._size - position) / covered))} left")
        return ", ".join(parts)


def show_progress(batches: Iterable[Batch], size: int, tally: Counter[str]) -> Iterator[Batch]:
    """A bar in a terminal, and a line each minute in a log. `size` is the input's, or 0, and `tally` is current."""
    meter = Meter(size, tally)
    if not sys.stderr.isatty():
        logged = time.monotonic()
        for batch in batches:
            line = meter.describe(batch.position)
            if time.monotonic() - logged >= LOG_SECONDS:
                say(line)
                logged = time.monotonic()
            yield batch
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    columns = (TimeElapsedColumn(), BarColumn(12), TaskProgressColumn(), "{task.description}")
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("starting", total=size or None)
        for batch in batches:
            bar.update(task, completed=batch.position, description=meter.describe(batch.position))
            yield batch


def say_left_out(tally: Counter[str]) -> None:
    for reason, count in tally.items():
        if count and reason not in (READ, WRITTEN, *_SKIPPED):
            say(_counted(count, reason) + " (--min-confidence 0 gives all)" * (reason == "facts held back"))


def count_skipped(tally: Counter[str]) -> int:
    return sum(tally[reason] for reason in _SKIPPED)


def closing_line(tally: Counter[str]) -> str:
    reasons = ", ".join(f"{tally[reason]:,} {label}" for reason, label in _SKIPPED.items() if tally[reason])
    skipped = f"{count_skipped(tally):,} skipped ({reasons}), " if reasons else ""
    return f"{_counted(tally[READ], READ)}, {skipped}{_counted(tally[WRITTEN], WRITTEN)}"


def _counted(count: int, things: str) -> str:
    """`things` starts with a regular plural: "tables passed over"."""
    noun, space, rest = things.partition(" ")
    return f"{count:,} {noun.removesuffix('s') if count == 1 else noun}{space}{rest}"
