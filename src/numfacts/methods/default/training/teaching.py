"""Teachers turn unlabelled text into soft targets."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from numfacts.errors import UsageError
from numfacts.files import replacing
from numfacts.labels import PHRASES
from numfacts.methods.default.inputs import Vocabulary
from numfacts.methods.default.outputs import MEASURE, VERDICT
from numfacts.methods.default.training.batches import Batch, collate, group_by_length
from numfacts.methods.default.training.fitting import DEVICE, fast_precision
from numfacts.methods.default.training.network import WEIGHTS, Network
from numfacts.methods.default.windows import Window, find_windows
from numfacts.methods.folder import read_manifest, reporting_damage
from numfacts.progress import track


def teachers_measures(teachers: Sequence[Path]) -> list[str]:
    """The inferred measures that the teachers know, which their student takes over."""
    for teacher in teachers:
        if not (teacher / WEIGHTS).is_file():
            raise UsageError(f"{teacher} has no {WEIGHTS}: a teacher is a folder written by `train default`")
    first, *others = (list(read_manifest(teacher)["measures"]) for teacher in teachers)
    if any(other != first for other in others):
        raise UsageError("the teachers infer different measures: train them on the same labels")
    return first


def taught_batches(
    sentences: Iterable[str], teachers: Sequence[Path], vocabulary: Vocabulary, *, size: int, cache: Path
) -> list[Batch]:
    """Batch the sentences, with the teachers' mean probabilities as targets. `cache` keeps those for a restart."""
    windows = [window for sentence in sentences for window in find_windows(sentence)]
    groups = group_by_length(windows, windows, size)
    inputs = [collate(group, vocabulary) for group in groups]
    if not cache.exists():
        targets: dict[str, Tensor] = {}
        for teacher in teachers:
            for name, opinion in _opinions(teacher, groups):
                targets[name] = targets.get(name, 0) + opinion / len(teachers)
        with replacing(cache) as partial:
            save_file(targets, partial)
    targets = load_file(cache)
    return [Batch(batch, targets[f"pointers {n}"], targets[f"classes {n}"]) for n, batch in enumerate(inputs)]


@torch.no_grad()
def _opinions(teacher: Path, groups: Sequence[Sequence[Window]]) -> Iterator[tuple[str, Tensor]]:
    with reporting_damage(teacher):
        network = Network.from_folder(teacher, len(teachers_measures([teacher]))).to(DEVICE).eval()
        vocabulary = Vocabulary(teacher)
    for number, group in enumerate(track(groups, f"Asking {teacher.name}")):
        with fast_precision():
            pointers, classes = map(torch.exp, network(*(tensor.to(DEVICE) for tensor in collate(group, vocabulary))))
        # The teacher learned phrases only for facts, and inferred measures only where the sentence names none.
        accepted = classes[:, VERDICT][:, 1:]
        classes[:, MEASURE] *= pointers[:, PHRASES.index("measure"), 0, :1]
        classes[:, VERDICT.stop :] *= accepted
        yield f"pointers {number}", (pointers * accepted[:, :, None, None]).half().contiguous()
        yield f"classes {number}", classes.half()
