"""The paper's automatic evaluation: which relations of a knowledge base can be counted from text?"""

import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from numfacts.kb import Entry
from numfacts.methods.cinex.method import CinexModel
from numfacts.methods.cinex.settings import Settings
from numfacts.methods.cinex.supervision import Seed, by_popularity
from numfacts.methods.cinex.training import NothingToLearn, train
from numfacts.methods.counting.consolidation import consolidate
from numfacts.methods.counting.scores import score_counts
from numfacts.methods.counting.words import plain_name
from numfacts.text import split_sentences

if TYPE_CHECKING:
    from spacy.language import Language

COLUMNS = {"class": str, "relation": str, "countable": bool, "subjects": int, "tested": int}
COLUMNS |= {"precision": float, "coverage": float, "mae": float, "existing": int, "gained": int, "model": str}

CLASS_NAMES = ("class", "subject class", "type", "instance of", "p31")
MAX_CLASSES = 10
MIN_TESTED, MAX_TESTED = 10, 200
MAX_FUNCTIONALITY = 0.98  # Subjects per fact. Above it, nearly every subject has one object.
MIN_PRECISION, MIN_COVERAGE = 50, 5


def survey(
    seeds: Mapping[str, Sequence[Seed]],
    entries: Iterable[Entry],
    settings: Settings,
    nlp: "Language",
    folder: Path,
    min_subjects: int,
    passed_over: Counter[str],
) -> Iterator[dict[str, Any]]:
    """Train a model for each relation and subject class, and yield a row of COLUMNS on how well it counts."""
    classes = _classes(entries)
    taken: Counter[str] = Counter()
    for relation, everyone in sorted(seeds.items()):
        if plain_name(relation) in CLASS_NAMES:
            continue
        if len(everyone) / sum(seed.count for seed in everyone) >= MAX_FUNCTIONALITY:
            passed_over["relations with one object for each subject"] += 1
            continue
        for kind, members in _by_class(everyone, classes):
            if len(members) < min_subjects:
                passed_over[f"relations with fewer than {min_subjects} subjects"] += 1
                continue
            name = f"{kind}:{relation}" if kind else relation
            slug = re.sub(r"\W+", "-", name.lower())[:80].strip("-") or "relation"
            taken[slug] += 1
            home = folder / (slug if taken[slug] == 1 else f"{slug}.{taken[slug]}")
            try:
                yield {"class": kind, "relation": relation} | _try_relation(name, members, settings, nlp, home)
            except NothingToLearn:
                passed_over["relations with no example to learn from"] += 1


def _classes(entries: Iterable[Entry]) -> dict[str, set[str]]:
    """A subject's class is in a column, or is its object under a relation such as "instance of"."""
    classes: dict[str, set[str]] = defaultdict(set)
    for entry in entries:
        cells = {**entry.others, entry.relation: entry.object}
        kinds = (str(cell).strip() for name, cell in cells.items() if cell and plain_name(name) in CLASS_NAMES)
        classes[plain_name(entry.subject)].update(kinds)
    return classes


def _by_class(seeds: Sequence[Seed], classes: Mapping[str, set[str]]) -> list[tuple[str | None, list[Seed]]]:
    members: dict[str | None, list[Seed]] = defaultdict(list)
    for seed in seeds:
        kinds: list[str | None] = [*sorted(classes.get(seed.subject, ()))]
        for kind in kinds or [None]:
            members[kind].append(seed)
    return sorted(members.items(), key=lambda pair: -len(pair[1]))[:MAX_CLASSES]


def _try_relation(
    name: str, seeds: Sequence[Seed], settings: Settings, nlp: "Language", folder: Path
) -> dict[str, Any]:
    """Test on some of the most popular tenth, whose counts in the knowledge base are likeliest to be complete."""
    popular = by_popularity(seeds)[: max(math.ceil(len(seeds) / 10), min(len(seeds) // 4, MIN_TESTED))]
    tested = {seed.subject: seed.count for seed in random.Random(0).sample(popular, min(len(popular), MAX_TESTED))}
    train(name, [seed for seed in seeds if seed.subject not in tested], settings, nlp, folder)
    model = CinexModel(folder)

    def answers(about: Iterable[Seed]) -> dict[str, int]:
        found = {s.subject: model.recognise(list(split_sentences(s.text)), nlp) for s in about}
        best = {subject: consolidate(counts, model.threshold) for subject, counts in found.items()}
        return {
            subject: count.value for subject, count in best.items() if count and count.confidence >= model.threshold
        }

    score = score_counts(tested, answers(seed for seed in seeds if seed.subject in tested))
    countable = score.precision > MIN_PRECISION and score.coverage > MIN_COVERAGE
    counted = answers(seeds) if countable else {}
    return {
        "countable": countable,
        "subjects": len(seeds),
        "tested": len(tested),
        "precision": round(score.precision, 1),
        "coverage": round(score.coverage, 1),
        "mae": round(score.mean_absolute_error, 2),
        "existing": sum(seed.count for seed in seeds),
        "gained": sum(max(counted.get(seed.subject, 0) - seed.count, 0) for seed in seeds) if countable else None,
        "model": str(folder),
    }
