"""The exported network at work."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

import onnxruntime

from numfacts.methods.default.inputs import Vocabulary
from numfacts.methods.default.outputs import Reading, decode
from numfacts.methods.default.windows import find_windows
from numfacts.methods.facts import build_fact
from numfacts.methods.folder import read_manifest
from numfacts.methods.protocol import Passage
from numfacts.records import Fact
from numfacts.text import Sentence

NETWORK = "network.onnx"
UNCALIBRATED = (1.0, 0.0)


class DefaultMethod:
    min_confidence = 0.5

    def __init__(self, folder: Path, measures: Sequence[str], calibration: Sequence[float] = UNCALIBRATED) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1  # Workers use the other cores better.
        options.log_severity_level = 3
        # The fused kernel for residual sum and norm takes three times as long as the two apart.
        self._session = onnxruntime.InferenceSession(
            folder / NETWORK, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
        )
        self._vocabulary = Vocabulary(folder)
        self._measures = measures
        self._slope, self._intercept = calibration

    @classmethod
    def from_folder(cls, folder: Path) -> Self:
        manifest = read_manifest(folder)
        return cls(folder, manifest["measures"], manifest["calibration"])

    def extract(self, passages: Sequence[Passage]) -> Iterator[list[Fact]]:
        for _, sentences in passages:
            yield [fact for sentence in sentences for fact in self.read(sentence)]

    def read(self, sentence: Sentence) -> Iterator[Fact]:
        # One window at a time: int8 scales activations by the batch, so neighbours would change a sentence's facts.
        for window in find_windows(sentence.text):
            pointers, classes = self._session.run(None, self._vocabulary.encode(window)._asdict())
            for reading in decode(window, pointers, classes, self._measures):
                yield self._build_fact(sentence, reading)

    def _build_fact(self, sentence: Sentence, reading: Reading) -> Fact:
        findings = reading._asdict()
        score = self._slope * log_odds(findings.pop("certainty")) + self._intercept
        return build_fact(sentence, **findings, confidence=round((1 + math.tanh(score / 2)) / 2, 4))


def log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-4), 1 - 1e-4)
    return math.log(chance / (1 - chance))
