"""Finding spaCy's English pipeline, which is not on PyPI."""

import asyncio
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from numfacts.errors import UsageError, needs_extra

if TYPE_CHECKING:
    from spacy.language import Language

NAME = "en_core_web_sm"
VERSION = "3.8.0"
SHA256 = bytes.fromhex("27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121")


@cache
def load_pipeline(name: str | None = None, *, exclude: tuple[str, ...] = ("ner",)) -> "Language":
    """Load the pipeline of this name or path; by default, en_core_web_sm, fetched once if it is not installed.

    Named entities cost nearly as much as the parse, so they are left out unless `exclude` says otherwise.
    """
    with needs_extra("syntax", "this method"):
        import spacy

    source = name or (NAME if spacy.util.is_package(NAME) else _cached_pipeline())
    try:
        nlp = spacy.load(source, exclude=[*exclude, "senter"])
    except (OSError, ValueError, AttributeError, TypeError) as error:
        raise UsageError(f"can't load the spaCy pipeline {str(source)!r}: {error}") from error
    if "parser" not in (*nlp.pipe_names, *exclude):
        raise UsageError(f"the spaCy pipeline {str(source)!r} has no dependency parser: use one such as {NAME}")
    return nlp


def cache_folder() -> Path:
    with needs_extra("syntax", "this method"):
        from platformdirs import user_cache_path

    return user_cache_path("numfacts")


def _cached_pipeline() -> Path:
    folder = cache_folder() / f"{NAME}-{VERSION}"
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as unpacked:
            with ThreadPoolExecutor(1) as thread:  # A notebook's own thread already runs an event loop.
                thread.submit(asyncio.run, _download(Path(unpacked))).result()
            Path(unpacked, "site-packages", NAME, folder.name).rename(folder)
    except Exception as error:  # py-rattler's errors share no base class.
        if not folder.is_dir():  # Another worker may have got there first.
            raise UsageError(
                f"can't fetch spaCy's {NAME} from conda-forge into {folder.parent} ({error}): "
                f"install it with `python -m spacy download {NAME}`, or name a pipeline with --pipeline"
            ) from error
    return folder


async def _download(destination: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    wanted = f"spacy-model-{NAME} =={VERSION}"
    channels = await Gateway().query(["conda-forge"], ["noarch"], [wanted], recursive=False)
    urls = [record.url for records in channels for record in records if record.sha256 == SHA256]
    if not urls:
        raise LookupError(f"no build of {wanted} has the expected SHA-256")
    digest, _ = await download_and_extract(Client(), urls[0], destination, SHA256)
    if digest != SHA256:
        raise ValueError("the download does not have the expected SHA-256")
