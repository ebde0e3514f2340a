"""The grammar's accuracy on public sets, beside CQE and quantulum3, and its growth in time on hostile text.

python benchmarks/quantities.py newsquant DATA [--peers FOLDER] [--misses]
python benchmarks/quantities.py suites DATA [--misses]
python benchmarks/quantities.py grobid DATA [--split train] [--misses]
python benchmarks/quantities.py growth
"""

import argparse
import gzip
import json
import math
import time
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from peers import PEERS, Worker, argument_for

import numfacts
from numfacts.grammar import Quantity, convert, find_quantities, same_dimension

Record = dict[str, Any]

# The names that the labels and the peers give to units, where people write another.
NAMES = {
    "percentage": "percent",
    "year of age": "year",
    "month of age": "month",
    "pound-mass": "lb",
    "foot pound-force": "foot pound",
    "barrel of oil": "barrel",
    "dollar per mega british thermal unit": "dollar per MMBtu",
    "cent per share": "cent",
    "dollar per share": "dollar",
}
HOSTILE = ("7", ",", "1,", "1 ", "one ", "one hundred and ", "million ", "5 km/")


def read(path: Path) -> list[Record]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def scores(right: int, found: int, labelled: int) -> str:
    """Precision, recall and F1, as cells of a table."""
    return f"{100 * right / found:.1f} | {100 * right / labelled:.1f} | {200 * right / (found + labelled):.1f}"


@cache
def read_name(name: str | None) -> tuple[float, str | None]:
    """A unit's name as a factor and our name for it: a cent is 0.01 USD. A counted noun is no unit."""
    text = f"1000000 {NAMES.get(name, name)}."
    whole = [quantity for quantity in find_quantities(text) if quantity.end == len(text) - 1]
    return (whole[0].value / 10**6, whole[0].unit) if whole else (1, None)


def bag(rows: list[Record], *, units: bool, foreign: bool) -> Counter[tuple[float, str | None]]:
    """The absolute value of each number, both ends of a range apart."""
    numbers: Counter[tuple[float, str | None]] = Counter()
    for row in rows:
        factor, unit = (1, None) if not units else read_name(row.get("unit")) if foreign else (1, row["unit"])
        ends = [row[end] for end in ("value", "value_high") if row.get(end) is not None]
        numbers.update((float(f"{abs(end) * factor:.5g}"), unit) for end in ends)
    return numbers


def newsquant(options: argparse.Namespace) -> None:
    records = read(options.data / "gold/newsquant/dev.jsonl")
    print("| Tool | Value P | R | F1 | With unit P | R | F1 |\n|---|---|---|---|---|---|---|")
    for name in ("quantities", *(PEERS if options.peers else ())):
        with Worker(name, argument_for(name), options.peers) as worker:
            found = worker([record["text"] for record in records]).found
        cells = []
        for units in (False, True):
            right = given = labelled = 0
            for record, rows in zip(records, found, strict=True):
                gold = bag(record["facts"], units=units, foreign=True)
                ours = bag(rows, units=units, foreign=name in PEERS)
                right, given, labelled = right + (gold & ours).total(), given + ours.total(), labelled + gold.total()
                if options.misses and units and name not in PEERS and gold != ours:
                    print(f"{record['text']}\n    missed {list(gold - ours)}, added {list(ours - gold)}")
            cells.append(scores(right, given, labelled))
        print(f"| {name} | {' | '.join(cells)} |")


def agrees(label: Record, quantity: Quantity) -> bool:
    """The same value, in the label's unit. quantulum3 labels a range by its midpoint."""
    factor, unit = read_name(label.get("currency") or label.get("unit"))
    if label.get("unit") == "Pound" and quantity.unit == "GBP":  # Recognizers-Text has one name for both.
        unit = "GBP"
    if unit and not (quantity.unit and same_dimension(unit, quantity.unit)):
        return False
    ends = (quantity.value, quantity.value_high)
    low, high = (end and convert(end, quantity.unit, unit or quantity.unit) for end in ends)
    values = [low] if high is None else [(low + high) / 2] if "uncertainty" in label else [low, high]
    wanted = [label[end] * factor for end in ("value", "value_high") if label.get(end) is not None]
    return len(values) == len(wanted) and all(
        math.isclose(a, b, rel_tol=1e-6) for a, b in zip(values, wanted, strict=True)
    )


def suites(options: argparse.Namespace) -> None:
    print("| Suite | Labelled values | Same value and unit |\n|---|---|---|")
    for folder in ("recognizers-text", "quantulum3-tests"):
        for path in sorted((options.data / "gold" / folder).glob("*.jsonl")):
            outcomes = Counter(_run_suite(path, show=options.misses))
            print(f"| {folder}/{path.stem} | {outcomes.total()} | {outcomes[True]} |")


def _run_suite(path: Path, *, show: bool) -> Iterator[bool]:
    for record in read(path):
        found = find_quantities(record["text"], ordinals=path.stem == "OrdinalModel", vague=True)
        if show and found and not record["facts"]:
            print(f"    {record['text']!r}: nothing labelled, found {_describe(found)}")
        for label in (label for label in record["facts"] if "value" in label):
            near = [quantity for quantity in found if quantity.start < label["end"] and label["start"] < quantity.end]
            yield (right := any(agrees(label, quantity) for quantity in near))
            if show and not right:
                wanted = [label[key] for key in ("quantity", "value", "value_high", "unit") if key in label]
                print(f"    {_around(record, label)!r}: labelled {wanted}, found {_describe(near)}")


def _around(record: Record, label: Record) -> str:
    return record["text"][max(0, label["start"] - 40) : label["end"] + 30]


def _describe(quantities: list[Any]) -> list[str]:
    parts = ((each.value, each.value_high, each.unit or each.unit_text) for each in quantities)
    return [" ".join(str(part) for part in each if part is not None) for each in parts]


def grobid(options: argparse.Namespace) -> None:
    """Numbers by position, dates left out. The value is checked where the set gives one: for plain decimals."""
    name = {"test": "test.jsonl", "train": "train.jsonl.gz"}[options.split]
    counts: Counter[str] = Counter()
    for record in read(options.data / "gold/grobid-quantities" / name):
        found = numfacts.quantities(record["text"])
        labels = [label for label in record["facts"] if not label.get("is_date")]
        counts["found"] += len(found)
        counts["right"] += sum(any(_overlap(label, fact) for label in labels) for fact in found)
        for label in labels:
            near = [fact for fact in found if _overlap(label, fact)]
            counts.update(labelled=1, met=bool(near))
            if near and "value" in label:
                ends = [end for fact in near for end in (fact.value, fact.value_high) if end is not None]
                same = all(label[end] in ends for end in ("value", "value_high") if end in label)
                counts.update(valued=1, same=same)
                if options.misses and not same:
                    print(f"{_around(record, label)!r}: labelled {label['value']}, found {_describe(near)}")
    precision, recall = counts["right"] / counts["found"], counts["met"] / counts["labelled"]
    print(f"{counts['labelled']} quantities; by overlap, precision {precision:.1%} and recall {recall:.1%}")
    print(f"the same value for {counts['same']} of the {counts['valued']} found that have one")


def _overlap(label: Record, fact: Any) -> bool:
    return fact.start < label["end"] and label["start"] < fact.end


def growth(_: argparse.Namespace) -> None:
    print("| Repeated | CPU seconds for 100 kB | For 1 MB |\n|---|---|---|")
    find_quantities("5 km to 4 mi")
    for piece in HOSTILE:
        seconds = []
        for size in (10**5, 10**6):
            text, started = piece * (size // len(piece)), time.process_time()
            find_quantities(text, ordinals=True, vague=True)
            seconds.append(f"{time.process_time() - started:.2f}")
        print(f"| `{piece}` | {' | '.join(seconds)} |")


def main() -> None:
    jobs = {job.__name__: job for job in (newsquant, suites, grobid, growth)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("data", type=Path, nargs="?", default=Path(), help="the folder that holds gold/")
    parser.add_argument("--peers", type=Path, help="the folder that peers/install.sh made")
    parser.add_argument("--split", choices=("test", "train"), default="test")
    parser.add_argument("--misses", action="store_true", help="list each disagreement")
    options = parser.parse_args()
    jobs[options.job](options)


if __name__ == "__main__":
    main()
