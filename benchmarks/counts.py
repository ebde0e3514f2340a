"""The figures of docs/counts.md and docs/cinex.md: `python benchmarks/counts.py DATA [--lstms FOLDER] [--speed]`.

The LSTM recognisers don't ship. They are trained into FOLDER first, unless they are there.
"""

import argparse
import gzip
import json
import re
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numfacts
from numfacts.grammar import find_quantities
from numfacts.grammar.vocabulary import any_of
from numfacts.methods.cinex.loading import load_models
from numfacts.methods.counting.relations import find_relation
from numfacts.methods.counting.scores import score_counts
from numfacts.methods.counting.vocabulary import Vocabulary
from numfacts.methods.syntax import load_pipeline
from numfacts.text import split_sentences

LSTMS = {"biLSTM": "bilstm", "biLSTM-CRF": "bilstm-crf"}
# Precision, coverage and mean absolute error in the paper's Table 4, on its own test sets.
PAPER = {
    "child": "50.0 / 19.5 / 2.3",
    "spouse": "58.1 / 12.5 / 0.5",
    "member": "64.3 / 18.0 / 1.2",
    "subdivision": "78.6 / 22.0 / 1.7",
    "work": "49.2 / 29.0 / 2.6",
}


@cache
def read(path: Path) -> list[dict]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def study(data: Path, name: str) -> list[dict]:
    return [
        record | {"count": record["facts"][0]["count"]} for record in read(data / "studies" / name) if record["facts"]
    ]


def articles(data: Path, relation: str) -> list[dict]:
    folder = data / "corpora/wikipedia_paired"
    rows = (row for row in read(folder / "kb_counts.jsonl.gz") if row["basis"] != "partial_list")
    counts = {row["subject"]: row["count"] for row in rows if row["relation"] == relation}
    return [r | {"count": counts[r["title"]]} for r in read(folder / "documents-03.jsonl.gz") if r["title"] in counts]


def test_sets(data: Path) -> list[tuple[str, str, list[dict]]]:
    return [
        ("child", "excerpts", study(data, "cardinal_virtues_test/hasChild.jsonl")),
        ("child", "articles", articles(data, "child")),
        ("spouse", "articles", articles(data, "spouse")),
        ("member", "excerpts", study(data, "cinex_manual_test/hasMember.jsonl")),
        ("member", "articles", articles(data, "current_band_member")),
        ("subdivision", "excerpts", study(data, "cinex_manual_test/containsAdmin.jsonl")),
        ("work", "excerpts", study(data, "cardinal_virtues_test/containsWork.jsonl")),
    ]


def by_pattern(relation: str) -> Callable[[str], int | None]:
    """The baseline: the first number after a verb of having, with one of the relation's nouns behind it."""
    vocabulary = Vocabulary(find_relation(relation))
    nouns = any_of([*vocabulary.singulars, *vocabulary.plurals])
    pattern = re.compile(
        rf"\b(?:has|have|had|into|(?:consists|series) of) (\w+ (?:\w+ )?{nouns})\b|\bmarried (twice|\w+ times)"
    )

    def count(text: str) -> int | None:
        found = (find_quantities(match[1] or match[2]) for match in pattern.finditer(text))
        return next((quantities[0].value for quantities in found if quantities), None)

    return count


def cell(records: list[dict], values: list[int | None]) -> str:
    answers = {place: value for place, value in enumerate(values) if value is not None}
    score = score_counts({place: record["count"] for place, record in enumerate(records)}, answers)
    if not score.answers:
        return "no answers"
    return f"{score.precision:.1f} / {score.coverage:.1f} / {score.mean_absolute_error:.1f}"


def table(title: str, header: list[str], rows: list[list]) -> None:
    print(f"\n{title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)


def documents(records: list[dict]) -> list[dict]:
    return [{"text": record["text"], "subject": record.get("subject") or record.get("title")} for record in records]


def count_all(model: str | Path, relation: str, records: list[dict]) -> list[numfacts.Fact | None]:
    return [facts[0] if facts else None for facts in numfacts.load_counter(relation, model).pipe(documents(records))]


def main_tables(data: Path, models: dict[str, str | Path]) -> None:
    overall, by_type = [], []
    for relation, source, records in test_sets(data):
        runs = {name: count_all(model, relation, records) for name, model in models.items()}
        answers = [[fact and fact.value for fact in facts] for facts in runs.values()]
        answers.append([*map(by_pattern(relation), (record["text"] for record in records))])
        always_one = cell(records, [1] * len(records)) if relation == "spouse" else ""
        name = f"`{relation}`, {len(records)} {source}"
        overall.append([name, *(cell(records, values) for values in answers), always_one, PAPER[relation]])
        by_type += [[name, model, *_by_type(records, runs[model])] for model in ("Default", "CRF")]
    table("Precision / coverage / MAE", ["Test set", *models, "Pattern", "Always 1", "Paper"], overall)
    table("Right / answers, by type", ["Test set", "Model", "Cardinals", "Terms", "Ordinals", "Articles"], by_type)


def speed_table(data: Path) -> None:
    rows = []
    for relation, records in (("child", articles(data, "child")), ("spouse", articles(data, "spouse")[:100])):
        rows.append([f"`{relation}`, {len(records)} articles", sum(len(r["text"]) for r in records) // len(records)])
        for model in ("default", "cinex"):
            counter = numfacts.load_counter(relation, model)
            started = time.process_time()
            list(counter.pipe(documents(records)))
            rows[-1].append(round(len(records) / (time.process_time() - started)))
    table("Articles per CPU second", ["Test set", "Mean characters", "Default", "CRF"], rows)


def _by_type(records: list[dict], facts: list[numfacts.Fact | None]) -> list[str]:
    right = defaultdict(list)
    for record, fact in zip(records, facts, strict=True):
        if fact:
            kind = "cardinal" if "+" in fact.pattern or fact.pattern == "zero" else fact.pattern
            right[kind].append(fact.value == record["count"])
    return [f"{sum(right[kind])} / {len(right[kind])}" for kind in ("cardinal", "term", "ordinal", "article")]


def mention_table(data: Path, models: dict[str, str | Path]) -> None:
    """Only cardinals are marked in what survives of the paper's mention labels, so only cardinals are judged."""
    rows = []
    for relation, file in (("subdivision", "containsAdmin"), ("member", "hasMember")):
        records = read(data / f"studies/cinex_manual_test/{file}.jsonl")
        gold = {(r["id"], mention["start"]) for r in records for mention in r["mentions"]}
        rows.append([f"`{relation}`, {len(gold)} mentions"])
        for model in list(models.values())[1:]:
            (tagger,) = load_models(None if model == "cinex" else model, [relation])
            found = {
                (record["id"], part.span.start)
                for record in records
                for count in tagger.recognise(list(split_sentences(record["text"])), load_pipeline())
                for part in count.parts
                if part.kind == "cardinal" and count.confidence >= tagger.threshold
            }
            hits = 100 * len(found & gold)
            rows[-1].append(f"{hits / max(len(found), 1):.1f} / {hits / len(gold):.1f}")
    table("Mention precision / recall", ["Test set", *list(models)[1:]], rows)


def zero_table(data: Path, models: dict[str, str | Path]) -> None:
    rows = []
    for source, file in (("whole texts", "cinex_zero/entities"), ("sentences", "cinex_outputs/zero_predictions")):
        for relation, name in (("child", "hasChild"), ("spouse", "hasSpouse")):
            records = [r for r in study(data, f"{file}.jsonl") if r["text"] and r["facts"][0]["relation"] == name]
            # The released sentences are already reworded. Every counter gets them in English again.
            records = [r | {"text": re.sub(r"\b(marr\w+) 0 times?", r"never \1", r["text"])} for r in records]
            rows.append([f"`{relation}`, {len(records)} {source}"])
            for model in models.values():
                facts = count_all(model, relation, records)
                answered = [(fact.value, record["count"]) for fact, record in zip(facts, records, strict=True) if fact]
                rows[-1].append(f"{sum(value == count for value, count in answered)} / {len(answered)}")
    table("Zero counts: right / answers", ["Test set", *models], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--lstms", type=Path, metavar="FOLDER", help="Without it, the LSTMs are left out.")
    parser.add_argument("--speed", action="store_true", help="Time the default and the CRF instead.")
    arguments = parser.parse_args()
    if arguments.speed:
        return speed_table(arguments.data)
    models: dict[str, str | Path] = {"Default": "default", "CRF": "cinex"}
    for name, recogniser in LSTMS.items() if arguments.lstms else ():
        models[name] = folder = arguments.lstms / recogniser
        if not (folder / "work/manifest.json").exists():
            script = Path(__file__).parents[1] / "training/cinex.py"
            subprocess.run([sys.executable, script, arguments.data, folder, recogniser], check=True)
    main_tables(arguments.data, models)
    mention_table(arguments.data, models)
    zero_table(arguments.data, models)


if __name__ == "__main__":
    main()
