import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numfacts.text import split_sentences

# A bar stands where one sentence ends and the next starts.
RUNNING_TEXT = [
    "Sales rose 4.5%. |2019 was better. |eFerry made $5.2m. |Was it enough? |No.",
    "The pier lies at 35 m. |Skerry lies 12 km. north of it. |It has 5 sq. mi. of land.",
    "Dr. A. B. Orn paid approx. 5,000 dollars on Jan. 5 at 10 a.m. EST for Vol. 85, No. 2.",
    "Orn Inc. said it had bought Tavi Ltd. |The price was $4 million.",
    '"We have 14 ships. |They are old. |"But 2 are new," she said. |"We sold 3." |He left.',
    "“It is 5 km. |We walk it.” |The song “Why?” (1975) sold 2 million copies.",
    'The bolt is 5" long. |The nut is 1" wide.',
    "The founder of the firm died in the spring, aged 48. |He left 3 ships to his 2 sons.",
    "The yard will build more ships next year - if it can - and hire 40 welders - at a price.",
    "The island reached No. 23 in the ranking of the year. |It fell to No. 40.",
]
LAID_OUT = [
    "Annual review\n\n|Sales rose 5%.",
    "Annual review\n|Sales at the company rose by 5% in the year, and its costs fell by 2%.",
    "Population: 8,420\r\n|Area: 46 km2\r\n|Elevation: 35 m",
    "It is 64\xa0m.\xa0|Orn is deeper.",
    "It has:\n|- 14 ships\n|- 3 piers",
    "Ranks:\n|1) Orn has 5\n|2) Tavi has 4",
    "Revenue rose to\r\n$48 million.\f|Costs fell.",
]


def texts(text):
    return [sentence.text for sentence in split_sentences(text)]


@pytest.mark.parametrize("marked", RUNNING_TEXT + LAID_OUT)
def test_sentences(marked):
    assert texts(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize("marked", RUNNING_TEXT)
def test_hard_wrapping_at_any_width_changes_no_sentence(marked):
    text = marked.replace("|", "")
    for width in range(40, 81):
        assert [" ".join(part.split()) for part in texts(textwrap.fill(text, width))] == texts(text), width


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*' .?"“”(\n\r\t\xa0😀é', "5 m", ". ", "The ", "No", "1. A", "[3]"])).map("".join))
def test_offsets_are_exact_and_nothing_is_lost(text):
    sentences = list(split_sentences(text))
    assert all(text[sentence.start : sentence.end] == sentence.text for sentence in sentences)
    assert "".join("".join(texts(text)).split()) == "".join(text.split())
