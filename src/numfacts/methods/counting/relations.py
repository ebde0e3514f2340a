"""From the names that a user gives to the relations to count."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from numfacts.errors import UsageError
from numfacts.methods.counting.words import forms, plain_name
from numfacts.schemas import Relation, Schema, load_schema


@cache
def built_in() -> Schema:
    return load_schema(Path(__file__).with_name("relations.toml"))


def find_relations(names: Sequence[str], schema: Schema | None = None) -> list[Relation]:
    """Each name is a relation of the schema, a built-in one or a noun. With no names, all that the schema counts."""
    if names:
        return list({relation.name: relation for relation in (find_relation(name, schema) for name in names)}.values())
    if counted := [relation for relation in (schema.relations if schema else ()) if relation.unit is None]:
        return counted
    known = ", ".join(relation.name for relation in built_in().relations)
    raise UsageError(f"say what to count with --relation: {known}, or a noun such as campuses")


def find_relation(name: str, schema: Schema | None = None) -> Relation:
    if schema and (own := schema.find(name)):
        if own.unit:
            raise UsageError(f"{own.name} is measured in {own.unit}, not counted: use `numfacts extract --schema`")
        return own
    nouns = tuple(" ".join(noun.replace("_", " ").split()) for noun in name.split(","))
    if not all(re.fullmatch(r"[^\W\d][\w '’-]*", noun) for noun in nouns):
        raise UsageError(f"the relation {name!r} is not a noun: write it as campuses, or as campuses,sites")
    return built_in().find(relation_key(name)) or Relation(name=name.split(",")[0].strip(), keywords=nouns)


def relation_key(name: str) -> str:
    """One spelling for a relation's name. A built-in one also goes by its plural."""
    key = plain_name(name)
    return next((r.name for r in built_in().relations if key == r.keywords[0]), key)


def plural_name(relation: Relation) -> str:
    """What is counted, for a row's attribute: "children"."""
    return min(forms(relation.keywords[0])[1])
