"""A job's run, from its inputs to a file, a run folder or standard output."""

import os
import stat
import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from numfacts.cli.messages import Problems, say
from numfacts.cli.meter import closing_line, count_skipped, say_left_out, show_progress
from numfacts.errors import UsageError
from numfacts.finishing.dates.periods import check_date
from numfacts.readers import Fields, find_files
from numfacts.runner import Extractor
from numfacts.runner.batches import READ, UNREADABLE, WRITTEN, Batch, Cursor
from numfacts.runner.corpus import Corpus
from numfacts.runner.pool import LARGE, available_cores, run_locally
from numfacts.writers import Layout, check_output, write_rows

if TYPE_CHECKING:
    from numfacts.cli.job import Job


class Running:
    def __init__(self, job: "Job", load: Callable[[], Extractor]) -> None:
        self.job, self.load = job, load
        self.problems = Problems()
        self.tally: Counter[str] = Counter()
        # Listed before anything is written among them.
        files = list(find_files(job.inputs or (), on_error=self.problems, tally=self.tally))
        self.tally[UNREADABLE] = self.problems.count
        if job.folder:
            files = _outside(job.folder, files, job.inputs or [])
        check_date(job.date)
        fields = Fields(text=job.text_column, subject=job.subject_field, date=job.date_field)
        self.corpus = Corpus(files=files, text=job.text, fields=fields, subject=job.subject, date=job.date)

    def write(self, output: Path | None, layout: Layout) -> None:
        check_output(output, self.corpus.files)
        format = None if self.job.format == "parquet" else self.job.format
        with closing(self._batches(Cursor(), watched=bool(output) or _stdout_is_a_file())) as batches:
            first = [] if output else [next(batches)]  # A model that won't load must not leave a header on stdout.
            write_rows(self._rows(chain(first, batches), output), layout, output, format)
        n_documents = self.tally[READ] + count_skipped(self.tally)
        is_blank = sys.stdout.isatty() and not self.tally[WRITTEN]
        self._close(spoken=bool(output) or n_documents > 1 or self.corpus.size >= LARGE or is_blank)

    def write_run(self, folder: Path) -> None:
        from numfacts.runner.runs import open_run

        with open_run(folder, self.corpus.files, self.job.settings) as run:
            self.tally += Counter(run.manifest.tally)
            if run.manifest.finished:
                say(f"the run in {self.job.output} is already finished: {closing_line(self.tally)}")
                return
            if run.cursor > Cursor():
                say(f"going on with the run in {self.job.output}, after {closing_line(self.tally)}")
            for problem in run.manifest.problems:
                self.problems(problem)
            try:
                with closing(self._batches(run.cursor, watched=True)) as batches:
                    run.record(batches, self.problems.first)
            except BaseException:
                if run.cursor > Cursor():
                    say(f"stopped after {closing_line(Counter(run.manifest.tally))}; the same command goes on")
                raise
        self._close(spoken=True)

    def _batches(self, start: Cursor, *, watched: bool) -> Generator[Batch, None, None]:
        job, corpus = self.job, self.corpus
        batches = corpus.batches(start, self.problems)
        workers = job.workers or available_cores()
        if job.ray or job.ray_address:
            from numfacts.runner.ray_data import run_on_ray

            engine = run_on_ray(self.load, batches, job.workers if job.ray_address else workers, job.ray_address)
        else:
            engine = run_locally(self.load, batches, workers, size=corpus.size, isolate=corpus.may_crash)
        with closing(engine):
            done = map(self._noted, engine)
            yield from show_progress(done, corpus.size, self.tally) if watched else done

    def _noted(self, batch: Batch) -> Batch:
        self.tally += batch.tally
        for problem in batch.problems:
            self.problems(problem)
        return batch

    def _rows(self, batches: Iterable[Batch], output: Path | None) -> Iterator[dict[str, Any]]:
        for batch in batches:
            yield from batch.records()
            if not output:
                sys.stdout.flush()  # The next program in a pipe gets the facts as they come.
        if not self.tally[READ]:
            self.problems.exit_if_any()  # Nothing could be read, so an older output stays as it is.

    def _close(self, *, spoken: bool) -> None:
        say_left_out(self.tally)
        if spoken:
            say(closing_line(self.tally) + (f" to {self.job.output}" if self.job.output else ""))
        self.problems.exit_if_any()


def _outside(folder: Path, files: list[Path], named: list[str]) -> list[Path]:
    """A run folder may lie inside a folder of inputs: its shards are not among them."""
    folder = folder.resolve()
    for path in map(Path, named):
        if path.resolve().is_relative_to(folder):
            raise UsageError(f"{path} is an input, so {folder} can't be the run folder: give a new or empty one")
    inside = {parent for parent in {path.parent for path in files} if parent.resolve().is_relative_to(folder)}
    return [path for path in files if path.parent not in inside]


def _stdout_is_a_file() -> bool:
    """Else the rows, or what the next program makes of them, may go to the same screen as a bar would."""
    with suppress(OSError, ValueError):
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    return False
