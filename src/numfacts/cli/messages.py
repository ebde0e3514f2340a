"""What the command line says on stderr."""

import sys

import typer

from numfacts.errors import InputError
from numfacts.writers.display import printable


def say(message: object) -> None:
    print("numfacts:", "\n".join(map(printable, str(message).split("\n"))), file=sys.stderr)


class Problems:
    """The `on_error` of a command: it names each unreadable input at once, and remembers for the exit status."""

    def __init__(self) -> None:
        self.count = 0

    def __call__(self, error: InputError) -> None:
        self.count += 1
        say(error)

    def exit_if_any(self) -> None:
        if self.count:
            raise typer.Exit(1)
