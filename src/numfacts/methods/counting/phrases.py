"""Mentions that count a relation's objects: "three adopted sons", "twins", "married twice"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from numfacts.methods.counting.mentions import Mention, find_mentions
from numfacts.methods.counting.terms import BIRTHS, ENSEMBLES, SERIES, spellings
from numfacts.methods.counting.words import FUNCTION_WORDS, Words, any_word, forms
from numfacts.records import Span
from numfacts.schemas import Relation

REACH = 80  # Characters that a rule looks at on either side, which keeps an endless sentence linear.

_MODIFIER = rf"(?!{any_word(FUNCTION_WORDS)}[ -])[^\W\d_][\w'’]*(?:-\w+)*"
_SUBSET_BEFORE = re.compile(
    r"\b(?:first|last|final|next|other|remaining|[eo]ldest|youngest|[eo]lder|younger|largest|biggest|smallest|top"
    r"|latest|previous|former|original|each|every|per|same)\W+$",
    re.I,
)
_SUBSET = {"other", "remaining", "eldest", "oldest", "youngest", "elder", "older", "younger", "largest", "biggest"}
_SUBSET |= {"smallest", "major", "main", "large", "most", "such", "new", "fewer", "consecutive", "straight"}
_PARTITIVE = re.compile(
    r"(?:\b(?:one|two|three|four|five|six|seven|eight|nine|ten|\d+|first|second|third|\w+th|\w+est|last|elder|older"
    r"|younger|middle|each|part|child|son|daughter|family)\s+(?:out\s+)?of|\bamong(?:st)?|\bin a family (?:of|with))"
    r"\s+(?:(?:the|a total of)\s+(?:\w+\s+)?)?$",
    re.I,
)
_POSSESSIVE = re.compile(r"\b(?:his|her|their|its)\b", re.I)
_ONLY = re.compile(r"\b(?:only|sole)\b", re.I)
_ADJECTIVES = re.compile(r"(?: [\w-]+(?:al|an|ed|ic|ive|ous|ary|ent|male|level|type)){1,2}(?:,|,? and) $")
_NEXT_NOUN = re.compile(rf"['’]|-| (?!{any_word(FUNCTION_WORDS)}\b|\w+(?:ed|ing|ly)\b|born\b|together\b)[a-z]")
_NAME = re.compile(r",?(?: to)?(?: [a-z][\w-]*,?){0,4}? (?P<name>[A-Z][\w'’-]+(?: [A-Z][\w'’-]+){0,3})")
_TIMES = re.compile(r"once|twice|thrice|.* times?", re.I)


class Phrase(NamedTuple):
    mention: Mention
    end: int
    noun: str
    """The relation's keyword for what is counted. Its first keyword stands for the whole."""
    modifiers: tuple[str, ...] = ()
    name: str = ""
    """The object, for an event such as "married Ann Lee"."""


class Vocabulary:
    """A relation's words, and the phrases in which they are counted."""

    def __init__(self, relation: Relation) -> None:
        self.relation = relation
        self.whole = relation.keywords[0]
        inflected = [(keyword, *forms(keyword)) for keyword in reversed(relation.keywords)]
        self._singulars = {form: keyword for keyword, singulars, _ in inflected for form in singulars}
        self._plurals = {form: keyword for keyword, _, plurals in inflected for form in plurals}
        nouns = [*self._singulars, *self._plurals]
        self._families = [family for family in (BIRTHS, ENSEMBLES, SERIES) if family.noun in self._plurals]
        self.words = Words([*nouns, *relation.events, *(term for f in self._families for term in spellings(f))])
        self._noun = re.compile(rf"[ -](?P<modifiers>(?:{_MODIFIER},? ){{0,3}}?)(?P<noun>{any_word(nouns)})\b", re.I)
        self._event = re.compile(rf"\b{any_word(relation.events)}\b" if relation.events else "(?!)", re.I)
        self._negative = {word.lower() for word in relation.negative} | _SUBSET

    def find(self, sentence: str) -> list[Phrase]:
        """The phrases that may count all of someone's objects, from left to right."""
        text = re.sub(r"\s", " ", sentence)
        mentions = find_mentions(text)
        phrases: list[Phrase] = []
        for mention in reversed(mentions):
            following = phrases[-1] if phrases else None
            phrase = self._term(text, mention) or self._with_noun(text, mention) or _elided(text, mention, following)
            if phrase and not (following and following.mention.span.start < phrase.end):
                phrases.append(phrase)
        phrases += [*self._only_ones(text), *self._events(text, mentions)]
        return sorted(phrase for phrase in phrases if self._counts_all(text, phrase))

    def _term(self, text: str, mention: Mention) -> Phrase | None:
        is_twin = text[mention.span.start : mention.span.end].lower() == "twin"
        if mention.family not in self._families:
            return None
        if is_twin:  # "Twin sons" are two, but "a twin brother" and "twin towns" are no children.
            return self._with_noun(text, mention._replace(family=None))
        return Phrase(mention, mention.span.end, self.whole)

    def _with_noun(self, text: str, mention: Mention) -> Phrase | None:
        if mention.family or not (match := self._noun.match(text, mention.span.end)):
            return None
        while longer := self._noun.match(text, match.end()):  # "Four city districts" are districts.
            if longer["modifiers"]:
                break
            match = longer
        noun = match["noun"].lower()
        if match[0].startswith("-"):
            keyword = self._singulars.get(noun) if mention.kind == "cardinal" else None
        elif mention.kind == "ordinal" or (mention.value == 1 and not mention.value_high):
            is_head = not _NEXT_NOUN.match(text, match.end())  # "A child actor" is no child.
            keyword = self._singulars.get(noun) if is_head else None
        else:
            keyword = None if text.startswith(("'s", "’s"), match.end()) else self._plurals.get(noun)
        modifiers = tuple(re.findall(r"[\w-]+", text[mention.span.end : match.start("noun")].lower()))
        return Phrase(mention, match.end(), keyword, modifiers) if keyword else None

    def _only_ones(self, text: str) -> Iterator[Phrase]:
        """ "Their only child" is exactly one. Where events count, "his wife" is at least one."""
        for word in _ONLY.finditer(text):
            if phrase := self._with_noun(text, Mention(Span(*word.span()), "cardinal", 1)):
                yield phrase
        for word in _POSSESSIVE.finditer(text) if self.relation.events else ():
            phrase = self._with_noun(text, Mention(Span(*word.span()), "article", 1, "at least"))
            if phrase and not phrase.modifiers:
                yield phrase

    def _events(self, text: str, mentions: Sequence[Mention]) -> Iterator[Phrase]:
        """ "Married three times", "twice married", "never married" and "married Ann Lee"."""
        tallies = [m for m in mentions if _TIMES.fullmatch(text, *m.span) or text[slice(*m.span)].lower() == "never"]
        ends, starts = {m.span.end: m for m in tallies}, {m.span.start: m for m in tallies}
        for event in self._event.finditer(text):
            before = re.search(r"[ -](?:been |got )?$", text[max(0, event.start() - 6) : event.start()])
            after = re.match(r" (?:and \w+ed |only |at least |a total of )?", text[event.end() : event.end() + REACH])
            tally = starts.get(event.end() + after.end()) if after else None
            if before and not tally:
                tally = ends.get(event.start() - len(before[0]))
            if (
                tally
                and tally.value == 0
                and re.match(r" (?:again|[A-Z]|her|him)", text[event.end() : event.end() + 6])
            ):
                continue
            if tally and tally.value == 1 and tally.span.start < event.start():
                tally = None  # "Once married to" says when, not how often.
            if tally:
                yield Phrase(tally, max(tally.span.end, event.end()), self.whole)
            elif named := _NAME.match(text, event.end(), event.end() + REACH):
                is_place = re.search(r"\b(?:in|on|at|for|by|with|since|until)\b", text[event.end() : named.start(1)])
                mention = Mention(Span(*event.span()), "article", 1, "at least")
                yield Phrase(mention, event.end(), self.whole, name="" if is_place else named["name"])

    def _counts_all(self, text: str, phrase: Phrase) -> bool:
        """Not "the first two seasons", nor "one of six children", whose six are someone else's."""
        mention = phrase.mention
        window = max(0, mention.span.start - REACH), mention.span.start
        if self._negative.intersection(phrase.modifiers) or _SUBSET_BEFORE.search(text, *window):
            return False
        return not _PARTITIVE.search(text, *window)


def _elided(text: str, mention: Mention, following: Phrase | None) -> Phrase | None:
    """In "one urban and four rural settlements", the first number shares the noun of the second."""
    shares = following and following.modifiers and mention.kind == "cardinal"
    if following and shares and (between := _ADJECTIVES.match(text, mention.span.end, following.mention.span.start)):
        modifiers = tuple(word for word in re.findall(r"[\w-]+", between[0].lower()) if word != "and")
        return Phrase(mention, mention.span.end, following.noun, modifiers)
    return None
