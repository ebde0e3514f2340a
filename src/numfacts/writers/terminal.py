"""A table for the terminal."""

from itertools import islice

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from numfacts.writers.columns import Layout, Rows
from numfacts.writers.display import printable, show, shown_columns

_PAGE = 60  # Columns are fitted to a page of rows at a time, so that a long run shows results as it goes.


def write_table(rows: Rows, layout: Layout) -> None:
    console = Console()
    if not console.is_terminal:
        console.width = 200
    remaining = iter(rows)
    for number, page in enumerate(iter(lambda: list(islice(remaining, _PAGE)), [])):
        names = shown_columns(page, layout)
        columns = [
            Column(Text(printable(name)), justify="left" if layout.columns[name] is str else "right", overflow="fold")
            for name in names
        ]
        table = Table(*columns, box=None, pad_edge=False)
        for row in page:
            table.add_row(*(Text(show(row, name)) for name in names))
        if number:
            console.line()
        console.print(table)
