"""The feature-based recogniser, on CRFsuite."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from numfacts.errors import needs_extra
from numfacts.methods.cinex.recogniser import COMP, COUNT, Example
from numfacts.methods.cinex.settings import Settings
from numfacts.methods.cinex.tokens import CUES, Token

with needs_extra("syntax", "CINEX"):
    import pycrfsuite

WEIGHTS = "weights.crfsuite"
_PENALTIES = {"c1": 0.15, "c2": 0.3}


class CrfRecogniser:
    def __init__(self, folder: Path, *, ngrams: int, sha256: str) -> None:
        self._weights = (folder / WEIGHTS).read_bytes()  # The tagger reads from these bytes for as long as it lives.
        if hashlib.sha256(self._weights).hexdigest() != sha256:  # CRFsuite would crash on a damaged file.
            raise ValueError(f"{WEIGHTS} is not the file that was trained")
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(self._weights)
        self._tags = set(self._tagger.labels())
        self._ngrams = ngrams

    def chances(self, tokens: Sequence[Token]) -> list[float]:
        self._tagger.set(features(tokens, self._ngrams))
        wanted = (COUNT if token.mention else COMP for token in tokens)
        return [self._tagger.marginal(tag, place) if tag in self._tags else 0.0 for place, tag in enumerate(wanted)]


def load(folder: Path, shape: dict[str, Any]) -> CrfRecogniser:
    return CrfRecogniser(folder, **shape)


def train(examples: Sequence[Example], settings: Settings, folder: Path) -> dict[str, Any]:
    """Write the weights, and return what `load` needs beside them."""
    trainer = pycrfsuite.Trainer(params={**_PENALTIES, "max_iterations": 60}, verbose=False)
    for tokens, tags in examples:
        trainer.append(features(tokens, settings.ngrams), tags)
    trainer.train(str(folder / WEIGHTS))
    return {"ngrams": settings.ngrams, "sha256": hashlib.sha256((folder / WEIGHTS).read_bytes()).hexdigest()}


def features(tokens: Sequence[Token], ngrams: int) -> list[list[str]]:
    """The lemma n-grams around each mention and cue, and a mention's governor. Other words can only be tagged O."""
    reach = max(ngrams - 1, 1)
    lemmas = ["<"] * reach + [token.lemma for token in tokens] + [">"] * reach
    windows = [
        (start, start + length)
        for length in range(1, ngrams + 1)
        for start in range(-reach, reach - length + 2)
        if length == 1 or start <= 0 < start + length
    ]
    rows = []
    for place, token in enumerate(tokens, reach):
        if not token.mention and token.lemma not in CUES:
            rows.append(["word"])
            continue
        role = "mention" if token.mention else "cue"
        row = [f"{role} {start}={' '.join(lemmas[place + start : place + end])}" for start, end in windows]
        if governor := token.governor:
            row += [f"governor={token.lemma} {governor.lemma}", f"tag={token.lemma} {governor.tag}"]
            row += [f"path={token.lemma} {governor.path}", f"both={token.lemma} {governor.lemma} {governor.path}"]
        rows.append([role, *row])
    return rows
