"""The pattern language: a walk through the tree from the quantity to the argument.

    {quantity} <pobj of <prep {rel}#noun <dobj have >nsubj {arg}

`<label` climbs an edge and `>label` descends one. A node is a lemma (so any inflection), several lemmas joined
by `|`, or a slot: `{arg}`, `{rel}#class`, `*#class`. Brackets hold a side branch.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product
from typing import TYPE_CHECKING, NamedTuple

from numfacts.methods.bonie.wordnet import synonyms
from numfacts.methods.bonie.words import LIGHT_VERBS, lemma, word_class
from numfacts.methods.syntax import shortest_path

if TYPE_CHECKING:
    from spacy.tokens import Token

ARG, REL, ANY = "{arg}", "{rel}", "*"
MAX_STEPS = 6
_NODE = r"(?:(?:\{rel\}|\*)#(?:noun|verb|adj)|[^\s{}()#*<>]+)"
_STEP = rf"[<>][\w:]+ {_NODE}"
_PATTERN = re.compile(rf"\{{quantity\}}(?: {_STEP}| \({_STEP}(?: {_STEP})*\))* [<>][\w:]+ \{{arg\}}")
_PART = re.compile(r"[()]|([<>][\w:]+) ([^\s)]+)")


class Step(NamedTuple):
    edge: str
    """A direction and a label, or a bracket."""
    node: str = ""


Walk = tuple[Step, ...]


@dataclass(frozen=True, kw_only=True)
class Pattern:
    text: str
    support: int | None = None
    """How often training learned it; a seed pattern has none."""
    precision: float | None = None
    """How often its quantity and entity were right in labelled sentences."""

    @cached_property
    def shape(self) -> str:
        return " ".join(step.edge for step in parse_walk(self.text))


def parse_walk(text: str) -> Walk:
    if not is_valid(text):
        raise ValueError(f"{text!r} is not a pattern")
    return tuple(Step(part[1] or part[0], part[2] or "") for part in _PART.finditer(text))


def wordings(pattern: Pattern) -> Iterator[Walk]:
    """The pattern once for each choice among its words."""
    return product(*([Step(edge, word) for word in node.split("|")] for edge, node in parse_walk(pattern.text)))


def is_valid(text: str) -> bool:
    return bool(_PATTERN.fullmatch(text)) and text.count(REL) <= 1


def write_walk(walk: Walk) -> str:
    return (
        " ".join(["{quantity}", *(part for step in walk for part in step if part)])
        .replace("( ", "(")
        .replace(" )", ")")
    )


def learn_walks(quantity: Token, arg: Token, rel: Token | None) -> tuple[Walk, Walk] | None:
    """The minimal tree that joins the three, as it stands and with its other content words left open."""
    path = shortest_path(quantity, arg)
    to_rel = shortest_path(quantity, rel) if rel is not None else []
    if path is None or to_rel is None or len(path) < 2 or arg in to_rel:
        return None
    shared = [token for token in to_rel if token in path]
    branch = to_rel[len(shared) - 1 :] if len(shared) < len(to_rel) else []
    if len(path) + len(branch[1:]) > MAX_STEPS + 1:
        return None

    def step(source: Token, target: Token, is_open: bool) -> Step:
        edge = f"<{source.dep_}" if source.head == target else f">{target.dep_}"
        kind = word_class(target)
        if target == arg:
            return Step(edge, ARG)
        if rel is not None and target == rel:
            return Step(edge, f"{REL}#{kind}")
        is_content = kind in ("noun", "verb", "adj") and lemma(target) not in LIGHT_VERBS
        return Step(edge, f"{ANY}#{kind}" if is_open and is_content else lemma(target))

    def steps(is_open: bool) -> Iterator[Step]:
        for source, target in pairwise(path):
            if branch and source == branch[0]:
                yield from (Step("("), *(step(*pair, is_open) for pair in pairwise(branch)), Step(")"))
            yield step(source, target, is_open)

    literal = tuple(steps(False))
    return (literal, tuple(steps(True))) if is_valid(write_walk(literal)) else None


def add_synonyms(walk: Walk, opened: Walk) -> Walk:
    """Let each verb that `opened` leaves open stand for its synonyms too."""
    return tuple(
        step._replace(node="|".join([step.node, *synonyms(step.node)])) if slot.node == f"{ANY}#verb" else step
        for step, slot in zip(walk, opened, strict=True)
    )
