"""A corpus turned into training labels by the rules."""

import json
import logging
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from numfacts.errors import InputError
from numfacts.files import replacing
from numfacts.methods.bonie.corpus import Corpus
from numfacts.methods.protocol import Options
from numfacts.methods.rules import load
from numfacts.methods.rules.method import RulesMethod
from numfacts.records import Document, Fact
from numfacts.text import Sentence

log = logging.getLogger(__name__)

_BATCH_SIZE = 1000


def write_labels(
    documents: Iterable[Document], path: Path, *, max_words: int, cut: float | None = None, pipeline: str | None = None
) -> None:
    """The labels are partial, since a quantity that the rules pass over may still be a fact."""
    rules = load(None, Options(pipeline=pipeline))
    corpus = Corpus(documents, rules.nlp, max_words)
    if not corpus.sentences:
        raise InputError(f"found no sentence of up to {max_words} words with a quantity: raise --max-words")
    records = list(_label(corpus, rules, rules.min_confidence if cut is None else cut))
    if not records:
        raise InputError(
            f"the rules made no label from the {len(corpus.sentences):,} sentences with a quantity: "
            "give a larger corpus, or lower --min-confidence"
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as partial:
        partial.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    log.info("The rules labelled %d of %d sentences with a quantity: see %s", len(records), len(corpus.sentences), path)


def _label(corpus: Corpus, rules: RulesMethod, cut: float) -> Iterator[dict[str, Any]]:
    texts = list(corpus.sentences)
    parsed = ((index, Sentence(texts[index], 0), item.amounts) for index, item in enumerate(corpus))
    while batch := list(islice(parsed, _BATCH_SIZE)):
        kept = ((index, fact) for index, fact in rules.read(batch) if fact.measure and (fact.confidence or 0) >= cut)
        for index, group in groupby(kept, itemgetter(0)):
            yield {"text": texts[index], "partial": True, "facts": [_to_label(fact) for _, fact in group]}


def _to_label(fact: Fact) -> dict[str, Any]:
    label = {"quantity": fact.quantity, "start": fact.start, "end": fact.end}
    for name, field in ("entity", "mention"), ("measure", "measure"), ("scope", "scope"):
        label |= {name + suffix: getattr(fact, field + suffix) for suffix in ("", "_start", "_end")}
    return {name: value for name, value in label.items() if value is not None}
