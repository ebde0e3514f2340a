import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import numfacts

TEXT = "Orn Ferries had revenue of $48 million in 2023. Lake Tavi has a maximum depth of 64 metres."
PHRASES = {"quantity": "", **{name: f"{name}_" for name in ("mention", "measure", "scope", "action", "time")}}


@pytest.mark.parametrize("line_end", ["\n", "\r\n        "])
def test_wrapping_and_indents_change_no_fact(line_end):
    def meaning(facts):
        return [(fact.entity, fact.attribute, fact.value, fact.unit, fact.date, fact.confidence) for fact in facts]

    clean = meaning(numfacts.extract(TEXT, min_confidence=0))
    assert [row[2] for row in clean] == [48_000_000, 64]
    for width in range(30, 90, 3):
        text = line_end.join(textwrap.wrap(TEXT, width))
        facts = numfacts.extract(text, min_confidence=0)
        assert meaning(facts) == clean, width
        for row in map(numfacts.Fact.to_dict, facts):
            quoted = {name: (row[f"{prefix}start"], row[f"{prefix}end"]) for name, prefix in PHRASES.items()}
            assert all(text[start:end] == row[name] for name, (start, end) in quoted.items() if start is not None)


@settings(derandomize=True, deadline=None, database=None, max_examples=50)
@given(st.lists(st.sampled_from(["😀", "it is", "5", "km", "$7", "million", ".", " ", "      ", "\r\n", "\xa0"])))
def test_offsets_are_those_of_the_original(words):
    for fact in numfacts.quantities(text := " ".join(words)):
        assert text[fact.start : fact.end] == fact.quantity == fact.quantity.strip()
        assert text.startswith(fact.sentence, fact.sentence_start)


def test_pages_follow_and_numbers_set_apart_stay_apart():
    text = "It is 5      km to the pier, as it was. It has 12   500 kg boats."
    facts = numfacts.quantities(numfacts.Document(text=text, page_starts=(0, text.index("500"))))
    assert [(fact.quantity, fact.page) for fact in facts] == [("5      km", 1), ("12", 1), ("500 kg", 2)]
