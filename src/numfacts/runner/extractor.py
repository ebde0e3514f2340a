"""The one way from documents to finished facts."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from numfacts.errors import UsageError
from numfacts.finishing import finish
from numfacts.finishing.relations import map_relations
from numfacts.methods.protocol import Method, Options, Passage
from numfacts.methods.registry import load_method
from numfacts.readers import Fields, to_document
from numfacts.readers.flat_tables import skip_tables
from numfacts.records import Document, Fact
from numfacts.schemas import Schema, load_schema
from numfacts.schemas.screening import Screen
from numfacts.text import Sentence, split_sentences
from numfacts.writers.frames import Facts

DocumentLike = str | Mapping[str, Any] | Document
Finish = Callable[[list[Fact], Document, Sequence[Sentence]], list[Fact]]

BATCH_CHARACTERS = 20_000
_SURROGATE = re.compile(r"[\ud800-\udfff]")


class Extractor:
    """Call it on one text, or stream many through `pipe`. `tally` counts what was left out, by reason."""

    def __init__(
        self,
        method: Method,
        *,
        schema: Schema | None = None,
        min_confidence: float | None = None,
        finish: Finish = finish,
    ) -> None:
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise UsageError(f"the minimum confidence must be between 0 and 1, not {min_confidence}")
        self.method = method
        self.min_confidence = method.min_confidence if min_confidence is None else min_confidence
        self.finish = finish
        # A method that has a schema of its own names the relations itself.
        self.schema = None if hasattr(method, "schema") else schema
        self._screen = self.schema and Screen(self.schema)
        self.tally: Counter[str] = Counter()

    def __call__(self, document: DocumentLike, *, subject: str | None = None, date: str | None = None) -> Facts:
        """The facts of one document. `subject` and `date` apply unless it has its own."""
        known = as_document(document)
        return next(self.run_batch([replace(known, subject=known.subject or subject, date=known.date or date)]))

    def pipe(self, documents: Iterable[DocumentLike]) -> Iterator[Facts]:
        """Yield the facts of each document, in order. A dict has `text`, and may have any other field of Document."""
        if isinstance(documents, str | Mapping):
            raise UsageError("pipe takes many documents: for one, call the extractor itself")
        for batch in _batches(as_document(item, f"document {number}") for number, item in enumerate(documents, 1)):
            yield from self.run_batch(batch)

    def run_batch(self, documents: Sequence[Document]) -> Iterator[Facts]:
        """The unit of work: a document's facts depend on nothing else in its batch, nor on earlier batches."""
        documents = [_mend_surrogates(document) for document in documents]
        sentences = [list(split_sentences(document.text)) for document in documents]
        passages = [Passage(d, skip_tables(d.text, s, self.tally)) for d, s in zip(documents, sentences, strict=True)]
        if screen := self._screen:
            passages = [Passage(d, [sentence for sentence in s if screen(sentence.text)]) for d, s in passages]
        for document, whole, found in zip(documents, sentences, self.method.extract(passages), strict=True):
            facts = self.finish(found, document, whole)
            if self.schema:
                facts = map_relations(facts, document, self.schema)
            kept = Facts(fact for fact in facts if fact.confidence is None or fact.confidence >= self.min_confidence)
            self.tally["facts held back"] += len(facts) - len(kept)
            yield kept


def load(
    model: str | Path = "default",
    *,
    schema: str | Path | Schema | None = None,
    min_confidence: float | None = None,
    pipeline: str | None = None,
) -> Extractor:
    """Load a built-in model by name, or a trained one from its folder. A schema is a built-in name or a file."""
    options = Options(schema=None if schema is None else load_schema(schema), pipeline=pipeline)
    return Extractor(load_method(model, options), schema=options.schema, min_confidence=min_confidence)


def load_counter(
    relation: str | Sequence[str] = (),
    model: str | Path = "default",
    *,
    schema: str | Path | Schema | None = None,
    min_confidence: float | None = None,
    pipeline: str | None = None,
) -> Extractor:
    """An extractor of counts: at most one row for each document and relation, about the document's subject."""
    from numfacts.methods.counters import load_counting_method

    options = Options(schema=None if schema is None else load_schema(schema), pipeline=pipeline)
    method = load_counting_method(model, [relation] if isinstance(relation, str) else relation, options)
    return Extractor(method, min_confidence=min_confidence)


def load_quantities() -> Extractor:
    """An extractor of quantities alone, by grammar: stated scales apply, but no row has an entity."""
    from numfacts.methods.quantities import QuantityMethod

    return Extractor(QuantityMethod(), finish=_finish_quantities)


def _finish_quantities(facts: list[Fact], document: Document, sentences: Sequence[Sentence]) -> list[Fact]:
    return [replace(fact, entity=None) if fact.entity else fact for fact in finish(facts, document, sentences)]


def as_document(item: DocumentLike, place: str = "the document") -> Document:
    if isinstance(item, Document):
        return item
    if isinstance(item, str):
        return Document(text=item)
    if isinstance(item, Mapping):
        return to_document(item, Fields(), place)
    raise UsageError(f"{place} is of type {type(item).__name__}, not a string, a dict with `text` or a Document")


def _mend_surrogates(document: Document) -> Document:
    """Half of an emoji, as in a text cut short, can't be encoded. Its stand-in keeps the offsets."""
    if document.text.isascii() or not _SURROGATE.search(document.text):
        return document
    return replace(document, text=_SURROGATE.sub("\ufffd", document.text))


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Batches start small and grow, so that the first result comes at once."""
    batch, size, done = [], 0, 0
    for document in documents:
        batch.append(document)
        size += len(document.text) + 1
        if size >= min(done, BATCH_CHARACTERS):
            yield batch
            batch, size, done = [], 0, done + size
    if batch:
        yield batch
