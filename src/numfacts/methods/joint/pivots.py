"""A sentence as the network sees it: tokens around one quantity, the pivot."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from numfacts.records import Span

REACH = 100  # Tokens read on each side of a pivot. Two reaches fit any encoder, however long the sentence.
PADDING = -100  # PyTorch's losses pass over this target.

ROLES = ("other", "entity", "attribute", "quantity")
N_TAGS = 2 * len(ROLES) - 1


class Pivot(NamedTuple):
    tokens: list[int]
    offsets: list[Span]
    """Empty for the special tokens at both ends."""
    word_starts: list[bool]
    distances: list[int]
    """Signed, in tokens; 0 within the quantity."""

    def positions(self, span: Span) -> list[int]:
        return [index for index, offset in enumerate(self.offsets) if offset.overlaps(span)]


def begin_tag(role: str) -> int:
    """The tags are O, then B and I for each role."""
    return 2 * ROLES.index(role) - 1


def find_pivots(tokenizer: Any, text: str, quantities: Iterable[Span]) -> Iterator[Pivot]:
    encoding = tokenizer.backend_tokenizer.encode(text, add_special_tokens=False)
    tokens, words = encoding.ids, [None, *encoding.word_ids]
    offsets = [Span(*offset) for offset in encoding.offsets]
    for quantity in quantities:
        first = bisect_right(offsets, quantity.start, key=lambda offset: offset.end)
        last = bisect_left(offsets, quantity.end, key=lambda offset: offset.start) - 1
        window = range(max(0, first - REACH), min(len(tokens), first + REACH))
        yield Pivot(
            [tokenizer.cls_token_id, *(tokens[i] for i in window), tokenizer.sep_token_id],
            [Span(0, 0), *(offsets[i] for i in window), Span(0, 0)],
            [False, *(words[i + 1] != words[i] for i in window), False],
            [min(i - first, 0) + max(i - last, 0) for i in range(window.start - 1, window.stop + 1)],
        )


def pad(rows: Iterable[Sequence[int]], device: torch.device | None = None) -> Tensor:
    tensors = [torch.tensor(row, dtype=torch.long) for row in rows]
    return torch.nn.utils.rnn.pad_sequence(tensors, batch_first=True, padding_value=PADDING).to(device)
