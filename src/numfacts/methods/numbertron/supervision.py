"""Distant supervision: each entity's graph, with its number nodes set from the KB and the keywords."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Literal, NamedTuple

from numfacts.grammar import matches, to_base
from numfacts.kb import Entry
from numfacts.methods.numberrule.pairs import Pair
from numfacts.records import Number
from numfacts.schemas import Relation, Schema
from numfacts.schemas.schema import find_phrase
from numfacts.schemas.words import stems

Matching = Literal["kb", "keywords", "both"]
Known = dict[tuple[str, str], list[Entry]]
"""The KB's values by entity and relation, latest first."""

N_LATEST = 25
CONFUSABLE_WITHIN = 0.02
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


class Node(NamedTuple):
    """The paper's n: one number of an entity under one relation. Its z nodes are the pairs that have that number."""

    relation: Relation
    value: Number
    pairs: list[Pair]
    label: bool


def index_kb(entries: Iterable[Entry], schema: Schema) -> Known:
    relations = {relation.name: relation for relation in schema.relations}
    by_year: dict[tuple[str, int | None], list[Entry]] = defaultdict(list)
    for entry in entries:
        if (relation := relations.get(entry.relation)) and entry.value is not None:
            by_year[entity_key(relation, entry.subject), entry.year].append(entry)
    known: Known = defaultdict(list)
    for (entity, _), group in sorted(by_year.items(), key=lambda item: -(item[0][1] or 0)):
        for entry in _without_confusable(group):
            known[entity, entry.relation].append(entry)
    return dict(known)


def entity_key(relation: Relation, name: str) -> str:
    return ((relation.entities and relation.entities.get(name)) or name).casefold()


def _without_confusable(entries: list[Entry]) -> list[Entry]:
    """Two relations with much the same value and unit would each be taught the other's sentences."""
    by_relation: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_relation[entry.relation].append(entry)
    confusable = {
        entry
        for ones, others in combinations(by_relation.values(), 2)
        for one in ones[:N_LATEST]
        for other in others[:N_LATEST]
        if matches(one.value or 0, one.unit, other.value or 0, other.unit, within=CONFUSABLE_WITHIN)
        for entry in (one, other)
    }
    return [entry for entry in entries if entry not in confusable]


def build_graphs(pairs: Iterable[Pair], known: Known, matching: Matching, delta: float) -> list[list[Node]]:
    """One graph for each entity. Nodes that the KB says nothing about are left out."""
    by_entity: dict[str, dict[tuple[Number, str | None], list[Pair]]] = defaultdict(lambda: defaultdict(list))
    for pair in pairs:
        by_entity[pair.entity][to_base(pair.quantity.value, pair.quantity.unit)].append(pair)
    graphs = (
        [node for (value, _), group in numbers.items() for node in _nodes(value, group, known, matching, delta)]
        for numbers in by_entity.values()
    )
    return [graph for graph in graphs if graph]


def _nodes(value: Number, group: list[Pair], known: Known, matching: Matching, delta: float) -> Iterator[Node]:
    for relation in dict.fromkeys(relation for pair in group for relation in pair.relations):
        if not relation.fits(group[0].quantity.unit):
            continue
        pairs = [pair for pair in group if relation in pair.relations]
        entries = known.get((entity_key(relation, pairs[0].entity), relation.name), [])
        if not entries and matching != "keywords":
            continue
        has_keyword = matching == "kb" or any(find_phrase(relation.names, stems(pair.sentence)) for pair in pairs)
        label = has_keyword and (matching == "keywords" or any(_is_known(pair, entries, delta) for pair in pairs))
        yield Node(relation, value, pairs, label)


def _is_known(pair: Pair, entries: list[Entry], delta: float) -> bool:
    """Compare with the values for the years that the sentence names or, failing those, with the latest."""
    years = set(map(int, _YEAR.findall(pair.sentence)))
    compared = [entry for entry in entries if entry.year in years] or entries[:N_LATEST]
    quantity = pair.quantity
    return any(matches(quantity.value, quantity.unit, e.value or 0, e.unit, within=delta) for e in compared)
