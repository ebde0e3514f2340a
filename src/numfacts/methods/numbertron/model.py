"""A trained NumberTron: its weights, its folder, and extraction."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from numfacts.files import replacing
from numfacts.methods.folder import read_manifest, write_manifest
from numfacts.methods.numberrule.pairs import Pair, find_levels, load_parser, may_hold_pair
from numfacts.methods.numbertron.features import SHARED, find_features, shared_features
from numfacts.methods.protocol import Passage
from numfacts.methods.syntax import parse
from numfacts.records import Fact
from numfacts.schemas import Relation, Schema
from numfacts.schemas.files import parse_schema
from numfacts.schemas.schema import find_phrase
from numfacts.schemas.signs import as_negative
from numfacts.schemas.words import stems
from numfacts.text import Sentence

WEIGHTS = "weights.json"
SCHEMA = "schema.toml"


@dataclass(frozen=True, kw_only=True)
class Model:
    schema: Schema
    families: tuple[str, ...]
    weights: dict[str, dict[str, float]]
    """By relation and feature. Scores are already min-max normalised, so that training's run from 0 to 1."""
    threshold: float

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in (WEIGHTS, json.dumps(self.weights, indent=0, sort_keys=True)), (SCHEMA, self.schema.source):
            with replacing(folder / name) as partial:
                partial.write_text(text, encoding="utf-8", newline="")
        write_manifest(folder, "numbertron", families=self.families, threshold=self.threshold)

    @classmethod
    def from_folder(cls, folder: Path) -> Self:
        manifest = read_manifest(folder)
        weights = json.loads((folder / WEIGHTS).read_bytes())
        return cls(
            schema=parse_schema((folder / SCHEMA).read_text(encoding="utf-8"), folder / SCHEMA),
            families=tuple(manifest["families"]),
            weights={name: {feature: float(w) for feature, w in own.items()} for name, own in weights.items()},
            threshold=float(manifest["threshold"]),
        )

    def read(self, sentence: Sentence, pairs: Iterable[Pair]) -> list[Fact]:
        """For each number, its best entity and relation, however low they score."""
        best: dict[int, tuple[float, Pair, Relation, str]] = {}
        for pair in pairs:
            features = find_features(pair, self.families)
            for relation in pair.relations:
                quantity, weights = pair.quantity, self.weights.get(relation.name)
                if weights and relation.fits(quantity.unit) and relation.is_plausible(quantity.value, quantity.unit):
                    score = sum(weights.get(feature, 0) for feature in features)
                    score += sum(self.weights[SHARED].get(f, 0) for f in shared_features(pair, relation, self.families))
                    if quantity.start not in best or score > best[quantity.start][0]:
                        strongest = max(features, key=lambda feature: weights.get(feature, 0) * (feature != "bias"))
                        best[quantity.start] = score, pair, relation, strongest
        return [_to_fact(sentence, *best[start]) for start in sorted(best)]


def _to_fact(sentence: Sentence, score: float, pair: Pair, relation: Relation, feature: str) -> Fact:
    fact = pair.to_fact(sentence, relation, relation.keywords[0], feature, round(min(max(score, 0), 1), 4))
    return as_negative(fact) if find_phrase(relation.negative, stems(pair.sentence)) else fact


class NumberTron:
    def __init__(self, model: Model, wanted: Schema, pipeline: str | None = None) -> None:
        self.model = model
        self.schema = wanted
        self.min_confidence = model.threshold
        self._nlp = load_parser(model.schema, pipeline)

    def extract(self, passages: Sequence[Passage]) -> Iterator[list[Fact]]:
        for _, sentences in passages:
            worthwhile = [sentence for sentence in sentences if may_hold_pair(sentence.text, self.model.schema)]
            parsed = zip(worthwhile, parse(self._nlp, (sentence.text for sentence in worthwhile)), strict=True)
            facts = (fact for s, doc in parsed for fact in self.model.read(s, find_levels(doc, self.model.schema)))
            yield [fact for fact in facts if self.schema.find(fact.relation or "")]
