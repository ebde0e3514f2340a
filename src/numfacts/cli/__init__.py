"""The command line: one thin module for each command."""

import typer

from numfacts.cli import train

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.add_typer(train.app, name="train")


def main() -> None:
    app()
