"""Train CINEX for the five built-in relations: `python training/cinex.py DATA FOLDER [RECOGNISER [RELATION...]]`."""

import logging
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from sources import barred_ids, read_records

from numfacts.kb import Entry, read_kb
from numfacts.methods.cinex.settings import Settings
from numfacts.methods.cinex.supervision import Seed
from numfacts.methods.cinex.training import gather_seeds, train
from numfacts.methods.syntax import load_pipeline
from numfacts.records import Document

ARTICLES = ["wikipedia_paired/documents-0[012].jsonl.gz", "wikipedia_entities/documents-*.jsonl.gz"]
KBS = ["wikipedia_paired/kb_counts.jsonl.gz", "kb_independent/*_counts.jsonl.gz"]
KB_NAMES = {"spouse": "spouse", "member": "current_band_member", "subdivision": "subdivision", "work": "season"}
STUDIES = {
    "child": ("hasChild_sentences.jsonl.gz", "hasChild"),
    "spouse": ("people_articles.jsonl.gz", "hasSpouse"),
    "work": ("containsWork_sentences.jsonl", "containsWork"),
}
# These KBs mostly state a total and do not list some objects, so a higher number is a true negative. And subjects are
# few, so all are used. Only the spouses, nearly all 1, match by chance often enough to need the information filter.
BASE = Settings(popular_share=1, percentile=0, min_information=0, max_sentences=4000)
SETTINGS = {
    "child": replace(BASE, max_sentences=7000, threshold=0.4),
    "spouse": replace(BASE, min_information=2, max_repeats=15),
    "member": replace(BASE, max_repeats=15, threshold=0.3, articles=False),
    "subdivision": replace(BASE, max_repeats=15, threshold=0.2, articles=False),
    "work": replace(BASE, threshold=0.2),
}
SMALL_LSTM = {"hidden_width": 100, "character_width": 25, "epochs": 3}


def seeds_of(relation: str, data: Path) -> list[Seed]:
    barred = barred_ids(data) | set(_test_subjects(data))
    documents, entries = [], []
    if relation in STUDIES:
        file, name = STUDIES[relation]
        for record in read_records(data / "studies/cinex_train" / file):
            documents.append(Document(text=record["text"], subject=record["subject"]))
            counts = (fact["count"] for fact in record["facts"] if fact["relation"] == name)
            entries += (Entry(subject=record["subject"], relation=relation, count=count) for count in counts)
    if relation in KB_NAMES:
        told = {document.subject for document in documents}
        records = (record for path in _paths(data, ARTICLES) for record in read_records(path))
        documents += (Document(text=r["text"], subject=r["title"]) for r in records if r["title"] not in told)
        rows = (entry for path in _paths(data, KBS) for entry in read_kb(path))
        entries += (replace(entry, relation=relation) for entry in rows if entry.relation == KB_NAMES[relation])
    allowed = (document for document in documents if _article_id(document.subject) not in barred)
    return gather_seeds(allowed, entries)[relation]


def _paths(data: Path, patterns: list[str]) -> list[Path]:
    return [path for pattern in patterns for path in sorted((data / "corpora").glob(pattern))]


def _article_id(title: str) -> str:
    return "enwiki:" + title.replace(" ", "_")


def _test_subjects(data: Path) -> Iterator[str]:
    for path in (data / "studies").glob("c*_test/[ch]*.jsonl"):
        yield from (_article_id(record["subject"] or "") for record in read_records(path))


def main(data: str, folder: str, recogniser: str = "crf", *relations: str) -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("numfacts").setLevel(logging.INFO)
    for relation in relations or SETTINGS:
        settings = replace(SETTINGS[relation], recogniser=recogniser, **({} if recogniser == "crf" else SMALL_LSTM))
        train(relation, seeds_of(relation, Path(data)), settings, load_pipeline(), Path(folder, relation))


if __name__ == "__main__":
    main(*sys.argv[1:])
