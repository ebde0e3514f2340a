"""Named entities in subjects. Over whole sentences they would cost nearly as much as the parse."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from numfacts.methods.syntax import NUMERIC_LABELS
from numfacts.methods.syntax.parsing import BATCH_SIZE

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Span as Tokens

_CONTEXT = 2


def recognise_names(nlp: Language, phrases: Iterable[Tokens]) -> dict[Tokens, list[Tokens]]:
    """The names in each phrase, without possessive endings. Only phrases with a capital letter are read."""
    from spacy.tokens import Doc

    names: dict[Tokens, list[Tokens]] = {phrase: [] for phrase in phrases}
    windows = {
        phrase: phrase.doc[max(0, phrase.start - _CONTEXT) : phrase.end + _CONTEXT]
        for phrase in names
        if not phrase.text.islower()
    }
    docs = (Doc(nlp.vocab, [token.text for token in window]) for window in windows.values())
    idle = [name for name, part in nlp.pipeline if "ner" not in (name, *getattr(part, "listening_components", ()))]
    for (phrase, window), doc in zip(windows.items(), nlp.pipe(docs, batch_size=BATCH_SIZE, disable=idle), strict=True):
        for entity in doc.ents:
            start, end = max(phrase.start, window.start + entity.start), min(phrase.end, window.start + entity.end)
            end -= phrase.doc[end - 1].tag_ == "POS"
            if start < end and entity.label_ not in NUMERIC_LABELS:
                names[phrase].append(phrase.doc[start:end])
    return names
