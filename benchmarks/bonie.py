"""BONIE's ablations and precision-yield curve on facts/dev, its figures on the paper's test set, and its speed.

python -m benchmarks.bonie DATA [ablations] [curve] [test-set] [speed]
"""

import json
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import numfacts
from numfacts.evaluation import Result
from numfacts.labels import read_labels
from numfacts.methods.bonie.bootstrapping import Recipe
from numfacts.methods.bonie.corpus import Corpus
from numfacts.methods.bonie.matching import Matcher
from numfacts.methods.bonie.method import BonieMethod, parse_numerical
from numfacts.methods.bonie.model import SHIPPED, Model
from numfacts.methods.bonie.patterns import Pattern
from numfacts.methods.bonie.seeds import SEED_PATTERNS, find_seeds
from numfacts.methods.bonie.training import choose_seeds, learn_patterns
from numfacts.methods.bonie.tuples import to_fact
from numfacts.methods.protocol import Passage
from numfacts.methods.syntax import load_pipeline
from numfacts.records import Document, Fact, Span
from numfacts.scoring import Score, phrases_agree
from numfacts.text import split_sentences
from training.bonie import read_articles, read_known

JUDGEMENTS = Path(__file__).with_name("bonie-judgements.json")
N_JUDGED = 200


class Development:
    """facts/dev, parsed once."""

    def __init__(self, data: Path) -> None:
        self.gold = list(read_labels(data / "facts/dev.jsonl"))
        passages = [Passage(Document(text=gold.text), list(split_sentences(gold.text))) for gold in self.gold]
        self.parsed = list(parse_numerical(load_pipeline(), passages))

    def extract(self, choose: Callable, *, construct: bool = True) -> list[Result]:
        results = [Result(gold, []) for gold in self.gold]
        for index, sentence, amounts in self.parsed:
            matches = filter(None, map(choose, amounts))
            results[index].facts.extend(to_fact(sentence, match, construct=construct) for match in matches)
        return results

    def by_rank(self, patterns: Sequence[Pattern], *, conjuncts: bool = False, construct: bool = True) -> list[Result]:
        """As in the paper, the match whose pattern ranks first."""
        matcher = Matcher(patterns, conjuncts=conjuncts)
        ranks = {pattern.text: rank for rank, pattern in enumerate(patterns)}
        return self.extract(
            lambda amount: min(matcher.matches(amount), key=lambda match: ranks[match.pattern.text], default=None),
            construct=construct,
        )


def print_row(name: str, results: list[Result], min_confidence: float = 0) -> None:
    score = Score().add(pair for result in results for pair in result.pairs(min_confidence))
    cells = (f"{score.precision(row):.1f} | {score.right[row]}" for row in ("entity", "fact"))
    print(f"| {name} | {' | '.join(cells)} | {score.recall('entity'):.1f} |", flush=True)


def ablations(data: Path) -> None:
    """The paper's Table 2, then our additions."""
    dev, articles = Development(data), read_articles(data)
    corpus, kb = list(Corpus(articles, load_pipeline(), Recipe().max_words)), read_known(data, articles)
    seeds = find_seeds(corpus)
    recipe = Recipe(names_only=False, derived_nouns=False, synonyms=False, paraphrases=False, topics=False)

    def learn(known: Sequence | None = None, **switches: bool) -> list[Pattern]:
        nonlocal recipe
        recipe = replace(recipe, **switches)
        return learn_patterns(corpus, choose_seeds(seeds, known, recipe), recipe)

    print_row("Seed patterns only", dev.by_rank(SEED_PATTERNS, construct=False))
    print_row("+ learned patterns", dev.by_rank(learn(), construct=False))
    print_row("+ fact filters", dev.by_rank(learn(names_only=True), construct=False))
    print_row("+ KB and WordNet on facts", dev.by_rank(patterns := learn(kb, derived_nouns=True), construct=False))
    print_row("+ relation phrase construction", dev.by_rank(patterns))
    print_row("+ WordNet on patterns", dev.by_rank(learn(kb, synonyms=True)))
    print_row("+ paraphrases", dev.by_rank(learn(kb, paraphrases=True)))
    shipped = Model.read(SHIPPED)
    print_row("+ topics (the shipped patterns)", dev.by_rank(shipped.patterns))
    print_row("+ conjuncts", dev.by_rank(shipped.patterns, conjuncts=True))
    unshifted = dev.extract(Model(shipped.patterns, {}).best)
    print_row("+ precision, at the default threshold", unshifted, BonieMethod.min_confidence)
    print_row("+ conditions (`--model bonie`)", dev.extract(shipped.best), BonieMethod.min_confidence)


def curve(data: Path) -> None:
    gold = list(read_labels(data / "facts/dev.jsonl"))
    found = numfacts.load("bonie", min_confidence=0).pipe(text.text for text in gold)
    results = [Result(*pair) for pair in zip(gold, found, strict=True)]
    for threshold in sorted({0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.2, 0, BonieMethod.min_confidence}, reverse=True):
        print_row(str(threshold), results, threshold)


def tuple_key(fact: Fact) -> str:
    """Stands for a tuple without quoting the test set, and orders the tuples at random."""
    return sha256(json.dumps([fact.sentence, fact.mention, fact.phrase, fact.start]).encode()).hexdigest()[:10]


def read_test_set(data: Path) -> Iterator[tuple[dict, list[Fact]]]:
    lines = (data / "studies/bonie_test/test.jsonl").read_text(encoding="utf-8").splitlines()
    records = [json.loads(line) for line in lines]
    return zip(records, numfacts.load("bonie", min_confidence=0).pipe(r["text"] for r in records), strict=True)


def is_same(accepted: dict, fact: Fact) -> bool:
    """The paper's argument may hold what we call the measure, as in "the price of gold"."""
    if accepted.get("start") is None:
        same_quantity = fact.quantity in accepted["quantity"]
    else:
        same_quantity = Span(accepted["start"], accepted["end"]).overlaps(Span(fact.start, fact.end))
    arguments = fact.mention, f"{fact.measure} {fact.mention or ''}" if fact.measure_start is not None else None
    return same_quantity and any(phrases_agree(accepted["entity"], argument) for argument in arguments)


def test_set(data: Path) -> None:
    results = list(read_test_set(data))
    for threshold in 0, BonieMethod.min_confidence:
        kept = [(record, [fact for fact in facts if fact.confidence >= threshold]) for record, facts in results]
        hits = [any(is_same(true, fact) for fact in facts) for record, facts in kept for true in record["facts"]]
        tuples = sorted(tuple_key(fact) for _, facts in kept for fact in facts)
        print(f"At confidence {threshold}: {len(tuples)} tuples, with {sum(hits)} of the {len(hits)} accepted ones")
    judgements = json.loads(JUDGEMENTS.read_bytes())
    verdicts = [judgements[key] for key in tuples[:N_JUDGED] if key in judgements]
    print(f"Of a sample of {N_JUDGED}, {len(verdicts)} have a model's judgement, and {sum(verdicts)} are right")


def speed(data: Path) -> None:
    """The bare parse is spaCy's pipeline without named entities. The best of three turns each counts."""
    texts = [gold.text for gold in read_labels(data / "facts/dev.jsonl")]
    nlp = load_pipeline()
    runs = {"parse": lambda texts: nlp.pipe(texts, batch_size=128)}
    runs |= {model: numfacts.load(model).pipe for model in ("bonie", "rules")}
    seconds = {name: [] for name in runs}
    for _ in range(3):
        for name, run in runs.items():
            start = time.process_time()
            list(run(texts))
            seconds[name].append(time.process_time() - start)
    for name, times in seconds.items():
        print(
            f"{name}: {len(texts) / min(times):.0f} sentences/s, {min(seconds['parse']) / min(times):.0%} of the parse"
        )


if __name__ == "__main__":
    parts = {"ablations": ablations, "curve": curve, "test-set": test_set, "speed": speed}
    for part in sys.argv[2:] or parts:
        parts[part](Path(sys.argv[1]))
