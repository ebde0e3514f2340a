"""The options of the commands that read documents."""

import inspect
import os
import signal
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from numfacts.errors import UsageError
from numfacts.readers import Fields
from numfacts.writers import FACTS, Layout

if TYPE_CHECKING:
    from numfacts.runner import Extractor

_OUTPUT_HELP = "A .jsonl, .csv, .tsv, .xlsx, .parquet or .html file; or a FOLDER/, for a run that can be resumed."
_FORMAT_HELP = "Without -o, a terminal gets a table and a pipe jsonl. A run folder holds jsonl, or else parquet."
_ABOUT, _SCALE = "About the documents", "Large corpora"
_NOT_SETTINGS = ("inputs", "output", "workers", "ray", "ray_address")  # A run is the same whatever these are.


def _option(panel: str, help: str, metavar: str, **limits: Any) -> Any:
    return typer.Option(help=help, metavar=metavar, rich_help_panel=panel, **limits)


@dataclass(frozen=True, kw_only=True)
class Job:
    """What to read and where to write. Its arguments are those of every command under `takes_job`."""

    inputs: Annotated[
        list[str] | None, typer.Argument(metavar="INPUT", help="Files, folders, or - for standard input.")
    ] = None
    text: Annotated[str | None, typer.Option(help="Read this text.")] = None
    output: Annotated[str | None, typer.Option("--output", "-o", metavar="PATH", help=_OUTPUT_HELP)] = None
    format: Annotated[Literal["table", "jsonl", "csv", "tsv", "parquet"] | None, typer.Option(help=_FORMAT_HELP)] = None
    subject: Annotated[str | None, _option(_ABOUT, "Who or what they are about, unless they say.", "NAME")] = None
    date: Annotated[str | None, _option(_ABOUT, "When they were written, unless they say.", "YYYY-MM-DD")] = None
    text_column: Annotated[str, _option(_ABOUT, "The column or field with the text.", "NAME")] = Fields.text
    subject_field: Annotated[str, _option(_ABOUT, "The column or field with the subject.", "NAME")] = Fields.subject
    date_field: Annotated[str, _option(_ABOUT, "The column or field with the date.", "NAME")] = Fields.date
    workers: Annotated[int | None, _option(_SCALE, "Processes to use: by default, one a core.", "N", min=1)] = None
    ray: Annotated[bool, typer.Option("--ray", help="Run on a local Ray.", rich_help_panel=_SCALE)] = False
    ray_address: Annotated[str | None, _option(_SCALE, "Run on this Ray cluster.", "HOST:PORT")] = None

    settings: dict[str, Any] = field(init=False, default_factory=dict)
    """The command, and those of its options that decide the rows, as the user writes them."""

    @property
    def folder(self) -> Path | None:
        """The run folder, if the output is one."""
        if not self.output:
            return None
        path = Path(self.output)
        return path if self.output.endswith(("/", os.sep)) or path.is_dir() or not path.suffix else None

    def check(self) -> None:
        if not self.inputs and self.text is None:
            raise UsageError("nothing to read: give a file, a folder, - for standard input, or --text")
        if self.folder:
            if self.format not in (None, "jsonl", "parquet"):
                raise UsageError(f"a run folder holds jsonl or parquet; for {self.format}, name a file with its ending")
            if not self.folder.is_dir() and self.folder.exists():
                raise UsageError(f"{self.folder} is a file, so it can't be a run folder")
        elif self.output:
            if self.format and f".{self.format}" not in self.output.lower().replace(".ndjson", ".jsonl"):
                raise UsageError(f"the ending of {self.output} chooses its format, and is at odds with --format")
        elif self.format == "parquet":
            raise UsageError("--format parquet needs -o, with a .parquet file or a run folder")


def takes_job(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the arguments of Job as options. Its first parameter receives them as one Job."""
    shared = inspect.signature(Job).parameters
    _, *own = (p.replace(kind=p.KEYWORD_ONLY) for p in inspect.signature(command).parameters.values())

    @wraps(command)
    def with_job(**options: Any) -> None:
        settings = {f"--{name.replace('_', '-')}": options[name] for name in options if name not in _NOT_SETTINGS}
        job = Job(**{name: options.pop(name) for name in shared})
        job.settings.update({"the command": command.__name__, **settings, "--format": job.format or "jsonl"})
        job.check()
        command(job, **options)

    with_job.__signature__ = inspect.Signature([*own, *shared.values()])  # type: ignore[attr-defined]
    with_job.__annotations__ = {p.name: p.annotation for p in (*own, *shared.values())}
    return with_job


def run_job(job: Job, load: Callable[[], "Extractor"], layout: Layout = FACTS) -> None:
    """`load` must pickle, since workers call it too."""
    from numfacts.cli.running import Running
    from numfacts.runner.process import dedicate_process

    dedicate_process()  # It may be the one worker.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # Save what is done, as on Ctrl-C.
    if job.folder:
        Running(job, load).write_run(job.folder)
    else:
        Running(job, load).write(Path(job.output) if job.output else None, layout)
