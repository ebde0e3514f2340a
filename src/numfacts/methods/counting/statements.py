"""What a sentence says of a count: whose it is, when it holds, and how far to trust it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from numfacts.methods.counting.consolidation import Count, add_up
from numfacts.methods.counting.lists import find_lists
from numfacts.methods.counting.owners import Owner, Subject, opener, possessor
from numfacts.methods.counting.phrases import REACH, Phrase, Vocabulary
from numfacts.methods.counting.terms import BIRTHS
from numfacts.methods.counting.words import forms, words_of
from numfacts.methods.protocol import Method, Passage
from numfacts.records import Document, Fact, Span
from numfacts.text import Sentence

# A statement's confidence is the product of these. They are set by judgement, and checked on development articles.
_BY_KIND = {"cardinal": 0.92, "zero": 0.85, "term": 0.8, "ordinal": 0.7, "article": 0.65}
_BY_OWNER = {Owner.SUBJECT: 1.0, Owner.COUPLE: 1.0, Owner.UNCLEAR: 0.5, Owner.OTHER: 0.0}
_UNKNOWN_VERB = 0.8  # Where the relation lists no verbs: "won three medals".
_WRONG_VERB = 0.45  # Where it does: "taught three children".
_DOUBT = 0.5

_HAVING = {"has", "have", "had", "having", "with", "there", "total", "totalling", "totaling", "home", "into", "ran"}
_HAVING |= {"consists", "consisted", "consist", "consisting", "comprises", "comprised", "comprise", "comprising"}
_HAVING |= {"contains", "contained", "containing", "includes", "included", "composed", "made", "spans", "lasted"}
_HAVING |= {"owns", "operates", "runs", "maintains", "series", "divided", "subdivided"}
_CHANGING = re.compile(
    r"\b(?:clos(?:e[ds]?|ing)|open(?:s|ed|ing)?|add(?:s|ed|ing)?|los[te]|losing|sold|sells?|cuts?|shut|acquired?|bought"
    r"|killed|visited|merged|gained|dropped|borders?|bordered)(?: \w+){0,2} $"
)
_UNREAL = re.compile(
    r"\b(?:will|would|could|might|if|plans?|planned|planning|wants?|wanted|hop(?:es?|ed|ing)|intend(?:s|ed)?|aims?"
    r"|proposed|expected to|alleged(?:ly)?|rumou?r(?:s|ed)?|denied|not|n't|plays?|played|portray(?:s|ed)?)\b[^,;]*$"
)
_FORMERLY = re.compile(r"\b(?:originally|formerly|previously|initially|until|at the time|at first|used to)\b", re.I)
_PRESENT = re.compile(
    r"\b(?:is|are|has|have|consists?|comprises?|contains|includes|owns|operates|runs|now|currently|today|since)\b", re.I
)
_PAST = re.compile(r"\b(?:was|were|had|became|consisted|comprised|contained|included|owned|operated|ran)\b")
_YEAR = re.compile(r"(?<![\d,.])(?:1\d|20)\d\d\b(?![,.]\d)")
_WITH_PARTNER = re.compile(
    r"\b(?:with whom|by whom|together|(?:with|by|from) (?:h(?:is|er)|an?|the|this|that|their) (?:[\w-]+ ){0,2}"
    r"(?:wife|husband|marriage|relationship|partner|girlfriend|union)\b|(?:with|by) (?:[a-z-]+ ){0,2}[A-Z]|by her\b)"
)
_IN_ALL = re.compile(r"\b(?:total|in all|altogether|marriages|wives|women|relationships)\b")
_PREDICATE = re.compile(r"\b(?:is|are|was|were|became|becoming|remains?|as|to|now) (?:an?|the) (?:[\w-]+,? ){0,6}$")


@dataclass(frozen=True, slots=True)
class Statement:
    count: Count
    noun: str
    """The kind that is counted, or the relation's first keyword if that is all kinds."""
    is_total: bool
    """It is not limited to one marriage or one event."""
    is_present: bool
    year: int | None
    name: str


class StatementReader:
    """Reads one document for one relation. The model runs only on sentences where a counted phrase needs an owner."""

    def __init__(self, vocabulary: Vocabulary, subject: Subject, model: Method) -> None:
        self._vocabulary = vocabulary
        self._subject = subject
        self._facts = cache(partial(_facts_by_start, model))

    def read(self, sentences: Sequence[Sentence]) -> Iterator[Statement]:
        for index, sentence in enumerate(sentences):
            if self._vocabulary.words.occur_in(sentence.text):
                phrases = self._vocabulary.find(sentence.text)
                for addends in find_lists(sentence.text, phrases, self._vocabulary.whole):
                    if statement := self._weigh(index, sentence, addends):
                        yield statement

    def _weigh(self, index: int, sentence: Sentence, addends: Sequence[Phrase]) -> Statement | None:
        text, first, relation = sentence.text, addends[0], self._vocabulary.relation
        start = first.mention.span.start
        before, after = text[max(0, start - REACH) : start], text[addends[-1].end : addends[-1].end + REACH]
        count = add_up([Count.of(phrase.mention, sentence, _BY_KIND[phrase.mention.kind]) for phrase in addends])
        if not relation.is_plausible(count.value, None) or _CHANGING.search(before):
            return None
        if count.kind != "zero" and _UNREAL.search(before):
            return None

        owned_by, link = self._tie(text, first, before, after)
        if link < _DOUBT and count.kind != "cardinal":
            return None
        fact = None if owned_by else self._model_fact(text, first)
        if fact and (fact.change or (fact.status in ("expected", "denied") and count.kind != "zero")):
            return None
        if fact and fact.mention_start is not None and fact.mention_end is not None:
            owned_by = Span(fact.mention_start, fact.mention_end)
        owner = self._subject.judge(index, owned_by or opener(text), start)
        confidence = count.confidence * _BY_OWNER[owner] * link
        if count.kind == "ordinal" and count.value == 1:
            confidence *= _DOUBT  # Where there is a first, there is mostly a second.
        if not confidence:
            return None

        limited = owner is Owner.COUPLE or _WITH_PARTNER.search(before + "|" + after) or first.mention.kind == "article"
        years = _YEAR.findall(fact.time or "") if fact else []
        return Statement(
            replace(count, confidence=confidence),
            first.noun if len({phrase.noun for phrase in addends}) == 1 else self._vocabulary.whole,
            is_total=not limited or bool(_IN_ALL.search(before + after)),
            is_present=_is_present(before) and not (fact and fact.status == "earlier"),
            year=max(map(int, years or _YEAR.findall(before)[-1:]), default=None),
            name=first.name,
        )

    def _tie(self, text: str, phrase: Phrase, before: str, after: str) -> tuple[Span | None, float]:
        """The owner's words, where the phrase itself shows them, and how surely its verb is one of having."""
        mention, relation = phrase.mention, self._vocabulary.relation
        word = text[slice(*mention.span)].lower()
        if word in ("his", "her", "their", "its"):
            return mention.span, 1.0
        if owned_by := possessor(text, mention.span.start):
            return owned_by, 1.0
        if set(words_of(text[mention.span.start - 30 : phrase.end])[-6:]).intersection(relation.events):
            return opener(text), 1.0
        if mention.family and mention.family is not BIRTHS:  # "A trio" is the subject itself, not something it has.
            is_subject = _PREDICATE.search(before) or before.lower().endswith("the ")
            opens = mention.span.start < opener(text).end + len(self._subject.name or "") and not before.endswith(" a ")
            return opener(text) if not opens else Span(0, 0), 1.0 if is_subject or opens else _WRONG_VERB
        near = {*words_of(before)[-5:], *words_of(after)[:3]}
        if _HAVING.intersection(words_of(before)[-5:]) or near.intersection(relation.verbs):
            return None, 1.0
        return None, _WRONG_VERB if relation.verbs or mention.kind == "article" else _UNKNOWN_VERB

    def _model_fact(self, text: str, phrase: Phrase) -> Fact | None:
        """The model reads numerals only, so it is shown "two sons" in the place of "a son", "twins" or "no sons"."""
        start = phrase.mention.span.start
        if phrase.mention.kind == "cardinal" and (fact := self._facts(text).get(start)):
            return fact
        lead_in = re.sub(r"\b(?:an?|the) $", "", text[max(0, start - 600) : start])
        shown = f"{lead_in}two {min(forms(phrase.noun)[1])}{text[phrase.end : phrase.end + 200]}"
        fact = self._facts(shown).get(len(lead_in))
        if fact is None or fact.mention_start is None or fact.mention_end is None or fact.mention_end > len(lead_in):
            return fact and replace(fact, mention_start=None)
        shift = max(0, start - 600)
        return replace(fact, mention_start=fact.mention_start + shift, mention_end=fact.mention_end + shift)


def _facts_by_start(model: Method, text: str) -> dict[int, Fact]:
    (facts,) = model.extract([Passage(Document(text=text), [Sentence(text, 0)])])
    return {fact.start: fact for fact in facts}


def _is_present(before: str) -> bool:
    """By the last verb before the count."""
    present, past = ([-1, *(verb.start() for verb in tense.finditer(before))][-1] for tense in (_PRESENT, _PAST))
    return present > past and (not _FORMERLY.search(before, present))
