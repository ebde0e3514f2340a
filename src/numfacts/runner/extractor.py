"""The one way from documents to finished facts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from numfacts.finishing import finish
from numfacts.methods.protocol import Method, Options, Passage
from numfacts.methods.registry import load_method
from numfacts.records import Document, Fact
from numfacts.text import split_sentences

BATCH_CHARACTERS = 20_000


class Extractor:
    """Call it on one text, or stream many through `pipe`. `tally` counts what was left out, by reason."""

    def __init__(self, method: Method, *, min_confidence: float | None = None) -> None:
        self.method = method
        self.min_confidence = method.min_confidence if min_confidence is None else min_confidence
        self.tally: Counter[str] = Counter()

    def __call__(self, document: str | Document) -> list[Fact]:
        return next(self.pipe([document]))

    def pipe(self, documents: Iterable[str | Document]) -> Iterator[list[Fact]]:
        """Yield the facts of each document, in order."""
        for batch in _batches(Document(text=item) if isinstance(item, str) else item for item in documents):
            yield from self.run_batch(batch)

    def run_batch(self, documents: Sequence[Document]) -> Iterator[list[Fact]]:
        passages = [Passage(document, list(split_sentences(document.text))) for document in documents]
        for passage, found in zip(passages, self.method.extract(passages), strict=True):
            facts = finish(found, *passage)
            kept = [fact for fact in facts if fact.confidence is None or fact.confidence >= self.min_confidence]
            self.tally["facts held back"] += len(facts) - len(kept)
            yield kept


def load(
    model: str | Path = "default", *, min_confidence: float | None = None, pipeline: str | None = None
) -> Extractor:
    """Load a built-in model by name, or a trained one from its folder."""
    return Extractor(load_method(model, Options(pipeline=pipeline)), min_confidence=min_confidence)


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document.text) + 1
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
