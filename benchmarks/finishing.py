"""How well the default model's facts are finished, and at what cost.

python benchmarks/finishing.py DATA infobox [--shards 00 01 02]     facts with an infobox's value that name its subject
python benchmarks/finishing.py DATA owners bbc|imf|filings|wiki     a sample to read: facts with no named owner
python benchmarks/finishing.py DATA times bbc|imf|filings|reuters   a sample to read: times and their dates
python benchmarks/finishing.py DATA speed

`--cache FOLDER` keeps the model's unfinished facts, so that a second run repeats only the finishing.
"""

import argparse
import gzip
import json
import random
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

import numfacts
from numfacts.finishing import finish
from numfacts.grammar import find_candidates, matches, parse_unit
from numfacts.methods.protocol import Passage
from numfacts.readers import Fields, read_documents
from numfacts.readers.flat_tables import skip_tables
from numfacts.records import Document, Fact
from numfacts.text import Sentence, split_sentences

CORPORA = {
    "bbc": ["corpora/bbc_news/documents.jsonl.gz"],
    "imf": ["corpora/imf_article_iv/documents.jsonl.gz"],
    "reuters": ["corpora/reuters21578/documents.jsonl.gz"],
    "wiki": ["corpora/wikipedia_paired/documents-00.jsonl.gz"],
    "filings": ["formats/html/annual-report.html", "formats/html/earnings-release.html"],
}
PER_DOCUMENT = {"bbc": 2, "imf": 2, "reuters": 2, "wiki": 2, "filings": 1000}
SENTENCES_PER_DOCUMENT = 8


@cache
def model() -> numfacts.Extractor:
    return numfacts.load()


class Reader:
    """Runs the model on the wanted sentences of a document, and the finishing on the whole of it."""

    def __init__(self, folder: Path | None) -> None:
        self._file = folder and folder / "facts.jsonl"
        lines = self._file.read_text().splitlines() if self._file and self._file.exists() else []
        self._known = {(name, start): rows for name, start, rows in map(json.loads, lines)}

    def facts(self, document: Document, sentences: list[Sentence], wanted: Iterable[Sentence]) -> list[Fact]:
        raw = [Fact(**row) for sentence in wanted for row in self._rows(document, sentence)]
        return [fact for fact in finish(raw, document, sentences) if fact.confidence >= model().min_confidence]

    def _rows(self, document: Document, sentence: Sentence) -> list[dict]:
        place = document.id, sentence.start
        if place not in self._known:
            (facts,) = model().method.extract([Passage(document, [sentence])])
            self._known[place] = [fact.to_dict() for fact in facts]
            if self._file:
                with self._file.open("a") as file:
                    print(json.dumps([*place, self._known[place]]), file=file)
        return self._known[place]


def documents(data: Path, paths: list[str], seed: int | None = None) -> list[Document]:
    found = list(read_documents([data / path for path in paths], Fields()))
    if seed is not None:
        random.Random(seed).shuffle(found)
    return found


def infobox(data: Path, reader: Reader, shards: list[str], *, show: bool) -> None:
    values = defaultdict(list)
    with gzip.open(data / "corpora/wikipedia_paired/kb_quantities.jsonl.gz", "rt") as file:
        for row in map(json.loads, file):
            if row["relation"] in ("population", "area", "elevation"):
                values[row["subject"]].append((row["value"], row["unit"] and parse_unit(row["unit"])))
    n_facts = n_named = 0
    for document in documents(data, [f"corpora/wikipedia_paired/documents-{shard}.jsonl.gz" for shard in shards]):
        if not (known := values.get(document.title)):
            continue

        def is_known(amount, known=known) -> bool:
            return any(matches(amount.value, amount.unit, value, unit, within=0) for value, unit in known)

        sentences = list(split_sentences(document.text))
        digits = re.compile("|".join(f"{value:.0f}"[:2] for value, _ in known))
        likely = (s for s in sentences if digits.search(re.sub(r"[,.]", "", s.text)))
        wanted = [s for s in likely if any(map(is_known, find_candidates(s.text)))]
        for fact in filter(is_known, reader.facts(document, sentences, wanted)):
            n_facts += 1
            n_named += fact.entity == document.title
            if show and fact.entity != document.title:
                print(f"[{document.title}] {describe(fact, document, 120)}")
    print(f"{n_named} of {n_facts} facts name the subject: {n_named / n_facts:.1%}")


def sample(
    data: Path, reader: Reader, corpus: str, seed: int, keep: Callable[[Fact], bool]
) -> Iterator[tuple[Fact, Document]]:
    """A few random facts from each of many random documents, or any from the two filings."""
    chance, pool = random.Random(seed), []
    for document in documents(data, CORPORA[corpus], seed):
        sentences = list(split_sentences(document.text))
        wanted = [s for s in skip_tables(document.text, sentences, defaultdict(int)) if find_candidates(s.text)]
        if corpus != "filings":
            wanted = sorted(chance.sample(wanted, min(len(wanted), SENTENCES_PER_DOCUMENT)), key=lambda s: s.start)
        kept = list(filter(keep, reader.facts(document, sentences, wanted)))
        pool += [(fact, document) for fact in chance.sample(kept, min(len(kept), PER_DOCUMENT[corpus]))]
        if corpus != "filings":
            yield from pool
            pool = []
    yield from chance.sample(pool, len(pool))


def names_no_owner(fact: Fact) -> bool:
    """No mention, a pronoun or a description. The reader checks that the sentence has no name for it."""
    rest = re.sub(r"^(?:It|Its|He|His|She|Her|They|Their|We|Our|The)\b|\bCompany\b", "", fact.mention or "")
    return (
        rest.islower()
        or not rest
        or (fact.mention_start == fact.sentence_start and rest[1:].islower() and rest.endswith("s"))
    )


def describe(fact: Fact, document: Document, reach: int) -> str:
    start = max(0, fact.sentence_start - reach, fact.start - 200 - reach)
    end = min(fact.sentence_start + len(fact.sentence), max(fact.end, fact.time_end or 0) + 50)
    text = f"{document.text[start : fact.start]}«{fact.quantity}»{document.text[fact.end : end]}".replace("\n", " ¶ ")
    return f"{fact.mention} → {fact.entity} | {fact.attribute} | {text}"


def speed(data: Path) -> None:
    for corpus, count in ("bbc", 40), ("imf", 4), ("wiki", 6), ("filings", 2):
        chosen = documents(data, CORPORA[corpus], seed=0)[:count]
        passages = [Passage(document, list(split_sentences(document.text))) for document in chosen]
        model()("It was 5 km long in May 2019.")
        start = time.process_time()
        found = list(model().method.extract(passages))
        modelling = time.process_time() - start
        runs = []
        for _ in range(3):
            start = time.process_time()
            for facts, (document, sentences) in zip(found, passages, strict=True):
                finish(facts, document, sentences)
            runs.append(time.process_time() - start)
        print(f"{corpus}: the model {modelling:.2f} s, finishing {runs[-1]:.3f} s ({runs[-1] / modelling:.1%})")
    (document, sentences), facts = max(zip(passages, found, strict=True), key=lambda pair: len(pair[1]))
    for copies in 1, 4, 16:
        size = len(document.text) + 2
        long = replace(document, text=f"{document.text}\n\n" * copies)
        many = [moved(fact, size * copy) for copy in range(copies) for fact in facts]
        whole = [Sentence(s.text, s.start + size * copy) for copy in range(copies) for s in sentences]
        start = time.process_time()
        finish(many, long, whole)
        print(f"{len(long.text):,} characters: {time.process_time() - start:.3f} s")


def moved(fact: Fact, by: int) -> Fact:
    offsets = {name: value for name, value in fact.to_dict().items() if name.endswith(("start", "end"))}
    return replace(fact, **{name: value + by for name, value in offsets.items() if value is not None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("task", choices=["infobox", "owners", "times", "speed"])
    parser.add_argument("corpus", nargs="?", choices=CORPORA, default="bbc")
    parser.add_argument("--shards", nargs="+", default=["00", "01", "02"])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--context", type=int, default=250, help="characters shown before the sentence")
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--cache", type=Path)
    options = parser.parse_args()
    reader = Reader(options.cache)
    if options.task == "infobox":
        infobox(options.data, reader, options.shards, show=options.misses)
    elif options.task == "speed":
        speed(options.data)
    else:
        keep = names_no_owner if options.task == "owners" else lambda fact: fact.time is not None
        rows = islice(sample(options.data, reader, options.corpus, options.seed, keep), options.size)
        for number, (fact, document) in enumerate(rows, 1):
            about = f"{(document.subject or document.title or '')[:30]}, {document.date}"
            line = describe(fact, document, options.context)
            if options.task == "times":
                line = f"{fact.time} → {fact.date} | {line.split(' | ', 2)[2]}"
            print(f"{number}. [{about.removesuffix(', None')}] {line}")


if __name__ == "__main__":
    main()
