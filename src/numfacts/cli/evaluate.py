"""`numfacts evaluate`."""

import json
import sys
from collections.abc import Mapping
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from numfacts.cli.messages import say
from numfacts.cli.options import MinConfidenceOption, ModelOption, PipelineOption
from numfacts.errors import InputError
from numfacts.progress import track
from numfacts.records import Document
from numfacts.writers import Layout, check_output, write_rows
from numfacts.writers.display import printable


def evaluate(
    gold: Annotated[Path, typer.Argument(metavar="GOLD", help="Labelled sentences, as JSON Lines.")],
    model: ModelOption = "default",
    min_confidence: MinConfidenceOption = 0,
    pipeline: PipelineOption = None,
    errors: Annotated[int, typer.Option(min=0, metavar="N", help="List the errors of this many sentences.")] = 10,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write every error to this file.")
    ] = None,
    format: Annotated[Literal["table", "json"], typer.Option(help="How to print the scores.")] = "table",
) -> None:
    """Score a model on labelled sentences, and list its errors."""
    from numfacts.evaluation import ERROR_COLUMNS, Result, list_errors, summarise
    from numfacts.labels import read_labels
    from numfacts.runner import load

    check_output(output, [gold])
    labelled = list(read_labels(gold))
    texts = [text for text in labelled if not text.partial]
    if len(texts) < len(labelled):
        say(f"{len(labelled) - len(texts):,} partly labelled texts are not scored")
    if not texts:
        raise InputError(f"{gold}: no fully labelled texts to score")
    found = load(model, min_confidence=0, pipeline=pipeline).pipe(Document(text=t.text, id=t.id) for t in texts)
    results = list(map(Result, texts, track(found, "Extracting", len(texts))))

    least = min_confidence or 0
    summary = summarise(results, least)
    if output:
        write_rows(list_errors(results, least), Layout(ERROR_COLUMNS), output)
    if format == "json":
        json.dump(summary, sys.stdout, indent=1)
        print()
        return
    overall = {name: figure for name, figure in summary.items() if not name.startswith("by_")}
    _print_scores("F1", {"all": overall, **summary["by_source"], **summary["by_length"]})
    _print_scores("facts, confidence ≥", summary["by_confidence"])
    for sentence, rows in islice(groupby(list_errors(results, least), itemgetter("document", "sentence")), errors):
        print(printable(": ".join(sentence)), *(f"  {printable(_describe(row))}" for row in rows), sep="\n")


def _print_scores(title: str, groups: Mapping[str, Mapping[str, float]]) -> None:
    if not groups:
        return
    width = max(map(len, [title, *groups]))
    print(title.ljust(width), *(f"{name:>9}" for name in next(iter(groups.values()))))
    for group, figures in groups.items():
        print(printable(group).ljust(width), *(f"{figure:>9}" for figure in figures.values()))
    print()


def _describe(error: Mapping[str, Any]) -> str:
    if error["field"] == "quantity":
        return f"{error['quantity']}: {'missed' if error['expected'] else 'not a labelled quantity'}"
    found, expected = (f"“{error[side]}”" if error[side] else "none" for side in ("found", "expected"))
    return f"{error['quantity']}: {error['field']} is {found}, should be {expected}"
