"""Score a model against people's labels: MeasEval's trial paragraphs, which the shipped model never saw.

usage: measeval.py DATA [MODEL]

MeasEval marks a quantity's owner and property, but not the inferred measures or the other phrases, so only the quantity
and entity scores apply.
"""

import json
import sys
from pathlib import Path

import numfacts
from numfacts.labels import read_labels
from numfacts.scoring import Score, pair_up


def main(data: str, model: str = "default") -> None:
    extractor, score = numfacts.load(model, min_confidence=0), Score()
    for paragraph in read_labels(Path(data, "gold/measeval/trial.jsonl")):
        score.add(pair_up(paragraph.labels, extractor(paragraph.text)))
    print(json.dumps({"labels": score.n_labels, **{row: round(score.f1(row), 1) for row in ("quantity", "entity")}}))


if __name__ == "__main__":
    main(*sys.argv[1:])
