"""From a corpus and a KB to a NumberTron model."""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from numfacts.errors import InputError
from numfacts.methods import syntax
from numfacts.methods.numberrule.pairs import Pair, find_levels, may_hold_pair
from numfacts.methods.numbertron.features import FAMILIES, SHARED, find_features, shared_features
from numfacts.methods.numbertron.model import Model
from numfacts.methods.numbertron.perceptron import Graph, Join, fit
from numfacts.methods.numbertron.supervision import Known, Matching, Node, build_graphs
from numfacts.progress import track
from numfacts.records import Document
from numfacts.schemas import Relation, Schema
from numfacts.text import split_sentences

if TYPE_CHECKING:
    from spacy.language import Language

log = logging.getLogger(__name__)

# Longer sentences are mostly tables and lists of scores, the paper's "match mines".
MAX_CHARACTERS = 350
MIN_FEATURE_COUNT = 3
# A true sentence whose value is not the KB's was taught as false, so the threshold lies this far below a score of zero.
LENIENCY = 0.02


@dataclass(frozen=True, kw_only=True)
class Settings:
    matching: Matching = "both"
    join: Join = "atleast"
    families: tuple[str, ...] = tuple(FAMILIES)
    delta: float = 0.2
    epochs: int = 10
    graph: type[Graph] = Graph


def collect_pairs(documents: Iterable[Document], schema: Schema, nlp: "Language") -> list[Pair]:
    """The corpus's pairs, cleaned of match mines, repeated sentences and changes."""
    texts = (sentence.text for document in documents for sentence in split_sentences(document.text))
    sentences = list(dict.fromkeys(t for t in texts if len(t) <= MAX_CHARACTERS and may_hold_pair(t, schema)))
    log.info("Parsing %d sentences with a number that fits a relation", len(sentences))
    docs = track(syntax.parse_cached(nlp, sentences), "Parsing", len(sentences))
    pairs = [pair for doc in docs for pair in find_levels(doc, schema)]
    if not pairs:
        raise InputError("no sentence of the corpus has both an entity of the schema and a number in one of its units")
    return pairs


def train(pairs: Sequence[Pair], known: Known, schema: Schema, settings: Settings) -> Model:
    nodes = build_graphs(pairs, known, settings.matching, settings.delta)
    learned = _relations_with_examples(nodes, schema)
    nodes = [kept for graph in nodes if (kept := [node for node in graph if node.relation.name in learned])]
    features = {id(pair): find_features(pair, settings.families) for pair in pairs}
    counts = Counter(feature for own in features.values() for feature in own)
    index: dict[tuple[str, str], int] = {}

    def weights_of(relation: Relation, pair: Pair) -> list[int]:
        keys = [(relation.name, f) for f in features[id(pair)] if counts[f] >= MIN_FEATURE_COUNT or f == "bias"]
        keys += [(SHARED, feature) for feature in shared_features(pair, relation, settings.families)]
        return [index.setdefault(key, len(index)) for key in keys]

    graphs = [settings.graph(graph, weights_of) for graph in nodes]
    theta = fit(graphs, len(index), join=settings.join, delta=settings.delta, epochs=settings.epochs)
    scores = np.concatenate([graph.scores(theta) for graph in graphs])
    lowest, spread = float(scores.min()), float(np.ptp(scores)) or 1.0
    weights: dict[str, dict[str, float]] = {name: {} for name in (SHARED, *learned)}
    for (relation, feature), weight in zip(index, theta.tolist(), strict=True):
        if normalised := round((weight - lowest * (feature == "bias")) / spread, 5):
            weights[relation][feature] = normalised
    threshold = round(max(-lowest / spread - LENIENCY, 0), 4)
    return Model(schema=schema, families=settings.families, weights=weights, threshold=threshold)


def _relations_with_examples(graphs: list[list[Node]], schema: Schema) -> set[str]:
    if not graphs:
        raise InputError("no entity in the corpus has a value in the KB for a relation of the schema: check the names")
    positives = Counter(node.relation.name for graph in graphs for node in graph if node.label)
    if not positives:
        raise InputError("no number in the corpus is near its KB value with a keyword beside it: check units and words")
    for name in (relation.name for relation in schema.relations):
        if positives[name]:
            log.info("%s: %d numbers match", name, positives[name])
        else:
            log.warning("%s: no number matches, so the model will never give it", name)
    return set(positives)
