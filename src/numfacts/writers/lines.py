"""The formats that are written a line at a time."""

import csv
import json
import re
from collections.abc import Callable
from functools import partial
from typing import IO, Any

from numfacts.writers.columns import Layout, Rows

_FORMULA = re.compile(r"\s*[-=+@]")
_PLAIN_NUMBER = re.compile(r"[-+][\d,]*\.?\d+%?")


def write_jsonl(rows: Rows, layout: Layout, stream: IO[str]) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
    for row in rows:
        line = encode(row)
        if not line.isascii():  # Many readers take these three for the end of a line.
            line = line.replace("\x85", r"\u0085").replace("\u2028", r"\u2028").replace("\u2029", r"\u2029")
        stream.write(line + "\n")


def write_csv(rows: Rows, layout: Layout, stream: IO[str], delimiter: str = ",") -> None:
    writer = csv.writer(stream, delimiter=delimiter)
    writer.writerow(map(_as_text, layout.columns))
    for row in rows:
        writer.writerow([_as_text(cell) if type(cell := row[name]) is str else cell for name in layout.columns])


def _as_text(cell: Any) -> Any:
    """A spreadsheet runs a cell that starts like a formula, quoted or not, unless an apostrophe comes first."""
    return f"'{cell}" if _FORMULA.match(cell) and not _PLAIN_NUMBER.fullmatch(cell) else cell


LINE_WRITERS: dict[str, Callable[[Rows, Layout, IO[str]], None]] = {
    "jsonl": write_jsonl,
    "csv": write_csv,
    "tsv": partial(write_csv, delimiter="\t"),
}
