"""One claim against what a knowledge base holds of its subject and relation."""

import math
from collections import defaultdict
from typing import NamedTuple

from numfacts.answers.claims import Statement
from numfacts.answers.knowledge import Known
from numfacts.answers.periods import EARLIER, span_of, years_of
from numfacts.answers.precision import Interval, last_digit, reach
from numfacts.grammar import matches, same_dimension, unit_symbol


class Judgement(NamedTuple):
    verdict: str
    known: Known | None = None
    missing: int | None = None
    note: str | None = None
    caution: str | None = None
    """Why it should not be exported, whatever the verdict."""


class Holdings:
    """A subject's numbers and objects under one relation, as far as they compare with values in `unit`.

    `is_yearly` says that a year's value is a sum or an average, so that neither a month's nor an undated one is it.
    """

    def __init__(
        self, numbers: list[Known], n_objects: int, unit: str | None, *, is_yearly: bool, tolerance: float | None
    ) -> None:
        self._listed = Known(n_objects, may_grow=True) if n_objects else None
        self._all = numbers or ([self._listed] if self._listed else [])
        self._is_yearly, self._tolerance = is_yearly, tolerance
        self._by_year: dict[int, list[Known]] = defaultdict(list)
        self._undated: list[Known] = []
        self._comparable = [known for known in self._all if not known.fault and same_dimension(unit, known.unit)]
        for known in self._comparable:
            (self._undated if known.year is None else self._by_year[known.year]).append(known)

    def judge(self, claim: Statement, period: str | None, *, is_last_word: bool) -> Judgement:
        """`is_last_word`: the text has no value that an undated one is more likely to be."""
        if not self._all:
            return Judgement("new")
        if not self._comparable or (claim.unit is None and claim.unit_text):
            known = self._all[-1]
            why = known.fault or f"the KB has it {f'in {unit_symbol(known.unit)}' if known.unit else 'as a count'}"
            return Judgement("new", known, note=f"not compared: {why}", caution="a unit that doesn't compare")
        return self._judge_undated(claim) if period is None else self._judge_dated(claim, period, is_last_word)

    def agrees_with_undated(self, claim: Statement) -> bool:
        return any(self._agrees(claim, known) for known in self._undated)

    def _judge_dated(self, claim: Statement, period: str, is_last_word: bool) -> Judgement:
        if same := self._of_period(period):
            return self._compare(claim, same)
        if self._undated:
            judgement = self._compare(claim, self._undated)
            is_present = is_last_word and not self._by_year and period != EARLIER and claim.status != "earlier"
            if judgement.verdict == "confirmed" or is_present:
                return judgement._replace(note=judgement.note or "the KB gives no date")
            if not self._by_year:
                return Judgement("other period", judgement.known, note="the KB gives no date")
        wanted = max(years_of(period) or self._by_year)
        nearest = wanted if wanted in self._by_year else min(self._by_year, key=lambda year: abs(year - wanted))
        return Judgement("other period", self._by_year[nearest][0])

    def _of_period(self, period: str) -> list[Known]:
        days = span_of(period)
        if not days or days.first[0] != days.last[0]:
            return []
        in_year = self._by_year.get(days.first[0], [])
        if days.first[1:] == (1, 1) and days.last[1:] == (12, 31):
            return in_year
        spans = ((known, span_of(known.date or f"{known.year:04}")) for known in in_year)
        return [
            k for k, its in spans if its and (its == days if self._is_yearly else its.holds(days) or days.holds(its))
        ]

    def _judge_undated(self, claim: Statement) -> Judgement:
        latest = self._by_year[max(self._by_year)] if self._by_year else []
        if self._is_yearly and len(self._by_year) > 1 and not self._undated:
            return Judgement("other period", latest[0], note="the text gives no date")
        present = [known for known in self._comparable if known.preferred] or [*self._undated, *latest]
        judgement = self._compare(claim, present)
        former = (known for known in self._comparable if known not in present)
        if judgement.verdict == "conflict" and (past := [known for known in former if self._agrees(claim, known)]):
            return Judgement("other period", past[-1], note="the text gives no date, and agrees with a former value")
        return judgement

    def _compare(self, claim: Statement, numbers: list[Known]) -> Judgement:
        known = next((known for known in numbers if self._agrees(claim, known)), None)
        agrees = known is not None
        known = known or min(numbers, key=lambda known: abs(claim.value_in(known.unit) - known.value))
        if agrees or known.may_grow:
            # A count that the KB states, even rightly, may be more than the objects that it lists.
            listed = self._listed or (known if known.may_grow else None)
            least = fewest(claim)
            if listed and least > listed.value and not self._agrees(claim, listed) and (agrees or least > known.value):
                return Judgement("incomplete", listed, missing=least - int(listed.value))
        if (
            agrees
            and not known.may_grow
            and _is_rounded_down(claim)
            and known.value > 2 * claim.value_in(known.unit) > 0
        ):
            return Judgement("conflict", known, note="within the bound, but over twice the figure")
        return Judgement("confirmed" if agrees else "conflict", known)

    def _agrees(self, claim: Statement, known: Known) -> bool:
        if claim.is_point and not claim.tolerance:
            if self._tolerance is not None:
                return matches(claim.value, claim.unit, known.value, known.unit, within=self._tolerance)
            if known.may_grow and claim.bound is None:
                return claim.value == known.value
        slack = abs(known.value) * (self._tolerance or 0)
        if claim.is_point and claim.unit != known.unit:  # The KB's value may be a rounded conversion of this one.
            size = abs(known.value)
            slack = max(slack, min(last_digit(size), size / 100), min(reach(size), size / 1000))
        held = Interval(*known.margin) if known.margin else Interval(known.value - slack, known.value + slack)
        return claim.allowed(known.unit).overlaps(held)


def _is_rounded_down(claim: Statement) -> bool:
    """ "Over 15 million" tells the size, as "more than 1,000" need not."""
    return claim.bound == "more than" and claim.value > 10 and float(f"{claim.value:.1g}") != claim.value


def fewest(claim: Statement) -> int:
    """How many objects there are at least, by the claim."""
    if claim.bound in ("at most", "less than"):
        return 0
    return math.floor(claim.value) + (claim.bound == "more than")
