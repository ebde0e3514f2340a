"""One tool in a process of its own. Each line in is a list of sentences, and each line out their quantities and cost.

The peers' interpreter runs this file too, so it imports a tool only when asked for it.
"""

import json
import logging
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Row = dict[str, Any]
Tool = Callable[[list[str]], list[list[Row]]]


def ours(model: str | None) -> Tool:
    from numfacts.runner import load, load_quantities

    extractor = load(model) if model else load_quantities()
    names = ("value", "value_high", "tolerance", "unit", "unit_text", "start", "end")
    return lambda texts: [[{n: getattr(f, n) for n in names} for f in facts] for facts in extractor.pipe(texts)]


def cqe(pipeline: str) -> Tool:
    import spacy
    from CQE import CQE

    CQE.load_spacy = spacy.load  # Its own loader takes only an installed package.
    logging.disable()  # It warns of every number that it can't read.
    parser = CQE.CQE(spacy_model=pipeline)

    def row(quantity: Any) -> Row:
        value = quantity.value
        low, high = (value.lower, value.upper) if hasattr(value, "lower") else (value.value, None)
        unit = quantity.unit.norm_unit
        return {"value": float(low), "value_high": high and float(high), "unit": None if unit == "-" else unit}

    return _forgiving(lambda text: [row(quantity) for quantity in parser.parse(text)])


def quantulum3(_: str) -> Tool:
    from quantulum3 import parser

    def row(quantity: Any) -> Row:
        # It gives a range as a midpoint and an uncertainty.
        spread = 0 if re.search(r"±|\+/-", quantity.surface) else quantity.uncertainty or 0
        return {
            "value": quantity.value - spread,
            "value_high": quantity.value + spread if spread else None,
            "unit": None if quantity.unit.name == "dimensionless" else quantity.unit.name,
        }

    return _forgiving(lambda text: [row(quantity) for quantity in parser.parse(text)])


def _forgiving(parse: Callable[[str], list[Row]]) -> Tool:
    """A sentence that makes a peer raise has no quantities."""

    def attempt(text: str) -> list[Row]:
        try:
            return parse(text)
        except Exception:
            return []

    return lambda texts: [attempt(text) for text in texts]


def peak_megabytes() -> float:
    """From Linux's own count: getrusage would include the parent's peak."""
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def main(name: str, argument: str) -> None:
    answers, sys.stdout = sys.stdout, sys.stderr  # The peers print.
    tool = {"extract": ours, "quantities": ours, "CQE": cqe, "quantulum3": quantulum3}[name](argument)
    for line in sys.stdin:
        texts, started = json.loads(line), time.process_time()
        found = tool(texts)
        seconds = time.process_time() - started
        print(json.dumps([found, seconds, peak_megabytes()]), file=answers, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
