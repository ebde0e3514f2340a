"""Writing a run folder, so that the same command goes on from wherever it was stopped."""

import json
import os
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import filelock

from numfacts.errors import InputError, UsageError
from numfacts.files import writing
from numfacts.readers import reading
from numfacts.readers.run_folder import MANIFEST, Manifest, read_manifest, shards
from numfacts.runner import fingerprints
from numfacts.runner.batches import READ, Batch, Cursor
from numfacts.writers import FACTS, Rows
from numfacts.writers.lines import write_jsonl

INPUTS = "_inputs.json"  # Apart from the manifest, which is written again with each shard.
SHARD_ROWS = 20_000
SHARD_SECONDS = (0.5, 60)  # A shard takes a quarter of the time so far, within these: it is what a kill can cost.
_LOCK, _PARTIAL = ".lock", ".partial"


@contextmanager
def open_run(folder: Path, files: list[Path], options: Mapping[str, Any]) -> Iterator["Run"]:
    """Start the run in `folder`, or take it up if it was started with the same files and options."""
    settings = json.loads(json.dumps(fingerprints.describe_settings(options)))
    inputs = fingerprints.describe_inputs(files)
    if (folder / MANIFEST).exists() and read_manifest(folder).finished:
        yield Run(folder, _take_up(folder, settings, inputs))  # No lock: nothing is written, or even touched.
        return
    with _locked(folder):
        is_new = not (folder / MANIFEST).exists()
        run = Run(folder, _start(folder, settings, inputs) if is_new else _take_up(folder, settings, inputs))
        is_mistaken = False
        try:
            yield run
            is_mistaken = bool(run.manifest.problems)
        except UsageError:
            is_mistaken = True
            raise
        finally:
            # A mistyped model, file or column must not bar the corrected command.
            if is_new and is_mistaken and not run.manifest.tally.get(READ):
                for name in (MANIFEST, INPUTS, *run.manifest.shards):
                    (folder / name).unlink()


class Run:
    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder, self.manifest = folder, manifest

    @property
    def cursor(self) -> Cursor:
        return Cursor(self.manifest.files_done, self.manifest.records_done)

    def record(self, batches: Iterable[Batch], problems: list[str]) -> None:
        """Write the rest of the run. `problems` grows meanwhile, and is kept for whoever takes the run up."""
        started = committed = time.monotonic()
        shortest, longest = SHARD_SECONDS
        shard, n_rows = None, 0
        try:
            for batch in batches:
                # One assignment, so that Ctrl-C can't come between a batch's rows and its cursor.
                shard = _joined(shard, batch)
                n_rows += sum(map(len, batch.rows))
                now = time.monotonic()
                if n_rows >= SHARD_ROWS or now - committed >= min(max((now - started) / 4, shortest), longest):
                    self._commit(shard, problems)
                    shard, n_rows, committed = None, 0, now
        except BaseException:
            if shard and shard.end > self.cursor:
                with suppress(InputError):
                    self._commit(shard, problems)
            raise
        self._commit(shard or Batch(end=self.cursor), problems, finished=True)

    def _commit(self, shard: Batch, problems: list[str], *, finished: bool = False) -> None:
        written = dict(self.manifest.shards)
        if any(shard.rows) or (finished and not written):
            path = self.folder / f"part-{len(written):06}.{self.manifest.settings['--format']}"
            with _durably_replacing(path) as partial:
                _write_shard(shard.records(), partial, path.suffix)
            written[path.name] = path.stat().st_size
        manifest = replace(
            self.manifest,
            finished=finished,
            files_done=shard.end.files,
            records_done=shard.end.records,
            tally=dict(Counter(self.manifest.tally) + shard.tally),
            problems=problems.copy(),
            shards=written,
        )
        _write_json(self.folder / MANIFEST, asdict(manifest))
        self.manifest = manifest


def _joined(earlier: Batch | None, batch: Batch) -> Batch:
    return replace(batch, rows=earlier.rows + batch.rows, tally=earlier.tally + batch.tally) if earlier else batch


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """The system releases the lock when its holder dies, however it dies."""
    if folder.is_dir() and not (folder / MANIFEST).exists():
        # A run that is just starting may put any of these there meanwhile.
        strangers = {path.name for path in folder.iterdir()} - {_LOCK, _PARTIAL, INPUTS, MANIFEST, ".DS_Store"}
        if strangers:
            raise UsageError(f"{folder} is no run folder and holds {min(strangers)}: give a new or empty folder")
    lock, existed = filelock.FileLock(folder / _LOCK, timeout=0), folder.exists()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise UsageError(f"another run is writing to {folder}: wait for it to end, or choose another folder") from None
    except OSError as error:
        raise UsageError(f"{folder} can't be a run folder: {error.strerror}") from error
    try:
        yield
    finally:
        lock.release()
        if not existed and not (folder / MANIFEST).exists():
            with suppress(OSError):
                (folder / _LOCK).unlink(missing_ok=True)
                folder.rmdir()


def _start(folder: Path, settings: dict[str, Any], inputs: list[tuple[str, str]]) -> Manifest:
    manifest = Manifest(settings=settings)
    _write_json(folder / INPUTS, inputs)
    _write_json(folder / MANIFEST, asdict(manifest))
    return manifest


def _take_up(folder: Path, settings: dict[str, Any], inputs: list[tuple[str, str]]) -> Manifest:
    manifest = read_manifest(folder)
    with reading(folder / INPUTS):
        old_inputs = [(name, digest) for name, digest in json.loads((folder / INPUTS).read_bytes())]
    changes = fingerprints.changed_settings(manifest.settings, settings)
    if changes := changes + fingerprints.changed_inputs(old_inputs, inputs):
        raise UsageError(
            f"{folder} holds a different run: {fingerprints.summarise(changes)}. "
            "Repeat the first command, or choose another folder"
        )
    shards(folder, unfinished=True)
    if not manifest.finished:  # A kill may have come between a shard and the manifest that would have listed it.
        (folder / f"part-{len(manifest.shards):06}.{settings['--format']}").unlink(missing_ok=True)
    return manifest


def _write_shard(rows: Rows, path: Path, kind: str) -> None:
    if kind == ".parquet":
        from numfacts.writers import parquet

        parquet.write(rows, FACTS, path)
    else:
        with path.open("w", encoding="utf-8", errors="replace", newline="") as stream:
            write_jsonl(rows, FACTS, stream)


def _write_json(path: Path, value: object) -> None:
    with _durably_replacing(path) as partial:
        partial.write_text(json.dumps(value, indent=1) + "\n", encoding="utf-8")


@contextmanager
def _durably_replacing(path: Path) -> Iterator[Path]:
    """Unlike `files.replacing`, it survives a power cut, and leaves nothing that a glob for shards would match."""
    partial = path.with_name(_PARTIAL)
    try:
        with writing(path):
            yield partial
            with partial.open("rb+") as stream:
                os.fsync(stream.fileno())
            partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
