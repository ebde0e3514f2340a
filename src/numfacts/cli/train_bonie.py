"""`numfacts train bonie`."""

from pathlib import Path
from typing import Annotated

import typer

from numfacts.cli.messages import Problems
from numfacts.cli.options import DeltaOption, ModelFolderOption, PipelineOption


def train_bonie(
    corpus: Annotated[list[Path], typer.Argument(help="Unlabelled documents: files or folders.")],
    output: ModelFolderOption,
    kb: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Known facts, to check the seeds; may be repeated.")
    ] = None,
    labels: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Labelled sentences, to measure each pattern's precision; may be repeated."),
    ] = None,
    max_words: Annotated[int, typer.Option(min=1, help="Longer sentences parse badly, and are not used.")] = 30,
    delta: DeltaOption = 2,
    max_unit_distance: Annotated[int, typer.Option(min=0, help="Steps in the parse between number and unit.")] = 3,
    min_support: Annotated[int, typer.Option(min=1, help="How often a pattern must be learned to be kept.")] = 3,
    max_patterns: Annotated[int, typer.Option(min=1, help="How many of the best supported to keep.")] = 3000,
    pipeline: PipelineOption = None,
) -> None:
    """Learn BONIE's patterns from unlabelled text."""
    from numfacts.kb import read_kb
    from numfacts.labels import read_labels
    from numfacts.methods.bonie.bootstrapping import Recipe
    from numfacts.methods.bonie.training import train
    from numfacts.readers import read_documents

    problems = Problems()
    recipe = Recipe(
        max_words=max_words,
        within=delta / 100,
        max_unit_distance=max_unit_distance,
        min_support=min_support,
        max_patterns=max_patterns,
    )
    train(
        read_documents(corpus, on_error=problems),
        output,
        recipe,
        kb=[entry for path in kb for entry in read_kb(path, on_error=problems)] if kb else None,
        labelled=[text for path in labels for text in read_labels(path)] if labels else None,
        pipeline=pipeline,
    )
    problems.exit_if_any()
