"""What a sentence says of a count: whose it is, when it holds, and how far to trust it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from numfacts.methods.counting.consolidation import Count, add_up
from numfacts.methods.counting.lists import find_lists
from numfacts.methods.counting.model_facts import ModelFacts
from numfacts.methods.counting.owners import opener
from numfacts.methods.counting.phrases import REACH, Phrase, find_phrases
from numfacts.methods.counting.subject import Owner, Subject
from numfacts.methods.counting.terms import BIRTHS
from numfacts.methods.counting.ties import Strength, Tie, find_tie
from numfacts.methods.counting.vocabulary import Vocabulary
from numfacts.methods.counting.words import NAME, forms
from numfacts.records import Fact, Span
from numfacts.text import Sentence

# A statement's confidence is the product of these two and its tie's strength. All were chosen on development articles.
_BY_KIND = {"cardinal": 0.92, "zero": 0.85, "term": 0.85, "ordinal": 0.72, "article": 0.65}
_BY_OWNER = {Owner.SUBJECT: 1.0, Owner.COUPLE: 1.0, Owner.LIKELY: 0.85, Owner.UNCLEAR: 0.5, Owner.OTHER: 0.0}
_OPENING = 1200  # Characters. Here a number in passing describes the subject; further on, it could be anything.

_CHANGING = re.compile(
    r"\b(?:clos(?:e[ds]?|ing)|open(?:s|ed|ing)?|add(?:s|ed|ing)?|los[te]|losing|sold|sells?|cuts?|shut|acquired?|bought"
    r"|killed|visited|merged|gained|dropped|borders?|bordered)(?: (?!with\b)\w+)? $"
)
_UNREAL = re.compile(
    r"\b(?:will|would(?! (?:go on|later|eventually))|could|might|if|plans?|planned|planning|wants?|wanted"
    r"|hop(?:es?|ed|ing)|intend(?:s|ed)?|aims?|proposed|expect(?:s|ing|ed)|pregnant with|alleged(?:ly)?|denied|not"
    r"|attempts?|tr(?:y|ying|ied)|desire|wish(?:es|ed)?"
    r"|rumou?r(?:s|ed)?|plays?|played|portray(?:s|ed)?)\b(?:(?! and | but )[^,;])*$|n['’]t \w+ $"
)
_FORMERLY = re.compile(
    r"\b(?:originally|formerly|previously|initially|until|before|at the time|at first|used to)\b", re.I
)
_PRESENT = re.compile(
    r"\b(?:is|are|has|have|consists?|comprises?|contains|includes|owns|operates|runs|remains?|now|currently|today"
    r"|since)\b",
    re.I,
)
_PAST = re.compile(
    r"\b(?:was|were|had|became|began|consisted|comprised|contained|included|owned|operated|ran|formed)\b"
)
_YEAR = re.compile(r"(?<![\d,.])(?:1\d|20)\d\d\b(?![,.]\d)")
_DATED = re.compile(rf" ?\b(?:[Ii]n|[Bb]y|[Aa]s of) (?:[A-Z]\w+ )?({_YEAR.pattern})(?!.*\b(?:and|but|now)\b)")
_YEAR_AFTER = re.compile(rf"(?:(?! and | but )[^;\d]){{0,40}}(?:\d\d?,? (?:[A-Z]\w+ )?)?({_YEAR.pattern})")
_PARTNER = (
    r"(?:[Ww]ith|[Bb]y|[Ff]rom|[Tt]hrough|[Ii]n) (?:(?:h(?:is|er)|an?|the|this|that|their|another) )?"
    r"(?:(?P<order>first|second|third|fourth|previous|prior|earlier|former)\b|(?:[\w-]+ ){0,2}"
    r"(?:wife|husband|marriage|relationship|partner|girlfriend|union|woman)\b)"
    rf"|(?:[Ww]ith|[Bb]y) (?:whom|h(?:er|im)\b|(?:[a-z-]+ ){{0,3}}(?P<name>{NAME}))|together"
)
_PARTNER_BEFORE = re.compile(rf"\b(?:{_PARTNER})|\b(?:re)?married (?!and\b|with\b|twice|\w+ times)")
_PARTNER_AFTER = re.compile(rf"(?:,? [A-Z][\w, ]{{0,40}}?,)? (?:{_PARTNER})")
_PRONOUN_HAS = re.compile(r"\b(s?he|they) (?:also |later |now )?(?:has|have|had) $", re.I)
_CLAUSE = re.compile(r" (?:is|was|married|has|had|with whom)\b")
_SOME_OF_THEM = {"adopted", "biological", "illegitimate", "legitimate", "surviving"}
_IN_ALL = re.compile(r"\b(?:total|in all|altogether|(?:two|three|four|five|both|his|her) (?:marriages|wives|women))\b")


@dataclass(frozen=True, slots=True)
class Statement:
    count: Count
    noun: str
    """The kind that is counted, or the relation's word for the whole."""
    is_total: bool
    """It is not limited to one marriage or one birth."""
    is_further: bool
    refers: bool
    is_present: bool
    year: int | None
    name: str
    partner: frozenset[str]
    """The words that tell one marriage from another: a name, or "second"."""


class StatementReader:
    """Reads one document for one relation. The model runs only on sentences where a counted phrase needs an owner."""

    def __init__(self, vocabulary: Vocabulary, subject: Subject, facts: ModelFacts) -> None:
        self._vocabulary = vocabulary
        self._subject = subject
        self._facts = facts

    def read(self, sentences: Sequence[Sentence]) -> Iterator[Statement]:
        topic = None
        for index, sentence in enumerate(sentences):
            if topic or self._vocabulary.words.occur_in(sentence.text):
                plain = Sentence(re.sub(r"\s", " ", sentence.text), sentence.start)
                phrases, topic = find_phrases(plain.text, self._vocabulary, topic), None
                for addends in find_lists(plain.text, phrases, self._vocabulary):
                    if statement := self._weigh(index, plain, addends):
                        topic = statement.noun if statement.count.kind == "cardinal" else None
                        yield statement

    def _weigh(self, index: int, sentence: Sentence, addends: Sequence[Phrase]) -> Statement | None:
        text, first, last = sentence.text, addends[0], addends[-1]
        before, after = text[max(0, first.start - REACH) : first.start], text[last.end : last.end + REACH]
        count = add_up([Count.of(phrase.mention, sentence, _BY_KIND[phrase.mention.kind]) for phrase in addends])
        if not self._may_hold(count, first, before):
            return None

        tie = self._tie(sentence, count, first, before, after)
        fact = None if tie.owner or tie.strength is Strength.PASSING else self._facts.about(text, first)
        if fact and count.kind == "cardinal" and (fact.change or fact.status == "expected") and not first.is_further:
            return None
        owner = self._subject.judge(index, tie.owner or _owner(text, first.start, fact), first.start)
        if owner is Owner.OTHER:
            return None

        partner = _PARTNER_AFTER.match(text, first.end, first.end + REACH) or _PARTNER_BEFORE.search(before)
        partner_words = [partner["order"], partner["name"]] if partner else []
        partner_words += [first.name] if self._vocabulary.relation.events and not tie.refers else []
        is_limited = owner is Owner.COUPLE or partner or count.kind in ("article", "term")
        is_limited = is_limited or not _SOME_OF_THEM.isdisjoint(first.modifiers)
        is_mixed = len({phrase.noun for phrase in addends}) > 1 and not self._vocabulary.levels
        count = replace(count, confidence=count.confidence * _BY_OWNER[owner] * tie.strength)
        return Statement(
            count if self._vocabulary.relation.cumulative else _in_time(count, before, after),
            self._vocabulary.whole if is_mixed else first.noun,
            is_total=not is_limited or bool(_IN_ALL.search(before + after)),
            is_further=first.is_further,
            refers=tie.refers,
            is_present=_is_present(before) and not (fact and fact.status == "earlier"),
            year=_year(fact, before, after),
            name=first.name,
            partner=self._subject.others_in(" ".join(filter(None, partner_words))),
        )

    def _tie(self, sentence: Sentence, count: Count, first: Phrase, before: str, after: str) -> Tie:
        tie = find_tie(sentence.text, first, before, after, self._vocabulary, self._subject)
        if count.kind == "ordinal":
            # Where there is a first daughter or season, there is mostly a second. A first child is news in itself.
            is_firstborn = BIRTHS in self._vocabulary.families and first.noun == self._vocabulary.whole
            is_weak = count.value == 1 and not is_firstborn
        else:
            is_weak = tie.strength is Strength.POSSIBLE and sentence.start > _OPENING
        return tie._replace(strength=Strength.PASSING) if is_weak else tie

    def _may_hold(self, count: Count, first: Phrase, before: str) -> bool:
        vocabulary = self._vocabulary
        if not vocabulary.relation.is_plausible(count.value, None) or (count.value and _UNREAL.search(before)):
            return False
        is_peer = not first.modifiers and self._subject.is_called(forms(first.noun)[0])
        if vocabulary.levels and (count.kind != "cardinal" or is_peer):
            return False  # "The 16th district" is a name, and a county has no counties.
        if first.is_further and not vocabulary.relation.cumulative:
            return False
        return count.kind == "ordinal" or not _CHANGING.search(before)


def _owner(text: str, start: int, fact: Fact | None) -> Span:
    """The model's entity, cut to its head. A pronoun right before the verb is surer still."""
    if pronoun := _PRONOUN_HAS.search(text, max(0, start - REACH), start):
        return Span(*pronoun.span(1))
    if fact is None or fact.mention_start is None or fact.mention_end is None:
        return opener(text)
    first, last = fact.mention_start, fact.mention_end
    if clause := _CLAUSE.search(text, first, last):
        last = clause.start()
    return Span(first - 4 * text.endswith(("the ", "The "), 0, first), last)


def _in_time(count: Count, before: str, after: str) -> Count:
    """A count that can go up or down holds for a year, or no longer."""
    dated = _DATED.match(after) or _DATED.search(before)
    is_over = not _is_present(before) and (_FORMERLY.search(before) or after.startswith(" until "))
    return replace(count, date=dated[1] if dated else None, status="earlier" if is_over else None)


def _year(fact: Fact | None, before: str, after: str) -> int | None:
    dated = _YEAR_AFTER.match(after)
    years = _YEAR.findall((fact and fact.time) or "") or ([dated[1]] if dated else _YEAR.findall(before)[-1:])
    return max(map(int, years), default=None)


def _is_present(before: str) -> bool:
    """By the last verb before the count."""
    present, past = ([-1, *(verb.start() for verb in tense.finditer(before))][-1] for tense in (_PRESENT, _PAST))
    return present > past and (not _FORMERLY.search(before, present))
