"""`numfacts.table`, `numfacts.enrich` and `numfacts.search`."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

from numfacts.answers import exports
from numfacts.answers.enrichment import CLAIMS, SUMMARY, Enrichment
from numfacts.answers.hits import find_hits
from numfacts.answers.measures import Catalogue
from numfacts.answers.pivot import Table
from numfacts.answers.query import read_query
from numfacts.answers.store import FactSource, open_store
from numfacts.errors import needs_extra
from numfacts.records import Fact
from numfacts.schemas import Schema
from numfacts.writers import Layout, check_output, write_rows
from numfacts.writers.frames import DTYPES, Facts


class Rows(list[dict[str, Any]]):
    """A list of dicts with the same keys. `notes` say what was left out."""

    def __init__(self, rows: Iterable[dict[str, Any]], layout: Layout, notes: Iterable[str] = ()) -> None:
        super().__init__(rows)
        self.layout, self.notes = layout, list(notes)

    def to_pandas(self) -> Any:
        with needs_extra("documents", "a DataFrame"):
            import pandas

        types = {name: DTYPES[kind] for name, kind in self.layout.columns.items()}
        return pandas.DataFrame(self, columns=list(types)).astype(types)

    def save(self, path: str | Path) -> None:
        """Write a file in the format of its ending, as `-o` does."""
        check_output(Path(path))
        write_rows(self, self.layout, Path(path))


class Verdicts(Rows):
    """A row for each claim, and in `summary` one for each relation."""

    def __init__(self, enrichment: Enrichment, catalogue: Catalogue) -> None:
        super().__init__(enrichment.rows(), CLAIMS, enrichment.warnings)
        self.summary = Rows(enrichment.summary(), SUMMARY)
        self._catalogue = catalogue

    def export(
        self, path: str | Path, *, min_confidence: float | None = None, include: Collection[str] = ()
    ) -> Counter[str]:
        """Write QuickStatements (.qs) or Turtle (.ttl). Returns how many claims were held back, by reason."""
        exports.check_export(Path(path))
        selection = exports.Selection(min_confidence, include)
        for row in self:
            selection.offer(row)
        return selection.write(Path(path), self._catalogue)


def table(
    facts: FactSource,
    *,
    relations: str | Iterable[str] = (),
    long: bool = False,
    schema: str | Path | Schema | None = None,
    min_confidence: float | None = None,
    unfinished: bool = False,
) -> Rows:
    """A row for each entity and period, and a column for each relation. With `long`, a row for each value."""
    catalogue, chosen = Catalogue(schema), [relations] if isinstance(relations, str) else list(relations)
    with open_store(facts, unfinished=unfinished, min_confidence=min_confidence) as store:
        result = Table(store, catalogue, relations=chosen, long=long)
        return Rows(result.rows(), result.layout, result.notes())


def enrich(
    facts: FactSource,
    kb: str | Path | Iterable[str | Path],
    *,
    tolerance: float | None = None,
    same: Mapping[str, str] | None = None,
    schema: str | Path | Schema | None = None,
    min_confidence: float | None = None,
    unfinished: bool = False,
) -> Verdicts:
    """Set facts against knowledge bases. `tolerance` is a share, and `same` gives the KB's name for a relation."""
    catalogue, kbs = Catalogue(schema), [kb] if isinstance(kb, str | Path) else list(kb)
    with open_store(facts, unfinished=unfinished, min_confidence=min_confidence) as store:
        return Verdicts(Enrichment(store, catalogue, kbs, tolerance=tolerance, same=same), catalogue)


def search(facts: FactSource, query: str, *, min_confidence: float | None = None, unfinished: bool = False) -> Facts:
    """The facts that answer a query such as "area > 500 km2" or "Brazil inflation in 2004"."""
    asked = read_query(query)
    with open_store(facts, unfinished=unfinished, min_confidence=min_confidence) as store:
        return Facts(Fact(**row) for row in find_hits(store, asked))
