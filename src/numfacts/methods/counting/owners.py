"""Whose objects a sentence counts: the subject's, or those of a brother, a neighbour, a part."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property

from numfacts.methods.counting.words import FUNCTION_WORDS, any_word, words_of
from numfacts.records import Document, Span
from numfacts.text import Sentence

_MEN = {"father", "stepfather", "brother", "son", "uncle", "grandfather", "grandson", "nephew"}
_WOMEN = {"mother", "stepmother", "sister", "daughter", "aunt", "grandmother", "granddaughter", "niece"}
_RELATIVES = _MEN | _WOMEN | {"parents", "grandparents", "cousin", "friend", "sibling", "neighbour", "neighbor"}
_PARTNERS = {"wife", "husband", "partner", "girlfriend", "boyfriend", "widow", "mistress", "spouse"}
_COUPLES = {"they", "their", "couple", "pair", "marriage", "union", "relationship", "together", "we", "our"}
_PRONOUNS = {"he": "he", "his": "he", "him": "he", "she": "she", "her": "she", "it": "it", "its": "it"}
_APART = {"each", "every", "other", "another", "neighbouring", "neighboring", "nearby", "rival", "former", "parent"}
_ANY_SUBJECT = {"country", "nation", "company", "firm", "band", "group", "series", "show", "franchise", "lineup"}
_TITLES = {"mr", "mrs", "ms", "dr", "sir", "lady", "lord", "king", "queen", "president", "senator", "governor", "jr"}

_NAME = r"[A-ZÀ-ÞĀ-Ž][\w.'’-]*(?: (?:[A-ZÀ-ÞĀ-Ž][\w.'’-]*|(?:of|de|van|von)(?= [A-Z]))){0,5}"
_FRONTED = re.compile(
    r"(?:(?:In|On|At|By|After|Before|During|As|From|Since|With|While|When|Following|According)\b[^,]{0,80},(?: \d{4},)? "
    r"|(?:In|On|By) (?:\w+ ){0,2}\d{4} |(?:\w+ly|Today|Later|Now|However|Together|Then),? )?"
)
_OPENER = re.compile(rf"(?:The|His|Her|Its|Their|This|Each|An?) [\w-]+(?: {_NAME})?|{_NAME}|\w+")
_KIN = rf"(?:\b(?:[Hh]is|[Hh]er|[Tt]heir|whose)|['’]s) (?:[\w-]+ ){{0,2}}?(?:half-)?(?P<kin>{any_word(_RELATIVES)})\b"
_KIN_FIRST = re.compile(rf"(?:{_NAME})?{_KIN}")
_KIN_BEFORE = re.compile(rf"{_KIN},? (?:\w+ )?$")
_KIN_CLAUSE = re.compile(rf"(?:^|[,;] |\b(?:and|but|when|while|after|as) )(?:{_NAME})?{_KIN}(?!,? {_NAME},? and)")
_PARENTAGE = re.compile(r"\b(?:born\b[^.]{0,80}\bto|(?:son|daughter|child) of) [^.]{0,120}\band\b|\bparents\b")
_POSSESSOR = re.compile(rf"(?:\b(his|her|their|its|His|Her|Their|Its)|\b({_NAME}|[a-z]+)['’]s?) (?:[a-z]+ )?$")
_DEFINITION = re.compile(r"\b(?:is|was|are|were) (?:an?|the|one of) (.{0,120}?)(?:\b(?:in|of|from|by|that)\b|[.,;]|$)")
_MAX_SENTENCES_BACK = 3


class Owner(Enum):
    SUBJECT = auto()
    COUPLE = auto()
    """The subject with a partner, so there may be more with another."""
    UNCLEAR = auto()
    OTHER = auto()


def possessor(text: str, start: int) -> Span | None:
    """The "her" of "her five children", or the "Ames" of "Ames's five children"."""
    match = _POSSESSOR.search(text, max(0, start - 80), start)
    return Span(*match.span(match.lastindex or 0)) if match else None


def opener(text: str) -> Span:
    """The words that a sentence is most likely about: its first, after any "In 1990,"."""
    fronted = _FRONTED.match(text)
    match = _OPENER.search(text, fronted.end() if fronted else 0)
    return Span(*match.span()) if match else Span(0, 0)


class Subject:
    """What a document is about, and the ways in which its sentences refer to that."""

    def __init__(self, document: Document, sentences: Sequence[Sentence]) -> None:
        self._document = document
        self._sentences = sentences
        self.name = document.subject or document.title or self._first_name()
        self._words = set(words_of(re.split(r"[(,]", self.name or "")[0])) - FUNCTION_WORDS

    def _first_name(self) -> str | None:
        lead = self._sentences[0].text if self._sentences else ""
        first = re.sub(r"^The |['’]s\b.*", "", lead[slice(*opener(lead))])
        is_name = first[:1].isupper() and words_of(first)[0] not in FUNCTION_WORDS | _COUPLES | {"there"}
        return first if is_name else None

    @cached_property
    def _full_name(self) -> set[str]:
        """An article opens with more names than its title has: "William Jefferson Clinton"."""
        lead = self._sentences[0].text
        opening = set(words_of(re.split(r"\(| (?:is|was|has|had|and) |,|['’]s", lead[:200])[0]))
        return self._words | _TITLES | (opening if opening & self._words else set())

    @cached_property
    def _kinds(self) -> set[str] | None:
        """What the lead says that the subject is: a district, a band. None if it doesn't say."""
        definition = _DEFINITION.search(self._sentences[0].text, 0, 600)
        if not definition:
            return None
        return {word.removesuffix("s") for word in words_of(f"{definition[1]} {self.name}")}

    @cached_property
    def _pronoun(self) -> str | None:
        pronouns = [_PRONOUNS.get(word) for word in words_of(self._document.text[:5000])]
        men, women = pronouns.count("he"), pronouns.count("she")
        return "he" if men > 2 * women else "she" if women > 2 * men else None

    @cached_property
    def _partners(self) -> set[str]:
        cue = rf"\b(?:married|{any_word(_PARTNERS)}|dating|relationship with),?(?: [a-z]+,?){{0,3}} ({_NAME})"
        return {word for name in re.findall(cue, self._document.text) for word in words_of(name)} - self._words

    def is_named(self, words: set[str]) -> bool:
        """ "Ames" and "Senator Jo Ames" are Jo Ames, but "Tom Ames" is not."""
        words = words - FUNCTION_WORDS - {"s"}
        return bool(words & self._words) and words <= self._full_name

    def judge(self, index: int, owner: Span, start: int) -> Owner:
        """Whose are the objects counted at `start` in this sentence, given the words that name their owner?"""
        text = self._sentences[index].text
        phrase, before = text[slice(*owner)], text[max(0, owner.start - 80) : owner.start]
        words = set(words_of(phrase))
        if _KIN_BEFORE.search(before) or (words & _RELATIVES and not self.is_named(words)):
            return Owner.OTHER
        if words & _APART or _APART.intersection(words_of(before)[-1:]):
            return Owner.OTHER
        if self.is_named(words):
            return Owner.SUBJECT
        if len(words) == 1 and (pronoun := _PRONOUNS.get(phrase.lower())):
            return self._judge_pronoun(index, pronoun, start)
        joint = "and" in words and (words & self._words or words & _PRONOUNS.keys())
        family = {word.removesuffix("s") for word in words} <= self._words | {"the", "family"}
        if joint or family or words & (_COUPLES | _PARTNERS):
            return Owner.OTHER if self._about_relative(index, start) and not words & self._words else Owner.COUPLE
        if re.search(r"[A-Z]", phrase.removeprefix("The ").removeprefix("This ")) and not self._is_kind(words):
            return self._judge_name(words, text, start)
        return Owner.SUBJECT if self._is_kind(words) or self._kinds is None else Owner.UNCLEAR

    def _is_kind(self, words: set[str]) -> bool:
        singulars = {word.removesuffix("s") for word in words - {"the", "this"}}
        return singulars <= (self._kinds or set()) or bool(words) and words - {"the", "this"} <= _ANY_SUBJECT

    def _judge_name(self, words: set[str], text: str, start: int) -> Owner:
        if words - self._words <= self._partners:
            shares = re.search(r"\b(?:birth|bore|and|with)\b", text[max(0, start - 80) : start])
            return Owner.COUPLE if shares else Owner.UNCLEAR
        return Owner.UNCLEAR if not self._words or self._words <= words else Owner.OTHER

    def _judge_pronoun(self, index: int, pronoun: str, start: int) -> Owner:
        if pronoun == "it":
            return Owner.UNCLEAR if self._follows_another_name(index) else Owner.SUBJECT
        relative = self._about_relative(index, start)
        if relative and relative not in (_WOMEN if pronoun == "he" else _MEN) and relative != "parents":
            return Owner.OTHER
        if self._pronoun not in (None, pronoun):
            return Owner.OTHER if relative else Owner.COUPLE if self._partners else Owner.UNCLEAR
        return Owner.SUBJECT

    def _follows_another_name(self, index: int) -> bool:
        previous = self._sentences[index - 1].text if index else ""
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
            text = self._sentences[place].text[:600]
            first = opener(text)
            if kin := _KIN_FIRST.match(text, first.start):
                return kin["kin"]
            if place < index and re.search(r"\b(?:married|wife|husband)\b", text) and not _PARENTAGE.search(text):
                return None
            if place < index and _PARENTAGE.search(text):
                return "parents"
            if not set(words_of(text[slice(*first)])) & (_COUPLES | _PRONOUNS.keys()):
                return None
        return None
