"""Wikidata's JSON: a dump, which is streamed, or single entities."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from numfacts.errors import InputError
from numfacts.kb.entry import Entry
from numfacts.kb.wikidata_ids import COUNT_PROPERTIES, UNITS
from numfacts.readers import OnError, open_bytes, reading
from numfacts.readers.rows import not_json
from numfacts.readers.streams import read_bytes
from numfacts.records import Number
from numfacts.schemas import Relation, Schema

Json = Mapping[str, Any]

_POINT_IN_TIME, _END = "P585", "P582"
_OF_A_PART = frozenset(("P518", "P1011"))  # "Applies to part" and "excluding".
_DISAMBIGUATION = "Q4167410"
_LANGUAGES = ("en", "mul")  # "mul" is the label for all languages that have none of their own.
_TIME = re.compile(r"([-+]\d+)-(\d\d)-(\d\d)T.*")
_YEAR_PRECISION = 9


def is_wikidata(head: str) -> bool:
    """Whether a file that starts like this holds entities."""
    return bool(re.search(r'"(entities|labels|claims)"\s*:\s*[{\[]', head)) and '"subject"' not in head[:1000]


def read_wikidata(path: Path, schema: Schema | None, on_error: OnError) -> Iterator[Entry]:
    """Yield each item's names as an entry with no relation, then its statements of the schema's properties."""
    relations = [relation for relation in (schema.relations if schema else ()) if relation.wikidata]
    with reading(path):
        for place, entity in _entities(path, on_error):
            try:
                yield from list(_entries(entity, relations, place))
            except (LookupError, TypeError, ValueError, AttributeError) as error:
                on_error(InputError(f"{place}: not a Wikidata entity as its JSON format has them ({error!r:.80})"))


def _entities(path: Path, on_error: OnError) -> Iterator[tuple[str, Any]]:
    for place, record in _records(path, on_error):
        is_wrapped = isinstance(record, dict) and isinstance(record.get("entities"), dict)
        for entity in record["entities"].values() if is_wrapped else record if isinstance(record, list) else [record]:
            yield place, entity


def _records(path: Path, on_error: OnError) -> Iterator[tuple[str, Any]]:
    """A dump has an entity on each line, between the lines of its brackets. Any other layout is read whole."""
    with open_bytes(path) as stream:
        stripped = ((n, line.removeprefix(b"\xef\xbb\xbf").strip().rstrip(b",")) for n, line in enumerate(stream, 1))
        lines = ((number, line) for number, line in stripped if line not in (b"", b"[", b"]"))
        first = next(lines, (0, b""))
        if first[1].startswith(b"{") and first[1].endswith(b"}"):
            for number, line in chain([first], lines):
                try:
                    yield f"{path}, line {number}", json.loads(line)
                except (ValueError, RecursionError):
                    on_error(InputError(f"{path}, line {number}: not a whole JSON entity; is the dump cut short?"))
            return
    try:
        yield str(path), json.loads(read_bytes(path))
    except json.JSONDecodeError as error:
        raise not_json(path, error.lineno, error) from error


def _entries(entity: Json, relations: list[Relation], place: str) -> Iterator[Entry]:
    if entity.get("type", "item") != "item" or "missing" in entity:
        return
    # An empty map is written as [] in older dumps.
    labels, aliases, links, claims = (entity.get(key) or {} for key in ("labels", "aliases", "sitelinks", "claims"))
    if any(_object(statement["mainsnak"]) == _DISAMBIGUATION for statement in claims.get("P31", ())):
        return  # It would make every name that has such a page ambiguous.
    names = [labels[language]["value"] for language in _LANGUAGES if language in labels]
    names += [alias["value"] for language in _LANGUAGES for alias in aliases.get(language, ())]
    title = links.get("enwiki", {}).get("title")
    subject = names[0] if names else title or entity["id"]
    about = {"qid": entity["id"], "aliases": names[1:], "article": title}
    yield Entry(subject=subject, relation="", others=about)
    for relation in relations:
        properties = (relation.wikidata, COUNT_PROPERTIES.get(relation.wikidata or ""))
        for statement in chain.from_iterable(claims.get(name, ()) for name in properties):
            if content := _content(statement, relation, place):
                fields, others = content
                yield Entry(subject=subject, relation=relation.name, **fields, others=about | others)


def _content(statement: Json, relation: Relation, place: str) -> tuple[dict[str, Any], dict[str, Any]] | None:
    """An entry's fields and its `others`. None for a statement that says nothing of the whole subject."""
    snak, qualifiers = statement["mainsnak"], statement.get("qualifiers") or {}
    if statement.get("rank") == "deprecated" or not _OF_A_PART.isdisjoint(qualifiers):
        return None
    year, date = _time(qualifiers.get(_POINT_IN_TIME))
    others = {"rank": statement.get("rank"), "date": date}
    if snak["snaktype"] == "novalue":
        return {"count": 0, "year": year}, others | {"basis": "novalue"}
    data = snak.get("datavalue", {})
    if data.get("type") == "quantity":
        if year is None:  # A figure that has ceased to hold is dated by its last year.
            year, _ = _time(qualifiers.get(_END))
        quantity = data["value"]
        item = str(quantity.get("unit", "1")).rpartition("/")[2]
        if item != "1" and item not in UNITS:
            others["fault"] = f"{place}: the unit {item} of {snak.get('property')} is unknown to numfacts"
        if "lowerBound" in quantity:
            others |= {"lower": _amount(quantity["lowerBound"]), "upper": _amount(quantity["upperBound"])}
        return {"value": _amount(quantity["amount"]), "unit": UNITS.get(item), "year": year}, others
    if snak.get("datatype") == "quantity" or (_END in qualifiers and not relation.cumulative):
        return None  # An unknown amount, or a former member.
    # An unknown value exists, so it counts, though it has no name.
    return {"object": _object(snak) or f"unknown value {statement.get('id') or id(statement)}"}, others


def _object(snak: Json) -> str | None:
    value = snak.get("datavalue", {}).get("value")
    if isinstance(value, dict) and "numeric-id" in value:  # Older dumps have no "id".
        return f"Q{value['numeric-id']}"
    return None if value is None else str(value.get("id", value) if isinstance(value, dict) else value)


def _time(snaks: list[Json] | None) -> tuple[int | None, str | None]:
    """The year, and the ISO date as precise as it is known. A decade or a century counts as its given year."""
    if not snaks or snaks[0]["snaktype"] != "value":
        return None, None
    value = snaks[0]["datavalue"]["value"]
    if not (time := _TIME.fullmatch(value["time"])):
        raise ValueError(value["time"])
    finer = [part for part in time.groups()[1:][: max(int(value["precision"]) - _YEAR_PRECISION, 0)] if part != "00"]
    return int(time[1]), "-".join([f"{int(time[1]):04}", *finer])


def _amount(text: str) -> Number:
    return int(text) if str(text).lstrip("+-").isdigit() else float(text)
