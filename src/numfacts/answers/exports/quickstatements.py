"""QuickStatements, version 1: a line for each statement, with its unit, its point in time and its source."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import IO, Any

from numfacts.answers.exports.notation import ITEM, plain_decimal, web_address
from numfacts.answers.measures import Catalogue
from numfacts.grammar import convert, same_dimension
from numfacts.kb.wikidata_ids import COUNT_PROPERTIES, UNITS

_UNIT_ITEMS = {unit: item for item, unit in reversed(UNITS.items())}


class _NoForm(Exception):
    """Why a claim can't be put as a statement."""


def write(rows: Iterable[Mapping[str, Any]], catalogue: Catalogue, stream: IO[str]) -> Counter[str]:
    held_back: Counter[str] = Counter()
    written = set()
    for row in rows:
        try:
            item, name, value = statement = _statement(row, catalogue)
            qualifier = _point_in_time(row["period"])
        except _NoForm as reason:
            held_back[str(reason)] += 1
            continue
        # Without the "!", a value that recurs in another year would be added to the statement that has it already.
        mark = "!" if statement in written or row["verdict"] == "other period" else ""
        written.add(statement)
        source = ("S854", f'"{url}"') if (url := web_address(row["url"])) else ()
        stream.write("\t".join((item, mark + name, value, *qualifier, *source)) + "\n")
    return held_back


def _statement(row: Mapping[str, Any], catalogue: Catalogue) -> tuple[str, str, str]:
    item, relation = row["subject_id"], catalogue.find(catalogue.key(row["relation"]))
    if not ITEM.fullmatch(item or ""):
        raise _NoForm("no Wikidata item for the subject (a KB table gives it in a column qid)")
    if not relation or not relation.wikidata:
        raise _NoForm("no Wikidata property for the relation (a schema gives it as wikidata)")
    if row["bound"] or row["value_high"] is not None:
        raise _NoForm("a bound or range")
    if not relation.fits(row["unit"]):
        raise _NoForm("a unit that doesn't fit the property")
    if not row["is_count"]:
        return item, relation.wikidata, _quantity(row, relation.unit)
    if row["value"] == 0:
        return item, relation.wikidata, "novalue"
    if relation.wikidata not in COUNT_PROPERTIES:
        raise _NoForm("a count of objects, for which Wikidata has no property")
    return item, COUNT_PROPERTIES[relation.wikidata], plain_decimal(row["value"])


def _quantity(row: Mapping[str, Any], usual_unit: str | None) -> str:
    unit = row["unit"]
    if unit is not None and unit not in _UNIT_ITEMS:
        if usual_unit not in _UNIT_ITEMS or not same_dimension(unit, usual_unit):
            raise _NoForm("a unit whose Wikidata item is not known")
        unit = usual_unit
    text = plain_decimal(convert(row["value"], row["unit"], unit))
    if row["tolerance"]:
        text += f"~{plain_decimal(convert(row['tolerance'], row['unit'], unit, difference=True))}"
    return text if unit is None else f"{text}U{_UNIT_ITEMS[unit][1:]}"


def _point_in_time(period: str | None) -> tuple[str, ...]:
    if period is None:
        return ()
    if "/" in period or period.startswith("-"):
        raise _NoForm("a period that is no year, month or day of the common era")
    parts = period.split("-")
    return "P585", f"+{'-'.join([*parts, '00', '00'][:3])}T00:00:00Z/{8 + len(parts)}"
