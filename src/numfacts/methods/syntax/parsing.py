"""Parsing sentences that are already split, one Doc each, with offsets kept."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING

from numfacts.files import replacing
from numfacts.methods.syntax.pipeline import cache_folder

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

BATCH_SIZE = 128
SHARD_SIZE = 2000
# The parser's time and memory grow faster than a sentence does, so a longer one becomes several trees.
MAX_CHARS = 1500
_PIECE = re.compile(rf".{{1,{MAX_CHARS}}}$|.{{1,{MAX_CHARS}}} |.{{1,{MAX_CHARS}}}")
_ODD_SPACE = re.compile(r"[^\S ]|[\ud800-\udfff]")


def parse(nlp: "Language", sentences: Iterable[str]) -> Iterator["Doc"]:
    """Yield a Doc for each sentence, lazily. Its offsets are the sentence's, and the parser never splits it."""
    from spacy.tokens import Doc

    pieces = (
        (_as_one_sentence(nlp.make_doc(piece)), index)
        for index, sentence in enumerate(sentences)
        for piece in _PIECE.findall(_ODD_SPACE.sub(" ", sentence)) or [""]
    )
    for _, group in groupby(nlp.pipe(pieces, as_tuples=True, batch_size=BATCH_SIZE), key=lambda pair: pair[1]):
        docs = [doc for doc, _ in group]
        yield docs[0] if len(docs) == 1 else Doc.from_docs(docs, ensure_whitespace=False, exclude=["tensor"])


def parse_cached(nlp: "Language", sentences: Iterable[str], folder: Path | None = None) -> Iterator["Doc"]:
    """Like `parse`, but keep the parses on disk (by default in the user's cache) for the next run on this corpus."""
    from spacy.tokens import DocBin

    folder = folder or cache_folder() / "parses"
    pipeline = [nlp.meta["lang"], nlp.meta["name"], nlp.meta["version"], nlp.pipe_names]
    remaining = iter(sentences)
    while shard := list(islice(remaining, SHARD_SIZE)):
        path = folder / f"{hashlib.sha256(json.dumps([pipeline, shard]).encode()).hexdigest()[:32]}.spacy"
        try:
            docs = DocBin().from_disk(path)
        except (OSError, ValueError):  # Not there yet, or damaged.
            docs = DocBin(docs=parse(nlp, shard))
            folder.mkdir(parents=True, exist_ok=True)
            with replacing(path) as partial:
                docs.to_disk(partial)
        yield from docs.get_docs(nlp.vocab)


def _as_one_sentence(doc: "Doc") -> "Doc":
    import numpy as np

    # Setting Token.is_sent_start scans the whole Doc each time.
    starts = np.full(len(doc), -1, dtype=np.int64)
    starts[:1] = 1
    return doc.from_array(["SENT_START"], starts.astype(np.uint64))
