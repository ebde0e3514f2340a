"""`table`: a row for each entity and period, and a column for each relation."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import Any, NamedTuple

from numfacts.answers.claims import (
    HAS_MEASURE,
    IS_LEVEL,
    Cell,
    Claim,
    Statement,
    confidence,
    disagree,
    evidence,
    merge,
    read_cells,
)
from numfacts.answers.measures import Catalogue, Measure
from numfacts.answers.names import local_owner_key, owner_key
from numfacts.answers.periods import years_of
from numfacts.answers.store import Store
from numfacts.errors import UsageError
from numfacts.grammar import convert, unit_symbol, whole
from numfacts.writers import Layout
from numfacts.writers.display import show

MAX_COLUMNS = 2000

_OWN_COLUMNS = ("entity", "period", "conflicts", "ranges")
_LISTED = 10  # Values named in a conflict. The long form has them all.
_LONG = Layout(
    {"entity": str, "period": str, "relation": str, "value": float, "value_high": float, "tolerance": float}
    | {"unit": str, "unit_text": str, "bound": str, "change": str, "status": str}
    | {"conflict": bool, "confidence": float, "support": int, "evidence": str},
    shown=("entity", "period", "relation", "value", "unit", "conflict", "confidence", "support"),
)


class _Column(NamedTuple):
    relation: str
    unit: str | None
    heading: str


class Table:
    """`layout` is known at once, and `rows` are streamed."""

    def __init__(
        self, store: Store, catalogue: Catalogue, *, relations: Sequence[str] = (), long: bool = False
    ) -> None:
        self._store, self._catalogue, self._long = store, catalogue, long
        self._where = f"entity IS NOT NULL AND {HAS_MEASURE}" + ("" if long else f" AND {IS_LEVEL}")
        self._columns = _choose_columns(store, catalogue, self._where, relations)
        self._n_conflicts = 0
        self.layout = _LONG if long else _wide_layout(list(self._columns.values()))

    def rows(self) -> Iterator[dict[str, Any]]:
        blank = dict.fromkeys(self.layout.columns)
        for _, cells in read_cells(self._store, self._catalogue, self._where, owner_key, local_owner_key):
            spellings = Counter(statement.entity for statements in cells.values() for statement in statements)
            entity = max(spellings, key=spellings.__getitem__)
            periods: dict[tuple[Any, ...], list[Cell]] = defaultdict(list)
            for cell in cells:
                if cell.measure in self._columns:
                    periods[years_of(cell.period), cell.period or "", cell.document or ""].append(cell)
            for key in sorted(periods):
                row = blank | {"entity": entity, "period": key[1] or None}
                for cell in periods[key]:
                    claims, column = merge(cells[cell]), self._columns[cell.measure]
                    in_conflict = cell.kind is None and disagree(claims)
                    self._n_conflicts += in_conflict
                    if self._long:
                        yield from (row | _long_cells(claim, column, in_conflict) for claim in claims)
                    else:
                        _fill(row, claims, column, in_conflict)
                if not self._long:
                    yield row

    def notes(self) -> Iterator[str]:
        """What the rows, once taken, have left out."""
        reasons = self._store.rows(
            f"""SELECT CASE WHEN entity IS NULL THEN 'no entity' WHEN NOT {HAS_MEASURE} THEN 'no attribute'
            WHEN change IS NOT NULL THEN 'a change' WHEN status = 'expected' THEN 'a forecast' ELSE 'a denial' END,
            count(*) FROM facts WHERE NOT ({self._where}) GROUP BY 1 ORDER BY 2 DESC, 1"""
        )
        if left_out := ", ".join(f"{reason} {count:,}" for reason, count in reasons):
            yield f"facts that fill no cell: {left_out}"
        if self._n_conflicts:
            yield f"cells whose values disagree: {self._n_conflicts:,}"


def _fill(row: dict[str, Any], claims: list[Claim], column: _Column, in_conflict: bool) -> None:
    """Only one plain value fills a cell. A conflict, range or bound leaves it empty, and is spelled out beside it."""
    heading, best = column.heading, claims[0][0]
    # Each claim's first sentence comes before any claim's second.
    statements = (
        claims[0] if len(claims) == 1 else list(filter(None, chain.from_iterable(zip_longest(*claims[:_LISTED]))))
    )
    if best.is_point and not in_conflict:
        row[heading] = whole(float(best.value_in(column.unit)))
    else:
        values = [show(_amount(claim[0], column), "value") for claim in claims[:_LISTED]]
        values += [f"{len(claims) - _LISTED:,} more"] * (len(claims) > _LISTED)
        name, word = ("conflicts", " or ") if in_conflict else ("ranges", " and ")
        row[name] = "; ".join(filter(None, (row[name], f"{heading}: {word.join(values)}")))
    row[f"{heading} confidence"] = None if in_conflict else confidence(claims[0])
    row[f"{heading} evidence"] = evidence(statements)


def _amount(statement: Statement, column: _Column) -> dict[str, Any]:
    def in_unit(number: float | None, difference: bool = statement.change is not None) -> float | None:
        if number is None:
            return None
        return whole(float(convert(number, statement.unit, column.unit, difference=difference)))

    return {
        "value": in_unit(statement.value),
        "value_high": in_unit(statement.value_high),
        "tolerance": in_unit(statement.tolerance, difference=True),
        "bound": statement.bound,
        "change": statement.change,
        "status": None if statement.status == "earlier" else statement.status,
    }


def _long_cells(claim: Claim, column: _Column, in_conflict: bool) -> dict[str, Any]:
    return _amount(claim[0], column) | {
        "relation": column.relation,
        "unit": column.unit,
        "unit_text": claim[0].unit_text,
        "conflict": in_conflict,
        "confidence": confidence(claim),
        "support": len(claim),
        "evidence": evidence(claim),
    }


def _choose_columns(store: Store, catalogue: Catalogue, where: str, relations: Sequence[str]) -> dict[Measure, _Column]:
    """A column for each measure, the fullest first, in the unit that most of its facts have."""
    units: dict[Measure, Counter[str | None]] = defaultdict(Counter)
    names: dict[Measure, tuple[str, str | None]] = {}
    kinds = store.rows(
        f"""SELECT relation, attribute, unit, CASE WHEN unit IS NULL THEN unit_text END, count(*) FROM facts
        WHERE {where} GROUP BY ALL ORDER BY 5 DESC, 1, 2, 3, 4"""
    )
    for relation, attribute, unit, unit_text, count in kinds:
        measure, unit = catalogue.measure(relation, attribute, unit, unit_text)
        units[measure][unit] += count
        names.setdefault(measure, (relation or attribute, unit_text))
    measures = sorted(units, key=lambda measure: -units[measure].total())
    if relations:
        places = {catalogue.key(name): place for place, name in enumerate(relations)}
        if unknown := [name for name in relations if all(catalogue.key(name) != m.key for m in measures)]:
            commonest = ", ".join(dict.fromkeys(names[measure][0] for measure in measures[:12])) or "none"
            raise UsageError(f"no fact gives a level of {unknown[0]!r}; the commonest relations are: {commonest}")
        measures = sorted((measure for measure in measures if measure.key in places), key=lambda m: places[m.key])
    columns, taken = {}, set(_OWN_COLUMNS)
    for measure in measures:
        [(unit, _)], (name, unit_text) = units[measure].most_common(1), names[measure]
        name = f"{name} {measure.variant}".strip()
        symbol = unit if unit and unit.isupper() else unit_symbol(unit) or unit_text
        heading = f"{name} ({symbol})" if symbol else name
        while not taken.isdisjoint(spelled := {f"{heading}{end}".lower() for end in ("", " confidence", " evidence")}):
            heading += "_"
        taken |= spelled
        columns[measure] = _Column(name, unit, heading)
    return columns


def _wide_layout(columns: list[_Column]) -> Layout:
    if len(columns) > MAX_COLUMNS:
        commonest = " ".join(f"--relation {column.relation!r}" for column in columns[:3])
        raise UsageError(
            f"these facts would make {len(columns):,} columns, and the limit is {MAX_COLUMNS:,}: choose some "
            f"({commonest}), extract with a --schema, or ask for a row for each value with --long"
        )
    shown: dict[str, type] = {"entity": str, "period": str}
    shown |= {column.heading: float for column in columns} | {"conflicts": str, "ranges": str}
    behind = {f"{c.heading} {name}": kind for c in columns for name, kind in (("confidence", float), ("evidence", str))}
    return Layout(shown | behind, shown=tuple(shown))
