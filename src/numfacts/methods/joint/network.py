"""The quantity-pivoted tagger and the four-block decoder. The variants differ only in what passes between them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from numfacts.methods.joint import Variant
from numfacts.methods.joint.pivots import N_TAGS, PADDING, Pivot, begin_tag, pad

MAX_OUTPUT = 32
N_QUERIES = 8
_WIDTH = 128
_N_BLOCKS = 4
_N_DISTANCES = 16
_NEVER = -1e4


class Encoded(NamedTuple):
    tokens: Tensor
    tag_scores: Tensor
    attribute: Tensor
    """Which tokens the tagger takes for the attribute."""
    memory: Tensor


class Network(nn.Module):
    """`vocabulary` lists the tokens that the decoder can write without copying them; the first ends the output."""

    def __init__(self, encoder: Any, variant: Variant, vocabulary: Sequence[int]) -> None:
        super().__init__()
        self.encoder, self.variant, self.end = encoder, variant, vocabulary[0]
        self.vocabulary = nn.Buffer(torch.tensor(vocabulary), persistent=False)
        word_width = encoder.get_input_embeddings().requires_grad_(False).embedding_dim
        width = encoder.config.hidden_size

        # The paper marks the pivot with a vector of ones, which BERT's first layer norm would subtract again.
        self.pivot = nn.Embedding(2 * _N_DISTANCES + 1, word_width)
        nn.init.zeros_(self.pivot.weight)
        nn.init.normal_(self.pivot.weight[_N_DISTANCES], std=0.05)
        self.tagger = nn.Sequential(nn.Dropout(0.1), nn.Linear(width, N_TAGS))
        self.bridge = (
            nn.Sequential(nn.Linear(width + 1, _WIDTH), nn.ReLU(), nn.Dropout(0.3))
            if variant == "tag-aware"
            else nn.Linear(width, _WIDTH)
        )
        self.query = nn.Sequential(nn.LayerNorm(word_width), nn.Linear(word_width, _WIDTH))
        self.positions = nn.Embedding(MAX_OUTPUT, _WIDTH)
        block = nn.TransformerDecoderLayer(_WIDTH, 4, 2 * _WIDTH, dropout=0, batch_first=True, norm_first=True)
        self.decoder = nn.TransformerDecoder(block, _N_BLOCKS, nn.LayerNorm(_WIDTH))
        self.write = nn.Linear(_WIDTH, len(vocabulary))
        self.copy = nn.Linear(_WIDTH, _WIDTH)

    def encode(self, pivots: Sequence[Pivot]) -> Encoded:
        tokens = pad((pivot.tokens for pivot in pivots), self.vocabulary.device)
        distances = pad((pivot.distances for pivot in pivots), tokens.device).clamp(-_N_DISTANCES, _N_DISTANCES)
        embedded = self._embed(tokens) + self.pivot(distances + _N_DISTANCES)
        states = self.encoder(inputs_embeds=embedded, attention_mask=tokens != PADDING).last_hidden_state
        tag_scores = self.tagger(states).float()
        tags, begin = tag_scores.argmax(-1), begin_tag("attribute")
        attribute = ((tags == begin) | (tags == begin + 1)) & (tokens != PADDING)
        if self.variant == "tag-aware":  # Equation 2
            states = torch.cat([states, attribute[..., None]], -1)
        return Encoded(tokens, tag_scores, attribute, self.bridge(states))

    def decode(self, encoded: Encoded, written: Tensor) -> tuple[Tensor, Tensor]:
        """Give the tokens to choose from, and their log-probabilities at each place after those `written`."""
        start = torch.full((len(written), 1), self.end, device=written.device)
        if self.variant == "attribute-aware":
            queries, mask = torch.cat([start, _attribute_tokens(encoded)], 1), None
        else:
            queries = torch.cat([start, written], 1)
            mask = nn.Transformer.generate_square_subsequent_mask(queries.shape[1], written.device)
        padding = encoded.tokens == PADDING
        states = self.query(self._embed(queries)) + self.positions.weight[: queries.shape[1]]
        states = self.decoder(states, encoded.memory, tgt_mask=mask, memory_key_padding_mask=padding)
        copied = (self.copy(states) @ encoded.memory.mT / _WIDTH**0.5).masked_fill(padding[:, None], _NEVER)
        choices = torch.cat([self.vocabulary.expand(len(states), -1), encoded.tokens], 1)
        return choices, torch.cat([self.write(states), copied], -1).float().log_softmax(-1)

    def loss(self, pivots: Sequence[Pivot], tags: Tensor, outputs: Tensor, alpha: float) -> Tensor:
        """Equation 1. A token counts as right whether it is written or copied."""
        encoded = self.encode(pivots)
        tagging = nn.functional.cross_entropy(encoded.tag_scores.mT, tags)
        choices, scores = self.decode(encoded, outputs[:, :-1])
        length = min(scores.shape[1], outputs.shape[1])
        scores, outputs = scores[:, :length], outputs[:, :length]
        right = scores.masked_fill(choices[:, None] != outputs[..., None], _NEVER).logsumexp(-1)
        return (1 - alpha) * tagging - alpha * right[outputs != PADDING].mean()

    def generate(self, encoded: Encoded) -> list[tuple[list[int], float]]:
        """Give the greedy output for each pivot, and its probability."""
        written = encoded.tokens[:, :0]
        while True:
            choices, scores = self.decode(encoded, written)
            same = (choices[:, :, None] == choices[:, None]).float()
            chances, best = (scores.exp() @ same).max(-1)
            written = choices.gather(1, best)
            in_one_pass = self.variant == "attribute-aware"
            if in_one_pass or written.shape[1] == MAX_OUTPUT or (written == self.end).any(1).all():
                break
        lengths = (written != self.end).cumprod(1).sum(1).tolist()
        return [(written[row, :n].tolist(), chances[row, : n + 1].prod().item()) for row, n in enumerate(lengths)]

    def _embed(self, tokens: Tensor) -> Tensor:
        embedded: Tensor = self.encoder.get_input_embeddings()(tokens.clamp(min=0))
        return embedded


def _attribute_tokens(encoded: Encoded) -> Tensor:
    """Section 4.2's queries: the tokens tagged as the attribute, moved to the front and padded to one length."""
    order = (~encoded.attribute).argsort(dim=1, stable=True)
    tokens = encoded.tokens.where(encoded.attribute, PADDING).gather(1, order)[:, : N_QUERIES - 1]
    return nn.functional.pad(tokens, (0, N_QUERIES - 1 - tokens.shape[1]), value=PADDING)
