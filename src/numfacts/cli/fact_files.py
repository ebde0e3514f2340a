"""What the commands that read fact files share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from numfacts.cli.messages import Problems, say
from numfacts.progress import track
from numfacts.writers import Format, Layout, write_rows

if TYPE_CHECKING:
    from numfacts.answers.store import Store

FactsArgument = Annotated[
    list[Path], typer.Argument(metavar="FACTS", help="Fact files, run folders, or - for standard input.")
]
UnfinishedOption = Annotated[bool, typer.Option("--unfinished", help="Read a run folder that is not finished.")]
OwnSchemaOption = Annotated[
    str | None, typer.Option(metavar="FILE", help="The schema that the facts were extracted with, if it is your own.")
]


@contextmanager
def reading_facts(paths: list[Path], unfinished: bool, min_confidence: float | None) -> Iterator["Store"]:
    """A bad row is named and passed over, and the command then exits with 1."""
    from numfacts.answers.store import open_store

    problems = Problems()
    with open_store(paths, unfinished=unfinished, min_confidence=min_confidence, on_error=problems) as store:
        if problems.count and next(store.rows("SELECT 1 FROM facts LIMIT 1"), None) is None:
            problems.exit_if_any()  # Nothing could be read, so an older output stays as it is.
        yield store
    problems.exit_if_any()


def write_answer(rows: Iterable[dict[str, Any]], layout: Layout, output: Path | None, format: Format | None) -> None:
    n_rows = 0

    def counted() -> Iterator[dict[str, Any]]:
        nonlocal n_rows
        for row in track(rows, "Writing") if output else rows:
            n_rows += 1
            yield row

    write_rows(counted(), layout, output, format)
    if output or not n_rows:
        say(f"{n_rows:,} row{'s' * (n_rows != 1)}" + (f" in {output}" if output else ""))
