"""The joint models beside `rules`, `bonie` and `default` on facts/dev. Models missing from FOLDER are trained first.

python -m benchmarks.assertions DATA FOLDER
"""

import logging
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from sacrebleu import BLEU

import numfacts
from numfacts.evaluation import Result
from numfacts.labels import LabelledText, read_labels
from numfacts.methods.facts import describe_attribute
from numfacts.methods.folder import MANIFEST
from numfacts.methods.joint.training import Recipe, train
from numfacts.methods.rules.labelling import write_labels
from numfacts.scoring import Pair, Score, phrases_agree
from training.bonie import LABELS, read_articles

SHORT = 15
# What a few minutes on one core allow.
N_LAYERS, N_EPOCHS = 3, 1
RUNS = [(variant, source) for source in ("rules", "train") for variant in ("tag-aware", "attribute-aware")]
_BLEU = BLEU(lowercase=True, effective_order=True)


def joint_model(data: Path, folder: Path, variant: str, source: str) -> Path:
    labels = folder / "labels.jsonl" if source == "rules" else data / LABELS
    model = folder / f"{variant} ({source})"
    if not labels.exists():
        write_labels(read_articles(data), labels, max_words=SHORT)
    if not (model / MANIFEST).exists():
        train(list(read_labels(labels)), Recipe(variant=variant, n_layers=N_LAYERS, epochs=N_EPOCHS), model)
    return model


def phrases(pair: Pair, part: str) -> tuple[str | None, str | None]:
    """What was expected and what was found. The paper's attribute is our measure with its scope."""
    label, fact = pair.label.phrases, pair.fact
    if part == "entity":
        return label.get("entity"), fact.mention
    expected = describe_attribute(label.get("measure"), label.get("scope"), None)
    return expected, describe_attribute(fact.measure, fact.scope, None)


def figures(pairs: Sequence[Pair], part: str) -> str:
    """Precision, recall, F1, and the mean BLEU of the phrases that were found for a labelled quantity."""
    score = Score().add(pairs)
    paired = [phrases(pair, part) for pair in pairs if pair.label and pair.fact]
    score.right[part] = sum(phrases_agree(*both) for both in paired)
    bleu = fmean(_BLEU.sentence_score(found or "", [expected]).score for expected, found in paired if expected)
    return " / ".join(f"{figure:.0f}" for figure in (score.precision(part), score.recall(part), score.f1(part), bleu))


def report(model: str | Path, gold: list[LabelledText]) -> None:
    extractor, texts = numfacts.load(model, min_confidence=0), [text.text for text in gold]
    list(extractor.pipe(texts[:20]))
    start = time.process_time()
    results = [Result(*pair) for pair in zip(gold, extractor.pipe(texts), strict=True)]
    speed = len(texts) / (time.process_time() - start)
    short, long = (
        [pair for result in results if (len(result.gold.text.split()) <= SHORT) == is_short for pair in result.pairs()]
        for is_short in (True, False)
    )
    cells = [figures(pairs, part) for part in ("entity", "attribute") for pairs in (short, long)]
    score = Score().add(short + long)
    print("|", " | ".join([Path(model).name, *cells, f"{score.f1('fact'):.1f}", f"{speed:.0f}"]), "|", flush=True)


def main(data: Path, folder: Path) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    models = [joint_model(data, folder, *run) for run in RUNS]
    gold = list(read_labels(data / "facts/dev.jsonl"))
    print("| Model | Entity, ≤ 15 | Entity, > 15 | Attribute, ≤ 15 | Attribute, > 15 | Fact F1 | Sentences/s |")
    print("|---|---|---|---|---|---|---|")
    for model in "bonie", "rules", *models, "default":
        report(model, gold)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
