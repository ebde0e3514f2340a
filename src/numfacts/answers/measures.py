"""What a fact measures: its relation or else its attribute, and the kind of its unit."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from numfacts.grammar import to_base
from numfacts.methods.counting.relations import built_in
from numfacts.schemas import BUILT_IN, Relation, Schema, load_schema

_SEPARATORS = re.compile(r"[\s_-]+")
_WORDING = re.compile(r"^(?:number of|total number of) |(?<=[^su]{2})s$")


class Measure(NamedTuple):
    """Values compare only if their measures are equal."""

    key: str
    variant: str
    """Such as "diluted", for a relation that has variants."""
    dimension: str | None
    """The SI unit or currency, None for a count, and the words of a unit that we don't know after a "?"."""


class Catalogue:
    """The relations known by name: a user's schema first, then the built-in ones."""

    def __init__(self, schema: str | Path | Schema | None = None) -> None:
        own = () if schema is None else load_schema(schema).relations
        self._counted = built_in().relations
        self._plurals = {_fold(relation.keywords[0]): _fold(relation.name) for relation in self._counted}
        self._relations = {_fold(relation.name): relation for relation in (*_measured(), *self._counted, *own)}
        self.key = lru_cache(maxsize=2**16)(self._key)
        self.measure = lru_cache(maxsize=2**16)(self._measure)

    def find(self, key: str) -> Relation | None:
        return self._relations.get(key)

    def lists_objects(self, key: str) -> bool | None:
        """Whether the relation's number counts things that a knowledge base may list. None if that isn't known."""
        relation = self.find(key)
        if relation and (relation.unit or relation in _measured()):
            return False
        return relation in self._counted or None

    def schema_of(self, keys: Iterable[str]) -> Schema:
        return Schema(name="answers", relations=tuple(filter(None, map(self.find, keys))))

    def _key(self, name: str) -> str:
        """The same for "child", "Children" and "number of children"."""
        return self._plurals.get(_fold(name), _fold(name))

    def _measure(
        self, relation: str | None, attribute: str | None, unit: str | None, unit_text: str | None
    ) -> tuple[Measure, str | None]:
        """The measure, and the unit without a rate that the relation implies."""
        key, variant = self.key(relation or attribute or ""), ""
        if known := self.find(key):
            variant = " and ".join(word for word in known.variants if word.lower() in (attribute or "").lower())
            unit = known.without_rate(unit)
        dimension = to_base(1, unit)[1] if unit or not unit_text else f"?{unit_text.casefold()}"
        return Measure(key, variant, dimension), unit


@cache
def _measured() -> list[Relation]:
    return [relation for name in BUILT_IN for relation in load_schema(name).relations]


def _fold(name: str) -> str:
    return _WORDING.sub("", _SEPARATORS.sub(" ", name.casefold()).strip())
