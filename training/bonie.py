"""Learn the patterns that ship with BONIE.

python -m training.bonie DATA
"""

import logging
import sys
from pathlib import Path

from numfacts.kb import Entry, read_kb
from numfacts.labels import read_labels
from numfacts.methods.bonie.bootstrapping import Recipe
from numfacts.methods.bonie.model import SHIPPED
from numfacts.methods.bonie.training import train
from numfacts.readers import read_documents
from numfacts.records import Document

LABELS = "facts/train.jsonl.gz"
TABLES = (
    "wikipedia_paired/kb_quantities",
    "wikipedia_paired/kb_counts",
    "kb_independent/freebase_quantities",
    "kb_independent/geonames_quantities",
    "kb_independent/wikidata_quantities",
    "worldbank/kb_quantities",
)


def read_articles(data: Path) -> list[Document]:
    """The fourth shard is a test set, and the held-out articles gave sentences to the development set."""
    held_out = set((data / "facts/held-out-ids.txt").read_text(encoding="utf-8").splitlines())
    shards = [data / f"corpora/wikipedia_paired/documents-0{shard}.jsonl.gz" for shard in range(3)]
    return [article for article in read_documents(shards) if article.id not in held_out]


def read_known(data: Path, articles: list[Document]) -> list[Entry]:
    titles = {article.title for article in articles}
    return [entry for name in TABLES for entry in read_kb(data / f"corpora/{name}.jsonl.gz") if entry.subject in titles]


def main(data: Path) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    articles = read_articles(data)
    train(articles, SHIPPED, Recipe(), kb=read_known(data, articles), labelled=list(read_labels(data / LABELS)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
