"""A fact with the words around its quantity, which say whether it is a level, and whose measure it repeats."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from numfacts.finishing.relations.phrases import without_hedges
from numfacts.grammar import base_fields, find_candidates
from numfacts.grammar.lexicon import is_currency
from numfacts.records import Change, Fact
from numfacts.schemas.words import FALLS, NEUTRAL, RISES, TIMES, Stems, all_stems, stem, stems, words

REACH = 150
_MAX_DEPTH = 20  # An endless list of figures must not exhaust the stack.
_NOUN_BEFORE = re.compile(r"([A-Za-z]+) of $")
_NEXT_WORD = re.compile(r" ([A-Za-z]+)")
_CHANGE_IN = re.compile(
    r"\b(?:increase|decrease|rise|fall|drop|decline|gain|jump|reduction) (?:in|of) (?:[\w-]+ ){1,4}of $"
)
_SHARE_OF = re.compile(r"\s*of\s+(?:(?:the|its|their|all)\s+)?(?:\d+\s+)?([A-Za-z]+)")
_RATE = re.compile(r"\b(?:per|an?|of)\s.*")
_BOTH_SIGNS = re.compile(r"\(\w+\)|/")
_SHARE_OF_PEOPLE = NEUTRAL | stems("share penetration population people workforce labor labour force country")
_STATES = stems("stay remain reach total average stand stood hit") | {"at", "is", "was", "were", "be"}
_COMPARISONS = stems("compared versus vs against up down ago respectively average peak high low ended like")
_LINKS = frozenset(
    ("a", "an", "and", "as", "at", "by", "during", "for", "from", "in", "of", "on", "or", "the", "to", "with")
)


class Context:
    def __init__(self, fact: Fact, previous: "Context | None" = None) -> None:
        self.fact = fact
        self.before = without_hedges(self.text(fact.start - REACH, fact.start))
        """Up to the quantity's hedges."""
        self.after = self.text(fact.end, fact.end + REACH)
        self.lead = "".join(self.before.lower().split()[-1:])
        self.next_word = word[1] if (word := _NEXT_WORD.match(self.after)) else ""
        self._neighbour = previous.fact if previous and previous.fact.sentence_start == fact.sentence_start else None
        self.previous = previous if previous and self._continues(previous) else None
        self.depth: int = self.previous.depth + 1 if self.previous else 0
        self.head: Fact = self.previous.head if self.previous else fact
        """The fact whose phrases hold: in "core inflation fell to 2% from 3%", the first for both."""

    def text(self, start: int, end: int) -> str:
        offset = self.fact.sentence_start
        return self.fact.sentence[max(start - offset, 0) : max(end - offset, 0)]

    def _continues(self, previous: "Context") -> bool:
        """Whether only dates and words of comparison lie between the two, and this one has nothing of its own."""
        fact, other = self.fact, previous.fact
        if not self._neighbour or not 0 <= fact.start - other.end <= REACH or previous.depth >= _MAX_DEPTH:
            return False
        starts = (
            (getattr(fact, name), getattr(other, name)) for name in ("mention_start", "measure_start", "scope_start")
        )
        if any(own is not None and own > fact.start and own != its for own, its in starts):
            return False
        if "respectively" in self.after and (fact.measure, fact.entity) != (other.measure, other.entity):
            return False
        between = words(without_hedges(self.text(other.end, fact.start)).lower())
        if fact.unit != other.unit and not (other.unit == "percent" and between[-1:] == ["to"]):
            return False
        return all(word in _LINKS or stem(word) in TIMES | _COMPARISONS for word in between)

    @cached_property
    def words(self) -> Stems:
        """All that the fact calls its measure, with what the quantity adds: "a loss of", "per share", "of GDP"."""
        action = None if self.is_reached and stems(self.head.action or "") <= RISES | FALLS else self.head.action
        phrases = [self.head.measure, self.head.scope, action, self.rate, self.noun]
        if self.fact.unit == "percent" and (whole := _SHARE_OF.match(self.after)):
            phrases.append(f"share {whole[1]}")
        own = all_stems(filter(None, phrases))
        counted = self._neighbour
        if self.fact.unit == "percent" and counted and counted.unit is None and own and own <= _SHARE_OF_PEOPLE:
            return own | stems(f"{counted.measure or ''} {counted.scope or ''}")  # "5 million users, or 9% of people"
        return own

    @cached_property
    def nearby_words(self) -> Stems:
        """The few words before the quantity, back to another figure or clause."""
        return all_stems(words(re.split(r"[\d,;]|\band\b", self.before)[-1])[-4:])

    @cached_property
    def noun(self) -> str | None:
        """The "loss" of "a loss of $3 million"."""
        noun = _NOUN_BEFORE.search(self.before)
        return noun[1] if noun else self.previous.noun if self.previous else None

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

    @cached_property
    def is_reached(self) -> bool:
        """Whether the wording makes it a level, whatever the method says: "rose to", "up from"."""
        if self.previous and self.lead not in ("to", "from", "by"):
            return self.previous.is_reached
        return self.lead in ("to", "from")

    @cached_property
    def is_worded_as_change(self) -> bool:
        lead_in = self.text(self.fact.start - 50, self.fact.start)
        quantities = find_candidates(lead_in + self.fact.quantity + self.after[:40])
        if any(quantity.difference and quantity.start <= len(lead_in) < quantity.end for quantity in quantities):
            return True
        if self.lead in ("to", "from", "at"):
            return False
        is_named = stem(self.noun or "") in RISES | FALLS or stem(self.next_word) in (RISES | FALLS) - {"up", "down"}
        if is_named or self.lead == "by" or self._is_size_of_change:
            return True
        return bool(self.previous and self.previous.is_worded_as_change)

    @property
    def _is_size_of_change(self) -> bool:
        """As in "a rise in sales of $5 million"."""
        return bool(_CHANGE_IN.search(self.before))

    @property
    def is_money(self) -> bool:
        return is_currency((self.fact.unit or "").split(" / ")[0])

    @cached_property
    def is_change(self) -> bool:
        if self.previous and not self.is_worded_as_change:
            return self.previous.is_change and not self.is_reached
        return self.is_worded_as_change or (
            bool(self.fact.change) and not self.is_reached and stem(self.lead) not in _STATES
        )

    def is_called(self, keyword: str) -> bool:
        """Whether the keyword names the number itself: "growth of 2%", "2% growth"."""
        if self._is_size_of_change:
            return False
        beside = all_stems([self.noun or "", self.next_word])
        return not beside.isdisjoint(stems(keyword)) or bool(self.previous and self.previous.is_called(keyword))

    @property
    def is_called_negative(self) -> bool:
        return "negative" in f"{self.lead} {self.head.measure if self.previous is None else ''}".lower()

    @cached_property
    def direction(self) -> Change | None:
        """Up or down, by the nearest word that says so. None if the method says otherwise."""
        if self.previous and self.noun == self.previous.noun:
            return self.previous.direction
        nearest = map(stem, [self.next_word, *reversed(words(self.before))])
        word = next((word for word in nearest if word in RISES | FALLS), None)
        if word is None:
            return self.fact.change
        said: Change = "increase" if word in RISES else "decrease"
        return said if self.fact.change in (None, said) or self.is_worded_as_change else None

    @property
    def has_both_signs(self) -> bool:
        """In "net income (loss) was $(3) million", the number carries the sign."""
        return bool(_BOTH_SIGNS.search(self.head.measure or ""))


def read_in_context(facts: Iterable[Fact]) -> Iterator[Context]:
    previous = None
    for fact in facts:
        context = Context(fact, previous)
        if previous and _borrows_unit(context, previous):
            lender = previous.fact
            base = base_fields(fact.value, fact.value_high, lender.unit)
            borrowed = replace(fact, unit=lender.unit, unit_assumed=lender.unit_assumed, **base)
            context = with_unit if (with_unit := Context(borrowed, previous)).previous else context
        yield (previous := context)


def _borrows_unit(context: Context, previous: Context) -> bool:
    """As in "122 million marks in 1986, from 150 million in 1985"."""
    fact = context.fact
    is_bare = fact.unit is None and not fact.unit_text and context.next_word in ("", "in", "a", "last", "or", "for")
    return is_bare and previous.is_money and abs(fact.value) / 20 < abs(previous.fact.value) < 20 * abs(fact.value)
