"""What can go wrong for a user. Each message names the place, the cause and, where there is one, the remedy."""

from collections.abc import Iterator
from contextlib import contextmanager


class NumfactsError(Exception):
    """The base of every error that numfacts raises on purpose."""


class InputError(NumfactsError, ValueError):
    """A file, or a part of one, can't be read or written. The command line exits with 1."""


class UsageError(NumfactsError, ValueError):
    """The call itself is wrong: an unknown model, a bad schema, a missing extra. The command line exits with 2."""


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Wrap the imports of optional libraries, so that a missing one names the extra that has it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise UsageError(f"{purpose} needs {error.name}: pip install 'numfacts[{extra}]'") from error
