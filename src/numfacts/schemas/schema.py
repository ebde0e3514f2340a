"""Relations and schemas."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from numfacts.grammar import convert, same_dimension, unit_symbol
from numfacts.grammar.lexicon import is_currency
from numfacts.records import Number
from numfacts.schemas.names import Names
from numfacts.schemas.words import NEUTRAL, Stems, all_stems, stems

CURRENCY = "currency"
EntityType = Literal["place", "organisation", "person"]


@dataclass(frozen=True, kw_only=True, eq=False)
class Relation:
    """One thing to look for. Each field is a key of the schema file, and docs/relations.md explains them."""

    name: str
    keywords: tuple[str, ...]
    unit: str | None = None
    """In the form of `Fact.unit`, or "currency" for any money. None is a count."""
    per: tuple[str, ...] = ()
    range: tuple[Number, Number] | None = None
    entities: Names | None = None
    entity_type: EntityType | None = None
    wikidata: str | None = None
    negative: tuple[str, ...] = ()
    qualifiers: tuple[str, ...] = ()
    variants: tuple[str, ...] = ()
    change_of: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    verbs: tuple[str, ...] = ()
    """For `numfacts count`, as are the next four: docs/counts.md explains them."""
    events: tuple[str, ...] = ()
    levels: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()
    cumulative: bool = False

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The phrases that name it, with either sign."""
        return (*self.negative, *self.keywords)

    @cached_property
    def vocabulary(self) -> Stems:
        """The words that can stand beside a keyword and leave its meaning alone."""
        return NEUTRAL | all_stems((*self.names, *self.qualifiers, *self.variants))

    def fits(self, unit: str | None) -> bool:
        """Whether a value in `unit` can be one of this relation."""
        unit = self.without_rate(unit)
        return is_currency(unit or "") if self.unit == CURRENCY else same_dimension(unit, self.unit)

    def in_own_unit(self, value: Number, unit: str | None) -> Number:
        """Convert a value whose unit fits. Money stays in its currency."""
        return value if self.unit == CURRENCY else convert(value, self.without_rate(unit), self.unit)

    def is_plausible(self, value: Number, unit: str | None) -> bool:
        """Where a keyword gives the sign, as "net loss" does, the range bounds only the size."""
        own = self.in_own_unit(abs(value) if self.negative else value, unit)
        return self.range is None or self.range[0] <= own <= self.range[1]

    def describe_unit(self) -> str:
        symbol = unit_symbol(None if self.unit == CURRENCY else self.unit)
        return {None: "a plain count", CURRENCY: "a currency, such as USD"}.get(self.unit, f"a unit like {symbol}")

    def without_rate(self, unit: str | None) -> str | None:
        """The unit without a rate that the relation implies: revenue is "per year" anyway."""
        if unit is None or not self.per:
            return unit
        first, *rates = unit.split(" / ")
        return " / ".join([first, *(rate for rate in rates if rate not in self.per)])


def find_phrase(phrases: tuple[str, ...], words: Stems) -> str | None:
    """The first phrase that has all of its words among `words`."""
    return next((phrase for phrase in phrases if stems(phrase) and stems(phrase) <= words), None)


@dataclass(frozen=True, kw_only=True)
class Schema:
    name: str
    relations: tuple[Relation, ...]
    source: str = ""
    """The text of its file, which a trained model keeps."""

    def find(self, name: str) -> Relation | None:
        """The relation of that name, whatever its case and separators."""
        return self._by_name.get(_fold(name))

    @cached_property
    def _by_name(self) -> dict[str, Relation]:
        return {_fold(relation.name): relation for relation in self.relations}


@lru_cache(maxsize=1024)
def _fold(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.strip()).casefold()
