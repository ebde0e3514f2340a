"""The one way from documents to finished facts."""

import datetime
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from numfacts.errors import InputError, UsageError
from numfacts.finishing import finish, finish_quantities
from numfacts.finishing.dates.periods import check_date, date_fault
from numfacts.finishing.relations import MIN_CONFIDENCE, map_relations
from numfacts.methods.protocol import Method, Options, Passage
from numfacts.methods.registry import MODEL_NAMES, load_method
from numfacts.readers import Fields, to_document
from numfacts.readers.fields import as_text
from numfacts.readers.flat_tables import skip_tables
from numfacts.records import COLUMNS, Document, Fact
from numfacts.runner.batches import READ, WRITTEN, Batch, Gauge
from numfacts.runner.process import import_spacy_without_torch
from numfacts.schemas import Schema, load_schema
from numfacts.schemas.screening import Screen
from numfacts.text import Sentence, SingleSpaced, split_sentences
from numfacts.writers.frames import Facts

DocumentLike = str | Mapping[str, Any] | Document
DateLike = str | int | datetime.date
Finish = Callable[[list[Fact], Document, Sequence[Sentence]], list[Fact]]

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
        reload: Callable[[], "Extractor"] | None = None,
    ) -> None:
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise UsageError(f"the minimum confidence must be between 0 and 1, not {min_confidence}")
        self.method = method
        self.finish = finish
        # A method that has a schema of its own names the relations itself.
        self.schema = None if hasattr(method, "schema") else schema
        usual = min(method.min_confidence, MIN_CONFIDENCE) if self.schema else method.min_confidence
        self.min_confidence = usual if min_confidence is None else min_confidence
        self._screen = self.schema and Screen(self.schema)
        self.tally: Counter[str] = Counter()
        self._reload = reload

    def __reduce_ex__(self, protocol: Any) -> Any:
        """It is pickled as the call that loaded it, so another process loads the model for itself."""
        if self._reload is None:
            return super().__reduce_ex__(protocol)
        return self._reload, (), {"min_confidence": self.min_confidence}

    def afresh(self, method: Method | None = None) -> "Extractor":
        """A copy with an empty tally, which shares the loaded model unless it is given a stand-in."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), tally=Counter(), method=method or self.method)
        return copy

    def __call__(self, document: DocumentLike, *, subject: str | None = None, date: DateLike | None = None) -> Facts:
        """The facts of one document. `subject` and `date` apply unless it has its own."""
        check_date(date := as_text(date))
        known = as_document(document)
        return next(self.run_batch([replace(known, subject=known.subject or subject, date=known.date or date)]))

    def pipe(self, documents: Iterable[DocumentLike], *, workers: int | None = 1) -> Iterator[Facts]:
        """Yield the facts of each document, in order. A dict has `text`, and may have any other field of Document.

        More `workers`, or None for one a core, are started if the job proves long enough to need them.
        """
        if isinstance(documents, str | Mapping):
            raise UsageError("pipe takes many documents: for one, call the extractor itself")
        if hasattr(documents, "columns"):  # A DataFrame would yield its column names as the texts.
            raise UsageError("pipe takes no table: give it the column of texts, or frame.to_dict('records')")
        if workers is not None and workers < 1:
            raise UsageError(f"workers must be 1 or more, or None for one a core, not {workers}")
        batches = _batches(as_document(item, f"document {number}") for number, item in enumerate(documents, 1))
        if workers == 1:
            return (facts for batch in batches for facts in self.run_batch(batch))
        return self._pipe_through_workers(batches, workers)

    def _pipe_through_workers(self, batches: Iterable[list[Document]], workers: int | None) -> Iterator[Facts]:
        from numfacts.runner.pool import available_cores, run_locally

        unfinished = (Batch(items=[*documents]) for documents in batches)
        with closing(run_locally(partial(Extractor.afresh, self), unfinished, workers or available_cores())) as done:
            for batch in done:
                if batch.problems:
                    raise InputError(batch.problems[0])
                self.tally.update({reason: n for reason, n in batch.tally.items() if reason not in (READ, WRITTEN)})
                for rows in batch.rows:
                    yield Facts(Fact(**dict(zip(COLUMNS, values, strict=True))) for values in rows)

    def run_batch(self, documents: Sequence[Document]) -> Iterator[Facts]:
        """The unit of work: a document's facts depend on nothing else in its batch, nor on earlier batches."""
        prepared = [self._prepare(_mend_surrogates(document)) for document in documents]
        passages = [passage for passage, _, _ in prepared]
        for ((document, _), whole, spaced), found in zip(prepared, self.method.extract(passages), strict=True):
            if document.date and (fault := date_fault(document.date)):
                self.tally[f"documents whose date {fault} (write YYYY-MM-DD)"] += 1
            facts = self.finish(found, document, whole)
            if self.schema:
                facts = map_relations(facts, document, self.schema)
            confident = (fact for fact in facts if fact.confidence is None or fact.confidence >= self.min_confidence)
            kept = Facts(map(spaced.restore, confident))
            self.tally["facts held back"] += len(facts) - len(kept)
            yield kept

    def _prepare(self, document: Document) -> tuple[Passage, Sequence[Sentence], SingleSpaced]:
        """What the method is to read, all the sentences for finishing, and the way back to the document."""
        whole = list(split_sentences(document.text))
        spaced = SingleSpaced(document, whole)
        prose = spaced.sentences(skip_tables(document.text, whole, self.tally))
        if screen := self._screen:
            prose = [sentence for sentence in prose if screen(sentence.text)]
        return Passage(spaced.document, prose), spaced.sentences(whole), spaced


def load(
    model: str | Path = "default",
    *,
    schema: str | Path | Schema | None = None,
    min_confidence: float | None = None,
    pipeline: str | None = None,
) -> Extractor:
    """Load a built-in model by name, or a trained one from its folder. A schema is a built-in name or a file."""
    options = _prepare_loading(model, schema, pipeline)
    reload = partial(load, _from_anywhere(model), schema=options.schema, pipeline=pipeline)
    return Extractor(load_method(model, options), schema=options.schema, min_confidence=min_confidence, reload=reload)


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

    options = _prepare_loading(model, schema, pipeline)
    method = load_counting_method(model, [relation] if isinstance(relation, str) else relation, options, min_confidence)
    settings: dict[str, Any] = {"schema": options.schema, "min_confidence": min_confidence, "pipeline": pipeline}
    reload = partial(load_counter, relation, _from_anywhere(model), **settings)
    return Extractor(method, min_confidence=min_confidence, reload=reload)


def load_quantities() -> Extractor:
    """An extractor of quantities alone, by grammar: stated scales apply, but no row has an entity."""
    from numfacts.methods.quantities import QuantityMethod

    return Extractor(QuantityMethod(), finish=finish_quantities, reload=load_quantities)


def _prepare_loading(model: str | Path, schema: str | Path | Schema | None, pipeline: str | None) -> Options:
    if model in MODEL_NAMES and model != "default" and pipeline is None:
        import_spacy_without_torch()
    return Options(schema=None if schema is None else load_schema(schema), pipeline=pipeline)


def _from_anywhere(model: str | Path) -> str | Path:
    """A worker may have another working folder."""
    return model if model in MODEL_NAMES else Path(model).resolve()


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
    batch, gauge = [], Gauge()
    for document in documents:
        batch.append(document)
        if gauge.is_filled_by(document):
            yield batch
            batch = []
    if batch:
        yield batch
