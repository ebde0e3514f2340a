import datetime
import subprocess
import sys

import pandas
import pytest

import numfacts

TEXT = "Lake Tavi has an area of 31 km²."


def test_importing_and_asking_for_help_load_nothing_heavy():
    heavy = "{'numpy', 'pint', 'onnxruntime', 'duckdb', 'spacy', 'torch', 'lxml', 'pandas'}"
    script = f"import sys, numfacts.cli; print(*{heavy} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


def test_pipe_gives_one_list_for_each_document_of_any_kind():
    documents = [TEXT, {"id": 7, "text": TEXT}, {"text": float("nan")}, numfacts.Document(text=TEXT, id="d"), ""]
    results = list(numfacts.load(min_confidence=0).pipe(iter(documents)))
    assert [[fact.document for fact in facts] for facts in results] == [[None], ["7"], [], ["d"], []]
    assert results[0] == numfacts.extract(TEXT, min_confidence=0)


def test_facts_held_back_are_counted():
    extractor = numfacts.load(min_confidence=1)
    assert len(extractor(TEXT)) + extractor.tally["facts held back"] == 1


@pytest.mark.parametrize("documents", [TEXT, [b"bytes"], [{"body": TEXT}], pandas.DataFrame({"text": [TEXT]})])
def test_pipe_refuses_what_is_not_documents(documents):
    with pytest.raises(numfacts.NumfactsError):
        list(numfacts.load().pipe(documents))


def test_quantities_have_stated_scales_but_no_entity():
    [fact] = numfacts.quantities({"subject": "Orn", "text": "(Dollars in millions)\n\nRevenue was $48."})
    assert (fact.value, fact.entity) == (48_000_000, None)


def test_half_an_emoji_moves_no_offset():
    [fact] = numfacts.quantities("\ud83d It is 5 km long.")
    assert (fact.start, fact.quantity) == (8, "5 km")


@pytest.mark.parametrize("written", [datetime.date(2024, 5, 2), pandas.Timestamp("2024-05-02 10:30"), 2024])
def test_a_date_may_be_given_as_it_is_in_a_record(written):
    [fact] = numfacts.extract("Orn had a population of 8,420 last year.", date=written, min_confidence=0)
    assert fact.date == "2023"
