"""How a job scales: with workers, with the number of documents, with the size of one, and when it is killed.

python benchmarks/scaling.py DATA {workers,documents,size,kills}... [--command NAME] [--articles N] [--megabytes N]
"""

import argparse
import filecmp
import gzip
import json
import random
import subprocess
import sys
import time
from contextlib import chdir
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from costs import NUMFACTS, measure, print_header, print_row, write_articles

from numfacts.readers.run_folder import MANIFEST, read_manifest, shards

N_KILLS = 20


def workers(options: argparse.Namespace) -> None:
    articles = write_articles(options.data, options.articles, Path("articles.jsonl"))
    engines = ["--workers 1", "--workers 2", *["--workers 2 --ray"] * options.ray]
    print_header(f"`{options.command}`, {options.articles:,} articles", "Seconds", "Speed-up", "Peak MB", "Same rows")
    costs = []
    for number, engine in enumerate(engines):
        costs.append(cost := measure(*NUMFACTS, options.command, articles, *engine.split(), "-o", f"{number}.jsonl"))
        same = "yes" if filecmp.cmp("0.jsonl", f"{number}.jsonl", shallow=False) else "NO"
        speed_up = f"{costs[0].seconds / cost.seconds:.2f}"
        print_row(f"`{engine}`", f"{cost.seconds:.1f}", speed_up, f"{cost.megabytes:.0f}", same if number else "")


def documents(options: argparse.Namespace) -> None:
    """The smaller corpus is every tenth article by length, so the two are alike and no text is repeated."""
    whole, tenth = write_articles(options.data, options.articles, Path("whole.jsonl")), Path("tenth.jsonl")
    with whole.open("rb") as lines:
        by_length = sorted((len(line), number) for number, line in enumerate(lines))
        chosen = {number for _, number in by_length[5::10]}
        lines.seek(0)
        tenth.write_bytes(b"".join(line for number, line in enumerate(lines) if number in chosen))
    print_header(f"`{options.command}`, articles", "MB of input", "CPU seconds", "Less the start", "Peak MB")
    _time_one_worker(options, tenth, f"{len(chosen):,}")
    seconds = _time_one_worker(options, whole, f"{len(by_length):,}")
    print(f"\nBy extrapolation, a million articles take {seconds / len(by_length) * 1e6 / 3600:.1f} hours on a core.")


def size(options: argparse.Namespace) -> None:
    print_header(f"`{options.command}`, one document", "MB of input", "CPU seconds", "Less the start", "Peak MB")
    for share, name in (0.1, "a tenth"), (1, "the whole"):
        with (path := Path(f"{share}.txt")).open("wb") as stream:
            for source in sorted(options.data.glob("corpora/wikipedia_*/documents-*.jsonl.gz")):
                with gzip.open(source) as lines:
                    while stream.tell() < share * options.megabytes * 1e6 and (line := lines.readline()):
                        stream.write(json.loads(line)["text"].encode() + b"\n\n")
        _time_one_worker(options, path, name)


def _time_one_worker(options: argparse.Namespace, path: Path, name: str) -> float:
    start = measure(*NUMFACTS, options.command, "--text", "It is 5 km long.").cpu_seconds
    cost = measure(*NUMFACTS, options.command, path, "--workers", "1", "-o", f"run-{path.name}/")
    figures = (path.stat().st_size / 1e6, cost.cpu_seconds, cost.cpu_seconds - start)
    print_row(name, *(f"{figure:.1f}" for figure in figures), f"{cost.megabytes:.0f}")
    return cost.cpu_seconds - start


def kills(options: argparse.Namespace) -> None:
    """Half the kills come at any time from an attempt's start, and half soon after marks spread over the run."""
    command = [*NUMFACTS, options.command, write_articles(options.data, options.articles, Path("articles.jsonl"))]
    measure(*command, "-o", "unbroken.jsonl")
    run, moments, reached = Path("killed"), random.Random(0), []

    def n_done() -> int:
        return read_manifest(run).tally.get("documents read", 0) if (run / MANIFEST).exists() else 0

    for number, n_workers in zip(range(N_KILLS), cycle("123")):
        mark = max(n_done(), 0.8 * options.articles * number / N_KILLS)
        with subprocess.Popen([*command, "-o", run, "--workers", n_workers], stderr=subprocess.DEVNULL) as process:
            while number % 2 and n_done() <= mark and process.poll() is None:
                time.sleep(0.01)
            time.sleep(moments.uniform(0, 0.5 if number % 2 else 1.5))
            if process.poll() is not None:
                sys.exit(f"the run ended before kill {number + 1}: give more --articles")
            process.kill()
        reached.append(n_done())
    measure(*command, "-o", run)
    rows = b"".join(shard.read_bytes() for shard in shards(run))
    print(f"\nKilled {N_KILLS} times, with these numbers of articles saved: {reached}")
    if rows != Path("unbroken.jsonl").read_bytes():
        sys.exit("The rows differ from an unbroken run's.")
    print(f"The {len(rows.splitlines()):,} rows are an unbroken run's, byte for byte.")


def main() -> None:
    trials = {trial.__name__: trial for trial in (workers, documents, size, kills)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=lambda name: Path(name).resolve(), help="the folder that holds corpora/")
    parser.add_argument("trials", nargs="+", choices=trials)
    parser.add_argument("--command", choices=("extract", "quantities"), default="extract")
    parser.add_argument("--articles", type=int, default=100)
    parser.add_argument("--megabytes", type=float, default=50, help="the size of the one document")
    parser.add_argument("--ray", action="store_true", help="time a local Ray beside the workers")
    options = parser.parse_args()
    for name in options.trials:
        with TemporaryDirectory() as scratch, chdir(scratch):
            trials[name](options)


if __name__ == "__main__":
    main()
