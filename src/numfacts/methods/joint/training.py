"""Training a joint model from labelled sentences, whether people, a model or the rules made the labels."""

import logging
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import torch
import transformers
from safetensors.torch import save_model

from numfacts.errors import InputError, UsageError
from numfacts.grammar import find_quantities
from numfacts.labels import Label, LabelledText
from numfacts.methods.default.training.fitting import DEVICE, fast_precision
from numfacts.methods.folder import MANIFEST, write_manifest
from numfacts.methods.joint import ENCODER, Variant
from numfacts.methods.joint.method import SEPARATOR, WEIGHTS
from numfacts.methods.joint.network import MAX_OUTPUT, Network
from numfacts.methods.joint.pivots import Pivot, begin_tag, find_pivots, pad
from numfacts.progress import track

log = logging.getLogger(__name__)

_NEW_LAYERS_RATE = 1e-3
_WARM_UP = 0.05


@dataclass(frozen=True, kw_only=True)
class Recipe:
    variant: Variant
    encoder: str = ENCODER
    n_layers: int | None = None
    epochs: int = 4
    learning_rate: float = 3e-4
    batch_size: int = 16
    alpha: float = 0.5


class Example(NamedTuple):
    pivot: Pivot
    tags: list[int]
    output: list[int]


def train(texts: Sequence[LabelledText], recipe: Recipe, folder: Path) -> None:
    if not any(text.labels for text in texts):
        raise InputError("the labels hold no fact to learn from")
    torch.manual_seed(0)
    tokenizer, encoder = _load_encoder(recipe)
    examples = list(_examples(texts, tokenizer, recipe.variant))
    uncopyable = {token for pivot, _, output in examples for token in {*output} - {*pivot.tokens}}
    vocabulary = [tokenizer.sep_token_id, *sorted(uncopyable)]
    network = Network(encoder, recipe.variant, vocabulary)
    folder.mkdir(parents=True, exist_ok=True)
    log.info("Training on %d quantities in %d texts", len(examples), len(texts))
    _fit(network, examples, recipe)

    (folder / MANIFEST).unlink(missing_ok=True)
    tokenizer.save_pretrained(folder)
    encoder.config.save_pretrained(folder)
    save_model(network, str(folder / WEIGHTS))
    write_manifest(folder, "joint", variant=recipe.variant, encoder=Path(recipe.encoder).name, vocabulary=vocabulary)


def _load_encoder(recipe: Recipe) -> tuple[Any, Any]:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    depth = {"num_hidden_layers": recipe.n_layers} if recipe.n_layers else {}
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(recipe.encoder)
        encoder = transformers.AutoModel.from_pretrained(
            recipe.encoder, dtype=torch.float32, use_safetensors=True, **depth
        )
    except (OSError, ValueError) as error:
        raise UsageError(f"can't load the encoder {recipe.encoder!r}: {error}") from error
    if tokenizer.cls_token_id is None or tokenizer.sep_token_id is None:
        raise UsageError(f"the encoder {recipe.encoder!r} is not like BERT: it has no start and end tokens")
    tokenizer.backend_tokenizer.no_padding()
    tokenizer.backend_tokenizer.no_truncation()
    return tokenizer, encoder


def _examples(texts: Iterable[LabelledText], tokenizer: Any, variant: Variant) -> Iterator[Example]:
    """One example for each label and, in fully labelled texts, one with no tags for each number that is no fact."""
    for text in texts:
        spans = [label.quantity for label in text.labels]
        found = () if text.partial else find_quantities(text.text)
        spurious = [quantity.span for quantity in found if not any(map(quantity.span.overlaps, spans))]
        pivots = find_pivots(tokenizer, text.text, spans + spurious)
        for label, pivot in zip([*text.labels, *(None for _ in spurious)], pivots, strict=True):
            output = _output(label, pivot, tokenizer, variant) if label else []
            yield Example(pivot, _tags(label, pivot), [*output[: MAX_OUTPUT - 1], tokenizer.sep_token_id])


def _tags(label: Label | None, pivot: Pivot) -> list[int]:
    tags = [0] * len(pivot.tokens)
    spans = {**label.spans, "quantity": label.quantity} if label else {}
    for name, role in ("scope", "attribute"), ("measure", "attribute"), ("entity", "entity"), ("quantity", "quantity"):
        for count, position in enumerate(pivot.positions(spans[name]) if name in spans else ()):
            tags[position] = begin_tag(role) + (count > 0)
    return tags


def _output(label: Label, pivot: Pivot, tokenizer: Any, variant: Variant) -> list[int]:
    """Beside a tagger, the decoder writes only a measure that the sentence leaves unsaid. Alone, it writes all."""

    def tokens(name: str) -> list[int]:
        if name in label.spans:
            return [pivot.tokens[position] for position in pivot.positions(label.spans[name])]
        return list(tokenizer.encode(label.phrases.get(name, ""), add_special_tokens=False))

    if variant != "encoder-decoder":
        return [] if "measure" in label.spans else tokens("measure")
    separator = getattr(tokenizer, SEPARATOR)
    return [*tokens("entity"), separator, *tokens("measure"), separator, *tokens("scope")]


def _fit(network: Network, examples: list[Example], recipe: Recipe) -> None:
    chance = random.Random(0)
    examples = sorted(examples, key=lambda example: len(example.tags) + 3 * chance.random())  # To spare padding.
    batches = [examples[start : start + recipe.batch_size] for start in range(0, len(examples), recipe.batch_size)]
    network.to(DEVICE).train()
    network.encoder.eval()  # Its own dropout takes a quarter of the time on a CPU.
    new = [weights for name, weights in network.named_parameters() if not name.startswith("encoder.")]
    groups = [{"params": network.encoder.parameters(), "lr": recipe.learning_rate}, {"params": new}]
    optimizer = torch.optim.AdamW(groups, lr=_NEW_LAYERS_RATE, fused=True)
    n_steps = recipe.epochs * len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (_WARM_UP * n_steps), 1 - step / n_steps)
    )
    alpha = 1.0 if recipe.variant == "encoder-decoder" else recipe.alpha
    for epoch in range(1, recipe.epochs + 1):
        total = 0.0
        for batch in track(chance.sample(batches, len(batches)), f"Epoch {epoch}"):
            pivots, tags, outputs = zip(*batch, strict=True)
            with fast_precision():
                loss = network.loss(pivots, pad(tags, DEVICE), pad(outputs, DEVICE), alpha)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
            total += loss.item()
        log.info("Epoch %d of %d: loss %.3f", epoch, recipe.epochs, total / len(batches))
    network.cpu()
