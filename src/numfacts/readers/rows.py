"""The one reader of tables: CSV, TSV, JSON Lines, Parquet and spreadsheets, as people save them."""

import csv
import io
import json
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from numfacts.errors import InputError, needs_extra
from numfacts.files import literal_path
from numfacts.readers import limits
from numfacts.readers.streams import STDIN, OnError, decode, ending, open_bytes, read_bytes, read_lines, reading, stop

JSON_LINES = (".jsonl", ".ndjson")
SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
TABLES = (*JSON_LINES, *SPREADSHEETS, ".json", ".parquet", ".csv", ".tsv", ".tab")

_HEADER_REACH = 30  # Rows in which the header is looked for, below any titles and notes.
_FORMULA_GUARD = re.compile(r"'\s*[-=+@]")  # The apostrophe that our CSV writer, like others, puts before such text.
_Grid = Iterable[tuple[int, Sequence[Any]]]


class Row(NamedTuple):
    """One row by column name. An empty cell is None; a CSV's cells are strings, and other formats keep their types."""

    values: dict[str, Any]
    number: int
    source: str
    """What `number` counts, such as "kb.csv, line"."""

    @property
    def place(self) -> str:
        return f"{self.source} {self.number}"


class Wanted:
    """The columns that a caller asks for, recognised whatever their case, spaces or underscores."""

    def __init__(self, required: Iterable[str], optional: Iterable[str] = ()) -> None:
        self.required = tuple(required)
        self._spellings = {_fold(name): name for name in (*optional, *self.required)}
        self._known: dict[tuple[Any, ...], list[str]] = {}

    def names(self, header: Iterable[Any]) -> list[str]:
        header = tuple(header)
        if header not in self._known:
            written = [_heading(cell) for cell in header]
            spelled = (self._spellings.get(_fold(name), name) for name in written)
            self._known[header] = [old if new in written else new for old, new in zip(written, spelled, strict=True)]
        return self._known[header]

    def missing(self, names: Sequence[str]) -> list[str]:
        return [name for name in self.required if name not in names]

    def complaint(self, place: str | Path, names: Sequence[str], noun: str = "column") -> InputError:
        found = ", ".join(name[:30] for name in names[:20] if name) or "none"
        return InputError(f"{place}: no {noun} {' or '.join(map(repr, self.missing(names)))} (it has: {found})")


def read_rows(
    path: str | Path,
    required_columns: Iterable[str] = (),
    optional_columns: Iterable[str] = (),
    *,
    on_error: OnError = stop,
) -> Iterator[Row]:
    """Yield the rows that aren't empty. Columns named here are keyed as spelled here, and others as in the file.

    A bad row goes to `on_error`, and a bad file raises InputError. Standard input (`-`) is JSON Lines.
    """
    path, wanted = Path(path), Wanted(required_columns, optional_columns)
    kind = ending(path)
    with reading(path):
        if kind in JSON_LINES or path == STDIN:
            with open_bytes(path) as stream:
                yield from json_lines(read_lines(stream), path, wanted, on_error)
        elif kind == ".json":
            yield from _json(path, wanted, on_error)
        elif kind == ".parquet":
            yield from _parquet(path, wanted)
        elif kind in SPREADSHEETS:
            yield from _spreadsheet(path, wanted, on_error)
        else:
            yield from _delimited(path, wanted, on_error)


def json_lines(lines: Iterable[bytes], path: Path, wanted: Wanted, on_error: OnError) -> Iterator[Row]:
    return _records(_parse_lines(lines, path, on_error), f"{path}, line", wanted, on_error)


def not_json(path: Path, line: int, error: json.JSONDecodeError) -> InputError:
    return InputError(f"{path}, line {line}: not JSON ({error.msg}: column {error.colno})")


def _parse_lines(lines: Iterable[bytes], path: Path, on_error: OnError) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(lines, 1):
        limits.check_size(len(line), limits.MAX_DOCUMENT, f"{path}, line {number}", "one line, so the rest is not read")
        if number == 1 and b"\0" in line:
            raise InputError(f"{path}, line 1: not UTF-8 text, as JSON Lines must be (UTF-16? save it as UTF-8)")
        try:
            if text := line.decode("utf-8-sig").rstrip():
                yield number, json.loads(text, strict=False)
        except UnicodeDecodeError as error:
            on_error(InputError(f"{path}, line {number}: not UTF-8 text at byte {error.start + 1}; save it as UTF-8"))
        except json.JSONDecodeError as error:
            on_error(not_json(path, number, error))
        except (ValueError, RecursionError):
            on_error(InputError(f"{path}, line {number}: JSON with too deep a nesting or too long a number"))


def _json(path: Path, wanted: Wanted, on_error: OnError) -> Iterator[Row]:
    """One record, a list of them, or JSON Lines under the shorter ending."""
    data = read_bytes(path)
    try:
        whole = json.loads(data) if data.strip() else []
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise not_json(path, error.lineno, error) from error
        return json_lines(data.splitlines(), path, wanted, on_error)
    return _records(enumerate(whole if isinstance(whole, list) else [whole], 1), f"{path}, record", wanted, on_error)


def _records(records: Iterable[tuple[int, Any]], source: str, wanted: Wanted, on_error: OnError) -> Iterator[Row]:
    for number, record in records:
        if not isinstance(record, dict):
            on_error(InputError(f"{source} {number}: not a JSON object"))
        elif wanted.missing(names := wanted.names(record)):
            on_error(wanted.complaint(f"{source} {number}", names, "field"))
        else:
            yield Row(dict(zip(names, record.values(), strict=True)), number, source)


def _parquet(path: Path, wanted: Wanted) -> Iterator[Row]:
    import duckdb

    path.stat()  # A missing file gets the usual message, and nothing is taken for a URL.
    with duckdb.connect(config={"threads": 1}) as database:
        file = [literal_path(path)]
        columns = database.execute("DESCRIBE FROM read_parquet(?)", file).fetchall()
        if wanted.missing(names := wanted.names(column[0] for column in columns)):
            raise wanted.complaint(path, names)
        # DuckDB needs pytz to hand over a time with a zone, so those come as text.
        selected = (f"#{i}::VARCHAR" if "TIME ZONE" in column[1] else f"#{i}" for i, column in enumerate(columns, 1))
        result = database.execute(f"SELECT {', '.join(selected)} FROM read_parquet(?)", file)
        for number, cells in enumerate(chain.from_iterable(iter(lambda: result.fetchmany(256), [])), 1):
            yield Row(dict(zip(names, cells, strict=True)), number, f"{path}, row")


def _spreadsheet(path: Path, wanted: Wanted, on_error: OnError) -> Iterator[Row]:
    """Read each sheet that has the required columns."""
    with needs_extra("documents", f"reading {path}"):
        from python_calamine import CalamineWorkbook

    limits.check_workbook(data := read_bytes(path), path)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
        for name in book.sheet_names
    }
    headers = {name: _find_header(enumerate(rows, 1), wanted) for name, rows in sheets.items() if rows}
    fitting = {name: header for name, header in headers.items() if not wanted.missing(header.names)}
    if headers and not fitting:
        raise wanted.complaint(path, max(headers.values()).names)
    for name, header in fitting.items():
        rows = ([int(c) if isinstance(c, float) and c.is_integer() else c for c in row] for row in sheets[name])
        yield from _below(header, enumerate(rows, 1), f"{path}, sheet {name}, row", on_error)


def _delimited(path: Path, wanted: Wanted, on_error: OnError) -> Iterator[Row]:
    text = decode(read_bytes(path), path)
    if not text.strip():
        return
    csv.field_size_limit(2**31 - 1)  # A cell may hold a whole report.
    top = text[:1_000_000]
    # On a tie, as with a single column, the ending decides.
    separators = ",;\t|" if ending(path) == ".csv" else "\t,;|"
    headers = {mark: _find_header(_split(top, path, delimiter=mark), wanted) for mark in separators}
    separator = max(headers, key=lambda mark: (headers[mark].n_required, headers[mark].width))
    header = headers[separator]
    if wanted.missing(header.names):
        raise wanted.complaint(path, header.names)
    quoting = csv.QUOTE_NONE if separator == "\t" and not _quotes_cells(text, path) else csv.QUOTE_MINIMAL
    grid = _split(text, path, delimiter=separator, quoting=quoting, strict=True)
    yield from _below(header, grid, f"{path}, line", on_error)


def _quotes_cells(text: str, path: Path) -> bool:
    """Spreadsheets quote a TSV's cells, but in most programs' TSV a quotation mark is only text."""
    try:
        if '"' in text:
            deque(_split(text, path, delimiter="\t", strict=True), maxlen=0)
    except InputError:
        return False
    return True


def _split(text: str, path: Path, **dialect: Any) -> Iterator[tuple[int, list[str]]]:
    lines = (line[0] for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n|\Z)", text))
    reader, number = csv.reader(lines, skipinitialspace=True, **dialect), 1
    try:
        for cells in reader:
            yield number, [cell[1:] if cell[:1] == "'" and _FORMULA_GUARD.match(cell) else cell for cell in cells]
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{path}, line {number}: a quotation mark is not closed or not doubled ({error}), so the rest is not read"
        ) from error


class _Header(NamedTuple):
    n_required: int
    width: int
    number: int
    names: list[str]


def _find_header(grid: _Grid, wanted: Wanted) -> _Header:
    """The first row that has the required columns or, failing that, the most of them and the most cells."""
    best = _Header(0, 0, 0, [])
    for number, cells in islice(grid, _HEADER_REACH):
        names = wanted.names(cells)
        header = _Header(len(wanted.required) - len(wanted.missing(names)), sum(map(bool, names)), number, names)
        if wanted.required and not wanted.missing(names):
            return header
        # A row of data may be a little wider than a header with a blank corner; a title is much narrower.
        if (header.n_required, header.width) > (best.n_required, best.width * 1.5):
            best = header
    return best


def _below(header: _Header, grid: _Grid, source: str, on_error: OnError) -> Iterator[Row]:
    names = header.names
    if repeated := next((name for i, name in enumerate(names) if name and name in names[:i]), None):
        raise InputError(f"{source} {header.number}: two columns are named {repeated!r}; rename one")
    for number, cells in grid:
        values = [None if isinstance(cell, str) and not cell.strip() else cell for cell in cells]
        if number <= header.number or values.count(None) == len(values):
            continue
        if any(value is not None for value in values[len(names) :]):
            cause = f"{len(values)} cells under {len(names)} columns; quote a cell that holds the separator"
            on_error(InputError(f"{source} {number}: {cause}"))
        else:
            values += [None] * (len(names) - len(values))
            yield Row({name: value for name, value in zip(names, values, strict=False) if name}, number, source)


def _heading(cell: Any) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


def _fold(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name).casefold()
