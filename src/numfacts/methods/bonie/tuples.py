"""From a match to a tuple, and its relation phrase from nouns, adjectives, units and counts (section 3.4)."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from numfacts.grammar import same_dimension
from numfacts.methods.bonie.matching import Match
from numfacts.methods.bonie.owners import FIRST_PERSON, find_owner, is_measure
from numfacts.methods.bonie.phrases import expand, prepositional_phrase
from numfacts.methods.bonie.wordnet import derived_nouns
from numfacts.methods.bonie.words import LIGHT_VERBS, Amount, argument_kind, child, lemma, word_class
from numfacts.methods.facts import build_fact
from numfacts.methods.syntax import SUBJECTS, char_span
from numfacts.records import Change, Fact, Status
from numfacts.text import Sentence

if TYPE_CHECKING:
    from spacy.tokens import Span as Tokens
    from spacy.tokens import Token

# What a unit of each dimension measures: by default the first, and another if an adjective says so.
_MEASURES = {
    "meter": ("length", "height", "width", "depth", "thickness", "distance"),
    "meter ** 2": ("area",),
    "meter ** 3": ("volume",),
    "kilogram": ("weight",),
    "second": ("duration", "age"),
    "meter / second": ("speed",),
    "kelvin": ("temperature",),
    "watt": ("power",),
    "joule": ("energy",),
    "pascal": ("pressure",),
    "hertz": ("frequency",),
    "volt": ("voltage",),
    "byte": ("size",),
    "1 / meter ** 2": ("density",),
    "kilogram / meter ** 3": ("density",),
    "percent": ("share",),
}
_DIRECTIONS = ("north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest", "from", "away")
_EMPTY_NOUNS = ("total", "number", "sum")
_STATIVE_VERBS = (
    *LIGHT_VERBS,
    "contain",
    "include",
    "comprise",
    "consist",
    "cover",
    "measure",
    "total",
    "stand",
    "lie",
)
_CHANGES: dict[str, Change] = {
    **dict.fromkeys(("rise", "grow", "increase", "climb", "jump", "gain", "surge", "soar", "expand", "up"), "increase"),
    **dict.fromkeys(("fall", "drop", "decline", "decrease", "shrink", "slip", "plunge", "reduce", "down"), "decrease"),
}
_FORECASTS = ("expect", "forecast", "plan", "project", "predict", "aim", "hope", "propose")


class Relation(NamedTuple):
    measure: Tokens | str | None
    scope: Tokens | None = None
    action: Token | None = None


def to_fact(sentence: Sentence, match: Match, *, construct: bool = True) -> Fact:
    """Without `construct`, the relation is only the pattern's word, as in the paper's ablation."""
    match = _with_own_owner(match)
    entity = argument_phrase(match)
    bare = Relation(None if match.rel is None else expand(match.rel, _stops(match, match.rel), ()))
    measure, scope, action = relation = construct_relation(match) if construct else bare
    return build_fact(
        sentence,
        match.amount.quantity,
        mention=char_span(entity) if entity else None,
        measure=measure if measure is None or isinstance(measure, str) else char_span(measure),
        scope=char_span(scope) if scope else None,
        action=None if action is None else char_span(action.doc[action.i : action.i + 1]),
        change=change_of(match),
        status=status_of(match),
        pattern=match.pattern.text,
        phrase=relation_phrase(match, relation),
        confidence=match.confidence,
    )


def argument_phrase(match: Match) -> Tokens | None:
    owner = match.owner.head
    if owner is None:
        return None
    return expand(owner, _stops(match, owner), ("of",) if owner.pos_ == "PROPN" else ("of", "in", "for"))


def relation_noun(match: Match) -> Token | None:
    """The noun that names what is measured."""
    nouns = [noun for noun in (match.rel, match.owner.measure) if noun is not None and word_class(noun) == "noun"]
    nouns = [noun for noun in nouns if lemma(noun) not in _EMPTY_NOUNS and child(noun, "nummod") is None]
    described = (noun for noun in nouns if noun.pos_ == "NOUN" and _is_described(noun, match))
    return next(filter(is_measure, nouns), None) or next(described, None)


def _is_described(noun: Token, match: Match) -> bool:
    """Whether the quantity says how large this is ("a crew of 9", "a $5 tip"), and the path does not merely pass it."""
    if noun not in match.path:
        return True
    between = {lemma(token) for token in match.path[: match.path.index(noun)]}
    if between & {"be", *_CHANGES}:
        return noun.dep_ in SUBJECTS
    return between == {"of"} or (not between and match.amount.counted is None)


def construct_relation(match: Match) -> Relation:
    amount, rel, verb = match.amount, match.rel, match.verb
    stops = _stops(match, None)
    whole = prepositional_phrase(amount.head, ("of",), [match.arg])
    action = None if verb is None or lemma(verb) in _STATIVE_VERBS else verb
    if rel is not None and lemma(rel) in _DIRECTIONS:
        return Relation(
            "distance", rel.doc[rel.i : (prepositional_phrase(rel, ("of", "from")) or rel.doc[: rel.i + 1]).end]
        )
    measures = unit_measures(amount.quantity.unit)
    if "length" in measures and match.owner.measure is None and (way := _direction(amount)):
        return Relation("distance", way)
    if (noun := relation_noun(match)) is not None and not (whole and noun in whole):
        scope = prepositional_phrase(noun, ("of", "for"), stops)
        return Relation(expand(noun, _stops(match, noun), ()), _own_scope(amount, scope) if scope else whole)
    if rel is not None and (derived := noun_for(rel, amount)):
        return Relation(derived, whole)
    if amount.counted is not None:
        return Relation("number", expand(amount.counted, _stops(match, amount.counted)), action)
    if change_of(match) and amount.kind == "percent":
        return Relation("growth")
    if action is not None and lemma(action) in _CHANGES and (amount.is_money or amount.kind == "count"):
        return Relation("price" if amount.is_money and match.arg.pos_ == "PROPN" else "value", None, action)
    if amount.kind == "count":
        return Relation("number", whole, action) if whole else Relation(None, None, action)
    return Relation(measures[0] if measures else "amount", whole, action)


def noun_for(word: Token, amount: Amount) -> str | None:
    """WordNet's noun for an adjective, adverb or verb. The unit picks the sense: 5 m "high" is no level."""
    counts = word_class(word) == "verb" and amount.counted is not None
    if counts or lemma(word) in _STATIVE_VERBS or lemma(word) in _CHANGES:
        return None
    nouns, fitting = derived_nouns(lemma(word), word_class(word)), unit_measures(amount.quantity.unit)
    return next((noun for noun in nouns if noun in fitting), nouns[0] if nouns else None)


def relation_phrase(match: Match, relation: Relation) -> str:
    """The middle of the tuple: "has length of", "had number of employees", "will cut number of jobs"."""
    verb, (measure, scope, action) = match.verb, relation
    helpers = [] if verb is None else [token for token in verb.lefts if token.tag_ == "MD" or token.dep_ == "neg"]
    if action is not None and verb is not None:
        lead = [*(token.lower_ for token in verb.lefts if token.dep_ in ("aux", "auxpass", "neg")), verb.lower_]
    elif any(token.tag_ == "MD" for token in helpers):
        lead = [*map(lemma, helpers), "have"]
    else:
        tensed = verb if verb is None or (helper := child(verb, "aux", "auxpass")) is None else helper
        owner = match.owner.head or match.arg
        is_plural = owner.tag_ == "NNS" or owner.lower_ in ("they", "their", *FIRST_PERSON)
        have = "had" if tensed is not None and tensed.tag_ == "VBD" else "have" if is_plural else "has"
        lead = [{"had": "did", "have": "do", "has": "does"}[have], "not have"] if helpers else [have]
    if measure is None or (action is not None and scope is None):  # The verb says it all: "fell to", "was dried for".
        preposition = match.amount.head.head
        return " ".join([*lead, preposition.lower_] if match.amount.head.dep_ == "pobj" else lead)
    words = [str(measure), *(["of"] if measure == "number" and scope and scope[0].lower_ != "of" else [])]
    return " ".join([*lead, *words, scope.text if scope else "of"])


def change_of(match: Match) -> Change | None:
    """The direction, if the quantity is the size of a change ("fell 5%") and not its start or end ("fell to 5%")."""
    for token in match.path:
        if lemma(token) in _CHANGES:
            return _CHANGES[lemma(token)]
        if token.lower_ not in ("by", "of"):
            break
    return None


def status_of(match: Match) -> Status | None:
    verb = match.verb
    if verb is None:
        return None
    if child(verb, "neg") is not None or any(token.lower_ == "no" for noun in match.path for token in noun.lefts):
        return "denied"
    if any(token.tag_ == "MD" for token in verb.lefts) or (verb.dep_ == "xcomp" and lemma(verb.head) in _FORECASTS):
        return "expected"
    return "earlier" if match.path[0].lower_ == "from" and any(lemma(t) in _CHANGES for t in match.path) else None


def _stops(match: Match, head: Token | None) -> list[Token]:
    """The words that the phrase around `head` must leave to the tuple's other parts."""
    parts = (*match.amount.tokens, match.arg, match.owner.head, *match.path)
    return [token for token in parts if token is not None and (head is None or token != head)]


def _parallel(amount: Amount, preposition: Token) -> Token | None:
    """A conjunct may repeat the preposition with its own noun: "the age for men is 65 and 68 for women"."""
    own = amount.following
    return own if amount.head.dep_ == "conj" and own is not None and own.lower_ == preposition.lower_ else None


def _with_own_owner(match: Match) -> Match:
    preposition = _parallel(match.amount, match.arg.head) if match.arg.dep_ == "pobj" else None
    noun = None if preposition is None else child(preposition, "pobj")
    return match._replace(owner=find_owner(noun)) if noun is not None and argument_kind(noun) else match


def _own_scope(amount: Amount, shared: Tokens) -> Tokens:
    preposition = _parallel(amount, shared[0])
    own = None if preposition is None else prepositional_phrase(preposition.head, [preposition.lower_])
    return own or shared


def _direction(amount: Amount) -> Tokens | None:
    """The words after a length that make it a distance: "north of Orn"."""
    following = amount.tokens.doc[amount.tokens.end : amount.tokens.end + 8]
    for token in following:
        if token.lower_ in _DIRECTIONS:
            noun = child(token, "pobj")
            rest = expand(noun) if noun is not None else prepositional_phrase(token, ("of", "from"))
            return token.doc[token.i : max(token.i + 1, rest.end if rest else 0)]
        if following[0].text != "(" and token.lower_ not in ("to", "the"):
            break
    return None


@lru_cache(maxsize=1024)
def unit_measures(unit: str | None) -> tuple[str, ...]:
    return next((nouns for base, nouns in _MEASURES.items() if unit and same_dimension(unit, base)), ())
