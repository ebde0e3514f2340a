"""The default counter, on the real model."""

from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import numfacts

LINES = Path(__file__).with_name("cases.txt").read_text(encoding="utf-8").splitlines()
CASES = [line for line in LINES if line and not line.startswith("#")]


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    relation, subject, expected, text = (cell.strip() for cell in case.split("|"))
    facts = numfacts.count(text, relation, subject=subject or None)
    assert ([f"{fact.bound or ''} {fact.value}".strip() for fact in facts] or ["none"]) == [expected]


def test_the_row_shows_its_evidence():
    text = "Ann Lee is a chemist. She has three sons and two daughters. They live in Orn."
    (fact,) = numfacts.count({"id": "lee", "text": text}, "children")
    assert (fact.document, fact.entity, fact.relation) == ("lee", "Ann Lee", "child")
    assert (fact.attribute, fact.value, fact.unit) == ("number of children", 5, None)
    assert fact.sentence == "She has three sons and two daughters."
    assert text[fact.start : fact.end] == fact.quantity == "three sons and two"
    assert (fact.phrase, fact.pattern) == ("three + two", "cardinal + cardinal")


def test_a_count_of_a_stated_year_is_dated():
    assert numfacts.count("In 1990 the university had three campuses.", "campuses")[0].date == "1990"
    assert numfacts.count("It was founded in 1990 and has three campuses.", "campuses")[0].date is None


@pytest.mark.parametrize("text", ["Born in Orn, she has two sons.", "Two of her three sons live in Orn."])
def test_an_opening_word_is_not_taken_for_the_subject(text):
    assert [fact.entity for fact in numfacts.count(text, "child")] == [None]


def test_a_count_that_is_over_says_so():
    (fact,) = numfacts.count("The university originally had three campuses.", "campuses")
    assert (fact.value, fact.status) == (3, "earlier")


def test_weak_evidence_needs_a_lower_threshold():
    text = "Lee drove her sons to Orn."
    assert not numfacts.count(text, "child", subject="Ann Lee")
    (fact,) = numfacts.count(text, "child", subject="Ann Lee", min_confidence=0)
    assert (fact.value, fact.bound) == (2, "at least")


def test_a_count_is_in_doubt_when_the_text_shows_more():
    sure = "Lee has one child."
    assert numfacts.count(sure, "child", subject="Ann Lee")
    assert not numfacts.count(f"{sure} Lee drove her sons to Orn.", "child", subject="Ann Lee")


def test_wrapped_lines_read_as_one():
    (fact,) = numfacts.count("She has three\nsons and two\ndaughters.", "child")
    assert fact.value == 5


WORDS = """She He they Ann Lee has had married never no a her their first third one two 12 twins trio sons daughter
children wife members districts into and with of than more times only another , . : ( ) 's - \n""".split(" ")  # noqa: SIM905


@cache
def all_relations():
    return numfacts.load_counter(["child", "spouse", "member", "subdivision", "work"], min_confidence=0)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join))
def test_any_text_gives_at_most_one_grounded_row_for_each_relation(text):
    facts = all_relations()(text)
    assert len({fact.relation for fact in facts}) == len(facts)
    for fact in facts:
        assert text[fact.start : fact.end] == fact.quantity
        assert fact.quantity in fact.sentence
        assert 0 < fact.confidence <= 1
