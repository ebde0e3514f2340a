"""Choosing the format, and writing so that a failure leaves the old file whole."""

import gzip
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Literal

from numfacts.errors import UsageError
from numfacts.files import replacing, writing
from numfacts.writers.columns import Layout, Rows
from numfacts.writers.lines import LINE_WRITERS

Format = Literal["table", "jsonl", "csv", "tsv"]
"""What can go to standard output."""

# Each of these modules has `write(rows, layout, path)`, and is imported only when it is needed.
_MODULES = {"xlsx": "xlsx", "parquet": "parquet", "html": "report"}


def check_output(output: Path | None, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before any work is done, an output that can't be written or that would replace one of the inputs."""
    if output is None:
        return
    _format_of(output)
    if not output.parent.is_dir():
        raise UsageError(f"{output}: the folder {output.parent} does not exist")
    if not output.exists():
        return
    if not output.is_file():
        raise UsageError(f"{output} is not a file")
    for path in inputs:
        with suppress(OSError):  # An input that isn't there is reported when its turn comes.
            if os.path.samestat(output.stat(), os.fstat(0) if str(path) == "-" else path.stat()):
                raise UsageError(f"{output} is also an input: choose another name or folder for the output")


def write_rows(rows: Rows, layout: Layout, output: Path | None = None, format: Format | None = None) -> None:
    """Stream `rows` to a file or else to standard output, where `format` defaults to what suits it."""
    if output is None:
        format = format or ("table" if sys.stdout.isatty() else "jsonl")
        if format == "table":
            from numfacts.writers.terminal import write_table

            write_table(rows, layout)
        else:
            LINE_WRITERS[format](rows, layout, sys.stdout)
        return
    name = _format_of(output)
    with writing(output), replacing(output) as partial:
        if name in _MODULES:
            import_module(f"numfacts.writers.{_MODULES[name]}").write(rows, layout, partial)
            return
        # Without a byte-order mark, Excel shows "£" as "Â£".
        encoding = "utf-8-sig" if output.suffix.lower() == ".csv" else "utf-8"
        opener = gzip.open if output.suffix.lower() == ".gz" else open
        with opener(partial, "wt", encoding=encoding, errors="replace", newline="") as stream:
            LINE_WRITERS[name](rows, layout, stream)


def _format_of(output: Path) -> str:
    name = output.name.lower()
    ending = Path(name.removesuffix(".gz")).suffix[1:]
    ending = {"ndjson": "jsonl", "htm": "html"}.get(ending, ending)
    if ending in LINE_WRITERS or (ending in _MODULES and not name.endswith(".gz")):
        return ending
    endings = ", ".join(f".{known}" for known in (*LINE_WRITERS, *_MODULES))
    raise UsageError(f"{output}: the ending chooses the format, so use one of {endings}")
