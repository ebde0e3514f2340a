"""Facts from any source, as the table `facts` of a temporary DuckDB database."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

from numfacts.answers.restoring import CHOICES, DEFAULTS, restore, restore_date, restore_unit
from numfacts.errors import InputError, UsageError
from numfacts.files import literal_path
from numfacts.readers import STDIN, OnError, Row, ending, read_rows
from numfacts.readers.rows import JSON_LINES, Wanted
from numfacts.readers.run_folder import shards
from numfacts.readers.streams import stop
from numfacts.records import COLUMNS, Fact
from numfacts.writers import FACT_COLUMNS, FACTS, write_rows
from numfacts.writers.parquet import SQL_TYPES

FactSource = str | Path | Iterable[str | Path] | Iterable[Fact] | Iterable[Mapping[str, Any]]
"""A file or run folder, several of them, facts, their rows as dicts, or a DataFrame."""

_REQUIRED = ("entity", "value")
_SQL_COLUMNS = {name: SQL_TYPES[kind] for name, kind in FACT_COLUMNS.items()}
_MEMORY = "700MB"  # A larger sort goes to disk.


class Store:
    def __init__(self, database: duckdb.DuckDBPyConnection, scratch: Path) -> None:
        self._database, self._scratch = database, scratch
        self._n_files = 0

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> Iterator[tuple[Any, ...]]:
        """Stream a result. Users' text goes in `parameters` or through `put`, never in `sql`."""
        result = self._database.cursor().execute(sql, parameters)
        return chain.from_iterable(iter(lambda: result.fetchmany(2048), []))

    def put(self, table: str, columns: Sequence[str], rows: Iterable[Sequence[str | None]]) -> None:
        """Make a table of text columns. DuckDB takes rows from a file many times as fast as from Python."""
        path = self._new_file("jsonl")
        with path.open("w", encoding="ascii") as stream:
            stream.writelines(json.dumps(dict(zip(columns, row, strict=True))) + "\n" for row in rows)
        types = dict.fromkeys(columns, "VARCHAR")
        self._database.read_json(literal_path(path), columns=types, format="newline_delimited").create(table)

    def load(self, source: FactSource, unfinished: bool, min_confidence: float, on_error: OnError) -> None:
        items = iter([source] if isinstance(source, str | Path) else _records(source))
        first = next(items, None)
        if isinstance(first, str | Path):
            parts = [self._read(Path(path), unfinished, on_error) for path in (first, *items)]
        else:
            parts = [self._restore(_as_rows(() if first is None else chain([first], items)), on_error)]
        facts = parts[0]
        for part in parts[1:]:
            facts = facts.union(part)
        if min_confidence:
            facts = facts.filter(f"coalesce(confidence, 1) >= {float(min_confidence)}")
        facts.create_view("facts")

    def _read(self, path: Path, unfinished: bool, on_error: OnError) -> duckdb.DuckDBPyRelation:
        files = shards(path, unfinished=unfinished) if path.is_dir() else [path]
        rows = chain.from_iterable(read_rows(file, _REQUIRED, COLUMNS, on_error=on_error) for file in files)
        direct = self._read_directly(files) if files and path != STDIN else None
        return self._restore(rows, on_error) if direct is None else direct

    def _read_directly(self, files: list[Path]) -> duckdb.DuckDBPyRelation | None:
        """Files that are as we write them need no pass through Python. None for others, which need a closer look."""
        if ending(files[0]) not in (".parquet", *JSON_LINES) or not all(file.is_file() for file in files):
            return None
        names = [literal_path(file) for file in files]
        try:
            if ending(files[0]) in JSON_LINES:
                first = next(read_rows(files[0]), None)
                if first and not _are_ours(first.values):
                    return None
                lines = self._database.read_json(
                    names, columns=_SQL_COLUMNS, format="newline_delimited", hive_partitioning=False
                )
                staged = self._new_file("parquet")
                lines.write_parquet(str(staged), row_group_size=20_000)
                names = [literal_path(staged)]
            table = self._database.read_parquet(names, hive_partitioning=False)
            return typed if _are_ours(table.columns) and _is_sound(typed := _typed(table)) else None
        except (duckdb.Error, ValueError):
            return None

    def _restore(self, rows: Iterable[Row], on_error: OnError) -> duckdb.DuckDBPyRelation:
        def restored() -> Iterator[dict[str, Any]]:
            for row in rows:
                try:
                    yield restore(row.values)
                except ValueError as error:
                    on_error(InputError(f"{row.place}: {error}"))

        staged = self._new_file("parquet")
        write_rows(restored(), FACTS, staged)
        return self._database.read_parquet(literal_path(staged), hive_partitioning=False)

    def _new_file(self, kind: str) -> Path:
        self._n_files += 1
        return self._scratch / f"{self._n_files}.{kind}"


@contextmanager
def open_store(
    source: FactSource, *, unfinished: bool = False, min_confidence: float | None = None, on_error: OnError = stop
) -> Iterator[Store]:
    if not 0 <= (min_confidence or 0) <= 1:
        raise UsageError(f"the minimum confidence must be between 0 and 1, not {min_confidence}")
    with TemporaryDirectory() as scratch:
        config: dict[str, Any] = {
            "memory_limit": _MEMORY,
            "temp_directory": scratch,
            "autoinstall_known_extensions": False,
        }
        with duckdb.connect(config=config) as database:
            database.execute("SET enable_progress_bar = false")
            store = Store(database, Path(scratch))
            store.load(source, unfinished, min_confidence or 0, on_error)
            try:
                yield store
            except (duckdb.IOException, duckdb.InvalidInputException, duckdb.ConversionException) as error:
                raise InputError(f"the facts can't be read to their end: {str(error).splitlines()[0]}") from error


def _are_ours(names: Iterable[str]) -> bool:
    names, wanted = list(names), Wanted(_REQUIRED, COLUMNS)
    return wanted.names(names) == names and not wanted.missing(names)


def _typed(table: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    """All the columns of a fact, whichever of them the table has."""
    cells = []
    for name, kind in _SQL_COLUMNS.items():
        cell = f'CAST("{name}" AS {kind})' if name in table.columns else f"NULL::{kind}"
        if name in DEFAULTS:
            cell = f"coalesce({cell}, {DEFAULTS[name]!r})"
        cells.append(f'{cell} AS "{name}"')
    return table.project(", ".join(cells))


def _is_sound(table: duckdb.DuckDBPyRelation) -> bool:
    lists = ", ".join(f"list(DISTINCT {name})" for name in ("unit", "date", *CHOICES))
    numbers = "isfinite(value + coalesce(value_high, 0)) AND coalesce(confidence, 0) BETWEEN 0 AND 1"
    blanks = "'' IN (entity, relation, time, unit_text)"
    [(n_bad, *distinct)] = table.aggregate(f"count_if(({numbers}) IS NOT TRUE OR {blanks}), {lists}").fetchall()
    units, dates, *chosen = ({cell for cell in cells or () if cell is not None} for cells in distinct)
    return (
        not n_bad
        and all(cells <= set(choices) for cells, choices in zip(chosen, CHOICES.values(), strict=True))
        and all(restore_date(date) == date for date in dates)
        and all(restore_unit(unit) == unit for unit in units)
    )


def _records(source: Any) -> Iterable[Any]:
    if hasattr(source, "to_dict") and hasattr(source, "notna"):  # A DataFrame, without importing pandas to ask.
        return list(source.astype(object).where(source.notna(), None).to_dict("records"))
    if isinstance(source, Mapping) or not isinstance(source, Iterable):
        raise UsageError(f"give a file, a run folder or a list of facts, not a {type(source).__name__}")
    return source


def _as_rows(items: Iterable[Any]) -> Iterator[Row]:
    for number, item in enumerate(items, 1):
        if not isinstance(item, Fact | Mapping):
            raise UsageError(f"item {number} is a {type(item).__name__}, not a Fact or a dict")
        yield Row(item.to_dict() if isinstance(item, Fact) else dict(item), number, "fact")
