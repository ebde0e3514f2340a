"""What a command costs, and the articles that interfaces.py and scaling.py time commands on."""

import gzip
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import psutil

NUMFACTS = (sys.executable, "-m", "numfacts")
ARTICLES = "corpora/wikipedia_paired/documents-03.jsonl.gz"  # No model is trained or tuned on these.


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak of the command and its workers together."""
    output: str


def measure(*command: str | Path) -> Cost:
    with TemporaryFile("w+") as output, TemporaryFile("w+") as said:
        started, ended, peaks = time.perf_counter(), threading.Event(), [0]
        process = subprocess.Popen(command, stdout=output, stderr=said)
        threading.Thread(target=_watch, args=(psutil.Process(process.pid), ended, peaks)).start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
        finally:
            ended.set()
        seconds = time.perf_counter() - started
        output.seek(0)
        said.seek(0)
        if status:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{said.read()}")
        peak = max(*peaks, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
        return Cost(seconds, usage.ru_utime + usage.ru_stime, peak / 2**20, output.read())


def _watch(process: psutil.Process, ended: threading.Event, peaks: list[int]) -> None:
    while not ended.wait(0.5):
        with suppress(psutil.Error):
            peaks.append(sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))


def write_articles(data: Path, count: int, path: Path, source: str = ARTICLES) -> Path:
    with gzip.open(data / source) as lines, path.open("wb") as stream:
        stream.writelines(islice(lines, count))
    return path


def print_header(*names: str) -> None:
    print()
    print_row(*names)
    print("|---" * len(names) + "|")


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
