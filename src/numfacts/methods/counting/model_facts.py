"""What the default model says about a counted phrase: its entity, its time, and whether it is a change or a plan."""

import re
from dataclasses import replace

from numfacts.methods.counting.phrases import Phrase
from numfacts.methods.counting.words import forms
from numfacts.methods.protocol import Method, Passage
from numfacts.records import Document, Fact
from numfacts.text import Sentence

_BEFORE, _AFTER = 400, 120  # Characters shown to the model.


class ModelFacts:
    """The model's readings within one document, each made once."""

    def __init__(self, model: Method) -> None:
        self._model = model
        self._read: dict[str, dict[int, Fact]] = {}

    def about(self, text: str, phrase: Phrase) -> Fact | None:
        """The fact at a phrase, with offsets in `text`. Its entity counts only if it comes first."""
        cut = max(0, phrase.start - _BEFORE)
        lead_in, shown = text[cut : phrase.start], text[phrase.start : phrase.end]
        if phrase.mention.kind != "cardinal":
            # The model reads numerals only, so it sees "two sons" in the place of "a son", "twins" or "no sons".
            is_clause = phrase.mention.kind == "zero" and not shown.lower().startswith("no ")
            is_clause |= (
                phrase.end == phrase.mention.span.end and not phrase.mention.family and phrase.mention.value > 0
            )
            lead_in = re.sub(r"\b(?:an?|the|did|was|is|were|are|got) $", "", lead_in) + "had " * is_clause
            shown = f"two {min(forms(phrase.noun)[1])}"
        fact = self._facts(lead_in + shown + text[phrase.end : phrase.end + _AFTER]).get(len(lead_in))
        if fact is None or fact.mention_start is None or fact.mention_end is None:
            return fact
        if fact.mention_end > min(len(lead_in), phrase.start - cut):
            return replace(fact, mention_start=None, mention_end=None)
        return replace(fact, mention_start=fact.mention_start + cut, mention_end=fact.mention_end + cut)

    def _facts(self, text: str) -> dict[int, Fact]:
        if text not in self._read:
            (facts,) = self._model.extract([Passage(Document(text=text), [Sentence(text, 0)])])
            self._read[text] = {fact.start: fact for fact in facts}
        return self._read[text]
