"""Options that mean the same in every command."""

from pathlib import Path
from typing import Annotated

import typer

from numfacts.writers import Format

OutputOption = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="FILE", help="Write to a .jsonl, .csv, .tsv, .xlsx, .parquet or .html file."
    ),
]
FormatOption = Annotated[
    Format | None, typer.Option(help="Without -o: by default a terminal gets a table, and a pipe JSON Lines.")
]
ModelOption = Annotated[str, typer.Option(metavar="NAME", help="A built-in model's name, or a trained model's folder.")]
SchemaOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="The relations to find: countries, places, companies or a TOML file.")
]
MinConfidenceOption = Annotated[
    float | None,
    typer.Option(min=0, max=1, metavar="X", help="Leave out less certain facts; 0 gives all."),
]
PipelineOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="The spaCy pipeline, for the models that need a parse.")
]
ModelFolderOption = Annotated[
    Path, typer.Option("--output", "-o", metavar="FOLDER", file_okay=False, help="The model's folder.")
]
EncoderOption = Annotated[
    str, typer.Option(metavar="NAME", help="A pretrained encoder's name on Hugging Face, or its folder.")
]
LayersOption = Annotated[int | None, typer.Option(min=1, help="Keep only the encoder's first layers.")]
DeltaOption = Annotated[float, typer.Option(min=0, max=100, help="By how many percent two values may differ.")]
