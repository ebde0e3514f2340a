"""Runs our commands and the peers alike, each in its own process with one thread."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

PEERS = ("CQE", "quantulum3")


class Answer(NamedTuple):
    found: list[list[dict[str, Any]]]
    cpu_seconds: float
    peak_megabytes: float


def argument_for(name: str, model: str = "default") -> str:
    """What a tool loads: our model, or the spaCy pipeline that CQE parses with."""
    if name == "CQE":
        from numfacts.methods.syntax.pipeline import load_pipeline

        return str(load_pipeline().path)
    return model if name == "extract" else ""


class Worker:
    """`extract`, `quantities` or a peer. `environment` is the folder that install.sh made."""

    def __init__(self, name: str, argument: str, environment: Path | None) -> None:
        self.name = name
        python, variables = sys.executable, {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        if name in PEERS:
            python, variables["LOCPATH"] = str(environment / "bin/python"), str(environment.resolve() / "locales")
        self.process = subprocess.Popen(
            [python, "-W", "ignore", Path(__file__).with_name("worker.py"), name, argument],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | variables,
            text=True,
        )

    def __call__(self, sentences: list[str]) -> Answer:
        print(json.dumps(sentences), file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        if not line:
            raise SystemExit(f"{self.name} stopped: see its message above")
        return Answer(*json.loads(line))

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()
