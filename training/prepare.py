"""Gather the shipped model's training data.

usage: prepare.py DATA OUT

Writes three files into OUT:
    labels.jsonl      DATA's labelled sentences, and those of labels/ with their text put back
    partial.jsonl     people's labels from MeasEval, FIRE and KPI-EDGAR, which cover some phrases of some facts
    unlabelled.jsonl  every other permitted sentence that may hold a quantity, for the teachers
"""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from sources import barred_ids, read_records, training_records

from numfacts.grammar import find_candidates
from numfacts.text import split_sentences

LABELS = Path(__file__).with_name("labels")
PARTIAL = ("gold/measeval/train.jsonl", "gold/fire/train-2023.jsonl", "gold/kpi-edgar/train.jsonl")
SENTENCE_LENGTHS = range(15, 600)

Record = dict[str, Any]


def with_text(record: Record, sources: dict[str, str]) -> Record:
    """Spell out a record of labels/: its sentence and phrases are offsets, an inferred measure is a word."""
    text = record.get("text") or sources[record["source_id"]][slice(*record["sentence"])]
    facts = []
    for stored in record["facts"]:
        fact = dict(stored)
        for name, span in stored.items():
            if isinstance(span, list):
                prefix = "" if name == "quantity" else f"{name}_"
                fact |= {name: text[slice(*span)], f"{prefix}start": span[0], f"{prefix}end": span[1]}
        facts.append(fact)
    return record | {"text": text, "facts": facts}


def as_partial(record: Record) -> Record:
    facts = [{name.replace("attribute", "measure"): value for name, value in fact.items()} for fact in record["facts"]]
    return {"id": record["id"], "text": record["text"], "facts": facts, "partial": True}


def unlabelled(records: Iterable[tuple[str, Record]], barred: set[str]) -> Iterator[Record]:
    seen = set(barred)
    for source, record in records:
        for text, _ in split_sentences(record["text"]):
            if len(text) in SENTENCE_LENGTHS and text not in seen and find_candidates(text):
                seen.add(text)
                yield {"text": text, "source": source}


def write(path: Path, records: Iterable[Record]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def main(data: Path, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    records = list(training_records(data))
    sources = {record["id"]: record["text"] for _, record in records}
    barred = barred_ids(data)
    # MeasEval's trial paragraphs stay out, as a check against people's labels.
    trial = {record["id"] for record in read_records(data / "gold/measeval/trial.jsonl")}

    given = [record for record in read_records(data / "facts/train.jsonl.gz") if record["source_id"] not in trial]
    added = [with_text(record, sources) for path in sorted(LABELS.glob("*.jsonl")) for record in read_records(path)]
    write(out / "labels.jsonl", given + added)
    partial = (record for name in PARTIAL for record in read_records(data / name))
    write(out / "partial.jsonl", (as_partial(record) for record in partial if record["id"] not in barred))
    # Boilerplate repeats across records, so development sentences are barred by their text too.
    development = {record["text"] for record in read_records(data / "facts/dev.jsonl")}
    write(out / "unlabelled.jsonl", unlabelled(records, development))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
