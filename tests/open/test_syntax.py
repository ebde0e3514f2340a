import pytest

from numfacts.errors import InputError, UsageError
from numfacts.methods.syntax import load_pipeline, parse, parse_cached, parsing, shortest_path, token_span
from numfacts.records import Span


def test_a_sentence_is_one_tree_with_its_offsets():
    text = "The lake is 12\u00a0km long.\nIt is deep."
    (doc,) = parse(load_pipeline(), [text])
    assert len(doc.text) == len(text)
    assert len(list(doc.sents)) == 1
    assert token_span(doc, Span(12, 17)).root.text == "km"


def test_an_endless_sentence_is_parsed_whole_as_several_trees():
    text = "the lake is 12 km long and " * 70
    (doc,) = parse(load_pipeline(), [text])
    assert doc.text == text
    assert shortest_path(doc[0], doc[-1]) is None


def test_the_cache_parses_only_new_sentences(tmp_path, monkeypatch):
    nlp, parsed = load_pipeline(), []
    (first,) = parse_cached(nlp, ["Orn has 5 lakes."], tmp_path)
    monkeypatch.setattr(parsing, "parse", lambda nlp, texts, skip: parsed.extend(texts) or parse(nlp, texts))
    docs = list(parse_cached(nlp, ["It has 2 inns.", "Orn has 5 lakes.", "It has 2 inns."], tmp_path))
    assert parsed == ["It has 2 inns."]
    assert [doc.to_json() for doc in docs[1:]] == [first.to_json(), docs[0].to_json()]


def test_a_damaged_cache_is_named(tmp_path):
    (tmp_path / parsing.CACHE).write_text("not a database, though long enough to be read as one")
    with pytest.raises(InputError, match="safe to delete"):
        list(parse_cached(load_pipeline(), ["Orn has 5 lakes."], tmp_path))


def test_an_unknown_pipeline_is_a_wrong_call():
    with pytest.raises(UsageError, match="no_such_pipeline"):
        load_pipeline("no_such_pipeline")
