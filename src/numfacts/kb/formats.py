"""The one way into a knowledge base, whatever its format."""

from collections.abc import Iterator
from pathlib import Path

from numfacts.kb.entry import Entry
from numfacts.kb.tables import read_table
from numfacts.kb.wikidata import is_wikidata, read_wikidata
from numfacts.kb.worldbank import is_world_bank, read_world_bank
from numfacts.readers import OnError, ending, open_bytes, reading
from numfacts.readers.rows import JSON_LINES
from numfacts.readers.streams import stop
from numfacts.schemas import Schema

_HEAD = 1 << 16


def read_kb(
    path: str | Path, schema: Schema | None = None, *, names: bool = False, on_error: OnError = stop
) -> Iterator[Entry]:
    """Yield the entries of a table, a World Bank download or Wikidata's JSON.

    With a schema, units must fit its relations, and their Wikidata properties are the ones read. With `names`, a
    subject that has none of them is still given, as an entry whose relation is empty.
    """
    path = Path(path)
    if ending(path) in (".json", *JSON_LINES) and is_wikidata(_head(path)):
        return (entry for entry in read_wikidata(path, schema, on_error) if names or entry.relation)
    if ending(path) in (".csv", ".tsv", ".txt") and is_world_bank(_head(path)):
        return read_world_bank(path, on_error)
    return read_table(path, schema, on_error=on_error)


def _head(path: Path) -> str:
    """Enough to know the format by. Its marks are all ASCII, so the encoding doesn't matter yet."""
    with reading(path), open_bytes(path) as stream:
        return stream.read(_HEAD).replace(b"\0", b"").decode("latin-1")
