"""The command line: one thin module for each command."""

import io
import os
import sys
from typing import Annotated

import typer

import numfacts
from numfacts.cli import count, enrich, evaluate, extract, search, table, train
from numfacts.cli.messages import say
from numfacts.errors import NumfactsError, UsageError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(extract.extract)
app.command()(extract.quantities)
app.command()(count.count)
app.command()(table.table)
app.command()(enrich.enrich)
app.command()(search.search)
app.command()(evaluate.evaluate)
app.add_typer(train.app, name="train")


def _print_version(asked: bool) -> None:
    if asked:
        print("numfacts", numfacts.__version__)
        raise typer.Exit


@app.callback()
def _describe(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """English text in, a table of numerical facts out: who has how much of what, and when."""


def main(arguments: list[str] | None = None) -> None:
    """Exit with 0 if all was read, 1 if some input was not, and 2 for a wrong call. Typer quiets Ctrl-C and pipes."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
    try:
        app(arguments, prog_name="numfacts")
    except NumfactsError as error:
        say(error)
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except Exception as error:
        if os.environ.get("NUMFACTS_DEBUG"):
            raise
        if isinstance(error, OSError):
            say(": ".join(map(str, filter(None, (error.filename, error.strerror or error)))))
        else:
            say(f"internal error ({type(error).__name__}: {error}); NUMFACTS_DEBUG=1 shows where")
        sys.exit(1)
