"""From a window's words to the network's input arrays."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from numfacts.grammar import Quantity
from numfacts.methods.default.windows import MAX_WORDS, Window

TOKENIZER = "tokenizer.json"
N_CASES = 5
N_KINDS = 6
_MAX_TOKENS = 510  # What BERT's positions allow between its two markers.
_MAX_WORD_TOKENS = 6  # The tail of a rare word or a long number says nothing about its role.


class Inputs(NamedTuple):
    tokens: NDArray[np.int64]
    shapes: NDArray[np.int64]
    """For each token, its word's letter case, which uncased vocabularies drop, and the kind of candidate it is in."""
    words: NDArray[np.int64]
    """The first token of each word, after the opening marker."""
    candidates: NDArray[np.int64]
    """The first and last word of each candidate."""


class Vocabulary:
    """Tokenises word by word, so that a cache does nearly all of the work."""

    def __init__(self, folder: Path) -> None:
        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        # From tokenizers 1.0 on, only a compiled tokenizer encodes; transformers still holds many users to 0.x.
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
        marked: list[int] = self._tokenizer.encode("?").ids
        self._opening, self._unknown, self._closing = marked[0], marked[1:-1], marked[-1]
        self._read_word = lru_cache(maxsize=100_000)(self._tokenize)

    def encode(self, window: Window) -> Inputs:
        text = window.text
        # Byte-level vocabularies tell a word after a space from one that is attached.
        pieces: Sequence[Sequence[int]]
        pieces, cases = zip(
            *(
                self._read_word(text[start:end], start != previous_end)
                for start, end, previous_end in zip(window.starts, window.ends, (-1, *window.ends), strict=False)
            ),
            strict=True,
        )
        if sum(map(len, pieces)) > _MAX_TOKENS:
            pieces = [piece[: _MAX_TOKENS // MAX_WORDS] for piece in pieces]
        lengths = [1, *map(len, pieces), 1]
        candidates = [window.words_of(candidate.span) for candidate in window.candidates]
        shapes = np.array([0, *cases, 0], np.int64)
        for candidate, (first, last) in zip(window.candidates, candidates, strict=True):
            shapes[first : last + 1] = shapes[first : last + 1] % N_CASES + N_CASES * _kind(candidate)
        return Inputs(
            tokens=np.array([self._opening, *chain.from_iterable(pieces), self._closing], np.int64),
            shapes=shapes.repeat(lengths),
            words=np.array([0, *accumulate(lengths[:-2])], np.int64),
            candidates=np.array(candidates, np.int64),
        )

    def _tokenize(self, word: str, after_space: bool) -> tuple[list[int], int]:
        spelling = " " * after_space + word.replace("’", "'").encode(errors="replace").decode()
        tokens = self._tokenizer.encode(spelling).ids[1:-1]
        return tokens[:_MAX_WORD_TOKENS] or self._unknown, _case(word)


def _case(word: str) -> int:
    if word[0].isupper():
        return 1 if word[1:].isupper() else 2
    return 3 if word[0].isalpha() else 4 if word[0].isdigit() else 0


def _kind(candidate: Quantity) -> int:
    if candidate.doubtful:
        return 1
    if candidate.unit is None:
        return 2
    is_money = candidate.unit[:3].isupper()
    return 3 if candidate.unit == "percent" else 4 if is_money else 5
