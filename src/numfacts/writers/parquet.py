"""Parquet, by DuckDB, with the same column types whatever the rows hold."""

from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from numfacts.writers.columns import Layout, Rows
from numfacts.writers.lines import write_jsonl

SQL_TYPES = {str: "VARCHAR", int: "BIGINT", float: "DOUBLE", bool: "BOOLEAN"}


def write(rows: Rows, layout: Layout, path: Path) -> None:
    path.touch()  # An unwritable place shows before the work, not after.
    # DuckDB takes rows from a file many times as fast as from Python.
    with TemporaryDirectory() as scratch, duckdb.connect(config={"threads": 1}) as database:
        staged = Path(scratch, "rows.jsonl")
        with staged.open("w", encoding="utf-8", errors="replace") as stream:
            write_jsonl(rows, layout, stream)
        types = {name: SQL_TYPES[kind] for name, kind in layout.columns.items()}
        try:
            table = database.read_json(str(staged), columns=types, format="newline_delimited")
            table.write_parquet(str(path), compression="zstd", row_group_size=20_000, use_tmp_file=False)
        except duckdb.IOException as error:
            raise OSError(str(error)) from error
