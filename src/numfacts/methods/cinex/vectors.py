"""Pretrained vectors for the words that an LSTM knows."""

from collections.abc import Sequence
from pathlib import Path

import torch

from numfacts.errors import InputError, UsageError
from numfacts.readers import reading

WIDTH = 100  # An encoder's vectors are cut to GloVe's usual width.


def word_vectors(words: Sequence[str], source: str) -> torch.Tensor:
    """One row for each word, from a file in GloVe's text format or from an encoder's input embeddings."""
    vectors = _from_file(words, Path(source)) if Path(source).is_file() else _from_encoder(words, source)
    return vectors / vectors.std() * 0.5


def _from_file(words: Sequence[str], path: Path) -> torch.Tensor:
    wanted, found = set(words), {}
    with reading(path), path.open(encoding="utf-8", errors="replace") as lines:
        try:
            for line in lines:
                word, _, numbers = line.partition(" ")
                if word in wanted and " " in numbers.strip():
                    found[word] = torch.tensor([float(number) for number in numbers.split()])
            known = torch.stack(list(found.values()))
        except (ValueError, RuntimeError) as error:
            raise InputError(f"{path}: no vectors for these words; each line is a word and its numbers") from error
    return torch.stack([found.get(word, torch.randn_like(known[0]) * known.std()) for word in words])


def _from_encoder(words: Sequence[str], name: str) -> torch.Tensor:
    from transformers import AutoModel, AutoTokenizer

    try:
        tokenizer, table = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).get_input_embeddings()
    except (OSError, ValueError) as error:
        raise UsageError(f"--vectors {name} is neither a file nor an encoder that can be loaded: {error}") from error
    pieces = tokenizer(list(words), add_special_tokens=False)["input_ids"]
    means = torch.stack([table.weight.detach()[ids or [tokenizer.unk_token_id]].mean(0) for ids in pieces])
    _, _, axes = torch.pca_lowrank(means, q=min(WIDTH, *means.shape))
    reduced: torch.Tensor = (means - means.mean(0)) @ axes
    return reduced
