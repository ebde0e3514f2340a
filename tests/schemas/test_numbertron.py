import json

import numpy as np
import pytest

import numfacts
from numfacts.cli import main
from numfacts.errors import UsageError
from numfacts.kb import Entry
from numfacts.methods.numberrule.pairs import load_parser
from numfacts.methods.numbertron.perceptron import Graph
from numfacts.methods.numbertron.supervision import build_graphs, index_kb
from numfacts.methods.numbertron.training import collect_pairs
from numfacts.records import Document
from numfacts.schemas import load_schema

SCHEMA = load_schema("countries")
COUNTRIES = "Peru", "Chile", "Kenya", "Ghana", "Nepal", "Spain", "Italy", "Japan"


@pytest.fixture(autouse=True)
def parses_in_a_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("numfacts.methods.syntax.parsing.cache_folder", lambda: tmp_path)


def percent(relation, value, year=None):
    return Entry(subject="Republic of Peru", relation=relation, value=value, unit="percent", year=year)


def nodes(text, *entries, matching="both"):
    pairs = collect_pairs([Document(text=text)], SCHEMA, load_parser(SCHEMA, None))
    (graph,) = build_graphs(pairs, index_kb(entries, SCHEMA), matching, delta=0.2)
    return [node for node in graph if node.relation.name == "inflation"]


@pytest.mark.parametrize(("matching", "true"), [("both", [5.5]), ("kb", [5.5, 5.2]), ("keywords", [5.5, 9])])
def test_a_number_is_true_within_delta_and_with_a_keyword(matching, true):
    text = "Inflation in Peru was 5.5%. Turnout in Peru was 5.2%. Inflation in Peru was 9%."
    assert [node.value for node in nodes(text, percent("inflation", 5), matching=matching) if node.label] == true


def test_a_sentence_is_compared_with_the_year_that_it_names():
    text = "Inflation in Peru was 5% in 2001. Inflation in Peru was 5.1% in 2002."
    found = nodes(text, percent("inflation", 5, 2001), percent("inflation", 9, 2002))
    assert [node.label for node in found] == [True, False]


def test_changes_and_match_mines_are_cleaned_away():
    mine = "Peru scored " + ", ".join(f"{n}%" for n in range(100)) + "."
    text = f"Inflation in Peru was 5%. Inflation in Peru rose by 4.9%. {mine}"
    assert [node.value for node in nodes(text, percent("inflation", 5))] == [5]


def test_confusable_entries_are_cleaned_away():
    entries = percent("inflation", 5, 2001), percent("gdp_growth", 5.01, 2001), percent("inflation", 9, 2002)
    assert index_kb(entries, SCHEMA) == {("peru", "inflation"): [entries[2]]}


@pytest.mark.parametrize(
    ("join", "expected"),
    [("or", [True, True, True, True]), ("atleast", [False, True, True, True]), ("agreeing", [True, True, True, False])],
)
def test_join_potentials(join, expected):
    verbs = [("was", 5), ("hit", 5), ("reached", 5), ("was", 5.2), ("was", 5.4), ("was", 40)]
    text = " ".join(f"Inflation in Peru {verb} {value}%." for verb, value in verbs)
    graph = Graph(nodes(text, percent("inflation", 5)), lambda relation, pair: [0])
    z = np.array([True, False, False, True, True, True])
    assert graph.infer_n(z, join, delta=0.2).tolist() == expected


def train(folder, subjects):
    lines = (
        f"Inflation in {name} was {3 + n}.5 percent. Turnout in {name} was {60 + n} percent. "
        f"{name} has a population of {10 + n} million. {name} sold {2000 + n * 111:,} cars."
        for n, name in enumerate(COUNTRIES)
    )
    rows = (f"{name},inflation,{3.4 + n},%\n{name},population,{10 + n},million" for n, name in enumerate(subjects))
    corpus, kb = folder / "corpus.txt", folder / "kb.csv"
    corpus.write_text("\n".join(lines))
    kb.write_text("\n".join(["subject,relation,value,unit", *rows]))
    with pytest.raises(SystemExit) as exit:
        main(f"train numbertron {corpus} --kb {kb} --schema countries -o {folder / 'model'}".split())
    return exit.value.code


def test_a_trained_model_reads_an_entity_that_it_never_saw(tmp_path):
    assert train(tmp_path, COUNTRIES) == 0
    assert json.loads((tmp_path / "model/manifest.json").read_text())["method"] == "numbertron"
    text = "Inflation in Fiji was 6.5 percent. Turnout in Fiji was 64 percent. Cuba has a population of 11 million."
    facts = numfacts.load(tmp_path / "model")(text)
    assert [(f.entity, f.relation, f.value) for f in facts] == [
        ("Fiji", "inflation", 6.5),
        ("Cuba", "population", 11e6),
    ]


def test_a_kb_about_other_entities_gives_a_message_and_no_model(tmp_path, capsys):
    assert train(tmp_path, ["Orn"]) == 1
    assert "check the names" in capsys.readouterr().err
    assert not (tmp_path / "model").exists()


def test_the_shipped_model():
    facts = numfacts.load("numbertron")("Portugal has a population of 10.4 million. Portugal won 3,000 medals.")
    assert [(fact.entity, fact.relation, fact.value) for fact in facts] == [("Portugal", "population", 10_400_000)]


def test_the_shipped_model_refuses_relations_that_it_never_learned():
    with pytest.raises(UsageError, match="not trained for revenue"):
        numfacts.load("numbertron", schema="companies")
