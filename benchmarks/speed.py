"""`extract` and `quantities` beside CQE and quantulum3: sentences per CPU second, start-up and peak memory.

python benchmarks/speed.py DATA --peers FOLDER [--model FOLDER] [--sentences N] [--tools NAME...]
"""

import argparse
import json
import statistics
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from peers import PEERS, Worker, argument_for

TOOLS = ("extract", "quantities", *PEERS)
RIVALS = {"extract": "CQE", "quantities": "quantulum3"}
FIRST_SENTENCE = "Lake Tavi covers 31 sq km, and its fishery earned $2.5 million in 2019."
TURN = 100


def time_first_result(name: str, argument: str, peers: Path | None) -> float:
    """Wall seconds from starting the interpreter."""
    started = time.perf_counter()
    with Worker(name, argument, peers) as worker:
        worker([FIRST_SENTENCE])
        return time.perf_counter() - started


def time_reading(workers: list[Worker], sentences: list[str]) -> tuple[Counter[str], dict[str, float]]:
    """CPU seconds and peak megabytes. The tools take short turns, so that a busy machine slows them all alike."""
    seconds: Counter[str] = Counter()
    peaks = {worker.name: worker([FIRST_SENTENCE]).peak_megabytes for worker in workers}
    for start in range(0, len(sentences), TURN):
        for worker in workers:
            answer = worker(sentences[start : start + TURN])
            seconds[worker.name] += answer.cpu_seconds
            peaks[worker.name] = answer.peak_megabytes
    return seconds, peaks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds facts/dev.jsonl")
    parser.add_argument("--peers", type=Path, help="the folder that peers/install.sh made; without it, ours alone")
    parser.add_argument("--model", default="default", help="a model's name or folder, for extract")
    parser.add_argument("--sentences", type=int, help="read only the first N")
    parser.add_argument("--starts", type=int, default=3, help="how many starts to take the median of")
    parser.add_argument("--tools", nargs="+", choices=TOOLS, default=TOOLS)
    options = parser.parse_args()

    lines = (options.data / "facts/dev.jsonl").read_text(encoding="utf-8").splitlines()
    sentences = [json.loads(line)["text"] for line in lines[: options.sentences]]
    tools = {name: argument_for(name, options.model) for name in options.tools if options.peers or name not in PEERS}
    first = {
        name: statistics.median(time_first_result(name, argument, options.peers) for _ in range(options.starts))
        for name, argument in tools.items()
    }
    with ExitStack() as stack:
        workers = [stack.enter_context(Worker(name, argument, options.peers)) for name, argument in tools.items()]
        seconds, peaks = time_reading(workers, sentences)

    print(f"{len(sentences):,} sentences, one thread each\n")
    print("| Tool | Sentences per CPU second | First result (s) | Peak memory (MB) |\n|---|---|---|---|")
    for name in tools:
        print(f"| {name} | {len(sentences) / seconds[name]:,.0f} | {first[name]:.2f} | {peaks[name]:.0f} |")
    print()
    for name, rival in RIVALS.items():
        if name in tools and rival in tools:
            print(f"{name} reads {seconds[rival] / seconds[name]:.1f} times as fast as {rival}")


if __name__ == "__main__":
    main()
