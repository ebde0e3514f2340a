"""Training batches. Labels and teachers give targets of one shape: probabilities, with zeros where nothing is known."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from numfacts.labels import PHRASES, Label, LabelledText
from numfacts.methods.default.inputs import Vocabulary
from numfacts.methods.default.outputs import CHANGE, CHANGES, MEASURE, STATUS, STATUSES, VERDICT
from numfacts.methods.default.windows import Window, find_windows
from numfacts.records import Span
from numfacts.text import split_sentences

T = TypeVar("T")


class Batch(NamedTuple):
    inputs: tuple[Tensor, ...]
    pointers: Tensor
    classes: Tensor


class Example(NamedTuple):
    window: Window
    offset: int
    """Where the window's sentence starts in the labelled text."""
    labelled: LabelledText


def labelled_batches(
    texts: Iterable[LabelledText], vocabulary: Vocabulary, measures: Sequence[str], size: int
) -> list[Batch]:
    examples = [
        Example(window, sentence.start, labelled)
        for labelled in texts
        for sentence in split_sentences(labelled.text)
        for window in find_windows(sentence.text)
    ]
    batches = []
    for group in group_by_length(examples, [example.window for example in examples], size):
        inputs = collate([example.window for example in group], vocabulary)
        _, _, words, candidates, _ = inputs
        pointers = np.zeros((len(candidates), len(PHRASES), 2, words.shape[1]), np.float16)
        classes = np.zeros((len(candidates), MEASURE.start + len(measures)), np.float16)
        matched = ((example, label) for example in group for label in _candidate_labels(example))
        for row, (example, label) in enumerate(matched):
            _mark(example, label, measures, pointers[row], classes[row])
        batches.append(Batch(inputs, torch.from_numpy(pointers), torch.from_numpy(classes)))
    return batches


def group_by_length(items: Sequence[T], windows: Sequence[Window], size: int) -> list[list[T]]:
    """Group items whose windows are about as long, to spare padding. The same input gives the same groups."""
    chance = random.Random(0)
    order = sorted(range(len(items)), key=lambda index: len(windows[index].starts) + 3 * chance.random())
    return [[items[index] for index in order[start : start + size]] for start in range(0, len(order), size)]


def collate(windows: Sequence[Window], vocabulary: Vocabulary) -> tuple[Tensor, ...]:
    tokens, shapes, words, candidates = zip(*map(vocabulary.encode, windows), strict=True)
    owners = np.repeat(np.arange(len(windows)), [len(spans) for spans in candidates])
    return tuple(map(torch.from_numpy, (_pad(tokens), _pad(shapes), _pad(words), np.concatenate(candidates), owners)))


def _pad(rows: Sequence[NDArray[np.int64]]) -> NDArray[np.int64]:
    padded = np.full((len(rows), max(map(len, rows))), -1)
    for target, row in zip(padded, rows, strict=True):
        target[: len(row)] = row
    return padded


def _candidate_labels(example: Example) -> Iterator[Label | None]:
    """Each label goes to the first candidate that it overlaps, as in scoring."""
    free = list(example.labelled.labels)
    for candidate in example.window.candidates:
        span = Span(candidate.start + example.offset, candidate.end + example.offset)
        label = next((label for label in free if label.quantity.overlaps(span)), None)
        if label:
            free.remove(label)
        yield label


def _mark(
    example: Example,
    label: Label | None,
    measures: Sequence[str],
    pointers: NDArray[np.float16],
    classes: NDArray[np.float16],
) -> None:
    complete = not example.labelled.partial
    if label is None:
        classes[VERDICT][0] = complete
        return
    classes[VERDICT][1] = 1
    classes[CHANGE][CHANGES.index(label.change)] = complete
    classes[STATUS][STATUSES.index(label.status)] = complete
    if "measure" not in label.spans and label.phrases.get("measure") in measures:
        classes[MEASURE][measures.index(label.phrases["measure"])] = 1
    for name, pointer in zip(PHRASES, pointers, strict=True):
        if name not in label.spans:
            pointer[:, 0] = complete
        elif example.window.holds(span := Span(*(end - example.offset for end in label.spans[name]))):
            pointer[(0, 1), example.window.words_of(span)] = 1
