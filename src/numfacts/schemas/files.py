"""From a schema's name or TOML file to a Schema, with a message for each mistake."""

import math
import re
import tomllib
from collections.abc import Callable, Collection
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args

from numfacts.errors import InputError, UsageError
from numfacts.grammar import parse_unit
from numfacts.readers.streams import decode, read_bytes, reading
from numfacts.records import Number
from numfacts.schemas.countries import country_names
from numfacts.schemas.names import Names
from numfacts.schemas.schema import CURRENCY, EntityType, Relation, Schema

BUILT_IN = ("countries", "places", "companies")

# For a relation that lists no qualifiers, so that three lines find "a maximum depth of" and "operates 14 vessels".
_USUAL_VARIANTS = ("maximum", "minimum", "average", "mean", "top")
_USUAL_QUALIFIERS = ("annual", "own", "operate", "run", "carry", "serve", "hold", "contain", "boast", "enrol")
_EXAMPLE = 'write [relations.area], and below it keywords = ["area"] and unit = "km2"'
_TYPE_SPELLINGS = {"organization": "organisation", "company": "organisation", "org": "organisation"} | dict.fromkeys(
    ("gpe", "loc", "location"), "place"
)


def load_schema(schema: str | Path | Schema) -> Schema:
    """Load a built-in schema by name, or a user's from its file."""
    if isinstance(schema, Schema):
        return schema
    path = Path(__file__).with_name("built_in") / f"{schema}.toml" if schema in BUILT_IN else Path(schema)
    if not path.exists():
        raise UsageError(f"unknown schema {str(schema)!r}: give a TOML file or one of {', '.join(BUILT_IN)}")
    try:
        with reading(path):
            source = decode(read_bytes(path), path)
    except InputError as error:
        raise UsageError(str(error)) from error
    return parse_schema(source, path)


def parse_schema(source: str, path: Path) -> Schema:
    try:
        return Schema(name=path.stem, relations=_relations(tomllib.loads(source)), source=source)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f'{path}: not TOML: {error}. Words go in straight quotes, as in unit = "km2"') from error
    except ValueError as error:
        raise UsageError(f"{path}: {error}") from error


def _relations(top: dict[str, Any]) -> tuple[Relation, ...]:
    tables = top.pop("relations", None)
    if isinstance(tables, list):
        raise ValueError(f"relations: each takes its name from its heading; {_EXAMPLE}")
    if not tables or not isinstance(tables, dict):
        raise ValueError(f"no relations; {_EXAMPLE}")
    shared = _read_keys(top, "", ("entities", "entity_type", "qualifiers"))
    relations = []
    for name, table in tables.items():
        if not isinstance(table, dict):
            raise ValueError(f"relations.{name}: not a relation; {_EXAMPLE}")
        own = _read_keys(table, f"relations.{name}.", _KEYS)
        if not own.get("keywords"):
            raise ValueError(f'relations.{name}: no keywords; add the words that name it, as in keywords = ["area"]')
        own["qualifiers"] = (*shared.get("qualifiers", ()), *own.get("qualifiers", ()))
        if not own["qualifiers"]:
            own = {"variants": _USUAL_VARIANTS} | own | {"qualifiers": _USUAL_QUALIFIERS}
        relations.append(Relation(name=name, **shared | own))
    return tuple(relations)


def _read_keys(table: dict[str, Any], prefix: str, allowed: Collection[str]) -> dict[str, Any]:
    values = {}
    for key, value in table.items():
        if key.lower() not in allowed:
            close = get_close_matches(key.lower(), allowed, 1)
            remedy = f"did you mean {close[0]}?" if close else f"here you can set {', '.join(allowed)}"
            raise ValueError(f"{prefix}{key}: unknown key; {remedy}")
        try:
            values[key.lower()] = _KEYS[key.lower()](value)
        except ValueError as error:
            raise ValueError(f"{prefix}{key}: {error}") from error
    return values


def _phrases(value: Any) -> tuple[str, ...]:
    phrases = [part.strip() for part in value.split(",")] if isinstance(value, str) else value
    if not isinstance(phrases, list) or not all(isinstance(p, str) and re.search(r"\w", p) for p in phrases):
        raise ValueError('not a list of words; write ["one phrase", "another"]')
    return tuple(phrases)


def _unit(value: Any) -> str | None:
    if not isinstance(value, str):
        raise ValueError('not one unit; write "km2", and others of its kind are found too')
    return CURRENCY if value.lower() in (CURRENCY, "money") else parse_unit(value)


def _range(value: Any) -> tuple[Number, Number]:
    is_pair = isinstance(value, list) and len(value) == 2
    if not is_pair or not all(type(end) in (int, float) and not math.isnan(end) for end in value):
        raise ValueError("not two numbers; write [0, 1000], in the relation's unit, with inf for an open end")
    if value[0] > value[1]:
        raise ValueError(f"the lower end comes first; write [{value[1]}, {value[0]}]")
    return value[0], value[1]


def _entities(value: Any) -> Names:
    if value == "countries":
        return country_names()
    if not value or not isinstance(value, list | dict):
        raise ValueError('write a list of names, a table of "Name" = ["alias"], or "countries"')
    if isinstance(value, list):
        return Names(dict.fromkeys(_phrases(value), ()))
    return Names(
        {name: _phrases([aliases] if isinstance(aliases, str) else aliases) for name, aliases in value.items()}
    )


def _entity_type(value: Any) -> str:
    kind = _TYPE_SPELLINGS.get(str(value).lower(), str(value).lower())
    if kind not in get_args(EntityType):
        raise ValueError(f"unknown type {value!r}; choose {', '.join(get_args(EntityType))}, or list the entities")
    return kind


def _switch(value: Any) -> bool:
    if not isinstance(value, bool):
        raise ValueError("write true or false, without quotes")
    return value


def _wikidata(value: Any) -> str:
    if not re.fullmatch(r"[Pp][1-9]\d*", str(value)):
        raise ValueError(f'{value!r} is not a property; write its ID, as in "P1082"')
    return str(value).upper()


_KEYS: dict[str, Callable[[Any], Any]] = {
    "keywords": _phrases,
    "unit": _unit,
    "per": _phrases,
    "range": _range,
    "entities": _entities,
    "entity_type": _entity_type,
    "wikidata": _wikidata,
    "negative": _phrases,
    "qualifiers": _phrases,
    "variants": _phrases,
    "change_of": _phrases,
    "hints": _phrases,
    "verbs": _phrases,
    "events": _phrases,
    "excluded": _phrases,
    "levels": lambda value: _phrases([value] if isinstance(value, str) else value),
    "cumulative": _switch,
}
