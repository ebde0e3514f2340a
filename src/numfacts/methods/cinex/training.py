"""From a corpus and a knowledge base to a model's folder."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

from numfacts.errors import InputError
from numfacts.kb import Entry
from numfacts.methods.cinex.method import MIN_CHANCE, recogniser_module
from numfacts.methods.cinex.recogniser import COUNT, Example, Recogniser
from numfacts.methods.cinex.settings import Settings
from numfacts.methods.cinex.supervision import Labelled, Seed, label_sentences, to_examples
from numfacts.methods.counting.relations import built_in, plural_name, relation_key
from numfacts.methods.counting.terms import spellings
from numfacts.methods.counting.vocabulary import Vocabulary
from numfacts.methods.counting.words import FUNCTION_WORDS, forms, plain_name
from numfacts.methods.folder import MANIFEST, write_manifest
from numfacts.records import Document
from numfacts.schemas import Relation

if TYPE_CHECKING:
    from spacy.language import Language

log = logging.getLogger(__name__)

MIN_POSITIVE = 50
_HEADROOM = 10  # Placeholders hide the value, so a model would read "two million children" like any other count.
_CUE_REACH = 2  # Tokens.
_CUE_SHARE = 0.15  # Of a word's sentences. A word that is seldom beside a count would let too many through.


class NothingToLearn(InputError):
    """No sentence states a count that the knowledge base has."""


def gather_seeds(documents: Iterable[Document], entries: Iterable[Entry]) -> dict[str, list[Seed]]:
    """Each relation's subjects that have a text. A stated count goes before the number of listed objects."""
    stated: dict[tuple[str, str], int] = {}
    objects = defaultdict(set)
    popularity: Counter[str] = Counter()
    for entry in entries:
        key = entry.relation, plain_name(entry.subject)
        popularity[key[1]] += 1
        if (count := _stated_count(entry)) is not None:
            stated[key] = max(count, stated.get(key, 0))
        elif entry.object:
            objects[key].add(entry.object)

    texts = defaultdict(list)
    for document in documents:
        names = (plain_name(name) for name in (document.subject, document.title, document.id) if name)
        if subject := next((name for name in names if name in popularity), None):
            texts[subject].append(document.text)

    seeds = defaultdict(list)
    for (relation, subject), count in ({key: len(names) for key, names in objects.items()} | stated).items():
        if count and subject in texts:
            seeds[relation].append(Seed(subject, "\n\n".join(texts[subject]), count, popularity[subject]))
    return dict(seeds)


def _stated_count(entry: Entry) -> int | None:
    """A whole `value` with no unit, as Wikidata gives a number of children, is a count too."""
    is_count = entry.count is None and isinstance(entry.value, int) and entry.value >= 0 and not entry.unit
    return int(entry.value or 0) if is_count else entry.count


def train(relation: str, seeds: Sequence[Seed], settings: Settings, nlp: "Language", folder: Path) -> None:
    labelled = label_sentences(seeds, settings)
    if _n_positive(labelled) < MIN_POSITIVE and settings.has_default_filters:
        log.info("%s: too few examples pass the popularity and information filters, so both are off", relation)
        settings = replace(settings, popular_share=1, min_information=0)
        labelled = label_sentences(seeds, settings)
    log.info(
        "%s: %d subjects, %d sentences, %d with a count", relation, len(seeds), len(labelled), _n_positive(labelled)
    )
    if not _n_positive(labelled):
        raise NothingToLearn(
            f"{relation}: no sentence about its {len(seeds)} subjects is a safe example of their count in the KB; "
            "give more subjects, or loosen the filters (see --help)"
        )
    fit(relation, to_examples(labelled, nlp), settings, folder, _HEADROOM * max(seed.count for seed in seeds))


def _n_positive(labelled: Sequence[Labelled]) -> int:
    return sum(bool(item.positives) for item in labelled)


def fit(relation: str, examples: Sequence[Example], settings: Settings, folder: Path, max_count: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MANIFEST).unlink(missing_ok=True)  # An older one would vouch for half-written weights.
    module = recogniser_module(settings.recogniser)
    shape = module.train(examples, settings, folder)
    counted = _counted(relation.rpartition(":")[2])
    vocabulary = Vocabulary(counted)
    write_manifest(
        folder,
        "cinex",
        relation=relation,
        noun=plural_name(counted),
        recogniser=settings.recogniser,
        threshold=settings.threshold,
        articles=settings.articles,
        max_count=max_count,
        shape=shape,
        trained_with=asdict(settings)
        | {"sentences": len(examples), "positive": sum(COUNT in tags for _, tags in examples)},
        cue_words=sorted(
            {
                *_cue_words(module.load(folder, shape), examples),
                *vocabulary.singulars,
                *vocabulary.plurals,
                *counted.events,
            }
        ),
    )


def _counted(relation: str) -> Relation:
    """What a KB's relation counts: children for `child`, `hasChild` and `number_of_children`."""
    words = relation_key(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", relation))
    noun = relation_key(re.sub(r"^(?:has|contains|number of) ", "", words))
    return built_in().find(noun) or Relation(name=noun, keywords=(noun,))


def _cue_words(recogniser: Recogniser, examples: Sequence[Example]) -> set[str]:
    """The words beside the mentions that the model tags in training. A sentence with none is not worth parsing."""
    beside: Counter[str] = Counter()
    for tokens, tags in examples:
        if COUNT not in tags:
            continue
        for place, (token, chance) in enumerate(zip(tokens, recogniser.chances(tokens), strict=True)):
            if token.mention and tags[place] == COUNT and chance >= MIN_CHANCE:
                near = tokens[max(0, place - _CUE_REACH) : place + _CUE_REACH + 1]
                words = {t.word for t in near if not t.mention and t.lemma != "NAME"}
                words |= {token.governor.word} if token.governor else set()
                beside.update(spellings(token.mention.family) if token.mention.family else map(str.lower, words))
    seen = Counter(word for tokens, _ in examples for word in {token.word.lower() for token in tokens})
    least = 1 + len(examples) // 2000
    telling = {
        word for word, times in beside.items() if word.isalpha() and times >= max(_CUE_SHARE * seen[word], least)
    }
    return {form for word in telling - FUNCTION_WORDS for form in set.union({word}, *forms(word))}
