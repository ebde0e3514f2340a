"""Finishing as users meet it: a document's date, the default model, and text of any shape."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import numfacts
from numfacts.finishing import finish
from numfacts.finishing.dates.periods import read_date
from numfacts.grammar import find_candidates
from numfacts.methods.facts import build_fact
from numfacts.records import Document, Span
from numfacts.runner import load_quantities
from numfacts.text import split_sentences

PIECES = [
    *("It", "He", "they", "We", "its", "The town", "the company", "Orn", "Mr Maar", "Edvin Maar", "Velmo Inc.", "US"),
    *(
        "(NBT)",
        "Bank of",
        "'s",
        "is a town",
        "said",
        "was",
        "and",
        "of",
        "in",
        "to",
        "respectively",
        "between",
        "since",
    ),
    *("$5", "4%", "12 km", "2019", "2018-19", "0000", "9999", "FY20", "May", "31", "Q4", "end-", "last year", "Monday"),
    *("a year earlier", "50 years ago", "three months ended", "fiscal year ended June 30", "first 50 quarters", "H4"),
    *("same period", "(in millions)", "per share", ",", ".", ":", '"', "(", ")", "\n", "\n\n", "İ", "—"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=30).map(" ".join)


@pytest.mark.parametrize(
    ("written", "iso"),
    [
        *((written, "2020-03-05") for written in ("2020-03-05T10:00:00Z", "5-MAR-2020", "March 5, 2020", "5.3.2020")),
        ("25/03/2020", "2020-03-25"),
        ("03/25/2020", "2020-03-25"),
        ("March 2020", "2020-03"),
        ("2020", "2020"),
        ("05/03/2020", "2020"),
        ("March 5", "None"),
    ],
)
def test_a_date_is_read_as_far_as_it_is_certain(written: str, iso: str) -> None:
    assert str(read_date(written)) == iso


@pytest.mark.parametrize(("written", "cause"), [("soon", "not a date"), ("05/03/2020", "day or the month first")])
def test_a_date_that_cannot_be_used_is_reported(written: str, cause: str) -> None:
    extractor = load_quantities()
    with pytest.raises(numfacts.UsageError, match=cause):
        extractor("It is 5 km long.", date=written)
    extractor({"text": "It is 5 km long.", "date": written})
    assert [count for reason, count in extractor.tally.items() if cause in reason] == [1]


def test_the_default_model_gives_rows_that_stand_alone() -> None:
    text = "The company had revenue of $5 million last year."
    (fact,) = numfacts.extract(text, subject="Velmo", date="2020-03-12", min_confidence=0)
    assert (fact.entity, fact.mention, fact.date) == ("Velmo", "company", "2019")


def test_a_restatement_is_a_quantity_but_no_second_fact() -> None:
    text = "The river is 5 km (3.1 mi) long. The bridge cost £2m ($3m)."
    assert [fact.quantity for fact in numfacts.quantities(text)] == ["5 km", "3.1 mi", "£2m", "$3m"]
    assert [fact.quantity for fact in numfacts.extract(text, min_confidence=0)] == ["5 km", "£2m"]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    texts, st.none() | texts, st.none() | texts, st.sampled_from([None, "2020", "2020-02-29", "0001-01-01"]), st.data()
)
def test_any_text_keeps_its_facts_and_offsets(
    text: str, title: str | None, subject: str | None, date: str | None, data: st.DataObject
) -> None:
    document = Document(text=text, title=title, subject=subject, date=date)
    sentences = list(split_sentences(text))
    raw = []
    for sentence in sentences:
        ends = st.lists(st.integers(0, len(sentence.text)), min_size=2, max_size=2, unique=True)
        spans = st.none() | ends.map(lambda pair: Span(*sorted(pair)))
        for quantity in find_candidates(sentence.text):
            phrases = {phrase: data.draw(spans) for phrase in ("mention", "measure", "time")}
            raw.append(build_fact(sentence, quantity, **phrases))
    facts = finish(raw, document, sentences)
    assert {fact.start for fact in raw if fact.value} <= {fact.start for fact in facts}
    for fact in facts:
        for phrase in ("mention", "measure", "scope", "time"):
            if (start := getattr(fact, f"{phrase}_start")) is not None:
                assert text[start : getattr(fact, f"{phrase}_end")] == getattr(fact, phrase)
        assert all(end == ".." or read_date(end) for end in (fact.date or "..").split("/"))
