"""The text that the shipped model may learn from, by source ID."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

SOURCES = {
    "qsearch-news": ["gold/qsearch-silver/*.jsonl"],
    "science": ["gold/measeval/train.jsonl", "gold/grobid-quantities/train.jsonl.gz", "gold/measextract/*-train.jsonl"],
    "edgar": ["gold/edgar10q-sample/all.jsonl.gz", "gold/kpi-edgar/train.jsonl"],
    "fire": ["gold/fire/train-2023.jsonl"],
    "imf": ["corpora/imf_article_iv/documents.jsonl.gz"],
    "factbook": ["corpora/factbook/documents.jsonl.gz"],
    "wikipedia": [
        "corpora/wikipedia_paired/documents-0[012].jsonl.gz",
        "corpora/wikipedia_entities/documents-*.jsonl.gz",
        "studies/cinex_train/people_articles.jsonl.gz",
    ],
}


def read_records(path: Path) -> Iterator[dict[str, Any]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def barred_ids(data: Path) -> set[str]:
    """The records behind the development and test sets."""
    test_articles = read_records(data / "corpora/wikipedia_paired/documents-03.jsonl.gz")
    return {*(data / "facts/held-out-ids.txt").read_text().splitlines(), *(record["id"] for record in test_articles)}


def training_records(data: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each permitted record once, with the name of its source."""
    seen = barred_ids(data)
    for source, patterns in SOURCES.items():
        for path in (path for pattern in patterns for path in sorted(data.glob(pattern))):
            for record in read_records(path):
                # The biographies are keyed by Wikidata item, the barred articles by title.
                article = "enwiki:" + record.get("subject", "").replace(" ", "_")
                if record["id"] not in seen and article not in seen:
                    seen.add(record["id"])
                    yield source, record
