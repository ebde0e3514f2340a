"""`nlp.add_pipe("numfacts")`. spaCy imports this module by its entry point, so it loads nothing until it is used."""

import json
from collections.abc import Iterable, Iterator
from itertools import tee
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Doc, Span

import numfacts

if TYPE_CHECKING:
    from numfacts import Facts

_DEFAULTS = {"model": "default", "schema": None, "min_confidence": None, "spans_key": "quantities", "attr": "facts"}


@Language.factory("numfacts", default_config=_DEFAULTS)
def make_component(
    nlp: Language, name: str, model: str, schema: str | None, min_confidence: float | None, spans_key: str, attr: str
) -> "FactExtractor":
    return FactExtractor(model, schema, min_confidence, spans_key, attr)


class FactExtractor:
    """Sets `doc._.facts`, and their quantities, in the same order, as `doc.spans["quantities"]`."""

    def __init__(self, model: str, schema: str | None, min_confidence: float | None, spans_key: str, attr: str) -> None:
        self._settings = (model, schema, min_confidence, spans_key, attr)
        self.extractor = numfacts.load(model, schema=schema, min_confidence=min_confidence)
        self.spans_key, self.attr = spans_key, attr
        Doc.set_extension(attr, getter=self.get_facts, force=True)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return FactExtractor, self._settings  # A worker process loads the model for itself.

    def __call__(self, doc: Doc) -> Doc:
        return self.annotate(doc, self.extractor(doc.text))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        docs, ahead = tee(docs)
        return map(self.annotate, docs, self.extractor.pipe(doc.text for doc in ahead))

    def annotate(self, doc: Doc, facts: "Facts") -> Doc:
        # Strings survive DocBin and the way back from a worker process, which integers over 64 bits do not.
        doc.user_data[f"numfacts.{self.attr}"] = [json.dumps(fact.to_dict()) for fact in facts]
        spans = (doc.char_span(fact.start, fact.end, label="QUANTITY", alignment_mode="expand") for fact in facts)
        doc.spans[self.spans_key] = [span for span in spans if isinstance(span, Span)]
        return doc

    def get_facts(self, doc: Doc) -> "Facts":
        rows = doc.user_data.get(f"numfacts.{self.attr}", ())
        return numfacts.Facts(numfacts.Fact(**json.loads(row)) for row in rows)
