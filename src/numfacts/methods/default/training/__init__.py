"""Training the default model, from labels and, with teachers, from unlabelled text."""

import hashlib
import logging
import shutil
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
import transformers

from numfacts.errors import InputError, UsageError
from numfacts.labels import LabelledText
from numfacts.methods.default.inputs import TOKENIZER, Vocabulary
from numfacts.methods.default.method import DefaultMethod
from numfacts.methods.default.training.batches import labelled_batches
from numfacts.methods.default.training.calibration import calibrate, is_held_back
from numfacts.methods.default.training.export import export_onnx
from numfacts.methods.default.training.fitting import fit
from numfacts.methods.default.training.network import Network
from numfacts.methods.default.training.teaching import taught_batches, teachers_measures
from numfacts.methods.folder import MANIFEST, read_manifest, write_manifest

log = logging.getLogger(__name__)

_MAX_MEASURES = 150
_LABEL_REPEATS = 3  # Beside much taught text, labels are seen this often in an epoch.


@dataclass(frozen=True, kw_only=True)
class Recipe:
    encoder: str
    epochs: int
    learning_rate: float
    batch_size: int
    n_layers: int | None = None
    teachers: Sequence[Path] = ()


def train(labelled: Sequence[LabelledText], unlabelled: Sequence[str], recipe: Recipe, folder: Path) -> None:
    """Train a model into `folder`. After a stop, the same call goes on from its checkpoint."""
    if not any(text.labels for text in labelled):
        raise InputError("the labels hold no fact to learn from")
    if bool(unlabelled) != bool(recipe.teachers):
        raise UsageError("a teacher and unlabelled text go together: give both or neither")
    held_back = [text for text in labelled if is_held_back(text.text) and not text.partial]
    held_texts = {text.text for text in held_back}
    learned = [text for text in labelled if text.text not in held_texts]
    measures = teachers_measures(recipe.teachers) if recipe.teachers else _common_measures(learned)

    work = folder / f"checkpoint-{_fingerprint(labelled, unlabelled, recipe)}"
    network = _start_network(recipe, len(measures), work)
    vocabulary = Vocabulary(work)
    batches = labelled_batches(learned, vocabulary, measures, recipe.batch_size)
    if not batches:
        raise InputError("the grammar finds no quantity in the labelled texts")
    if recipe.teachers:
        sentences = (sentence for sentence in unlabelled if sentence not in held_texts)
        taught = taught_batches(sentences, recipe.teachers, vocabulary, size=recipe.batch_size, cache=work / "taught")
        batches = batches * _LABEL_REPEATS + taught
    log.info("Training on %d batches of %d sentences", len(batches), recipe.batch_size)
    fit(network, batches, epochs=recipe.epochs, learning_rate=recipe.learning_rate, checkpoint=work / "state")

    model = work / "model"
    model.mkdir(exist_ok=True)
    network.save(model)
    shutil.copy(work / TOKENIZER, model)
    export_onnx(network, model)
    calibration = calibrate(DefaultMethod(model, measures), held_back)
    # A model already in the folder stays whole until its successor is.
    (folder / MANIFEST).unlink(missing_ok=True)
    for file in model.iterdir():
        file.replace(folder / file.name)
    write_manifest(folder, "default", encoder=Path(recipe.encoder).name, calibration=calibration, measures=measures)
    shutil.rmtree(work)


def _start_network(recipe: Recipe, n_measures: int, work: Path) -> Network:
    """Load the pretrained encoder, and put its tokenizer in `work`."""
    torch.manual_seed(0)
    torch.backends.cuda.enable_cudnn_sdp(False)  # It plans anew for each batch shape, and ours all differ.
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(recipe.encoder).backend_tokenizer
        network = Network.from_encoder(recipe.encoder, n_measures, recipe.n_layers)
    except (OSError, ValueError) as error:
        raise UsageError(f"can't load the encoder {recipe.encoder!r}: {error}") from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    work.mkdir(parents=True, exist_ok=True)
    tokenizer.save(str(work / TOKENIZER), pretty=False)
    return network


def _common_measures(texts: Sequence[LabelledText]) -> list[str]:
    labels = (label for text in texts for label in text.labels if "measure" not in label.spans)
    counts = Counter(label.phrases["measure"] for label in labels if "measure" in label.phrases)
    return sorted({"number", *(measure for measure, _ in counts.most_common(_MAX_MEASURES))})


def _fingerprint(labelled: Sequence[LabelledText], unlabelled: Sequence[str], recipe: Recipe) -> str:
    """Names the checkpoint, so that a run with other data or settings never goes on from it."""
    manifests = [read_manifest(teacher) for teacher in recipe.teachers]
    return hashlib.sha256(ascii((recipe, manifests, labelled, unlabelled)).encode()).hexdigest()[:12]
