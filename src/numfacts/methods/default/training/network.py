"""One encoder pass for the sentence, and a light head for each candidate in it."""

from pathlib import Path
from typing import Self

import torch
from safetensors.torch import load_file, save
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoConfig, AutoModel

from numfacts.labels import PHRASES
from numfacts.methods.default.inputs import N_CASES, N_KINDS
from numfacts.methods.default.outputs import CLASS_GROUPS, MEASURE

WEIGHTS = "network.safetensors"
_WIDTH = 192
_N_HEADS = 4
_N_BLOCKS = 2
_REACH = 32  # Words further than this from a candidate share one distance.
_DROPOUT = 0.1
_NEVER = -1e4


class Network(nn.Module):
    def __init__(self, encoder: nn.Module, n_measures: int) -> None:
        super().__init__()
        self.encoder: nn.Module = encoder
        self.config = encoder.config
        # Frozen, words that training never meets stay comparable with those that it does.
        embeddings = encoder.get_input_embeddings().requires_grad_(False)  # type: ignore[operator]
        self.head = Head(embeddings.embedding_dim, n_measures)

    @classmethod
    def from_encoder(cls, name: str, n_measures: int, n_layers: int | None = None) -> Self:
        """Start from a pretrained encoder, cut down to its first `n_layers` if given."""
        config = AutoConfig.from_pretrained(name)
        config.num_hidden_layers = min(n_layers or config.num_hidden_layers, config.num_hidden_layers)
        if getattr(config, "layer_types", None):
            config.layer_types = config.layer_types[: config.num_hidden_layers]
        return cls(
            AutoModel.from_pretrained(name, config=config, dtype=torch.float32, use_safetensors=True), n_measures
        )

    @classmethod
    def from_folder(cls, folder: Path, n_measures: int) -> Self:
        network = cls(AutoModel.from_config(AutoConfig.from_pretrained(folder), dtype=torch.float32), n_measures)
        network.load_state_dict(load_file(folder / WEIGHTS))
        return network

    def save(self, folder: Path) -> None:
        self.config.save_pretrained(folder)  # type: ignore[union-attr, operator]
        # Not save_file, which leaves the file readable by its owner alone.
        (folder / WEIGHTS).write_bytes(save({name: tensor.contiguous() for name, tensor in self.state_dict().items()}))

    def encode(self, tokens: Tensor, shapes: Tensor, mask: Tensor | None = None) -> Tensor:
        embedded = self.encoder.get_input_embeddings()(tokens) + self.head.shapes(shapes)  # type: ignore[operator]
        states: Tensor = self.encoder(inputs_embeds=embedded, attention_mask=mask).last_hidden_state
        return states

    def forward(
        self, tokens: Tensor, shapes: Tensor, words: Tensor, candidates: Tensor, owners: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Give log-probabilities for a batch that is padded with -1. `owners` holds each candidate's sentence."""
        states = self.encode(tokens.clamp(min=0), shapes.clamp(min=0), tokens >= 0)
        word_states = states.take_along_dim(words.clamp(min=0)[..., None], 1)
        words_seen = self.head.narrow(word_states)[owners]
        bounds = word_states[owners[:, None], candidates]
        outputs: tuple[Tensor, Tensor] = self.head(words_seen, bounds, candidates, (words >= 0)[owners])
        return outputs


class SingleWindow(nn.Module):
    """The network as it is exported: one window, so no padding and no masks, and probabilities out."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, tokens: Tensor, shapes: Tensor, words: Tensor, candidates: Tensor) -> tuple[Tensor, Tensor]:
        head = self.network.head
        word_states = self.network.encode(tokens[None], shapes[None])[0].index_select(0, words)
        bounds = functional.embedding(candidates, word_states)
        pointers, classes = head(head.narrow(word_states)[None], bounds, candidates)
        return pointers.exp(), classes.exp()


class Head(nn.Module):
    """Rereads the words from one candidate's point of view, then points at its phrases and classifies it."""

    def __init__(self, encoder_width: int, n_measures: int) -> None:
        super().__init__()
        self.shapes = nn.Embedding(N_CASES * N_KINDS, encoder_width)
        nn.init.zeros_(self.shapes.weight)
        self.narrow = nn.Sequential(nn.Dropout(_DROPOUT), nn.Linear(encoder_width, _WIDTH))
        self.query = nn.Sequential(nn.Dropout(_DROPOUT), nn.Linear(2 * encoder_width, 2 * _WIDTH))
        self.distances = nn.Embedding(2 * _REACH + 1, _WIDTH)
        nn.init.normal_(self.distances.weight, std=0.2)
        self.blocks = nn.ModuleList(Block() for _ in range(_N_BLOCKS))
        self.norm = nn.LayerNorm(_WIDTH)
        self.pointers = nn.Linear(_WIDTH, 2 * len(PHRASES))
        self.classes = nn.Sequential(
            nn.Linear(2 * _WIDTH, _WIDTH), nn.GELU(), nn.Linear(_WIDTH, MEASURE.start + n_measures)
        )

    def forward(
        self, words: Tensor, bounds: Tensor, candidates: Tensor, mask: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        query = self.query(bounds.flatten(1))
        gate, summary = query[:, :_WIDTH], query[:, _WIDTH:]
        positions = torch.arange(words.shape[1], device=words.device)
        before, after = positions - candidates[:, :1], positions - candidates[:, 1:]
        distances = before.clamp(-_REACH, 0) + after.clamp(0, _REACH) + _REACH
        states = words * (1 + gate[:, None]) + self.distances(distances)
        for block in self.blocks:
            states = block(states, mask)
        states = self.norm(states)
        pointers = self.pointers(states).transpose(1, 2).float()
        if mask is not None:
            pointers = pointers.masked_fill(~mask[:, None], _NEVER)
        classes = self.classes(torch.cat([states[:, 0], summary], 1)).float()
        return (
            pointers.log_softmax(-1).unflatten(1, (len(PHRASES), 2)),
            torch.cat([classes[:, group].log_softmax(1) for group in CLASS_GROUPS], 1),
        )


class Block(nn.Module):
    """A transformer layer. PyTorch's own exports to a graph with several times as many nodes."""

    def __init__(self) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, 3 * _WIDTH))
        self.merge = nn.Sequential(nn.Linear(_WIDTH, _WIDTH), nn.Dropout(_DROPOUT))
        self.feed = nn.Sequential(
            nn.LayerNorm(_WIDTH),
            nn.Linear(_WIDTH, 2 * _WIDTH),
            nn.ReLU(),
            nn.Linear(2 * _WIDTH, _WIDTH),
            nn.Dropout(_DROPOUT),
        )

    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        query, key, value = self.project(states).unflatten(2, (3 * _N_HEADS, -1)).transpose(1, 2).chunk(3, 1)
        attended = functional.scaled_dot_product_attention(
            query, key, value, None if mask is None else mask[:, None, None]
        )
        states = states + self.merge(attended.transpose(1, 2).flatten(2))
        fed: Tensor = states + self.feed(states)
        return fed
