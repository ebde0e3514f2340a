"""What a sentence says of a count: whose it is, when it holds, and how far to trust it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from numfacts.methods.counting.consolidation import Count, add_up
from numfacts.methods.counting.lists import find_lists
from numfacts.methods.counting.model_facts import ModelFacts
from numfacts.methods.counting.owners import Owner, Subject, doer, opener, possessor, postposed_owner
from numfacts.methods.counting.phrases import REACH, Phrase, find_phrases
from numfacts.methods.counting.terms import BIRTHS
from numfacts.methods.counting.vocabulary import Vocabulary
from numfacts.methods.counting.words import NAME, forms, words_of
from numfacts.records import Span
from numfacts.text import Sentence

# A statement's confidence is the product of one value of each kind. They were chosen on development articles.
_BY_KIND = {"cardinal": 0.92, "zero": 0.85, "term": 0.85, "ordinal": 0.72, "article": 0.65}
_BY_OWNER = {Owner.SUBJECT: 1.0, Owner.COUPLE: 1.0, Owner.LIKELY: 0.85, Owner.UNCLEAR: 0.5, Owner.OTHER: 0.0}
_STATED = 1.0  # "is divided into five districts"
_HAD = 0.95  # "has five districts"
_IMPLIED = 0.9  # "its five districts"
_POSSIBLE = 0.75  # "won five medals", where the relation lists no verbs
_PASSING = 0.45  # "taught five children", where it does

_OPENING = 1200  # Characters. Here a number in passing describes the subject; further on, it could be anything.

_STATING = frozenset(words_of("divided subdivided consists consisted comprises comprised composed series"))
_HAVING = _STATING | frozenset(
    words_of(
        "has have had having with there total totalling totaling home ran consist consisting comprise comprising "
        "contains contained containing includes included made spans lasted owns operates runs maintains organised "
        "organized renewed now grew grown rose risen fell fallen reduced expanded"
    )
)
_NOT_HAVING = re.compile(r"\b(?:is|was|been|be|as|became|become|becoming|in|on|at|than|like)(?: \w+ly)? $")
_CHANGING = re.compile(
    r"\b(?:clos(?:e[ds]?|ing)|open(?:s|ed|ing)?|add(?:s|ed|ing)?|los[te]|losing|sold|sells?|cuts?|shut|acquired?|bought"
    r"|killed|visited|merged|gained|dropped|borders?|bordered)(?: (?!with\b)\w+)? $"
)
_UNREAL = re.compile(
    r"\b(?:will|would(?! (?:go on|later|eventually))|could|might|if|plans?|planned|planning|wants?|wanted"
    r"|hop(?:es?|ed|ing)|intend(?:s|ed)?|aims?|proposed|expect(?:s|ing|ed)|pregnant with|alleged(?:ly)?|denied|not"
    r"|rumou?r(?:s|ed)?|plays?|played|portray(?:s|ed)?)\b(?:(?! and | but )[^,;])*$|n['’]t \w+ $"
)
_FORMERLY = re.compile(
    r"\b(?:originally|formerly|previously|initially|until|before|at the time|at first|used to)\b", re.I
)
_PRESENT = re.compile(
    r"\b(?:is|are|has|have|consists?|comprises?|contains|includes|owns|operates|runs|remains?|now|currently|today|since)\b",
    re.I,
)
_PAST = re.compile(
    r"\b(?:was|were|had|became|began|consisted|comprised|contained|included|owned|operated|ran|formed)\b"
)
_YEAR = re.compile(r"(?<![\d,.])(?:1\d|20)\d\d\b(?![,.]\d)")
_YEAR_AFTER = re.compile(rf"(?:(?! and | but )[^;\d]){{0,40}}(?:\d\d?,? (?:[A-Z]\w+ )?)?({_YEAR.pattern})")
_PARTNER = (
    r"(?:[Ww]ith|[Bb]y|[Ff]rom|[Tt]hrough|[Ii]n) (?:(?:h(?:is|er)|an?|the|this|that|their|another) )?"
    r"(?:(?P<order>first|second|third|fourth|previous|prior|earlier|former)\b|(?:[\w-]+ ){0,2}"
    r"(?:wife|husband|marriage|relationship|partner|girlfriend|union|woman)\b)"
    rf"|(?:[Ww]ith|[Bb]y) (?:whom|h(?:er|im)\b|(?:[a-z-]+ ){{0,3}}(?P<name>{NAME}))|together"
)
_PARTNER_BEFORE = re.compile(rf"\b(?:{_PARTNER})|\b(?:re)?married (?!and\b|with\b|twice|\w+ times)")
_PARTNER_AFTER = re.compile(rf"(?:,? [A-Z][\w, ]{{0,40}}?,)? (?:{_PARTNER})")
_IN_ALL = re.compile(r"\b(?:total|in all|altogether|(?:two|three|four|five|both|his|her) (?:marriages|wives|women))\b")
_PREDICATE = re.compile(r"\b(?:is|are|was|were|became|becoming|remains?|now) (?:an?|the) (?:[\w/&-]+,? ){0,6}$")
_HOUSEHOLD = re.compile(r"\bh(?:is|er) (?:wife|husband|partner|widow)\b[^;]* and $")
_RESHAPED = re.compile(r"\b(?:as|to|into) an? (?:[\w-]+ ){0,2}$")
_POSSESSIVES = ("his", "her", "their", "its")


@dataclass(frozen=True, slots=True)
class Statement:
    count: Count
    noun: str
    """The kind that is counted, or the relation's word for the whole."""
    is_total: bool
    """It is not limited to one marriage or one birth."""
    is_further: bool
    refers: bool
    """It speaks of objects as known ("her two sons"), and so brings in no new ones."""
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

        owned_by, link = self._tie(text, first, before, after)
        if link == _POSSIBLE and sentence.start > _OPENING and count.kind != "ordinal":
            link = _PASSING
        refers = link in (_IMPLIED, _PASSING) and owned_by is not None
        fact = None if owned_by or link <= _PASSING else self._facts.about(text, first)
        if fact and count.kind == "cardinal" and (fact.change or fact.status == "expected") and not first.is_further:
            return None
        if fact and fact.mention_start is not None and fact.mention_end is not None:
            owned_by = Span(fact.mention_start, fact.mention_end)
        owned_by = owned_by or opener(text)
        owner = self._subject.judge(index, owned_by, first.start)
        if owner is Owner.OTHER:
            return None
        if count.kind == "ordinal" and count.value == 1 and not self._is_birth(first, before, after):
            link = _PASSING  # Where there is a first, there is mostly a second.

        partner = _PARTNER_AFTER.match(text, first.end, first.end + REACH) or _PARTNER_BEFORE.search(before)
        is_limited = owner is Owner.COUPLE or partner or count.kind in ("article", "term")
        told_by = f"{partner['order'] or ''} {partner['name'] or ''}" if partner else ""
        dated = _YEAR_AFTER.match(after)
        years = _YEAR.findall((fact and fact.time) or "") or (dated and [dated[1]]) or _YEAR.findall(before)[-1:]
        is_mixed = len({phrase.noun for phrase in addends}) > 1 and not self._vocabulary.levels
        return Statement(
            replace(count, confidence=count.confidence * _BY_OWNER[owner] * link),
            self._vocabulary.whole if is_mixed else first.noun,
            is_total=not is_limited or bool(_IN_ALL.search(before + after)),
            is_further=first.is_further,
            refers=refers,
            is_present=_is_present(before) and not (fact and fact.status == "earlier"),
            year=max(map(int, years), default=None),
            name=first.name,
            partner=self._subject.others_in(
                f"{told_by} {first.name if self._vocabulary.relation.events and not refers else ''}"
            ),
        )

    def _may_hold(self, count: Count, first: Phrase, before: str) -> bool:
        vocabulary = self._vocabulary
        if not vocabulary.relation.is_plausible(count.value, None) or (count.value and _UNREAL.search(before)):
            return False
        if vocabulary.levels and (count.kind != "cardinal" or self._subject.is_called(forms(first.noun)[0])):
            return False  # "The 16th district" is a name, and a county has no counties.
        if first.is_further and not vocabulary.relation.cumulative:
            return False
        return count.kind == "ordinal" or not _CHANGING.search(before)

    def _is_birth(self, phrase: Phrase, before: str, after: str) -> bool:
        return BIRTHS in self._vocabulary.families and phrase.noun == self._vocabulary.whole

    def _tie(self, text: str, phrase: Phrase, before: str, after: str) -> tuple[Span | None, float]:
        """The owner's words, where the phrase itself shows them, and how surely the sentence says that it has them."""
        mention, relation = phrase.mention, self._vocabulary.relation
        words = words_of(before)[-5:]
        if mention.kind != "cardinal":  # "In love with a girl"
            words = [word for word in words[-3:] if word not in ("with", "there", "home", "made", "series")]
        by_verb = not {*words, *words_of(after)[:3]}.isdisjoint(relation.verbs)
        if text[slice(*mention.span)].lower() in _POSSESSIVES:
            is_news = mention.value == 1 and (
                relation.events or {"birth", "welcomed"} & {*words} or "born" in after[:30]
            )
            is_news = is_news or (phrase.name and text.startswith("heir", phrase.start + 1))
            return possessor(text, mention.span.end + 1), _IMPLIED if is_news else _PASSING
        if owned_by := possessor(text, phrase.start):
            return owned_by, _IMPLIED
        if self._vocabulary.event.search(text, max(0, phrase.start - 20), phrase.end):
            return doer(text, phrase.start), _STATED
        if mention.family and mention.family is not BIRTHS:
            return self._tie_description(text, phrase, before, after)
        if mention.kind == "zero" or text.startswith("-", mention.span.end):
            return None, _HAD
        if mention.kind != "cardinal" and _NOT_HAVING.search(re.sub(r"(?:the|an?) $", "", before)):
            return None, _PASSING
        if BIRTHS in self._vocabulary.families and _HOUSEHOLD.search(before):
            return opener(text), _HAD
        if by_verb or _HAVING.intersection(words):
            is_open = "there" in words or not _HAVING.union(relation.verbs).intersection(words)
            owned_by = postposed_owner(text, phrase.end) if is_open else None
            return owned_by, _STATED if _STATING.intersection(words) else _HAD
        if relation.verbs or mention.kind == "article":
            return None, _PASSING
        return postposed_owner(text, phrase.end), _POSSIBLE

    def _tie_description(self, text: str, phrase: Phrase, before: str, after: str) -> tuple[Span | None, float]:
        """A trio or a trilogy is the subject itself, not something that it has."""
        word = text[slice(*phrase.mention.span)]
        if _PREDICATE.search(before) and not word.istitle():
            return opener(text), _STATED
        if self._subject.is_called({word.lower()}):
            return Span(0, 0), _HAD
        if (word.istitle() and before) or re.match(r" (?:of )?[A-Z]", after):
            return opener(text), _PASSING
        if _RESHAPED.search(before):
            return opener(text), _POSSIBLE
        return Span(0, 0), _POSSIBLE if before.lower().endswith("the ") else _PASSING


def _is_present(before: str) -> bool:
    """By the last verb before the count."""
    present, past = ([-1, *(verb.start() for verb in tense.finditer(before))][-1] for tense in (_PRESENT, _PAST))
    return present > past and (not _FORMERLY.search(before, present))
