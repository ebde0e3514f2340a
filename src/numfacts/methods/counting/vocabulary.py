"""A relation's words in all their forms, and the patterns made of them."""

import re

from numfacts.grammar.vocabulary import any_of
from numfacts.methods.counting.terms import BIRTHS, ENSEMBLES, SERIES, spellings
from numfacts.methods.counting.words import FUNCTION_WORDS, Words, forms
from numfacts.schemas import Relation

_MODIFIER = rf"(?!{any_of(FUNCTION_WORDS)}[ -])[^\W\d_][\w'’]*(?:-\w+)*"


class Vocabulary:
    """The first keyword stands for the whole (children), and the other nouns for its kinds (sons, daughters)."""

    def __init__(self, relation: Relation) -> None:
        self.relation = relation
        self.whole = relation.keywords[0]
        self.levels = {noun.strip(): depth for depth, nouns in enumerate(relation.levels) for noun in nouns.split(",")}
        inflected = [(noun, *forms(noun)) for noun in reversed((*relation.keywords, *self.levels))]
        if relation.events:  # Wives, husbands and marriages are not kinds that add up: each is one wedding.
            inflected = [(self.whole, singulars, plurals) for _, singulars, plurals in inflected]
        self.singulars = {form: noun for noun, singulars, _ in inflected for form in singulars}
        self.plurals = {form: noun for noun, _, plurals in inflected for form in plurals}
        self.families = [family for family in (BIRTHS, ENSEMBLES, SERIES) if family.noun in self.plurals]
        self.excluded = {word.lower() for word in relation.excluded}

        nouns, events = [*self.singulars, *self.plurals], relation.events
        lacking = [f"{noun}less" for noun in forms(self.whole)[0]] + [f"un{event}" for event in events]
        terms = [term for family in self.families for term in spellings(family)]
        parents = ["father", "mother", "parents"] if BIRTHS in self.families else []
        literal = [f"{parent} of" for parent in parents] + ["divided into"] * bool(self.levels)
        self.words = Words(
            [*nouns, *events, *lacking, *terms, *(re.sub("ied$", "y", e) for e in events)],
            literal,
        )
        self.noun = re.compile(rf"[ -](?P<modifiers>(?:{_MODIFIER},? ){{0,4}}?)(?P<noun>{any_of(nouns)})\b", re.I)
        self.event = re.compile(rf"\b{any_of(events)}\b", re.I)
        self.parent = re.compile(rf"\b{any_of(parents)}[ -]of[ -]$", re.I)
        having = any_of(("have", "has", "had", *relation.verbs))
        first_events = any_of(form for e in events if not e.startswith("re") for form in (e, re.sub("ied$", "y", e)))
        self.denial = re.compile(
            rf"(?:\bno|\bwithout(?: having)?|(?:\bnever|\bnor|\bnot|n['’]t)(?: \w+ or)? {having})(?: any)?(?: known)? "
            rf"{any_of(set.union(*forms(self.whole)))}\b"
            rf"|(?:\bnever|\bneither|\bdid not|\bdidn['’]t) (?:been |got )?{first_events}\b"
            r"(?! (?:again|her|him|(?-i:[A-Z])))"
            rf"|\b(?:is|was|are|were|died|remain\w*|stayed|proved)(?: \w+(?: and)?)? {any_of(lacking)}\b",
            re.I,
        )
