"""`numfacts train default`."""

from pathlib import Path
from typing import Annotated

import typer

from numfacts.cli.options import EncoderOption, LayersOption, ModelFolderOption
from numfacts.errors import needs_extra
from numfacts.labels import read_labels


def train_default(
    labels: Annotated[list[Path], typer.Argument(help="Labelled sentences, as JSON Lines.")],
    output: ModelFolderOption,
    encoder: EncoderOption = "sentence-transformers/all-MiniLM-L6-v2",
    layers: LayersOption = None,
    epochs: Annotated[int, typer.Option(min=1)] = 6,
    learning_rate: Annotated[float, typer.Option(min=0, help="About 2e-5 suits a large encoder.")] = 3e-4,
    batch_size: Annotated[int, typer.Option(min=1)] = 16,
    teacher: Annotated[
        list[Path] | None, typer.Option(metavar="FOLDER", help="A larger model to learn from; may be repeated.")
    ] = None,
    unlabelled: Annotated[
        list[Path] | None, typer.Option(metavar="INPUT", help="Documents for the teachers to label; may be repeated.")
    ] = None,
) -> None:
    """Train the default model. After a stop, the same command goes on from its checkpoint."""
    from numfacts.readers import read_documents
    from numfacts.text import split_sentences

    labelled = [text for path in labels for text in read_labels(path)]
    sentences = [
        sentence.text for document in read_documents(unlabelled or ()) for sentence in split_sentences(document.text)
    ]
    with needs_extra("train", "Training"):
        from numfacts.methods.default.training import Recipe, train

    recipe = Recipe(
        encoder=encoder,
        n_layers=layers,
        epochs=epochs,
        learning_rate=learning_rate,
        batch_size=batch_size,
        teachers=teacher or (),
    )
    train(labelled, sentences, recipe, output)
