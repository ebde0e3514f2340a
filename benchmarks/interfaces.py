"""Every command and method, through the command line and Python, on a sentence, an article and a corpus.

python benchmarks/interfaces.py DATA [--articles N] [--only TEXT] [--training]
"""

import argparse
import json
import shlex
import sys
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from costs import NUMFACTS, measure, print_header, print_row, write_articles

SENTENCE = "Lake Tavi has an area of 31 sq km, and its fishery earned $2.5 million in 2019."
SIZES = ("sentence", "article", "corpus")

# Run in a new interpreter: `first` from its start to the first result, then each size once more, warm.
PYTHON = """
import sys, time
started = time.perf_counter()
import numfacts
{setup}
def call(path):
    started = time.perf_counter()
    {call}
    return time.perf_counter() - started
call(sys.argv[1])
print(time.perf_counter() - started, *map(call, sys.argv[1:]))
"""


class Case(NamedTuple):
    command: str
    reads: str
    """The kind of input: documents, facts or labels."""
    options: str = ""
    setup: str = ""
    call: str | None = None


def extracting(command: str, load: str) -> Case:
    call = "sum(map(len, extractor.pipe(numfacts.read(path))))"
    return Case(command, "documents", "--workers 1 -o out.jsonl", f"extractor = {load}", call)


def cases(kb: Path) -> Iterator[Case]:
    yield Case(*extracting("quantities", "")[:3], call="[numfacts.quantities(d) for d in numfacts.read(path)]")
    yield extracting("extract", "numfacts.load()")
    yield extracting("extract --schema places", "numfacts.load(schema='places')")
    for model in "bonie", "rules":
        yield extracting(f"extract --model {model}", f"numfacts.load({model!r})")
    for model in "numberrule", "numbertron":
        yield extracting(f"extract --model {model} --schema countries", f"numfacts.load({model!r}, schema='countries')")
    for model in "default", "cinex":
        yield extracting(f"count --relation child --model {model}", f"numfacts.load_counter('child', {model!r})")
    yield Case("table", "facts", "-o out.csv", call="numfacts.table(path)")
    yield Case("search", "facts", "'area > 5 km2' -o out.csv", call="numfacts.search(path, 'area > 5 km2')")
    yield Case("enrich", "facts", f"--kb {shlex.quote(str(kb))} -o out.csv", call=f"numfacts.enrich(path, {str(kb)!r})")
    yield Case("evaluate", "labels")


def write_inputs(data: Path, n_articles: int) -> None:
    """An article is the corpus's of median length. For `evaluate`, the sizes are 1, 100 and 500 labelled sentences."""
    corpus = write_articles(data, n_articles, Path("documents-corpus.jsonl")).read_bytes().splitlines(keepends=True)
    article = sorted(corpus, key=len)[len(corpus) // 2]
    Path("documents-article.jsonl").write_bytes(article)
    Path("documents-sentence.jsonl").write_text(json.dumps({"text": SENTENCE}))
    labels = (data / "facts/dev.jsonl").read_bytes().splitlines(keepends=True)
    for size, n_labels in zip(SIZES, (1, 100, 500), strict=True):
        Path(f"labels-{size}.jsonl").write_bytes(b"".join(labels[:n_labels]))
    lengths = [len(json.loads(line)["text"]) for line in (article, *corpus)]
    print(f"The article has {lengths[0]:,} characters, and the corpus {sum(lengths[1:]):,} in {len(corpus)} articles.")


def inputs_of(case: Case) -> list[str]:
    names = [f"{case.reads}-{size}.jsonl" for size in SIZES]
    for size, name in zip(SIZES, names, strict=True):
        if not Path(name).exists():
            measure(*NUMFACTS, "extract", f"documents-{size}.jsonl", "--schema", "places", "-o", name)
    return names


def time_command_line(case: Case) -> None:
    command, options = shlex.split(case.command), shlex.split(case.options)
    costs = [measure(*NUMFACTS, *command, name, *options) for name in inputs_of(case)]
    print_row(f"`{case.command}`", *(f"{cost.seconds:.2f}" for cost in costs), f"{max(c.megabytes for c in costs):.0f}")


def time_python(case: Case) -> None:
    cost = measure(sys.executable, "-c", PYTHON.format(setup=case.setup, call=case.call), *inputs_of(case))
    first, *warm = map(float, cost.output.split())
    print_row(f"`{case.command}`", f"{first:.2f}", *(f"{1000 * s:,.1f}" for s in warm), f"{cost.megabytes:.0f}")


def time_training(data: Path) -> Iterator[Case]:
    """Each trainer on little data, which shows its fixed costs. Yields the methods that ship with no model."""
    paired = data / "corpora/wikipedia_paired"
    articles = write_articles(data, 100, Path("training.jsonl"), "corpora/wikipedia_paired/documents-00.jsonl.gz")
    reports = write_articles(data, 50, Path("reports.jsonl"), "corpora/imf_article_iv/documents.jsonl.gz")
    labels = "labels-article.jsonl"
    trainers = {
        "default": [labels, "--epochs", "1"],
        "tag-aware": [labels, "--epochs", "1"],
        "attribute-aware": [labels, "--epochs", "1"],
        "bonie": [articles, "--min-support", "1"],
        "cinex": [articles, "--kb", paired / "kb_counts.jsonl.gz", "--relation", "child"],
        "numbertron": [reports, "--kb", data / "corpora/worldbank/kb_quantities.jsonl.gz"],
    }
    print_header("Training", "Seconds", "Peak MB")
    for name, arguments in trainers.items():
        cost = measure(*NUMFACTS, "train", name, *arguments, "-o", name + "-model")
        print_row(f"`train {name}`", f"{cost.seconds:.1f}", f"{cost.megabytes:.0f}")
        if name.endswith("-aware"):
            yield extracting(f"extract --model {name}-model", f"numfacts.load('{name}-model')")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=lambda name: Path(name).resolve(), help="the folder with corpora/ and facts/")
    parser.add_argument("--articles", type=int, default=20, help="the size of the corpus")
    parser.add_argument("--only", default="", help="time only the commands that contain this")
    parser.add_argument("--training", action="store_true", help="time the trainers too, and the models they make")
    options = parser.parse_args()

    with TemporaryDirectory() as scratch, chdir(scratch):
        write_inputs(options.data, options.articles)
        chosen = [*cases(options.data / "corpora/wikipedia_paired/kb_quantities.jsonl.gz")]
        chosen += time_training(options.data) if options.training else []
        chosen = [case for case in chosen if options.only in case.command]
        print_header("Command line", "Sentence (s)", "Article (s)", "Corpus (s)", "Peak MB")
        for case in chosen:
            time_command_line(case)
        print_header("Python", "First result (s)", "Sentence (ms)", "Article (ms)", "Corpus (ms)", "Peak MB")
        for case in chosen:
            if case.call:
                time_python(case)


if __name__ == "__main__":
    main()
