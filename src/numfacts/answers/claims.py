"""From facts to claims: statements of one value, merged however often and however roundly it is repeated."""

import math
from bisect import bisect
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from numfacts.answers.measures import Catalogue, Measure
from numfacts.answers.periods import is_relative, narrow_year, period_of, with_side
from numfacts.answers.precision import Interval, allowed
from numfacts.answers.store import Store
from numfacts.grammar import convert

IS_LEVEL = "change IS NULL AND coalesce(status, 'earlier') = 'earlier'"
"""In SQL: the fact gives a value that holds or held, and no change, forecast or denial."""
HAS_MEASURE = "coalesce(relation, attribute) IS NOT NULL"

_QUOTED = 5  # Sentences of evidence. `search` gives them all.


class Statement(NamedTuple):
    """The columns of a fact that answers need."""

    owner: str
    pattern: str | None
    relation: str | None
    value: float
    unit: str | None
    confidence: float | None
    entity: str | None
    attribute: str | None
    value_high: float | None
    tolerance: float | None
    unit_text: str | None
    unit_assumed: bool
    bound: str | None
    change: str | None
    status: str | None
    date: str | None
    time: str | None
    document: str | None
    url: str | None
    page: int | None
    sentence: str
    quantity: str
    start: int
    end: int
    sentence_start: int
    mention_start: int | None
    mention_end: int | None
    measure_start: int | None
    measure_end: int | None

    @property
    def is_point(self) -> bool:
        return self.value_high is None and self.bound in (None, "about")

    def allowed(self, unit: str | None) -> Interval:
        return allowed(self, self.quantity, unit, difference=self.change is not None)

    def value_in(self, unit: str | None) -> float:
        return convert(self.value, self.unit, unit, difference=self.change is not None)


class Cell(NamedTuple):
    """Statements about one owner that share a cell are about the same thing."""

    period: str | None
    document: str | None
    """Only for a period that is relative to its document."""
    measure: Measure
    kind: str | None
    """None for a level."""


Claim = list[Statement]
"""Statements that agree. The first is the most precise, and stands for all."""


def read_cells(
    store: Store,
    catalogue: Catalogue,
    where: str,
    owner_of: Callable[[str], str | None],
    owner_in: Callable[[str, str], str],
) -> Iterator[tuple[str, dict[Cell, list[Statement]]]]:
    """Yield each owner's statements, in the order of the owners' keys.

    `owner_of` gives an entity's key, or None if that depends on the document, which `owner_in` is then told.
    """
    facts = "(SELECT *, coalesce(entity, '') AS who, coalesce(document, '') AS source FROM facts)"
    entities = store.rows(f"SELECT DISTINCT who FROM {facts}")
    store.put("owners", ("who", "owner"), ((entity, owner_of(entity)) for (entity,) in entities))
    pairs = store.rows(f"SELECT DISTINCT who, source FROM {facts} JOIN owners USING (who) WHERE owner IS NULL")
    store.put("locals", ("who", "source", "local_owner"), ((*pair, owner_in(*pair)) for pair in pairs))
    columns = ", ".join(f'"{name}"' for name in Statement._fields[1:])
    rows = store.rows(
        f"""SELECT coalesce(owner, local_owner), {columns}
        FROM {facts} JOIN owners USING (who) LEFT JOIN locals USING (who, source)
        WHERE {where} ORDER BY 1, source, start, value"""
    )
    for owner, group in groupby(rows, itemgetter(0)):
        cells: dict[Cell, list[Statement]] = {}
        for statement in map(Statement._make, group):
            measure, unit = catalogue.measure(
                statement.relation, statement.attribute, statement.unit, None if statement.unit else statement.unit_text
            )
            if unit != statement.unit:
                statement = statement._replace(unit=unit)
            time = with_side(statement.time, statement.sentence) if statement.time and not statement.date else None
            period = period_of(statement.date, time, statement.status)
            if measure.dimension == "percent" and period and period.isdecimal():
                start, end = statement.start - statement.sentence_start, statement.end - statement.sentence_start
                period = narrow_year(period, statement.time, statement.sentence[:start], statement.sentence[end:])
            document = statement.document if is_relative(period) else None
            cells.setdefault(Cell(period, document, measure, _kind(statement)), []).append(statement)
        yield owner, cells


def _kind(statement: Statement) -> str | None:
    if statement.status in ("expected", "denied"):
        return f"{statement.status} {statement.change or 'level'}"
    return statement.change


def merge(statements: list[Statement]) -> list[Claim]:
    """The claims of one cell, the best supported first. A round value joins the nearest that it may stand for."""
    if len(statements) == 1:
        return [statements]
    unit = statements[0].unit
    points: list[tuple[float, float, int, Interval, Statement]] = []
    others: dict[tuple[str, ...], Claim] = {}
    # The same words of the same document, as in two files that overlap, are no further support.
    for statement in {(s.document, s.start, s.sentence, s.value): s for s in statements}.values():
        interval = statement.allowed(unit)
        if statement.is_point:
            points.append(
                (interval.high - interval.low, -(statement.confidence or 0), len(points), interval, statement)
            )
        else:
            others.setdefault(tuple(f"{end:.9g}" for end in interval), []).append(statement)
    values: list[float] = []
    heads: list[tuple[float, Interval, Claim]] = []
    for *_, interval, statement in sorted(points):
        value = statement.value_in(unit)
        place = bisect(values, value)
        for known, its_interval, claim in sorted(heads[max(place - 1, 0) : place + 1], key=lambda h: abs(h[0] - value)):
            # In different units, each may be rounded from a value that neither gives.
            if interval.holds(known) or (claim[0].unit != statement.unit and interval.overlaps(its_interval)):
                claim.append(statement)
                break
        else:
            values.insert(place, value)
            heads.insert(place, (value, interval, [statement]))
    claims: list[Claim] = [*(claim for _, _, claim in heads), *others.values()]
    if len(claims) == 1:
        return claims
    return sorted(claims, key=lambda claim: (not claim[0].is_point, -len(claim), -(confidence(claim) or 0)))


def disagree(claims: list[Claim]) -> bool:
    """Whether no value makes all the claims of a cell true."""
    if len(claims) == 1:
        return False
    if claims[1][0].is_point:
        return True
    intervals = [claim[0].allowed(claims[0][0].unit) for claim in claims]
    return max(interval.low for interval in intervals) > min(interval.high for interval in intervals)


def confidence(claim: Claim) -> float | None:
    """The chance that not all of the statements are wrong."""
    if len(claim) == 1:
        return claim[0].confidence
    doubts = [1 - statement.confidence for statement in claim if statement.confidence is not None]
    return round(1 - math.prod(doubts), 4) if doubts else None


def evidence(statements: list[Statement]) -> str:
    """A line for each statement: its words, its sentence and its source."""
    lines = [
        f"{s.quantity or f'{s.value:.15g}'}: “{' '.join(s.sentence.split())}”{_source(s)}" for s in statements[:_QUOTED]
    ]
    if len(statements) > _QUOTED:
        lines.append(f"and {len(statements) - _QUOTED:,} more")
    return "\n".join(lines)


def _source(statement: Statement) -> str:
    name = statement.document or statement.url
    return "" if not name else f" ({name}, page {statement.page})" if statement.page else f" ({name})"
