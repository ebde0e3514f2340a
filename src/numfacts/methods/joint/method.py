"""A trained joint model at work: the tagger's phrases and the decoder's words make one assertion."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import torch
from safetensors.torch import load_model
from transformers import AutoConfig, AutoModel, AutoTokenizer

from numfacts.grammar import stated_quantities
from numfacts.methods.facts import build_fact
from numfacts.methods.folder import read_manifest
from numfacts.methods.joint.network import Network
from numfacts.methods.joint.pivots import Pivot, begin_tag, find_pivots
from numfacts.methods.protocol import Passage
from numfacts.records import Fact, Span
from numfacts.text import Sentence

WEIGHTS = "network.safetensors"
SEPARATOR = "cls_token_id"  # The tokenizer's name for the token between the plain decoder's phrases.
_BATCH_SIZE = 16
_PREPOSITIONS = ("of ", "for ", "in ", "from ", "to ", "at ", "on ", "per ", "with ", "than ", "by ")


class Assertion(NamedTuple):
    mention: Span | None
    measure: Span | str | None
    scope: Span | None
    confidence: float


class JointMethod:
    min_confidence = 0.0

    def __init__(self, folder: Path) -> None:
        manifest = read_manifest(folder)
        self._tokenizer = AutoTokenizer.from_pretrained(folder)
        self._tokenizer.backend_tokenizer.no_padding()
        self._tokenizer.backend_tokenizer.no_truncation()
        encoder = AutoModel.from_config(AutoConfig.from_pretrained(folder), dtype=torch.float32)
        self._network = Network(encoder, manifest["variant"], manifest["vocabulary"]).eval()
        load_model(self._network, folder / WEIGHTS)

    def extract(self, passages: Sequence[Passage]) -> Iterator[list[Fact]]:
        for _, sentences in passages:
            yield [fact for sentence in sentences for fact in self._read(sentence)]

    def _read(self, sentence: Sentence) -> Iterator[Fact]:
        quantities = stated_quantities(sentence.text)
        pivots = list(find_pivots(self._tokenizer, sentence.text, [quantity.span for quantity in quantities]))
        batches = (pivots[start : start + _BATCH_SIZE] for start in range(0, len(pivots), _BATCH_SIZE))
        assertions = (assertion for batch in batches for assertion in self._predict(sentence.text, batch))
        for quantity, assertion in zip(quantities, assertions, strict=True):
            if assertion:
                phrases = assertion._replace(confidence=round(assertion.confidence, 4))._asdict()
                yield build_fact(sentence, quantity, **phrases)

    @torch.inference_mode()
    def _predict(self, text: str, pivots: list[Pivot]) -> list[Assertion | None]:
        encoded = self._network.encode(pivots)
        rows = zip(pivots, encoded.tag_scores.softmax(-1).tolist(), self._network.generate(encoded), strict=True)
        if self._network.variant == "encoder-decoder":
            return [self._split(pivot, *generated) for pivot, _, generated in rows]
        return [self._combine(text, pivot, tags, *generated) for pivot, tags, generated in rows]

    def _combine(
        self, text: str, pivot: Pivot, tags: list[list[float]], output: list[int], chance: float
    ) -> Assertion | None:
        """The decoder's "share" and the tagged "of Kia" are measure and scope. If it is silent, both are tagged."""
        if not _tagged(pivot, tags, "quantity", text):
            return None
        entities = _tagged(pivot, tags, "entity", text)
        attributes = [phrase.span for phrase in _tagged(pivot, tags, "attribute", text)]
        nouns = (span for span in attributes if not text.startswith(_PREPOSITIONS, span.start))
        measure = self._spell(output) or next(nouns, None)
        scope = next((span for span in attributes if span != measure), None)
        if not entities:
            return Assertion(None, measure, scope, chance / 2)
        return Assertion(entities[0].span, measure, scope, chance * fmean(entities[0].chances))

    def _split(self, pivot: Pivot, output: list[int], chance: float) -> Assertion | None:
        """The plain decoder writes entity, measure and scope. Only the measure may be words of its own."""
        if not output:
            return None
        phrases: list[list[int]] = [[]]
        for token in output:
            if token == getattr(self._tokenizer, SEPARATOR):
                phrases.append([])
            else:
                phrases[-1].append(token)
        phrases += [[], []]  # It may have stopped early.
        entity, measure, scope = phrases[:3]
        return Assertion(
            _locate(pivot, entity), _locate(pivot, measure) or self._spell(measure), _locate(pivot, scope), chance
        )

    def _spell(self, tokens: list[int]) -> str | None:
        return self._tokenizer.decode(tokens, skip_special_tokens=True).strip() or None


@dataclass
class _Phrase:
    span: Span
    chances: list[float]


def _tagged(pivot: Pivot, tags: list[list[float]], role: str, text: str) -> list[_Phrase]:
    """The runs of whole words that have this role, the surest first. A word's first token speaks for it."""
    phrases: list[_Phrase] = []
    begin, inside = begin_tag(role), False
    for offset, starts_word, chances in list(zip(pivot.offsets, pivot.word_starts, tags, strict=False))[1:]:
        if starts_word:
            chance = chances[begin] + chances[begin + 1]
            continues = inside and chances[begin + 1] >= chances[begin]
            inside = chance >= max(chances) and not text[offset.start : offset.end].isspace()
            if continues and inside:
                phrases[-1].chances.append(chance)
            elif inside:
                phrases.append(_Phrase(offset, [chance]))
        if inside and offset.end:
            phrases[-1].span = Span(phrases[-1].span.start, offset.end)
    return sorted(phrases, key=lambda phrase: -max(phrase.chances))


def _locate(pivot: Pivot, tokens: list[int]) -> Span | None:
    """Where these tokens stand in the sentence, nearest the quantity."""
    starts = [i for i in range(1, len(pivot.tokens) - len(tokens)) if pivot.tokens[i : i + len(tokens)] == tokens]
    if not (tokens and starts):
        return None
    start = min(starts, key=lambda i: abs(pivot.distances[i]))
    return Span(pivot.offsets[start].start, pivot.offsets[start + len(tokens) - 1].end)
