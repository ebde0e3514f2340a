"""A model is a folder: a JSON manifest beside weights that load without running code."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from numfacts.errors import NumfactsError, UsageError
from numfacts.files import replacing

MANIFEST = "manifest.json"
FORMAT_VERSION = 1


def write_manifest(folder: Path, method: str, **settings: Any) -> None:
    """Write the manifest. Do so last: it is what marks a folder as a whole model."""
    manifest = {"format": FORMAT_VERSION, "method": method, **settings}
    with replacing(folder / MANIFEST) as partial:
        partial.write_text(json.dumps(manifest, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def read_manifest(folder: Path) -> dict[str, Any]:
    if not (folder / MANIFEST).is_file():
        raise UsageError(f"{folder} is not a model: it has no {MANIFEST}")
    with reporting_damage(folder):
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] > FORMAT_VERSION:
            raise UsageError(
                f"the model in {folder} has format {manifest['format']}, and this numfacts reads up to "
                f"{FORMAT_VERSION}: upgrade numfacts"
            )
    return manifest


@contextmanager
def reporting_damage(folder: Path) -> Iterator[None]:
    """Name the folder when its files won't load. The libraries that read them share no narrower error type."""
    try:
        yield
    except NumfactsError:
        raise
    except Exception as error:
        raise UsageError(f"the model in {folder} is damaged ({type(error).__name__}: {error})") from error
