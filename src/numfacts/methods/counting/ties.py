"""How firmly a sentence ties a counted phrase to an owner: "is divided into five districts", "taught five children"."""

import re
from enum import Enum
from typing import NamedTuple

from numfacts.methods.counting.owners import doer, opener, possessor, postposed_owner
from numfacts.methods.counting.phrases import Phrase
from numfacts.methods.counting.subject import Subject
from numfacts.methods.counting.terms import BIRTHS
from numfacts.methods.counting.vocabulary import Vocabulary
from numfacts.methods.counting.words import words_of
from numfacts.records import Span

_STATING = frozenset(words_of("divided subdivided consists consisted comprises comprised composed series"))
_HAVING = _STATING | frozenset(
    words_of(
        "has have had having with there total totalling totaling home ran consist consisting comprise comprising "
        "contains contained containing includes included made spans lasted owns operates runs maintains organised "
        "organized renewed now grew grown rose risen fell fallen reduced expanded"
    )
)
_NOT_HAVING = re.compile(r"\b(?:is|was|been|be|as|became|become|becoming|in|on|at|than|like)(?: \w+ly)? $")
_PREDICATE = re.compile(r"\b(?:is|are|was|were|became|becoming|been|remains?|now) (?:an?|the) (?:[\w/&-]+,? ){0,6}$")
_HOUSEHOLD = re.compile(r"\bh(?:is|er) (?:wife|husband|partner|widow)\b[^;]* and $|\b(?:h(?:is|er)|their) \w+ child, $")
_RESHAPED = re.compile(r"\b(?:as|to|into) an? (?:[\w-]+ ){0,2}$")
_ONLY_WITH_NUMERALS = {"with", "there", "home", "made", "series"}  # "In love with a girl" is no daughter.
_THE_SUBJECT = Span(0, 0)


class Strength(float, Enum):
    STATED = 1.0  # "is divided into five districts"
    HAD = 0.95  # "has five districts"
    IMPLIED = 0.9  # "its five districts"
    POSSIBLE = 0.75  # "won five medals", where the relation lists no verbs
    PASSING = 0.45  # "taught five children", where it does


class Tie(NamedTuple):
    strength: Strength
    owner: Span | None = None
    """The owner's words, where the phrase itself shows them. Else the model is asked."""
    refers: bool = False
    """It speaks of objects as known ("her two sons"), and so brings in no new ones."""


def find_tie(text: str, phrase: Phrase, before: str, after: str, vocabulary: Vocabulary, subject: Subject) -> Tie:
    mention = phrase.mention
    if text[slice(*mention.span)].lower() in ("his", "her", "their", "its"):
        is_news = mention.value == 1 and (vocabulary.relation.events or _announces_birth(text, phrase, before, after))
        return Tie(Strength.IMPLIED if is_news else Strength.PASSING, possessor(text, mention.span.end + 1), True)
    if owner := possessor(text, phrase.start):
        return Tie(Strength.IMPLIED, owner, True)
    if vocabulary.event.search(text, max(0, phrase.start - 20), phrase.end):
        return Tie(Strength.STATED, doer(text, phrase.start))
    if mention.family and mention.family is not BIRTHS:
        return _by_description(text, phrase, before, after, subject)
    if mention.kind == "zero" or text.startswith("-", mention.span.end):
        return Tie(Strength.HAD)
    if mention.kind != "cardinal" and _NOT_HAVING.search(re.sub(r"(?:the|an?) $", "", before)):
        return Tie(Strength.PASSING)
    if BIRTHS in vocabulary.families and _HOUSEHOLD.search(before):
        return Tie(Strength.HAD, opener(text))
    return _by_verb(text, phrase, before, after, vocabulary.relation.verbs)


def _announces_birth(text: str, phrase: Phrase, before: str, after: str) -> bool:
    is_introduced = bool(phrase.name) and text[slice(*phrase.mention.span)].lower() == "their"
    return is_introduced or bool({"birth", "welcomed"} & {*words_of(before)[-3:]}) or "born" in after[:30]


def _by_verb(text: str, phrase: Phrase, before: str, after: str, verbs: tuple[str, ...]) -> Tie:
    words = set(words_of(before)[-5:])
    if phrase.mention.kind != "cardinal":
        words = set(words_of(before)[-3:]) - _ONLY_WITH_NUMERALS
    if words & _STATING:
        return Tie(Strength.STATED)
    if "there" not in words and words & _HAVING.union(verbs):
        return Tie(Strength.HAD)
    if "there" in words or {*words_of(after)[:3]}.intersection(verbs):
        return Tie(Strength.HAD, postposed_owner(text, phrase.end))
    if verbs or phrase.mention.kind == "article":
        return Tie(Strength.PASSING)
    return Tie(Strength.POSSIBLE, postposed_owner(text, phrase.end))


def _by_description(text: str, phrase: Phrase, before: str, after: str, subject: Subject) -> Tie:
    """A trio or a trilogy is the subject itself, not something that it has."""
    word = text[slice(*phrase.mention.span)]
    name = re.match(r" (?:of )?([A-Z]\w*)", after)
    if _PREDICATE.search(before) and not word.istitle():
        return Tie(Strength.STATED)
    beside = {word.lower(), *words_of(before)[-1:], *words_of(name[1] if name else "")}
    if subject.is_called(beside):  # "The Salt Road trilogy", "the duo Siria"
        return Tie(Strength.HAD, _THE_SUBJECT)
    if name or (word.istitle() and before):
        return Tie(Strength.PASSING)
    if _RESHAPED.search(before):
        return Tie(Strength.POSSIBLE, opener(text))
    return Tie(Strength.POSSIBLE if before.lower().endswith("the ") else Strength.PASSING, _THE_SUBJECT)
