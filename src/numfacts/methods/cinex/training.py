"""From a corpus and a knowledge base to a model's folder."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from numfacts.errors import InputError
from numfacts.kb import Entry
from numfacts.methods.cinex.method import MIN_CHANCE, recogniser_module
from numfacts.methods.cinex.recogniser import COUNT, Example, Recogniser
from numfacts.methods.cinex.settings import Settings
from numfacts.methods.cinex.supervision import Seed, label_sentences, to_examples
from numfacts.methods.counting.relations import built_in, plural_name
from numfacts.methods.counting.terms import spellings
from numfacts.methods.counting.words import forms
from numfacts.methods.folder import MANIFEST, write_manifest
from numfacts.records import Document
from numfacts.schemas import Relation

if TYPE_CHECKING:
    from spacy.language import Language

log = logging.getLogger(__name__)


class NothingToLearn(InputError):
    """No sentence states a count that the knowledge base has."""


def gather_seeds(documents: Iterable[Document], entries: Iterable[Entry]) -> dict[str, list[Seed]]:
    """Each relation's subjects that have a text. A stated count goes before the number of listed objects."""
    stated: dict[tuple[str, str], int] = {}
    objects = defaultdict(set)
    popularity: Counter[str] = Counter()
    for entry in entries:
        key = entry.relation, subject_key(entry.subject)
        popularity[key[1]] += 1
        if entry.count is not None:
            stated[key] = max(entry.count, stated.get(key, 0))
        elif entry.object:
            objects[key].add(entry.object)

    texts = defaultdict(list)
    for document in documents:
        names = (subject_key(name) for name in (document.subject, document.title, document.id) if name)
        if subject := next((name for name in names if name in popularity), None):
            texts[subject].append(document.text)

    seeds = defaultdict(list)
    for (relation, subject), count in ({key: len(names) for key, names in objects.items()} | stated).items():
        if count and subject in texts:
            seeds[relation].append(Seed(subject, "\n\n".join(texts[subject]), count, popularity[subject]))
    return dict(seeds)


def subject_key(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


def train(relation: str, seeds: Sequence[Seed], settings: Settings, nlp: "Language", folder: Path) -> None:
    labelled = label_sentences(seeds, settings)
    n_positive = sum(bool(item.positives) for item in labelled)
    log.info("%s: %d subjects, %d sentences, %d with a count", relation, len(seeds), len(labelled), n_positive)
    if not n_positive:
        raise NothingToLearn(
            f"{relation}: no sentence about its {len(seeds)} subjects is a safe example of their count; "
            "give more subjects, or loosen the filters with --min-information 0 --popular-share 1"
        )
    fit(relation, to_examples(labelled, nlp), settings, folder)


def fit(relation: str, examples: Sequence[Example], settings: Settings, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MANIFEST).unlink(missing_ok=True)  # An older one would vouch for half-written weights.
    module = recogniser_module(settings.recogniser)
    shape = module.train(examples, settings, folder)
    write_manifest(
        folder,
        "cinex",
        relation=relation,
        noun=_noun(relation.rpartition(":")[2]),
        recogniser=settings.recogniser,
        threshold=settings.threshold,
        shape=shape,
        trained_with=asdict(settings) | {"sentences": len(examples)},
        cue_words=_cue_words(module.load(folder, shape), examples),
    )


def _noun(relation: str) -> str:
    return plural_name(built_in().find(relation) or Relation(name=relation, keywords=(relation.replace("_", " "),)))


def _cue_words(recogniser: Recogniser, examples: Sequence[Example]) -> list[str]:
    """The words whose mentions the model tags in training. A sentence with none of them is not worth parsing."""
    tagged: Counter[str] = Counter()
    for tokens, tags in examples:
        if COUNT not in tags:
            continue
        for token, tag, chance in zip(tokens, tags, recogniser.chances(tokens), strict=True):
            if token.mention and tag == COUNT and chance >= MIN_CHANCE:
                tagged.update(spellings(token.mention.family) if token.mention.family else [token.cue_word.lower()])
    seen = Counter(word for tokens, _ in examples for word in {token.word.lower() for token in tokens})
    # A word such as "of" governs a count now and then, and would let every sentence through.
    telling = (word for word, times in tagged.items() if word.isalpha() and times >= 0.02 * seen[word])
    return sorted({form for word in telling for form in set.union(*forms(word))})
