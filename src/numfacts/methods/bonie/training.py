"""BONIE's training, stage by stage. A stage that comes up empty says so."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from numfacts.errors import InputError
from numfacts.kb import Entry
from numfacts.labels import LabelledText
from numfacts.methods.bonie.bootstrapping import Recipe, bootstrap, rank_patterns
from numfacts.methods.bonie.corpus import Corpus, Parsed
from numfacts.methods.bonie.model import SHIPPED, Model
from numfacts.methods.bonie.patterns import Pattern
from numfacts.methods.bonie.precision import judge, measure
from numfacts.methods.bonie.seeds import (
    SEED_PATTERNS,
    Seed,
    confirmed,
    find_seeds,
    is_seeded,
    kb_seeds,
    with_derived_nouns,
)
from numfacts.methods.syntax import load_pipeline
from numfacts.records import Document

log = logging.getLogger(__name__)


def train(
    documents: Iterable[Document],
    folder: Path,
    recipe: Recipe,
    *,
    kb: Sequence[Entry] | None = None,
    labelled: Sequence[LabelledText] | None = None,
    pipeline: str | None = None,
) -> None:
    if labelled is not None and not any(text.labels and not text.partial for text in labelled):
        raise InputError("the labels hold no fully labelled text with a fact, so they can't measure precision")
    nlp = load_pipeline(pipeline)
    corpus = Corpus(documents, nlp, recipe.max_words)
    _report(
        len(corpus.sentences),
        f"sentences of up to {recipe.max_words} words with a quantity",
        "give English prose that states numbers",
    )
    seeds = find_seeds(corpus)
    _report(len(seeds), "seed facts", 'the seed patterns need sentences such as "Orn has a population of 900"')
    patterns = learn_patterns(corpus, choose_seeds(seeds, kb, recipe), recipe)
    model = _as_shipped(patterns) if labelled is None else measure(patterns, judge(labelled, nlp))
    model.write(folder, sentences=len(corpus.sentences), **asdict(recipe))


def choose_seeds(seeds: set[Seed], kb: Sequence[Entry] | None, recipe: Recipe) -> set[Seed]:
    if recipe.names_only:
        seeds = {seed for seed in seeds if seed.is_named}
        _report(len(seeds), "seed facts after the proper-noun filter", "the corpus must call things by their names")
    if kb is not None:
        known = kb_seeds(kb)
        seeds = confirmed(seeds, known, recipe.within)
        _report(len(seeds), "seed facts after the knowledge-base filter", "check its names and units, or leave it out")
        if recipe.paraphrases:
            seeds |= known
    return set(with_derived_nouns(seeds)) if recipe.derived_nouns else seeds


def learn_patterns(corpus: Iterable[Parsed], seeds: set[Seed], recipe: Recipe) -> list[Pattern]:
    """The seed patterns, then the learned ones by rank."""
    walks = bootstrap(corpus, seeds, recipe)
    _report(walks.total(), "(sentence, fact) pairs from bootstrapping", "give a larger corpus")
    learned = [pattern for pattern in rank_patterns(walks, recipe) if not is_seeded(pattern)]
    _report(len(learned), "new patterns with enough support", "give a larger corpus, or lower --min-support")
    return [*SEED_PATTERNS, *learned]


def _as_shipped(patterns: list[Pattern]) -> Model:
    """With no labels to measure by, what was measured for the shipped model has to serve."""
    shipped = Model.read(SHIPPED)
    known = {pattern.text: pattern.precision for pattern in shipped.patterns}
    if n_new := sum(known.get(pattern.text) is None for pattern in patterns):
        log.info("The precision of %d of the %d patterns is unknown: --labels would measure it", n_new, len(patterns))
    return Model([replace(pattern, precision=known.get(pattern.text)) for pattern in patterns], shipped.shifts)


def _report(count: int, what: str, remedy: str) -> None:
    if not count:
        raise InputError(f"found no {what}: {remedy}")
    log.info("Found %s %s", f"{count:,}", what)
