"""A fact with the words around its quantity, which say whether it is a level, and whose measure it repeats."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from numfacts.grammar import find_candidates
from numfacts.records import Change, Fact, Status
from numfacts.schemas.words import FALLS, FORECASTS, FUNCTION_WORDS, RISES, TIMES, Stems, all_stems, stem, stems, words

REACH = 150
_HEDGES = re.compile(
    r"(?:\b(?:about|around|approximately|nearly|near|almost|over|under|some|only|just|roughly|well|slightly|an?"
    r"|close to|(?:more|less) than|at least|estimated|projected|revised|record|further|another|modest|mere)\s+|\()*$"
)
_NOUN_BEFORE = re.compile(r"([A-Za-z]+) of $")
_SHARE_OF = re.compile(r"\s*of\s+(?:(?:the|its|their|all)\s+)?(?:\d+\s+)?([A-Za-z]+)")
_RATE = re.compile(r"\b(?:per|an?|of)\s.*")
_BOTH_SIGNS = re.compile(r"\(\w+\)|/")
_CLAUSE = re.compile(r";|\b(?:but|while|whereas|although|after|than|following)\b")
_MODALS = frozenset(("will", "would", "could", "should"))
_COMPARISONS = stems("compared versus vs against up down ago respectively average peak high low ended like")
_LINKS = frozenset(("a", "an", "and", "as", "at", "by", "during", "for", "from", "in", "of", "on", "or", "the", "to"))


class Context:
    def __init__(self, fact: Fact, previous: "Context | None" = None) -> None:
        self.fact = fact
        self.before = _HEDGES.sub("", self.text(fact.start - REACH, fact.start), count=1)
        """Up to the quantity's hedges."""
        self.after = self.text(fact.end, fact.end + REACH)
        self.lead = "".join(self.before.lower().split()[-1:])
        self.previous = previous if previous and self._continues(previous) else None
        self.head: Fact = self.previous.head if self.previous else fact
        """The fact whose phrases hold: in "core inflation fell to 2% from 3%", the first for both."""

    def text(self, start: int, end: int) -> str:
        offset = self.fact.sentence_start
        return self.fact.sentence[max(start - offset, 0) : max(end - offset, 0)]

    def _continues(self, previous: "Context") -> bool:
        """Whether only dates and words of comparison lie between the two, and this one has nothing of its own."""
        fact, other = self.fact, previous.fact
        if fact.sentence_start != other.sentence_start or not 0 <= fact.start - other.end <= REACH:
            return False
        own = fact.mention_start, fact.measure_start, fact.scope_start
        if any(start is not None and start > fact.start for start in own) and fact.measure_start != other.measure_start:
            return False
        if any(start is not None and start > fact.start for start in own[::2]) and own[::2] != (
            other.mention_start,
            other.scope_start,
        ):
            return False
        if "respectively" in self.after and (fact.measure, fact.entity) != (other.measure, other.entity):
            return False
        if (fact.unit is None) != (other.unit is None) and other.unit != "percent":
            return False
        between = words(_HEDGES.sub("", self.text(other.end, fact.start), count=1).lower())
        if other.unit not in (fact.unit, "percent") or (other.unit != fact.unit and between[-1:] != ["to"]):
            return False
        return all(word in _LINKS or word == "with" or stem(word) in TIMES | _COMPARISONS for word in between)

    @cached_property
    def words(self) -> Stems:
        """All that the fact calls its measure, with what the quantity adds: "a loss of", "per share", "of GDP"."""
        phrases = [self.head.measure, self.head.scope, self.head.action, self.rate, self.noun]
        if self.fact.unit == "percent" and (whole := _SHARE_OF.match(self.after)):
            phrases.append(f"share {whole[1]}")
        return all_stems(filter(None, phrases))

    @cached_property
    def noun(self) -> str | None:
        """The "loss" of "a loss of $3 million"."""
        noun = _NOUN_BEFORE.search(self.before)
        return noun[1] if noun else self.previous and self.previous.noun

    @cached_property
    def rate(self) -> str | None:
        """The part of the unit as written that `unit` doesn't hold, or that is understood."""
        fact, previous = self.fact, self.previous
        if "/" not in (fact.unit or "") and (rate := _RATE.search(fact.unit_text or "")):
            link, _, rest = rate[0].partition(" ")
            return f"{'share' if link == 'of' else 'per'} {rest}"
        if previous is None or previous.fact.unit != fact.unit:
            return None
        if self.lead == "or" and abs(previous.fact.value) > 1000 * abs(fact.value):  # "$5 million, or 12 cents"
            return "per share"
        return previous.rate if abs(fact.value) < 1000 * abs(previous.fact.value) else None

    @property
    def is_reached(self) -> bool:
        """Whether the wording makes it a level, whatever the method says: "rose to", "up from"."""
        if self.previous and self.lead not in ("to", "from", "by"):
            return self.previous.is_reached
        return self.lead in ("to", "from")

    @cached_property
    def is_worded_as_change(self) -> bool:
        if self.fact.start - self.fact.sentence_start in _differences(self.fact.sentence):
            return True
        if self.lead in ("to", "from", "at"):
            return False
        following = stem("".join(words(self.after[:20])[:1])) if self.after[1:2].isalpha() else ""
        is_named = stem(self.noun or "") in RISES | FALLS or (
            following in RISES | FALLS and not self.after.startswith(" up")
        )
        return is_named or self.lead == "by" or bool(self.previous and self.previous.is_worded_as_change)

    @property
    def is_change(self) -> bool:
        return self.is_worded_as_change or (self.fact.change is not None and not self.is_reached and self.lead != "at")

    def is_called(self, keyword: str) -> bool:
        """Whether the keyword names the number itself: "growth of 2%", "2% growth"."""
        beside = all_stems([self.noun or "", *words(self.after)[:1]])
        return not beside.isdisjoint(stems(keyword)) or bool(self.previous and self.previous.is_called(keyword))

    @property
    def is_called_negative(self) -> bool:
        return "negative" in f"{self.lead} {self.head.measure if self.previous is None else ''}".lower()

    @cached_property
    def direction(self) -> Change | None:
        """Up or down, by the nearest word that says so. None if the method says otherwise."""
        if self.previous and self.noun == self.previous.noun:
            return self.previous.direction
        nearest = map(stem, [*words(self.after.split(",")[0])[:1], *reversed(words(self.before))])
        word = next((word for word in nearest if word in RISES | FALLS), None)
        if word is None:
            return self.fact.change
        said: Change = "increase" if word in RISES else "decrease"
        return said if self.fact.change in (None, said) or self.is_worded_as_change else None

    @property
    def has_both_signs(self) -> bool:
        """In "net income (loss) was $(3) million", the number carries the sign."""
        return bool(_BOTH_SIGNS.search(self.head.measure or ""))

    @cached_property
    def status(self) -> Status | None:
        """The method's, unless it took a forecast for a plain value."""
        clause = words(_CLAUSE.split(self.before)[-1].lower())
        is_foreseen = not (_MODALS.isdisjoint(clause) and FORECASTS.isdisjoint(self.words | set(map(stem, clause))))
        return self.fact.status or ("expected" if is_foreseen and self.lead != "from" else None)


def read_in_context(facts: Iterable[Fact]) -> Iterator[Context]:
    context = None
    for fact in facts:
        yield (context := Context(fact, context))


@lru_cache(maxsize=16)
def _differences(sentence: str) -> frozenset[int]:
    return frozenset(quantity.start for quantity in find_candidates(sentence) if quantity.difference)
