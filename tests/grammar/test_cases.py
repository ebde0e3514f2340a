"""Case files. In cases/, a sentence is followed by its quantities, indented, as `describe` writes them."""

import json
import math
from collections.abc import Iterator
from pathlib import Path

import pytest

import numfacts
from numfacts.grammar import Quantity, convert, find_candidates, find_quantities

HERE = Path(__file__).parent
REPORTED = [json.loads(line) for line in (HERE / "reported.jsonl").read_text(encoding="utf-8").splitlines()]


def describe(text: str, quantity: Quantity) -> str:
    parts = [
        f"{text[quantity.start : quantity.end]} = {quantity.value:.15g}",
        quantity.value_high is not None and f"to {quantity.value_high:.15g}",
        quantity.tolerance is not None and f"± {quantity.tolerance:.15g}",
        quantity.unit or (quantity.unit_text and f"unknown({quantity.unit_text})"),
        quantity.unit_assumed and "[assumed]",
        quantity.bound and f"[{quantity.bound}]",
        quantity.restates and "[restates]",
        quantity.difference and (quantity.unit or "").startswith("degree_") and "[difference]",
    ]
    return " ".join(filter(None, parts))


def read_cases() -> Iterator[tuple[str, list[str]]]:
    for path in sorted(HERE.glob("cases/*.txt")):
        cases: list[tuple[str, list[str]]] = []
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith(" "):
                cases[-1][1].append(line.strip())
            elif line and not line.startswith("#"):
                cases.append((line, []))
        yield from cases


@pytest.mark.parametrize(("text", "expected"), list(read_cases()))
def test_case(text, expected):
    assert [describe(text, quantity) for quantity in find_quantities(text, vague=True)] == expected


@pytest.mark.parametrize("case", REPORTED, ids=lambda case: case["kind"])
def test_fault_reported_against_a_similar_tool(case):
    found = numfacts.quantities(case["text"])
    assert [fact.quantity for fact in found] == [wanted["quantity"] for wanted in case["quantities"]]
    for fact, wanted in zip(found, case["quantities"], strict=True):
        assert case["text"][fact.start : fact.end] == fact.quantity
        assert math.isclose(convert(fact.value, fact.unit, wanted["unit"]), wanted["value"])
        assert fact.value_high == wanted.get("value_high")


def test_a_change_of_temperature_has_no_offset():
    change, level = numfacts.quantities("The lake warmed by 2 °C and reached 20 °C.")
    assert (change.base_value, level.base_value, level.base_unit) == (2, 293.15, "kelvin")


def test_unit_text_keeps_the_characters_as_written():
    assert [quantity.unit_text for quantity in find_quantities("Take 75 μg at 20ºC.")] == ["μg", "ºC"]


def test_words_broken_across_lines_keep_their_offsets():
    text = "It is 12 kilo-\nmetres long, cost $3 mil-\r\n  lion, took sev\xadenty days and twenty-\nfive men."
    found = [(text[each.start : each.end], each.value, each.unit) for each in find_quantities(text)]
    assert found == [
        ("12 kilo-\nmetres", 12, "kilometer"),
        ("$3 mil-\r\n  lion", 3_000_000, "USD"),
        ("sev\xadenty days", 70, "day"),
        ("twenty-\nfive", 25, None),
    ]


def test_ordinals_come_only_when_asked_for():
    text = "Her twenty-first novel, the 3rd in the series, has 12 chapters and came out on 4th May."
    assert [quantity.value for quantity in find_quantities(text)] == [12]
    found = [(quantity.value, quantity.kind) for quantity in find_quantities(text, ordinals=True)]
    assert found == [(21, "ordinal"), (3, "ordinal"), (12, "cardinal")]


def test_candidates_include_the_doubtful_but_no_restatement_or_vague_amount():
    text = "Thousands of fans saw Labour 191 run 5 km (3.1 mi)."
    assert [(quantity.value, quantity.doubtful) for quantity in find_candidates(text)] == [(191, True), (5, False)]
