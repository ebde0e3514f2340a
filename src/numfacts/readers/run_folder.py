"""A run folder: shards of facts, and a manifest that lists the whole ones in order."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from numfacts.errors import InputError

MANIFEST = "_manifest.json"  # pandas, Arrow and Spark pass over names that start with an underscore.
FORMAT_VERSION = 1


@dataclass(kw_only=True)
class Manifest:
    """Replacing this file is what commits a shard: one that it does not list is not part of the run."""

    format: int = FORMAT_VERSION
    finished: bool = False
    settings: dict[str, Any]
    files_done: int = 0
    records_done: int = 0
    """In the file after those."""
    tally: dict[str, int] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    shards: dict[str, int] = field(default_factory=dict)
    """Each one's name and its size in bytes."""


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise InputError(f"{folder} is not a run folder: it has no {MANIFEST}")
    try:
        fields = json.loads(path.read_bytes())
        if fields["format"] <= FORMAT_VERSION:
            manifest = Manifest(**fields)
            manifest.shards = {Path(name).name: int(size) for name, size in manifest.shards.items()}
            return manifest
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{path} is damaged ({type(error).__name__}: {error})") from error
    raise InputError(
        f"the run in {folder} has format {fields['format']}, and this numfacts reads up to {FORMAT_VERSION}: "
        "upgrade numfacts"
    )


def shards(folder: Path, *, unfinished: bool = False) -> list[Path]:
    """The files of a run's facts, in order. With `unfinished`, those that a run has so far."""
    manifest = read_manifest(folder)
    if not manifest.finished and not unfinished:
        raise InputError(
            f"the run in {folder} is unfinished: repeat its command to finish it, or read what it has with --unfinished"
        )
    for name, size in manifest.shards.items():
        if not (folder / name).is_file():
            raise InputError(f"{folder / name} is missing from its run")
        if (folder / name).stat().st_size != size:
            raise InputError(f"{folder / name} has been changed or cut short since its run wrote it")
    return [folder / name for name in manifest.shards]
