"""The pairs of an entity and a number that NumberRule tests and NumberTron scores."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from numfacts.grammar import Quantity, stated_quantities
from numfacts.methods.facts import build_fact
from numfacts.methods.syntax import NUMERIC_LABELS, char_span, load_pipeline, shortest_path, token_span
from numfacts.records import Fact, Span, Status
from numfacts.schemas import Names, Relation, Schema
from numfacts.schemas.words import CHANGES, FORECASTS, stem
from numfacts.text import Sentence

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token
    from spacy.tokens import Span as Tokens

# Pairs grow with the square of a sentence's length, so words further apart than this many characters form none.
REACH = 500
_LABELS = {"place": {"GPE", "LOC", "FAC"}, "organisation": {"ORG"}, "person": {"PERSON"}}
_LEVEL_WORDS = frozenset(("to", "from", "at"))


@dataclass(frozen=True, slots=True)
class Pair:
    sentence: str
    entity: str
    mention: "Tokens"
    quantity: Quantity
    number: "Tokens"
    path: "list[Token]"
    """The shortest dependency path, from the entity to the number."""
    relations: tuple[Relation, ...]
    """Those that the entity can have, whatever the unit."""

    def change_word(self, relation: Relation) -> str | None:
        """The word that makes the number a change. "Rose to 5%" has none, and for growth "growth" is none."""
        before = [token.lower_ for token in self.number.doc[max(self.number.start - 3, 0) : self.number.start]]
        on_path = [token.lower_ for token in self.path if stem(token.text) in CHANGES]
        others = [word for word in on_path if not any(word in name.lower().split() for name in relation.names)]
        if self.quantity.difference and (others or not on_path or "by" in before):
            return others[0] if others else " ".join(before)
        return others[0] if others and _LEVEL_WORDS.isdisjoint(before) else None

    @property
    def status(self) -> Status | None:
        before = self.number.doc[max(self.number.start - 2, 0) : self.number.start]
        if any(token.lower_ == "from" for token in before) and self.quantity.value_high is None:
            return "earlier"
        above = [*self.path, *self.number.root.ancestors]
        if any(stem(t.text) in FORECASTS or any(child.tag_ == "MD" for child in t.children) for t in above):
            return "expected"
        return "denied" if any(child.dep_ == "neg" for token in self.path for child in token.children) else None

    def to_fact(
        self, sentence: Sentence, relation: Relation, measure: Span | str, pattern: str, confidence: float | None
    ) -> Fact:
        return build_fact(
            sentence,
            self.quantity,
            mention=char_span(self.mention),
            measure=measure,
            entity=self.entity,
            attribute=relation.keywords[0],
            relation=relation.name,
            status=self.status,
            pattern=pattern,
            confidence=confidence,
        )


def load_parser(schema: Schema, pipeline: str | None) -> "Language":
    """Named entities are recognised only if some relation doesn't list its own."""
    if all(relation.entities for relation in schema.relations):
        return load_pipeline(pipeline)
    return load_pipeline(pipeline, exclude=())


def may_hold_pair(sentence: str, schema: Schema) -> bool:
    """Whether the sentence is worth parsing."""
    named = {names for names in {r.entities for r in schema.relations} if not names or any(names.find(sentence))}
    relations = [relation for relation in schema.relations if relation.entities in named]
    return bool(relations) and any(r.fits(q.unit) for q in _quantities(sentence) for r in relations)


def find_pairs(doc: "Doc", schema: Schema) -> Iterator[Pair]:
    text = doc.text
    numbers = [(quantity, token_span(doc, quantity.span)) for quantity in _quantities(text)]
    groups: dict[tuple[Names | None, str | None], tuple[Relation, ...]] = {}
    for relation in schema.relations:
        key = relation.entities, relation.entity_type
        groups[key] = (*groups.get(key, ()), relation)
    for (names, entity_type), relations in groups.items():
        for mention, entity in _listed(doc, names) if names else _recognised(doc, entity_type):
            span = char_span(mention)
            for quantity, number in numbers:
                is_near = abs(quantity.start - span.start) <= REACH and not span.overlaps(quantity.span)
                if is_near and (path := shortest_path(mention.root, number.root)):
                    yield Pair(text, entity, mention, quantity, number, path, relations)


def find_levels(doc: "Doc", schema: Schema) -> Iterator[Pair]:
    """The pairs, each with only those relations of which its number is no change."""
    for pair in find_pairs(doc, schema):
        if relations := tuple(relation for relation in pair.relations if not pair.change_word(relation)):
            yield replace(pair, relations=relations)


def _quantities(sentence: str) -> list[Quantity]:
    """A number in a unit that we don't know is no count."""
    return [q for q in stated_quantities(sentence) if q.unit or not q.unit_text]


def _listed(doc: "Doc", names: Names) -> "Iterator[tuple[Tokens, str]]":
    for span, name in names.find(doc.text):
        yield token_span(doc, span), name


def _recognised(doc: "Doc", entity_type: str | None) -> "Iterator[tuple[Tokens, str]]":
    for entity in doc.ents:
        if entity.label_ in _LABELS[entity_type] if entity_type else entity.label_ not in NUMERIC_LABELS:
            mention = doc[entity.start + (entity[0].lower_ == "the") : entity.end - (entity[-1].tag_ == "POS")]
            if len(mention):
                yield mention, mention.text
