"""Whose objects a sentence counts: the subject's, or those of a brother, a neighbour, a part."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property

from numfacts.grammar.vocabulary import PRONOUNS, any_of
from numfacts.methods.counting.owners import opener, opening_name
from numfacts.methods.counting.words import FUNCTION_WORDS, NAME, words_of
from numfacts.records import Document, Span
from numfacts.text import Sentence

_MEN = {"father", "stepfather", "brother", "son", "uncle", "grandfather", "grandson", "nephew"}
_WOMEN = {"mother", "stepmother", "sister", "daughter", "aunt", "grandmother", "granddaughter", "niece"}
_RELATIVES = _MEN | _WOMEN | {"parents", "grandparents", "cousin", "friend", "sibling", "neighbour", "neighbor"}
_PARTNERS = {"wife", "husband", "partner", "girlfriend", "boyfriend", "widow", "mistress", "spouse"}
_COUPLES = {"they", "their", "couple", "pair", "marriage", "union", "relationship", "together", "we", "our"}
_PRONOUNS = {form: pronoun for form, pronoun in PRONOUNS.items() if pronoun in ("he", "she", "it")}
_APART = {"each", "every", "other", "another", "neighbouring", "neighboring", "nearby", "rival", "former", "parent"}
_ANY_SUBJECT = {"country", "nation", "company", "firm", "band", "group", "series", "show", "franchise", "lineup"}
_SEPARATE = {"state", "province", "region", "county", "district", "city", "town", "village", "family", "character"}
_TITLES = {"mr", "mrs", "ms", "dr", "sir", "lady", "lord", "king", "queen", "president", "senator", "governor", "jr"}

_KIN = rf"(?:\b(?:[Hh]is|[Hh]er|[Tt]heir|whose)|['’]s) (?:[\w-]+ ){{0,2}}?(?:half-)?(?P<kin>{any_of(_RELATIVES)})\b"
_KIN_FIRST = re.compile(rf"(?:{NAME})?{_KIN}")
_KIN_BEFORE = re.compile(rf"{_KIN},? (?:\w+ )?$")
_KIN_HAS = re.compile(rf"{_KIN}(?:,? {NAME},?)?(?:,? who)? (?:also )?(?:has|had|have) $")
_KIN_CLAUSE = re.compile(rf"(?:^|[,;] |\b(?:and|but|when|while|after|as) )(?:{NAME})?{_KIN}(?!,? {NAME},? and)")
_PARENTAGE = re.compile(r"\b(?:born\b[^.]{0,80}\bto|(?:son|daughter|child) of) [^.]{0,120}\band\b|\bparents\b")
_SHARES = re.compile(r"\b(?:birth|bore|borne|and|with)\b")
_WEDDING = re.compile(r"\b(?:married|marriage|wed|wife|husband)\b")
_FULL_NAME = re.compile(rf"{NAME}(?: [\"“]{NAME}[\"”] {NAME})?")
_DEFINITION = re.compile(r"\b(?:is|was|are|were) (?:an?|the|one of) (.{0,120}?)(?:\b(?:in|of|from|by|that)\b|[.,;]|$)")
_MAX_SENTENCES_BACK = 3


class Owner(Enum):
    SUBJECT = auto()
    COUPLE = auto()
    """The subject with a partner, so there may be more with another."""
    LIKELY = auto()
    """No owner is named, or only by a word that may stand for the subject."""
    UNCLEAR = auto()
    OTHER = auto()


class Subject:
    """What a document is about, and the ways in which its sentences refer to that."""

    def __init__(self, document: Document, sentences: Sequence[Sentence]) -> None:
        self.text = document.text
        self._sentences = sentences
        self.name = document.subject or document.title or (opening_name(sentences[0].text) if sentences else None)
        self._words = set(words_of(re.split(r"[(,]", self.name or "")[0])) - FUNCTION_WORDS

    @cached_property
    def _full_name(self) -> set[str]:
        """An article opens with more names than its title has: "William Jefferson Clinton"."""
        lead = self._sentences[0].text
        opening = set(words_of(match[0])) if (match := _FULL_NAME.match(lead, 0, 200)) else set()
        is_alias = "known" in lead and self._words <= set(words_of(lead[:400]))
        return self._words | (opening if opening & self._words or (self._words and is_alias) else set())

    @cached_property
    def _kinds(self) -> set[str] | None:
        """What the lead says that the subject is: a district, a band. None if it doesn't say."""
        definition = _DEFINITION.search(self._sentences[0].text, 0, 600)
        if not definition:
            return None
        return {word.removesuffix("s") for word in words_of(f"{definition[1]} {self.name}")}

    @cached_property
    def _pronoun(self) -> str | None:
        pronouns = [_PRONOUNS.get(word) for word in words_of(self.text[:5000])]
        men, women = pronouns.count("he"), pronouns.count("she")
        return "he" if men > 2 * women else "she" if women > 2 * men else None

    @cached_property
    def _partners(self) -> set[str]:
        cue = rf"\b(?:married|{any_of(_PARTNERS)}|dating|relationship with),?(?: [a-z]+,?){{0,3}} ({NAME})"
        return {word for name in re.findall(cue, self.text) for word in words_of(name)} - self._words

    @cached_property
    def _family(self) -> set[str]:
        return {word.removesuffix("s") for word in self._full_name | self._partners}

    def is_named(self, words: set[str]) -> bool:
        """Jo Ames is "Ames" and "Senator Jo Ames", but not "Tom Ames"."""
        words = words - FUNCTION_WORDS - {"s"}
        return bool(words - _TITLES) and words - _TITLES <= self._full_name

    def is_called(self, nouns: set[str]) -> bool:
        return not nouns.isdisjoint(self._words)

    def others_in(self, phrase: str) -> frozenset[str]:
        """The words of a phrase that are no part of the subject's name."""
        return frozenset(words_of(phrase)) - self._full_name - FUNCTION_WORDS - _TITLES

    def judge(self, index: int, owner: Span, start: int) -> Owner:
        """Whose are the objects counted at `start` in this sentence, given the words that name their owner?"""
        text = self._sentences[index].text
        phrase, before = text[slice(*owner)], text[max(0, owner.start - 80) : owner.start]
        words = set(words_of(phrase))
        if not words or words == {"there"}:
            return Owner.LIKELY if words else Owner.SUBJECT
        if _KIN_BEFORE.search(before) or (words & _RELATIVES and not self.is_named(words)):
            return Owner.OTHER
        if _KIN_HAS.search(text, max(0, start - 100), start):
            return Owner.OTHER
        if words & _APART or _APART.intersection(words_of(before)[-1:]):
            return Owner.OTHER
        if self.is_named(words):
            return Owner.SUBJECT
        if phrase.lower() in ("his", "her", "their", "its", "they") and self._is_about_another(text, owner.start):
            return Owner.UNCLEAR
        if len(words) == 1 and (pronoun := _PRONOUNS.get(phrase.lower())):
            return self._judge_pronoun(index, pronoun, start)
        joint = "and" in words and (words & self._full_name or words & _PRONOUNS.keys())
        names = {word.removesuffix("s") for word in words - {"the"}}
        family = words == {"the", "two"} or (phrase.endswith("s") and "the" in words and names <= self._family)
        if joint or family or words & (_COUPLES | _PARTNERS):
            return Owner.OTHER if self._about_relative(index, start) and not words & self._words else Owner.COUPLE
        if self._is_kind(words):
            return Owner.SUBJECT
        if owner.start <= start < owner.end + 1:  # "The fourth season aired in May" names no owner.
            return Owner.LIKELY
        if names := set(words_of(" ".join(re.findall(NAME, phrase)))) - FUNCTION_WORDS:
            # "The Salt Road film series" and "the region of Orn" are the subject, but "the mayor of Orn" is not.
            is_described = self._is_kind(words - names - {"of"}) and self.is_named(names)
            return Owner.SUBJECT if is_described else self._judge_name(words, text, start)
        is_definite = phrase.lower().startswith(("the ", "this ")) or before.lower().endswith("the ")
        return Owner.LIKELY if is_definite and not (self._kinds and words & _SEPARATE) else Owner.UNCLEAR

    def _is_about_another(self, text: str, start: int) -> bool:
        """In "Ilse sent her three sons away", the sons are Ilse's."""
        words = set(words_of(opening_name(text) or ""))
        if not self._words or not words or opener(text).end >= start:
            return False
        before = text[max(0, start - 300) : start]
        return (
            not self._full_name.intersection(words_of(before)) and not words <= self._partners and "birth" not in before
        )

    def _is_kind(self, words: set[str]) -> bool:
        singulars = {word.removesuffix("s") for word in words - {"the", "this"}}
        return singulars <= {word.removesuffix("s") for word in _ANY_SUBJECT} | (self._kinds or set())

    def _judge_name(self, words: set[str], text: str, start: int) -> Owner:
        if words - self._words <= self._partners:
            return Owner.COUPLE if _SHARES.search(text, max(0, start - 80), start) else Owner.UNCLEAR
        return Owner.UNCLEAR if not self._words or self._words <= words else Owner.OTHER

    def _judge_pronoun(self, index: int, pronoun: str, start: int) -> Owner:
        if pronoun == "it":
            return Owner.UNCLEAR if self._follows_another_name(index) else Owner.SUBJECT
        relative = self._about_relative(index, start)
        if relative and relative not in (_WOMEN if pronoun == "he" else _MEN) and relative != "parents":
            return Owner.OTHER
        if self._pronoun not in (None, pronoun):
            shares = _SHARES.search(self._sentences[index].text, max(0, start - 80), start)
            return Owner.OTHER if relative else Owner.COUPLE if shares else Owner.UNCLEAR
        return Owner.SUBJECT

    def _follows_another_name(self, index: int) -> bool:
        previous = self._sentences[index - 1].text[:600] if index else ""
        first = previous[slice(*opener(previous))]
        words = set(words_of(first))
        is_name = first.istitle() and not words & FUNCTION_WORDS and re.search(rf"{re.escape(first)} is an? ", previous)
        return bool(is_name) and not words & self._words

    def _about_relative(self, index: int, start: int) -> str | None:
        """The relative whom this sentence, or the last one with a subject of its own, has turned to."""
        text = self._sentences[index].text
        if clause := _KIN_CLAUSE.search(text[max(0, start - 300) : start]):
            return clause["kin"]
        for place in range(index, max(index - _MAX_SENTENCES_BACK, 0) - 1, -1):
            if place < index and "\n" in self.text[self._sentences[place].end : self._sentences[place + 1].start][:9]:
                return None  # A new paragraph returns to the subject.
            text = self._sentences[place].text[:600]
            first = opener(text)
            if kin := _KIN_FIRST.match(text, first.start):
                return kin["kin"]
            wedding, parentage = _WEDDING.search(text), _PARENTAGE.search(text)
            if place < index and (wedding or parentage):  # A bride's parents are named after the wedding.
                return "parents" if parentage and not (wedding and wedding.start() < parentage.start()) else None
            if not set(words_of(text[slice(*first)])) & (_COUPLES | _PRONOUNS.keys()):
                return None
        return None
