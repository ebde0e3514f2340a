import json
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from numfacts.cli import main

FILLER = "The harbour is quiet in winter, and the boats stay in. " * 12


def article(number):
    return {"id": f"d{number}", "text": f"Pier {number} is {number + 5} m long. {FILLER}It cost €{number}.5 million."}


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def corpus():
    def write(n_documents, name="corpus.jsonl"):
        Path(name).write_text("".join(json.dumps(article(number)) + "\n" for number in range(n_documents)))
        return name

    return write


@pytest.fixture
def run(capsys):
    """The command line in this process: its exit status, standard output and standard error."""

    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main(list(arguments))
        return exit.value.code, *capsys.readouterr()

    return run


class Command(psutil.Popen):
    """The command line in a process of its own. Its shards are small, so a short run has many places to stop."""

    PROGRAM = "import numfacts.cli, numfacts.runner.runs as runs; runs.SHARD_ROWS = 200; numfacts.cli.main()"

    def __init__(self, *arguments, prepare=lambda: None, **options):
        def prepare_and_heed_ctrl_c():  # A test run in the background inherits an order to ignore it.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            prepare()

        options = {"stderr": subprocess.PIPE, "text": True, "preexec_fn": prepare_and_heed_ctrl_c, **options}
        super().__init__([sys.executable, "-c", self.PROGRAM, *arguments], **options)

    def wait_until(self, condition):
        while not condition():
            assert self.poll() is None, self.stderr.read()
            time.sleep(0.01)

    def finish(self, children=()):
        """Its exit status and what it said, once it and `children` are gone."""
        _, said = self.communicate(timeout=300)
        deadline = time.monotonic() + 60
        for child in children:
            with suppress(psutil.NoSuchProcess):
                while child.status() != psutil.STATUS_ZOMBIE:
                    assert time.monotonic() < deadline, f"{child.cmdline()} was left behind"
                    time.sleep(0.05)
        return self.returncode, said


@pytest.fixture
def start():
    started = []
    yield lambda *arguments, **options: started.append(Command(*arguments, **options)) or started[-1]
    for command in started:
        if command.poll() is None:
            command.kill()
