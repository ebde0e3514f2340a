"""Writing that never leaves half a file, and paths as DuckDB takes them."""

import glob
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from numfacts.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path beside `path`, which takes its place only if the block succeeds."""
    path = path.resolve()  # A link keeps pointing at the file.
    partial = path.with_name(f".partial-{os.getpid()}-{path.name}")
    try:
        yield partial
        if path.exists():
            partial.chmod(path.stat().st_mode)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Name the file when it can't be written, as on a full disk."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: can't be written: {error.strerror or error}") from error


def literal_path(path: Path) -> str:
    """For DuckDB, which reads a path as a pattern or a URL."""
    return glob.escape(str(path.resolve()))
