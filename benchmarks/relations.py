"""The default model under a schema: samples to read against their text, and the time that a schema saves.

python benchmarks/relations.py DATA rows reuters|edgar|imf [--seed N]       100 random rows, for precision
python benchmarks/relations.py DATA documents reuters|edgar|imf [--seed N]  20 documents with rows marked, for recall
python benchmarks/relations.py DATA speed
"""

import argparse
import random
import re
import time
from collections.abc import Iterator
from pathlib import Path

import numfacts
from numfacts.readers import Fields, read_documents
from numfacts.records import Document, Fact
from numfacts.text import split_sentences

# The file, the schema, the field with the subject, and words without which a text states none of the values.
_COMPANY_WORDS = r"revenue|sales|turnover|income|earn|profit|loss|assets|employ|staff"
CORPORA = {
    "reuters": ("corpora/reuters21578/documents.jsonl.gz", "companies", "subject", _COMPANY_WORDS),
    "edgar": ("gold/edgar10q-sample/all.jsonl.gz", "companies", "company", _COMPANY_WORDS),
    "imf": (
        "corpora/imf_article_iv/documents.jsonl.gz",
        "countries",
        "subject",
        r"growth|grew|econom|output|(?<!of )GDP|inflation|CPI|prices|unemploy|population|exports|FDI|foreign direct",
    ),
}
POOL = 500


def shuffled(data: Path, corpus: str, seed: int) -> list[Document]:
    path, _, subject, _ = CORPORA[corpus]
    documents = list(read_documents([data / path], Fields(subject=subject)))
    return random.Random(seed).sample(documents, len(documents))


def describe(fact: Fact) -> str:
    return " ".join(str(part) for part in (fact.entity, fact.attribute, fact.value, fact.status, fact.date) if part)


def marked(text: str, offset: int, facts: list[Fact]) -> str:
    for fact in reversed([fact for fact in facts if 0 <= fact.start - offset < len(text)]):
        text = f"{text[: fact.end - offset]} ⟦{fact.relation}: {describe(fact)}⟧{text[fact.end - offset :]}"
    return " ".join(text.split())


def sample_rows(data: Path, corpus: str, seed: int) -> Iterator[str]:
    pool: list[Fact] = []
    for facts in numfacts.load(schema=CORPORA[corpus][1]).pipe(shuffled(data, corpus, seed)):
        pool += facts
        if len(pool) >= POOL:
            break
    for number, fact in enumerate(random.Random(seed).sample(pool, min(100, len(pool))), 1):
        yield f"{number}. {marked(fact.sentence, fact.sentence_start, [fact])}"


def sample_documents(data: Path, corpus: str, seed: int) -> Iterator[str]:
    _, schema, _, words = CORPORA[corpus]
    extractor, n_shown = numfacts.load(schema=schema), 0
    for document in shuffled(data, corpus, seed):
        prose = (s for s in split_sentences(document.text) if re.search(r"\d", s.text) and " vs " not in s.text)
        if sentences := [sentence for sentence in prose if re.search(words, sentence.text, re.IGNORECASE)]:
            facts = extractor(document)
            yield f"\n# {document.title or document.id}"
            yield from (marked(*sentence, facts) for sentence in sentences)
            if (n_shown := n_shown + 1) == 20:
                return


def measure_speed(data: Path) -> Iterator[str]:
    articles = list(read_documents([data / "corpora/wikipedia_paired/documents-00.jsonl.gz"]))
    articles = random.Random(0).sample(articles, 40)
    seconds = {}
    for schema in None, "countries", "places", "companies":
        extractor = numfacts.load(schema=schema)
        extractor("Peru covers 5 sq km, and earned $5 million.")
        start = time.process_time()
        n_facts = sum(map(len, extractor.pipe(articles)))
        seconds[schema] = time.process_time() - start
        yield f"{schema}: {n_facts} facts in {seconds[schema]:.1f} s, {seconds[None] / seconds[schema]:.1f}× as fast"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("task", choices=("rows", "documents", "speed"))
    parser.add_argument("corpus", choices=CORPORA, nargs="?", default="reuters")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.task == "speed":
        print(*measure_speed(arguments.data), sep="\n")
    else:
        sample = sample_rows if arguments.task == "rows" else sample_documents
        print(*sample(arguments.data, arguments.corpus, arguments.seed), sep="\n")


if __name__ == "__main__":
    main()
