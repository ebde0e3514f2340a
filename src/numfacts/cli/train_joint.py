"""`numfacts train tag-aware` and `numfacts train attribute-aware`."""

from pathlib import Path
from typing import Annotated

import typer

from numfacts.cli.messages import Problems
from numfacts.cli.options import EncoderOption, LayersOption, ModelFolderOption, PipelineOption
from numfacts.errors import UsageError, needs_extra
from numfacts.labels import read_labels
from numfacts.methods.joint import ENCODER, Variant

RULE_LABELS = "labels.jsonl"


def train_joint(
    context: typer.Context,
    output: ModelFolderOption,
    labels: Annotated[list[Path] | None, typer.Argument(help="Labelled sentences, as JSON Lines.")] = None,
    corpus: Annotated[
        list[Path] | None, typer.Option(metavar="INPUT", help="Documents for the rules to label; may be repeated.")
    ] = None,
    max_words: Annotated[int, typer.Option(min=1, help="The longest sentence that the rules label.")] = 15,
    min_confidence: Annotated[
        float | None, typer.Option(min=0, max=1, metavar="X", help="The rules' cut on BONIE's confidence.")
    ] = None,
    encoder: EncoderOption = ENCODER,
    layers: LayersOption = None,
    epochs: Annotated[int, typer.Option(min=1)] = 4,
    learning_rate: Annotated[float, typer.Option(min=0, help="The encoder's; about 2e-5 suits a large one.")] = 3e-4,
    batch_size: Annotated[int, typer.Option(min=1)] = 16,
    alpha: Annotated[float, typer.Option(min=0, max=1, help="The decoder's share of the loss.")] = 0.5,
    plain: Annotated[bool, typer.Option("--plain", help="Train the baseline: a decoder with no tagger.")] = False,
    pipeline: PipelineOption = None,
) -> None:
    """Train a joint tagger and decoder on your labels, or on labels that the rules make from a corpus."""
    if not (labels or corpus):
        raise UsageError("give labelled sentences, or unlabelled documents with --corpus")
    with needs_extra("train", "Training"):
        from numfacts.methods.joint.training import Recipe, train

    texts = [text for path in labels or () for text in read_labels(path)]
    problems = Problems()
    if corpus:
        from numfacts.methods.rules.labelling import write_labels
        from numfacts.readers import read_documents

        documents = read_documents(corpus, on_error=problems)
        write_labels(documents, output / RULE_LABELS, max_words=max_words, cut=min_confidence, pipeline=pipeline)
        texts += read_labels(output / RULE_LABELS)

    variant: Variant = "tag-aware" if context.info_name == "tag-aware" else "attribute-aware"
    recipe = Recipe(
        variant="encoder-decoder" if plain else variant,
        encoder=encoder,
        n_layers=layers,
        epochs=epochs,
        learning_rate=learning_rate,
        batch_size=batch_size,
        alpha=alpha,
    )
    train(texts, recipe, output)
    problems.exit_if_any()
