"""A training corpus: its sentences that have a quantity, parsed once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from numfacts.grammar import stated_quantities
from numfacts.methods.bonie.words import Amount, place
from numfacts.methods.syntax import parse_cached
from numfacts.progress import track
from numfacts.records import Document
from numfacts.text import split_sentences

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


class Parsed(NamedTuple):
    doc: Doc
    amounts: list[Amount]
    topic: str | None
    """The subject or title of the sentence's document."""


class Corpus:
    """Only the text stays in memory; each pass reads the parses from the cache."""

    def __init__(self, documents: Iterable[Document], nlp: Language, max_words: int | None = None) -> None:
        self._nlp = nlp
        # A sentence that is repeated word for word is no new evidence.
        self.sentences = {
            text: (quantities, document.subject or document.title)
            for document in documents
            for text, _ in split_sentences(document.text)
            if (max_words is None or len(text.split()) <= max_words) and (quantities := stated_quantities(text))
        }

    def __iter__(self) -> Iterator[Parsed]:
        docs = track(parse_cached(self._nlp, self.sentences, skip=("ner",)), "Parsing", len(self.sentences))
        for doc, (quantities, topic) in zip(docs, self.sentences.values(), strict=True):
            yield Parsed(doc, place(doc, quantities), topic)
