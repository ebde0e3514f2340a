"""What a run was started with, so that going on with anything else can be refused."""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numfacts
from numfacts.errors import UsageError
from numfacts.methods.registry import MODEL_NAMES
from numfacts.progress import track
from numfacts.readers import STDIN

_MAY_NAME_FILES = ("--model", "--schema", "--pipeline")
_NAMED = 5


def describe_settings(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options as given, the contents of the files that they name, and the version, which fixes the built-ins."""
    settings = {"the version of numfacts": numfacts.__version__, **options}
    for name in _MAY_NAME_FILES:
        if options.get(name) in (None, *MODEL_NAMES):
            continue
        path = Path(options[name])
        for file in [path] if name == "--schema" else sorted(path.rglob("*")):
            if file.is_file():
                settings[f"the SHA-256 of {file}"] = _digest(file)[:16]
    return settings


def describe_inputs(files: Iterable[Path]) -> list[tuple[str, str]]:
    """By content, so that a corpus may be copied or touched, and no edit passes unseen."""
    files = list(files)
    for path in files:
        if path == STDIN or path.is_fifo() or path.is_char_device():
            raise UsageError(f"a run folder needs input that can be read again, and {path} is a stream: give files")
    return [(str(path), _digest(path)) for path in track(files, "Checking the inputs")]


def changed_settings(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    def show(value: Any) -> str:
        return "none" if value is None else repr(value)[:80]

    changed = (name for name in {**old, **new} if old.get(name) != new.get(name))
    return [f"{name} was {show(old.get(name))} and is now {show(new.get(name))}" for name in changed]


def changed_inputs(old: list[tuple[str, str]], new: list[tuple[str, str]]) -> list[str]:
    before, now = dict(old), dict(new)
    changes = [
        f"the input {name} " + ("is new" if name not in before else "has changed" if name in now else "is gone")
        for name in {**before, **now}
        if before.get(name) != now.get(name)
    ]
    return changes or ["the inputs are in another order, or repeated"] * (old != new)


def summarise(changes: list[str]) -> str:
    return "; ".join(changes[:_NAMED]) + f"; and {len(changes) - _NAMED:,} more" * (len(changes) > _NAMED)


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError:
        return "unreadable"  # Its reader will say why.
