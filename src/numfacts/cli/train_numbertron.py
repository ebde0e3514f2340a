"""`numfacts train numbertron`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from numfacts.cli.messages import Problems
from numfacts.cli.options import DeltaOption, ModelFolderOption, PipelineOption


def train_numbertron(
    corpus: Annotated[list[Path], typer.Argument(help="Unlabelled documents: files or folders.")],
    kb: Annotated[list[Path], typer.Option(metavar="FILE", help="Known values of the relations; may be repeated.")],
    output: ModelFolderOption,
    schema: Annotated[
        str, typer.Option(metavar="NAME", help="The relations to learn: countries, places, companies or a TOML file.")
    ] = "countries",
    delta: DeltaOption = 20,
    matching: Annotated[
        Literal["kb", "keywords", "both"], typer.Option(help="What makes a number a true example.")
    ] = "both",
    join: Annotated[
        Literal["or", "atleast", "agreeing"], typer.Option(help="How a number's sentences decide on it.")
    ] = "atleast",
    epochs: Annotated[int, typer.Option(min=1)] = 10,
    pipeline: PipelineOption = None,
) -> None:
    """Learn a schema's relations from unlabelled text and a knowledge base."""
    from numfacts.kb import read_kb
    from numfacts.methods.numberrule.pairs import load_parser
    from numfacts.methods.numbertron.supervision import index_kb
    from numfacts.methods.numbertron.training import Settings, collect_pairs, train
    from numfacts.readers import read_documents
    from numfacts.schemas import load_schema

    problems = Problems()
    relations = load_schema(schema)
    known = index_kb((entry for path in kb for entry in read_kb(path, relations, on_error=problems)), relations)
    pairs = collect_pairs(read_documents(corpus, on_error=problems), relations, load_parser(relations, pipeline))
    settings = Settings(matching=matching, join=join, delta=delta / 100, epochs=epochs)
    train(pairs, known, relations, settings).save(output)
    problems.exit_if_any()
