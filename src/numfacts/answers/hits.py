"""`search`: the facts that answer a query. Its text reaches DuckDB only as parameters."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from numfacts.answers.periods import SIDE, period_of, span_of, years_of
from numfacts.answers.query import Query
from numfacts.answers.store import Store
from numfacts.errors import UsageError
from numfacts.grammar import same_dimension, to_base, unit_symbol, whole
from numfacts.records import COLUMNS

# A change or a denied figure is no level, so it answers a comparison only if one of these words asks for it.
_KINDS = {"change": "change IS NOT NULL", "denied": "status = 'denied'"}
_KINDS |= {word: f"change = '{word}'" for word in ("increase", "decrease")}
_KINDS |= dict.fromkeys(("expected", "forecast"), "status = 'expected'")
_WORD_COLUMNS = ("entity", "relation", "attribute")
_LOW, _HIGH = "least(value, value_high)", "greatest(value, value_high)"
_NUMBERS = ("value", "value_high", "tolerance", "base_value", "base_value_high")


class _Filter:
    """SQL with numbered parameters."""

    def __init__(self) -> None:
        self.conditions = ["true"]
        self.parameters: list[Any] = []

    def bind(self, value: Any) -> str:
        self.parameters.append(value)
        return f"${len(self.parameters)}"

    def select(self, store: Store, columns: str) -> Iterator[tuple[Any, ...]]:
        return store.rows(f"SELECT {columns} FROM facts WHERE ({') AND ('.join(self.conditions)})", self.parameters)


def find_hits(store: Store, query: Query) -> Iterator[dict[str, Any]]:
    """Rows of facts, in the order of their files. A fault in the query is raised before the first."""
    if query.maybe_unit:
        probe = _Filter()
        probe.conditions += [_has_word(word, probe) for word in re.findall(r"[^\W_]+", query.maybe_unit.lower())[:1]]
        if next(probe.select(store, "1"), None) is None:
            raise UsageError(
                f"can't read {query.maybe_unit!r} in the query: it is no known unit, and no word of any fact"
            )
    where = _Filter()
    where.conditions += [_has_word(word, where) for word in query.words]
    if query.comparisons:
        if _KINDS.keys().isdisjoint(query.words):
            where.conditions.append("change IS NULL AND status IS DISTINCT FROM 'denied'")
        where.conditions.append(_compares(store, query, where))
    if query.days or query.period:
        times = store.rows("SELECT DISTINCT date, CASE WHEN date IS NULL THEN time END FROM facts")
        wanted = [date or time for date, time in times if _is_within(period_of(date, time), query)]
        where.conditions.append(f"coalesce(date, time) IN (SELECT unnest({where.bind(wanted)}::VARCHAR[]))")
        # "Before 1990" has no date, and its time must not pass for that year.
        lead = "coalesce(left(sentence, greatest(instr(sentence, time) - 1, 0)), '')"
        where.conditions.append(f"date IS NOT NULL OR NOT regexp_matches({lead}, {where.bind(SIDE.pattern)})")
    return map(_row, where.select(store, "*"))


def _has_word(word: str, where: _Filter) -> str:
    plain = "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))
    root = re.sub(r"(?<=\w{3})(?:ies|y|(?<=[sxh])es|(?<![su])s)$", "", plain)
    endings = "ies|y" if plain.endswith(("ies", "y")) and root != plain else "|s|es"
    pattern = where.bind(rf"(?i)(^|[^\pL\pN]){re.escape(root)}({endings})($|[^\pL\pN])")
    conditions = [f"regexp_matches(strip_accents({column}), {pattern})" for column in _WORD_COLUMNS]
    if re.fullmatch(r"\d+(?:,\d{3})*(?:\.\d+)?", word):
        conditions.append(f"value = {where.bind(float(word.replace(',', '')))}")
    return " OR ".join([*conditions, _KINDS.get(word, "false")])


def _compares(store: Store, query: Query, where: _Filter) -> str:
    """The query is converted to each unit of the facts, since the units are few and the facts are many."""
    asked = query.comparisons[0].quantity.unit
    known = "DISTINCT unit, unit IS NULL AND unit_text IS NOT NULL, change IS NOT NULL"
    found = store.rows(f"SELECT {known} FROM facts") if asked else where.select(store, known)
    units = [(unit, is_change) for unit, is_unknown, is_change in found if not is_unknown]
    if asked is None and (names := {unit for unit, _ in units}) and None not in names:
        if len(names) > 1:
            some = ", ".join(sorted(map(unit_symbol, names))[:6])
            raise UsageError(f"{query.comparisons[0].words!r} in the query needs a unit: these facts are in {some}")
        [asked] = names
    options = ["false"]
    for unit, is_change in units:
        if _fits(asked, unit):
            own = unit if same_dimension(asked, unit) else asked
            intervals = [c.interval(c.quantity.unit or asked, own, is_change) for c in query.comparisons]
            low, high = max(each.low for each in intervals), min(each.high for each in intervals)
            same = f"unit = {where.bind(unit)}" if unit else "unit IS NULL AND unit_text IS NULL"
            if low <= high:
                options.append(f"({same} AND (change IS NOT NULL) = {is_change} AND {_answers(low, high, where)})")
    return " OR ".join(options)


def _fits(asked: str | None, unit: str | None) -> bool:
    """Revenue of "$2bn a year" is revenue of over $1bn."""
    return same_dimension(asked, unit) or (asked is not None and unit == f"{asked} / year" and asked != "1")


def _answers(low: float, high: float, where: _Filter) -> str:
    """A value or a range must overlap what is asked, and a bound must guarantee it."""
    least, most = where.bind(float(low)), where.bind(float(high))
    margin, past = "coalesce(tolerance, 0)", "(abs(value) * 4e-12 + 1e-299)"  # Just past the end of a strict bound.
    return f"""CASE bound
        WHEN 'at least' THEN isinf({most}) AND {_LOW} >= {least}
        WHEN 'more than' THEN isinf({most}) AND {_LOW} + {past} >= {least}
        WHEN 'at most' THEN isinf({least}) AND {_HIGH} <= {most}
        WHEN 'less than' THEN isinf({least}) AND {_HIGH} - {past} <= {most}
        ELSE {_HIGH} + {margin} >= {least} AND {_LOW} - {margin} <= {most} END"""


def _is_within(period: str | None, query: Query) -> bool:
    """A period in words, such as "fiscal 2004", is within each year that it names."""
    if period is None or (query.period and period != query.period):
        return False
    if query.days is None:
        return True
    spans = [days] if (days := span_of(period)) else [span_of(f"{year:04}") for year in years_of(period)]
    return any(span and query.days.holds(span) for span in spans)


def _row(cells: tuple[Any, ...]) -> dict[str, Any]:
    row = dict(zip(COLUMNS, cells, strict=True))
    for name in _NUMBERS:
        if row[name] is not None:
            row[name] = whole(row[name])
    if row["base_value"] is None:  # A user's own table may have only the columns that they need.
        row["base_value"], row["base_unit"] = to_base(row["value"], row["unit"], difference=bool(row["change"]))
    return row
