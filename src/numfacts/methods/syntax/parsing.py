"""Parsing sentences that are already split, one Doc each, with offsets kept."""

import hashlib
import json
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING

from numfacts.errors import InputError
from numfacts.methods.syntax.pipeline import cache_folder

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

BATCH_SIZE = 128
SHARD_SIZE = 900
CACHE = "parses.sqlite"
# The parser's time and memory grow faster than a sentence does, so a longer one becomes several trees.
MAX_CHARS = 1500
_PIECE = re.compile(rf".{{1,{MAX_CHARS}}}$|.{{1,{MAX_CHARS}}} |.{{1,{MAX_CHARS}}}")
_ODD_SPACE = re.compile(r"[^\S ]|[\ud800-\udfff]")


def parse(nlp: "Language", sentences: Iterable[str], *, skip: Sequence[str] = ()) -> Iterator["Doc"]:
    """Yield a Doc for each sentence, lazily, with its offsets and unsplit. The components in `skip` are not run."""
    from spacy.tokens import Doc

    pieces = (
        (_as_one_sentence(nlp.make_doc(piece)), index)
        for index, sentence in enumerate(sentences)
        for piece in _PIECE.findall(_ODD_SPACE.sub(" ", sentence)) or [""]
    )
    parsed = nlp.pipe(pieces, as_tuples=True, batch_size=BATCH_SIZE, disable=skip)
    for _, group in groupby(parsed, key=lambda pair: pair[1]):
        docs = [doc for doc, _ in group]
        yield docs[0] if len(docs) == 1 else Doc.from_docs(docs, ensure_whitespace=False)


def parse_cached(
    nlp: "Language", sentences: Iterable[str], folder: Path | None = None, *, skip: Sequence[str] = ()
) -> Iterator["Doc"]:
    """Like `parse`, but keep each parse on disk (by default in the user's cache) for any later run that needs it."""
    from spacy.tokens import DocBin

    pipeline = [nlp.meta["lang"], nlp.meta["name"], nlp.meta["version"], *(n for n in nlp.pipe_names if n not in skip)]
    remaining = iter(sentences)
    with _open_cache((folder or cache_folder()) / CACHE) as cache:
        while shard := list(islice(remaining, SHARD_SIZE)):
            keys = [hashlib.sha256(json.dumps([pipeline, sentence]).encode()).digest()[:16] for sentence in shard]
            stored = dict(cache.execute(f"SELECT * FROM parses WHERE key IN ({','.join('?' * len(keys))})", keys))
            missing = {key: sentence for key, sentence in zip(keys, shard, strict=True) if key not in stored}
            for key, doc in zip(missing, parse(nlp, missing.values(), skip=skip), strict=True):
                stored[key] = DocBin(docs=[doc]).to_bytes()
            with cache:
                cache.executemany("INSERT OR IGNORE INTO parses VALUES (?, ?)", ((key, stored[key]) for key in missing))
            for key in keys:
                yield from DocBin().from_bytes(stored[key]).get_docs(nlp.vocab)


@contextmanager
def _open_cache(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=60)) as cache:
            cache.execute("CREATE TABLE IF NOT EXISTS parses (key BLOB PRIMARY KEY, doc BLOB)")
            yield cache
    except (sqlite3.Error, OSError) as error:
        raise InputError(f"can't use the cache of parses, {path} ({error}); it is safe to delete") from error


def _as_one_sentence(doc: "Doc") -> "Doc":
    import numpy as np

    # Setting Token.is_sent_start scans the whole Doc each time.
    starts = np.full(len(doc), -1, dtype=np.int64)
    starts[:1] = 1
    return doc.from_array(["SENT_START"], starts.astype(np.uint64))  # type: ignore[arg-type]
