"""The neural recognisers: a bidirectional LSTM over words and their characters, with or without a CRF on top."""

import logging
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from numfacts.errors import needs_extra
from numfacts.methods.cinex.recogniser import COMP, COUNT, TAGS, Example
from numfacts.methods.cinex.settings import Settings
from numfacts.methods.cinex.tokens import Token

with needs_extra("train", "An LSTM recogniser"):
    import torch
    from safetensors.torch import load_file, save_file
    from torch import Tensor, nn

    from numfacts.methods.cinex.vectors import word_vectors

log = logging.getLogger(__name__)

WEIGHTS = "weights.safetensors"
BATCH_SIZE = 20
DROPOUT = 0.5
EPOCHS, MIN_STEPS = 10, 500
_CHARACTER_EMBEDDING = 25
_SPELLING = 12  # Bytes kept of a word, half from each end, where its affixes are.


def _word(token: Token) -> str:
    return token.lemma.lower() if token.mention or token.lemma == "NAME" else token.word.lower()


def _spelling(token: Token) -> bytes:
    """A term keeps its own letters, so that "ennealogy" can resemble "pentalogy"."""
    letters = (token.lemma if token.mention and not token.mention.family else token.word).encode(errors="replace")
    return letters if len(letters) <= _SPELLING else letters[: _SPELLING // 2] + letters[-_SPELLING // 2 :]


class LstmRecogniser(nn.Module):
    def __init__(self, *, words: Sequence[str], word_width: int, hidden_width: int, character_width: int, crf: bool):
        super().__init__()
        self.numbers = {word: number for number, word in enumerate(words)}  # The first stands for unknown words.
        self.words = nn.Embedding(len(words), word_width)
        self.characters = nn.Embedding(256, _CHARACTER_EMBEDDING, padding_idx=0)
        self.speller = nn.LSTM(_CHARACTER_EMBEDDING, character_width, batch_first=True, bidirectional=True)
        self.reader = nn.LSTM(word_width + 2 * character_width, hidden_width, batch_first=True, bidirectional=True)
        self.dropout = nn.Dropout(DROPOUT)
        self.scorer = nn.Linear(2 * hidden_width, len(TAGS))
        self.transitions = nn.Parameter(torch.zeros(len(TAGS), len(TAGS))) if crf else None

    def forward(self, sentences: Sequence[Sequence[Token]]) -> Tensor:
        """A score for each sentence, token and tag. The sentences have one length."""
        spellings: dict[bytes, int] = {}
        spelled = [[spellings.setdefault(_spelling(token), len(spellings)) for token in tokens] for tokens in sentences]
        letters = torch.tensor([list(spelling.center(_SPELLING, b"\0")) for spelling in spellings])
        _, (ends, _) = self.speller(self.characters(letters))
        words = torch.tensor([[self.numbers.get(_word(token), 0) for token in tokens] for tokens in sentences])
        inputs = torch.cat([self.words(words), torch.cat(tuple(ends), -1)[torch.tensor(spelled)]], -1)
        states, _ = self.reader(self.dropout(inputs))
        scores: Tensor = self.scorer(self.dropout(states))
        return scores

    def log_partition(self, scores: Tensor) -> Tensor:
        """The log of the summed weight of all taggings. Its gradient by the scores is the marginals."""
        if self.transitions is None:
            return scores.logsumexp(-1).sum()
        reached, *rest = scores.unbind(1)
        for following in rest:
            reached = (reached[:, :, None] + self.transitions).logsumexp(1) + following
        return reached.logsumexp(-1).sum()

    def loss(self, examples: Sequence[Example]) -> Tensor:
        scores = self([example.tokens for example in examples])
        tags = torch.tensor([[TAGS.index(tag) for tag in example.tags] for example in examples])
        gold = scores.gather(-1, tags[..., None]).sum()
        if self.transitions is not None:
            gold = gold + self.transitions[tags[:, :-1], tags[:, 1:]].sum()
        loss: Tensor = (self.log_partition(scores) - gold) / BATCH_SIZE
        return loss

    def chances(self, tokens: Sequence[Token]) -> list[float]:
        with torch.no_grad():
            scores = self([tokens])
        (marginals,) = torch.autograd.grad(self.log_partition(scores.requires_grad_()), scores)
        rows = zip(tokens, marginals[0].tolist(), strict=True)
        return [row[TAGS.index(COUNT if token.mention else COMP)] for token, row in rows]


def load(folder: Path, shape: dict[str, Any]) -> LstmRecogniser:
    recogniser = LstmRecogniser(**shape)
    recogniser.load_state_dict(load_file(folder / WEIGHTS))
    return recogniser.eval()


def train(examples: Sequence[Example], settings: Settings, folder: Path) -> dict[str, Any]:
    """Write the weights, and return what `load` needs beside them."""
    torch.manual_seed(0)
    frequency = Counter(_word(token) for example in examples for token in example.tokens)
    words = ["<unknown>", *(word for word, times in frequency.items() if times > 1)]
    vectors = word_vectors(words, settings.vectors)
    shape: dict[str, Any] = {
        "word_width": vectors.shape[1],
        "hidden_width": settings.hidden_width,
        "character_width": settings.character_width,
        "crf": settings.recogniser == "bilstm-crf",
        "words": words,
    }
    recogniser = LstmRecogniser(**shape)
    recogniser.words.weight.data.copy_(vectors)
    optimiser = torch.optim.Adam(recogniser.parameters(), lr=0.001, fused=True)
    shuffler = random.Random(0)
    epochs = settings.epochs or max(EPOCHS, MIN_STEPS // len(_batches(examples, shuffler)))
    for epoch in range(1, epochs + 1):
        total = 0.0
        for batch in _batches(examples, shuffler):
            optimiser.zero_grad()
            loss = recogniser.loss(batch)
            loss.backward()
            optimiser.step()
            total += loss.item()
        if epoch % max(epochs // EPOCHS, 1) == 0:
            log.info("epoch %d of %d: loss %.3f", epoch, epochs, total * BATCH_SIZE / len(examples))
    save_file(recogniser.state_dict(), folder / WEIGHTS)
    return shape


def _batches(examples: Sequence[Example], shuffler: random.Random) -> list[list[Example]]:
    """Sentences of one length go together, so that nothing needs padding or a mask."""
    by_length: dict[int, list[Example]] = {}
    for example in shuffler.sample(examples, len(examples)):
        by_length.setdefault(len(example.tokens), []).append(example)
    batches = [same[at : at + BATCH_SIZE] for same in by_length.values() for at in range(0, len(same), BATCH_SIZE)]
    return shuffler.sample(batches, len(batches))
