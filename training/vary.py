"""Make variants of the sentences from scarce sources, for the teachers to label.

usage: vary.py UNLABELLED OUT

News, science and filings are a tenth of the text that we may learn from, but half of what users read. A masked
language model swaps some words of each such sentence, so that the student meets many more of their kind.
"""

import json
import random
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from sources import read_records
from transformers import AutoModelForMaskedLM, AutoTokenizer

from numfacts.methods.default.training.calibration import is_held_back
from numfacts.methods.default.training.fitting import DEVICE, fast_precision

N_VARIANTS = {"qsearch-news": 16, "science": 8, "edgar": 4, "fire": 8}
SWAPPED_SHARE = 0.16  # In each round.
N_ROUNDS = 2  # The second round sees the first one's words, which keeps the sentence coherent.
N_CHOICES = 20
TEMPERATURE = 1.5  # At 1, most swaps put the same word back.
BATCH_SIZE = 256
WIRE_SHARE = 0.1
WIRE_SPELLINGS = {
    r"\$([\d.,]*\d(?: [mb]illion)?)(?!\w|[.,]\d)": r"\1 dlrs",
    r" ?%| per ?cent\b": " pct",
    r"\bmillion\b": "mln",
    r"\bcents\b": "cts",
}


@torch.no_grad()
def swap_words(sentences: Sequence[str], encoder: str) -> Iterator[str]:
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(encoder)
    model = AutoModelForMaskedLM.from_pretrained(encoder).to(DEVICE).eval()
    pieces = tokenizer.convert_ids_to_tokens(range(len(tokenizer)))
    is_word = torch.tensor([piece[0] == "Ġ" and piece[1:].isalpha() for piece in pieces], device=DEVICE)
    for start in range(0, len(sentences), BATCH_SIZE):
        batch = tokenizer(sentences[start : start + BATCH_SIZE], padding=True, return_tensors="pt").to(DEVICE)
        tokens = batch.input_ids
        for _ in range(N_ROUNDS):
            swapped = is_word[tokens] & (torch.rand(tokens.shape, device=DEVICE) < SWAPPED_SHARE)
            with fast_precision():
                masked = tokens.masked_fill(swapped, tokenizer.mask_token_id)
                scores = model.lm_head(model.base_model(masked, batch.attention_mask).last_hidden_state[swapped])
            scores, choices = scores.float().masked_fill(~is_word, -torch.inf).topk(N_CHOICES)
            tokens[swapped] = choices.gather(1, (scores / TEMPERATURE).softmax(1).multinomial(1))[:, 0]
        yield from tokenizer.backend_tokenizer.decode_batch(tokens.tolist())


def as_wire_copy(sentence: str) -> str:
    for usual, terse in WIRE_SPELLINGS.items():
        sentence = re.sub(usual, terse, sentence)
    return sentence


def vary(unlabelled: Path, encoder: str = "FacebookAI/roberta-large") -> Iterator[str]:
    records = [record for record in read_records(unlabelled) if not is_held_back(record["text"])]
    sentences = [record["text"] for record in records for _ in range(N_VARIANTS.get(record["source"], 0))]
    chance = random.Random(0)
    for sentence in swap_words(sorted(sentences, key=len), encoder):
        yield as_wire_copy(sentence) if chance.random() < WIRE_SHARE else sentence


if __name__ == "__main__":
    with Path(sys.argv[2]).open("w", encoding="utf-8") as out:
        out.writelines(json.dumps({"text": text}) + "\n" for text in vary(Path(sys.argv[1])))
