"""What the command line says on stderr."""

import sys

import typer

from numfacts.errors import InputError
from numfacts.writers.display import printable

_REMEMBERED = 100


def say(message: object) -> None:
    print("numfacts:", "\n".join(map(printable, str(message).split("\n"))), file=sys.stderr)


class Problems:
    """The `on_error` of a command: it names each unreadable input at once, and remembers for the exit status."""

    def __init__(self) -> None:
        self.count = 0
        self.first: list[str] = []

    def __call__(self, error: InputError | str) -> None:
        self.count += 1
        if str(error) not in self.first:  # A run that is taken up may meet again what it had read ahead.
            say(error)
            self.first += [str(error)] * (len(self.first) < _REMEMBERED)

    def exit_if_any(self) -> None:
        if self.count:
            raise typer.Exit(1)
