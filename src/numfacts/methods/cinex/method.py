"""A trained CINEX model at work."""

from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from numfacts.methods.cinex.recogniser import Recogniser
from numfacts.methods.cinex.tokens import CUES, Token, to_tokens
from numfacts.methods.counting.consolidation import Count, add_up, as_fact, consolidate
from numfacts.methods.counting.mentions import Mention, find_mentions
from numfacts.methods.counting.subject import Subject
from numfacts.methods.counting.words import Words
from numfacts.methods.folder import read_manifest, reporting_damage
from numfacts.methods.protocol import Passage
from numfacts.methods.syntax import parse
from numfacts.records import Fact
from numfacts.text import Sentence

if TYPE_CHECKING:
    from spacy.language import Language

MIN_CHANCE = 0.1
"""From here on a token counts as tagged."""


def recogniser_module(name: str) -> ModuleType:
    """It has `train` and `load`. Only the one in use is imported, since the neural ones need PyTorch."""
    return import_module(f"numfacts.methods.cinex.{'crf' if name == 'crf' else 'lstm'}")


class CinexModel:
    """The model of one relation."""

    def __init__(self, folder: Path) -> None:
        manifest = read_manifest(folder)
        with reporting_damage(folder):
            self.relation: str = manifest["relation"]
            self.noun: str = manifest["noun"]
            self.threshold = float(manifest["threshold"])
            self.articles = bool(manifest["articles"])
            self.max_count = int(manifest["max_count"])
            self.cue_words = Words(manifest["cue_words"])
            self.recogniser: Recogniser = recogniser_module(manifest["recogniser"]).load(folder, manifest["shape"])

    def recognise(self, sentences: Sequence[Sentence], nlp: "Language") -> list[Count]:
        """The counts in these sentences. Only those with a mention and one of the model's cue words are parsed."""
        cued = (sentence for sentence in sentences if self.cue_words.occur_in(sentence.text))
        chosen = [(sentence, mentions) for sentence in cued if (mentions := self._mentions(sentence.text))]
        counts: list[Count] = []
        for (sentence, mentions), doc in zip(chosen, parse(nlp, (s.text for s, _ in chosen)), strict=True):
            tokens = to_tokens(doc, mentions)
            counts += compose(sentence, tokens, self.recogniser.chances(tokens))
        return [count for count in counts if count.value <= self.max_count]

    def _mentions(self, sentence: str) -> list[Mention]:
        return [mention for mention in find_mentions(sentence) if self.articles or mention.kind != "article"]


def compose(sentence: Sentence, tokens: Sequence[Token], chances: Sequence[float]) -> Iterator[Count]:
    """The tagged mentions of a sentence, with those added up that have a tagged cue between them."""
    run: list[Count] = []
    cued = False
    for token, chance in zip(tokens, chances, strict=True):
        if chance < MIN_CHANCE:
            continue
        if token.mention:
            count = Count.of(token.mention, sentence, chance)
            if run and (not cued or {run[-1].kind, count.kind} & {"ordinal", "zero"}):
                yield add_up(run)
                run = []
            run.append(count)
            cued = False
        elif token.lemma in CUES:
            cued = True
    if run:
        yield add_up(run)


class CinexMethod:
    """Each model has a threshold of its own, unless the user gives one for all."""

    def __init__(self, models: Sequence[CinexModel], nlp: "Language", threshold: float | None = None) -> None:
        self._thresholds = {model: model.threshold if threshold is None else threshold for model in models}
        self._nlp = nlp
        self.min_confidence = min(self._thresholds.values())

    def extract(self, passages: Sequence[Passage]) -> Iterator[list[Fact]]:
        for passage in passages:
            yield list(self._count(passage))

    def _count(self, passage: Passage) -> Iterator[Fact]:
        for model, threshold in self._thresholds.items():
            count = consolidate(model.recognise(passage.sentences, self._nlp), threshold)
            # The caller's filter knows only the lowest threshold.
            if count and not self.min_confidence <= round(count.confidence, 4) < threshold:
                yield as_fact(count, passage.document, model.relation, noun=model.noun, entity=Subject(*passage).name)
