import pickle

import pytest
import spacy
from spacy.tokens import DocBin

import numfacts

TEXT = "😀 Lake Tavi has an area of 31 sq km. Orn Ferries has 14 ships."
TEXTS = [TEXT, "No numbers.", "", "The star weighs 2 × 10³⁰ kg."]


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("numfacts", config={"min_confidence": 0.0})
    return nlp


def facts_of(docs):
    return [doc._.facts for doc in docs]


def test_a_doc_gets_the_facts_of_extract_and_a_span_for_each(nlp):
    doc = nlp(TEXT)
    assert doc._.facts == numfacts.extract(TEXT, min_confidence=0)
    assert [span.text for span in doc.spans["quantities"]] == ["31 sq km", "14"]


def test_facts_survive_docbin(nlp):
    stored = DocBin(docs=nlp.pipe(TEXTS), store_user_data=True).to_bytes()
    assert facts_of(DocBin().from_bytes(stored).get_docs(nlp.vocab)) == facts_of(map(nlp, TEXTS))


def test_other_processes_give_the_same_facts(nlp):
    expected = facts_of(map(nlp, TEXTS))
    assert facts_of(nlp.pipe(TEXTS, n_process=2, batch_size=1)) == expected
    assert facts_of(pickle.loads(pickle.dumps(nlp)).pipe(TEXTS)) == expected


def test_settings_survive_saving(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("numfacts", config={"schema": "places", "min_confidence": 0.0, "attr": "sizes", "spans_key": "sizes"})
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)(TEXT)
    assert [(fact.relation, fact.value) for fact in doc._.sizes] == [("area", 31)]
    assert [span.text for span in doc.spans["sizes"]] == ["31 sq km"]
