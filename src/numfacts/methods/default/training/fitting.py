"""The training loop, with checkpoints."""

import logging
import random
import time
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from numfacts.files import replacing
from numfacts.methods.default.training.batches import Batch
from numfacts.methods.default.training.network import Network
from numfacts.progress import track

log = logging.getLogger(__name__)

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
CHECKPOINT_SECONDS = 300
_HEAD_RATE = 7e-4
_WARM_UP = 0.06
_PHRASE_WEIGHTS = (1.5, 1.0, 0.5, 0.5, 0.5)  # The entity is both the hardest and what users need most.


def fast_precision() -> torch.autocast:
    """bfloat16 where the hardware has it; emulated, it would be slower than float32."""
    on_gpu = DEVICE.type == "cuda"
    native = torch.cuda.is_bf16_supported(False) if on_gpu else bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=native)


def fit(network: Network, batches: Sequence[Batch], *, epochs: int, learning_rate: float, checkpoint: Path) -> None:
    """Train `network`, going on from `checkpoint` if it exists."""
    network.to(DEVICE).train()
    batches = [
        Batch(tuple(tensor.to(DEVICE) for tensor in inputs), *(t.to(DEVICE) for t in targets))
        for inputs, *targets in batches
    ]
    chance = random.Random(0)
    order = [batch for _ in range(epochs) for batch in chance.sample(batches, len(batches))]
    optimizer = torch.optim.AdamW(
        [{"params": network.encoder.parameters()}, {"params": network.head.parameters()}], fused=True
    )
    first_step = _restore(checkpoint, network, optimizer) if checkpoint.exists() else 0
    weights = torch.tensor(_PHRASE_WEIGHTS, device=DEVICE)
    # One divisor for all batches: long sentences hold more candidates, and each is to count the same.
    mean_candidates = sum(len(batch.classes) for batch in batches) / len(batches)
    parameters, saved_at, epoch_loss = list(network.parameters()), time.monotonic(), torch.zeros((), device=DEVICE)

    for step in track(range(first_step, len(order)), "Training"):
        progress = (step + 0.5) / len(order)
        for group, peak in zip(optimizer.param_groups, (learning_rate, _HEAD_RATE), strict=True):
            group["lr"] = peak * min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
        loss = _cross_entropy(network, order[step], weights) / mean_candidates
        loss.backward()
        torch.nn.utils.clip_grad_norm_(parameters, 5.0)
        optimizer.step()
        optimizer.zero_grad()
        epoch_loss += loss.detach()
        if (step + 1) % len(batches) == 0:
            n_steps = min(len(batches), step + 1 - first_step)
            log.info("Epoch %d of %d: loss %.3f", (step + 1) // len(batches), epochs, epoch_loss.item() / n_steps)
            epoch_loss.zero_()
        if time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
            with replacing(checkpoint) as partial, partial.open("wb") as file:
                torch.save(
                    {"step": step + 1, "network": network.state_dict(), "optimizer": optimizer.state_dict()}, file
                )
            saved_at = time.monotonic()
    network.cpu().eval()


def _cross_entropy(network: Network, batch: Batch, phrase_weights: Tensor) -> Tensor:
    with fast_precision():
        pointers, classes = network(*batch.inputs)
    loss: Tensor = -(batch.pointers * pointers).sum((0, 2, 3)) @ phrase_weights - (batch.classes * classes).sum()
    return loss


def _restore(checkpoint: Path, network: Network, optimizer: torch.optim.Optimizer) -> int:
    state = torch.load(checkpoint, DEVICE, weights_only=True)
    network.load_state_dict(state["network"])
    optimizer.load_state_dict(state["optimizer"])
    log.info("Going on from step %d", state["step"])
    return int(state["step"])
