"""What the commands that read documents share: their options, and the run from inputs to output."""

import inspect
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from numfacts.cli.messages import Problems, say
from numfacts.cli.options import FormatOption, OutputOption
from numfacts.errors import UsageError
from numfacts.progress import track
from numfacts.readers import Fields, find_files, read_documents
from numfacts.records import Document, Fact
from numfacts.writers import FACTS, Layout, check_output, write_rows

if TYPE_CHECKING:
    from numfacts.runner import Extractor


def _about_documents(help: str, metavar: str) -> Any:
    return typer.Option(help=help, metavar=metavar, rich_help_panel="About the documents")


@dataclass(frozen=True, kw_only=True)
class Job:
    """What to read and where to write. Each field is an argument or option of every command under `takes_job`."""

    inputs: Annotated[
        list[str] | None, typer.Argument(metavar="INPUT", help="Files, folders, or - for standard input.")
    ] = None
    text: Annotated[str | None, typer.Option(help="Read this text.")] = None
    output: OutputOption = None
    format: FormatOption = None
    subject: Annotated[str | None, _about_documents("Who or what they are about, unless they say.", "NAME")] = None
    date: Annotated[str | None, _about_documents("When they were written, unless they say.", "YYYY-MM-DD")] = None
    text_column: Annotated[str, _about_documents("The column or field with the text.", "NAME")] = Fields.text
    subject_field: Annotated[str, _about_documents("The column or field with the subject.", "NAME")] = Fields.subject
    date_field: Annotated[str, _about_documents("The column or field with the date.", "NAME")] = Fields.date

    def files(self, problems: Problems, tally: Counter[str]) -> list[Path]:
        """The files to read, listed before anything is written among them."""
        if not self.inputs and self.text is None:
            raise UsageError("nothing to read: give a file, a folder, - for standard input, or --text")
        files = list(find_files(self.inputs or (), on_error=problems, tally=tally))
        check_output(self.output, files)
        return files

    def documents(self, files: Iterable[Path], problems: Problems, tally: Counter[str]) -> Iterator[Document]:
        if self.text is not None:
            yield Document(text=self.text, subject=self.subject, date=self.date)
        fields = Fields(text=self.text_column, subject=self.subject_field, date=self.date_field)
        for document in read_documents(files, fields, on_error=problems, tally=tally):
            yield replace(document, subject=document.subject or self.subject, date=document.date or self.date)


def takes_job(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the fields of Job as options. Its first parameter receives them as one Job."""
    shared = inspect.signature(Job).parameters
    _, *own = (p.replace(kind=p.KEYWORD_ONLY) for p in inspect.signature(command).parameters.values())

    @wraps(command)
    def with_job(**options: Any) -> None:
        command(Job(**{name: options.pop(name) for name in shared}), **options)

    with_job.__signature__ = inspect.Signature([*own, *shared.values()])  # type: ignore[attr-defined]
    with_job.__annotations__ = {p.name: p.annotation for p in (*own, *shared.values())}
    return with_job


def run_job(job: Job, load: Callable[[], "Extractor"], layout: Layout = FACTS) -> None:
    """Check the call, load the extractor, stream its facts to the output, and say what was left out."""
    problems = Problems()
    tally: Counter[str] = Counter()
    files = job.files(problems, tally)
    extractor = load()
    results = extractor.pipe(job.documents(files, problems, tally))
    write_rows(_rows(results, job, problems, tally), layout, job.output, job.format)
    _summarise(tally + extractor.tally, job)
    problems.exit_if_any()


def _rows(results: Iterable[list[Fact]], job: Job, problems: Problems, tally: Counter[str]) -> Iterator[dict[str, Any]]:
    for facts in track(results, "Reading") if job.output else results:
        tally.update(documents=1, facts=len(facts))
        yield from (fact.to_dict() for fact in facts)
        if not job.output:
            sys.stdout.flush()  # The next program in a pipe gets each document's facts as they come.
    if not tally["documents"]:
        problems.exit_if_any()  # Nothing could be read, so an older output stays as it is.


def _summarise(tally: Counter[str], job: Job) -> None:
    facts, documents = tally.pop("facts", 0), tally.pop("documents", 0)
    if job.output or (not facts and sys.stdout.isatty()):
        where = f" in {job.output}" if job.output else ""
        say(f"{_counted(facts, 'facts')} from {_counted(documents, 'documents')}{where}")
    for reason, count in tally.items():
        say(_counted(count, reason) + " (--min-confidence 0 gives all)" * (reason == "facts held back"))


def _counted(count: int, things: str) -> str:
    """`things` starts with a regular plural: "tables passed over"."""
    noun, space, rest = things.partition(" ")
    return f"{count:,} {noun.removesuffix('s') if count == 1 else noun}{space}{rest}"
