"""NumberRule, NumberTron and the default model on the paper's test set, with the paper's baselines and ablations.

python benchmarks/numbertron.py DATA [--half even] [--ablations] [--ship]
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, get_args

import numpy as np
from costs import print_header

import numfacts
from numfacts.grammar import find_quantities
from numfacts.kb import read_kb
from numfacts.methods.numberrule.pairs import Pair, find_levels, find_pairs, load_parser
from numfacts.methods.numbertron import SHIPPED
from numfacts.methods.numbertron.model import Model
from numfacts.methods.numbertron.perceptron import Graph, Join
from numfacts.methods.numbertron.supervision import Matching, index_kb
from numfacts.methods.numbertron.training import Settings, collect_pairs, train
from numfacts.methods.syntax import parse
from numfacts.readers import read_documents
from numfacts.records import Document, Fact, Span
from numfacts.schemas import load_schema
from numfacts.text import Sentence

SCHEMA = load_schema("countries")
COUNTRIES = SCHEMA.relations[0].entities
RELATIONS = {
    "AGL": "land_area",
    "POP": "population",
    "INF": "inflation",
    "INTERNET": "internet_users",
    "GDP": "gdp",
    "FDI": "fdi",
    "GOODS": "goods_exports",
    "ELEC": "electricity_production",
    "CO2": "co2_emissions",
    "LIFE": "life_expectancy",
}
FEATURE_SETS = (
    ("mintz",),
    ("keyword",),
    ("mintz", "keyword"),
    ("mintz", "number"),
    ("keyword", "number"),
    ("mintz", "keyword", "number"),
)


class Gold(NamedTuple):
    relation: str
    entity: str
    span: Span
    is_target: bool
    """Not a bracketed restatement, and about a country."""


class Case(NamedTuple):
    number: int
    text: str
    gold: list[Gold]


def read_cases(data: Path) -> list[Case]:
    lines = (data / "studies/numbertron_test/test.jsonl").read_text(encoding="utf-8").splitlines()
    return [Case(int(r["id"][-3:]), r["text"], _gold(r)) for r in map(json.loads, lines)]


def _gold(record: dict[str, Any]) -> list[Gold]:
    restatements = [quantity.span for quantity in find_quantities(record["text"]) if quantity.restates]
    labels = {}
    for label in record["facts"]:
        span, country = Span(label["start"], label["end"]), COUNTRIES.get(label["entity"])
        is_target = country is not None and not any(span.overlaps(other) for other in restatements)
        labels[Gold(RELATIONS[label["relation"]], country or label["entity"], span, is_target)] = None
    return list(labels)


def count(cases: Iterable[Case], found: Iterable[list[Fact]], *, targets_only: bool) -> Counter[tuple[str, str]]:
    """Labels, facts and right facts by relation. A fact that answers a label left out counts for nothing."""
    counts: Counter[tuple[str, str]] = Counter()
    for case, facts in zip(cases, found, strict=True):
        free = list(case.gold)
        counts.update((gold.relation, "labels") for gold in free if gold.is_target or not targets_only)
        for fact in (fact for fact in facts if fact.relation in RELATIONS.values()):
            span = Span(fact.start, fact.end)
            gold = next((g for g in free if g[:2] == (fact.relation, fact.entity) and g.span.overlaps(span)), None)
            if gold is None:
                counts[fact.relation, "facts"] += 1
            elif free.remove(gold) or gold.is_target or not targets_only:
                counts.update([(fact.relation, "facts"), (fact.relation, "right")])
    return counts


def scores(counts: Counter[tuple[str, str]], relations: Iterable[str] = RELATIONS.values()) -> tuple[float, ...]:
    """Precision, recall and F1."""
    right, facts, labels = (sum(counts[name, kind] for name in relations) for kind in ("right", "facts", "labels"))
    return 100 * right / max(facts, 1), 100 * right / max(labels, 1), 200 * right / max(facts + labels, 1)


class TestSet:
    """One half of the set, parsed once for all the models that are trained here."""

    def __init__(self, data: Path, half: str) -> None:
        self.cases = [case for case in read_cases(data) if case.number % 2 == (half == "odd")]
        docs = list(parse(load_parser(SCHEMA, None), (case.text for case in self.cases)))
        self.levels = [(Sentence(doc.text, 0), list(find_levels(doc, SCHEMA))) for doc in docs]
        self.pairs = [(Sentence(doc.text, 0), list(find_pairs(doc, SCHEMA))) for doc in docs]

    def read(self, model: Model) -> list[list[Fact]]:
        return [[fact for fact in model.read(*each) if fact.confidence >= model.threshold] for each in self.levels]

    def recall_prior(self) -> list[list[Fact]]:
        """Every pair gets the relation that is commonest in the test set among those of its unit."""
        prior = Counter(gold.relation for case in self.cases for gold in case.gold)
        ranked = [SCHEMA.find(name) for name, _ in prior.most_common()]

        def guess(sentence: Sentence, pair: Pair) -> Fact | None:
            relation = next((relation for relation in ranked if relation.fits(pair.quantity.unit)), None)
            return relation and pair.to_fact(sentence, relation, relation.name, "prior", None)

        guesses = ((guess(sentence, pair) for pair in pairs) for sentence, pairs in self.pairs)
        return [list({(fact.entity, fact.start): fact for fact in facts if fact}.values()) for facts in guesses]

    def row(self, name: str, found: list[list[Fact]]) -> str:
        both = (scores(count(self.cases, found, targets_only=only)) for only in (True, False))
        return table_row(name, *(figure for figures in both for figure in figures))


class FloatingGraph(Graph):
    """MultiR's supervision: of a true number's sentences, the best one is true, and any that the weights accept."""

    def true_z(self, theta: np.ndarray) -> np.ndarray:
        z_scores = self.scores(theta)
        best = np.full(len(self.labels), -np.inf)
        np.maximum.at(best, self.n_of_z, z_scores)
        return self.labels[self.n_of_z] & ((z_scores > 0) | (z_scores >= best[self.n_of_z]))


MULTIR = Settings(matching="kb", join="or", families=("mintz", "keyword"), graph=FloatingGraph)


def training_corpus(data: Path) -> Iterator[Document]:
    """The country articles, the Factbook and the IMF reports, without the records that any test set draws on."""
    held_out = set((data / "facts/held-out-ids.txt").read_text().splitlines())
    for pattern in "wikipedia_paired/documents-0[012]*", "wikipedia_entities/doc*", "factbook/doc*", "imf*/doc*":
        for document in read_documents(sorted((data / "corpora").glob(pattern))):
            if document.id not in held_out and ("wikipedia" not in pattern or COUNTRIES.get(document.title)):
                yield document


def table_row(*cells: Any) -> str:
    return "| " + " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |"


def print_score_heading(name: str) -> None:
    print_header(name, "P", "R", "F1", "P, all labels", "R, all labels", "F1, all labels")


def compare_methods(test: TestSet) -> None:
    texts = [case.text for case in test.cases]
    models = "numberrule", "numbertron", "default"
    found = {model: list(numfacts.load(model, schema=SCHEMA).pipe(texts)) for model in models}
    print_score_heading("Method")
    for name, facts in {"recall-prior": test.recall_prior(), **found}.items():
        print(test.row(name, facts))
    counts = [count(test.cases, facts, targets_only=False) for facts in found.values()]
    print_header("F1, all labels", "Labels", *models)
    for name in RELATIONS.values():
        print(table_row(name, counts[0][name, "labels"], *(scores(own, [name])[2] for own in counts)))


def train_variants(data: Path, test: TestSet, *, ablations: bool, ship: bool) -> None:
    start = time.process_time()
    known = index_kb(read_kb(data / "corpora/worldbank/kb_quantities.jsonl.gz", SCHEMA), SCHEMA)
    pairs = collect_pairs(training_corpus(data), SCHEMA, load_parser(SCHEMA, None))
    model = train(pairs, known, SCHEMA, Settings())
    print(f"Read the KB and {len(pairs):,} pairs, and trained, in {time.process_time() - start:.0f} CPU seconds.")
    if ship:
        model.save(SHIPPED)
    if ablations:
        variants = {"MultiR++": MULTIR}
        variants |= {f"{m}, {j}": Settings(matching=m, join=j) for m in get_args(Matching) for j in get_args(Join)}
        variants |= {" + ".join(families): Settings(families=families) for families in FEATURE_SETS}
        print_score_heading("Matching and join, or features")
        for name, settings in variants.items():
            print(test.row(name, test.read(train(pairs, known, SCHEMA, settings))), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--half", choices=("odd", "even"), default="odd", help="Settings are chosen on the even IDs.")
    parser.add_argument("--ablations", action="store_true", help="Train MultiR++ and the paper's Tables 6 and 7.")
    parser.add_argument("--ship", action="store_true", help="Train the model that ships, in place.")
    arguments = parser.parse_args()
    test = TestSet(arguments.data, arguments.half)
    if arguments.ablations or arguments.ship:
        train_variants(arguments.data, test, ablations=arguments.ablations, ship=arguments.ship)
    compare_methods(test)


if __name__ == "__main__":
    main()
