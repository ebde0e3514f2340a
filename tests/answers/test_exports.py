import re
from decimal import Decimal
from pathlib import Path

import pytest
from rdflib import OWL, RDF, RDFS, SDO, Graph

import numfacts
from numfacts import Facts

# What QuickStatements' parser takes: plain decimals, a unit's bare number, a precision, and quoted sources.
LINE = re.compile(
    r"Q\d+\t!?P\d+\t(novalue|-?\d+(\.\d+)?(~\d+(\.\d+)?)?(U\d+)?)"
    r"(\tP585\t\+\d{4}-(00-00T00:00:00Z/9|\d\d-00T00:00:00Z/10|\d\d-\d\dT00:00:00Z/11))?"
    r'(\tS854\t"https?://[^"|*\s]+")?'
)


@pytest.fixture
def known(kb):
    rows = ["Orn,depth,5,Q1,", "Ada,depth,5,Q2,", "Eve,child,,Q3,Bo", "Tavi,population,70,Q4,", "Vik,depth,5,,"]
    return kb(*rows, '"Salem, Oregon",depth,5,Q5,', header="subject,relation,value,qid,object")


def test_quickstatements(fact, known, tmp_path):
    facts = [
        fact("Orn", "elevation", "412.5 ± 0.5 m", "2020", url='https://example.org/a|b "c"/*\td'),
        fact("Orn", "area", "0.0000005 km2", "2020-03-09"),
        fact("Orn", "population", "8,420", "2010-04"),
        fact("Orn", "population", "8,420", "2011"),
        fact("Orn", "gdp", "€25 trillion", "2011"),
        fact("Ada", "child", "three"),
        fact("Ada", "spouse", "0"),
        fact("Ada", "member", "4"),
        fact("Ada", "revenue", "€5 million", "2011-01/2011-03"),
        fact("Vik", "population", "12"),
    ]
    held_back = numfacts.enrich(facts, known).export(tmp_path / "edits.qs")
    lines = (tmp_path / "edits.qs").read_text().splitlines()
    assert all(LINE.fullmatch(line) for line in lines)
    assert [line.replace("T00:00:00Z", "").split("\t") for line in lines] == [
        ["Q2", "P1971", "3"],
        ["Q2", "P26", "novalue"],
        ["Q1", "P2046", "0.0000005U712226", "P585", "+2020-03-09/11"],
        [
            "Q1",
            "P2044",
            "412.5~0.5U11573",
            "P585",
            "+2020-00-00/9",
            "S854",
            '"https://example.org/a%7Cb%20%22c%22/%2A%09d"',
        ],
        ["Q1", "P2131", "25000000000000U4916", "P585", "+2011-00-00/9"],
        ["Q1", "P1082", "8420", "P585", "+2010-04-00/10"],
        ["Q1", "!P1082", "8420", "P585", "+2011-00-00/9"],
    ]
    assert list(held_back.values()) == [1, 1, 1]


@pytest.mark.parametrize(
    ("statements", "fields", "reason"),
    [
        ([("Orn", "population", "about 500")], {}, "a bound or range"),
        ([("Orn", "population", "500 to 600")], {}, "a bound or range"),
        ([("Orn", "population", "500")], {"change": "increase"}, "a change"),
        ([("Orn", "population", "500")], {"status": "expected"}, "forecast"),
        ([("Orn", "population", "500")], {"status": "denied"}, "denial"),
        ([("Orn", "population", "500")], {"status": "earlier"}, "no date"),
        ([("Orn", "population", "500")], {"time": "fiscal 2019"}, "no date"),
        ([("Orn", "population", "500")], {"confidence": 0.7}, "confidence"),
        ([("Orn", "gdp", "$5 billion")], {}, "an assumed unit"),
        ([("Orn", "population", "500"), ("Orn", "population", "700")], {}, "disagree"),
        ([("Salem", "population", "500")], {}, "part of a name"),
        ([("Tavi", "population", "500")], {}, "conflict"),
        ([("Nobody", "population", "500")], {}, "unknown subject"),
    ],
)
def test_doubtful_claims_are_held_back(fact, known, tmp_path, statements, fields, reason):
    verdicts = numfacts.enrich([fact(*statement, **fields) for statement in statements], known)
    for path in tmp_path / "edits.qs", tmp_path / "claims.ttl":
        [given] = verdicts.export(path)
        assert (reason in given, path.read_text()) == (True, "")


def test_turtle_parses_back_to_the_same_claims(fact, known, tmp_path):
    sentence = 'It said """31""" > \\ <b>\n.'
    facts = [fact("Vik", "land <area>", f"{n}.25 km2", str(1000 + n), sentence=sentence) for n in range(600)]
    facts += [fact("Ada", "child", "two", "1990"), fact("Ada", "child", "three", "2000")]
    facts += [fact("Eve", "child", "more than 3"), fact("Vik", "campus", "2 to 4", pattern="cardinal")]
    numfacts.enrich(facts, known).export(tmp_path / "claims.ttl", include=["incomplete", "bounds"])
    graph = Graph().parse(tmp_path / "claims.ttl")

    def label(node):
        return str(graph.value(node, RDFS.label))

    values = [
        (
            label(subject),
            label(relation),
            number.value,
            *(str(graph.value(node, SDO[n])) for n in ("unitText", "temporalCoverage")),
        )
        for node, number in graph.subject_objects(SDO.value)
        for subject, relation in graph.subject_predicates(node)
    ]
    assert sorted(values) == [(f.entity, f.relation, Decimal(f.value), f.unit, f.date) for f in facts[:600]]
    assert sentence in {str(text) for text in graph.objects()}
    restrictions = {
        (label(graph.value(None, RDF.type, node)), label(graph.value(node, OWL.onProperty)), name, limit.value)
        for name in ("cardinality", "minCardinality", "maxCardinality")
        for node, limit in graph.subject_objects(OWL[name])
    }
    assert restrictions == {
        ("Ada", "child", "cardinality", 3),
        ("Eve", "child", "minCardinality", 4),
        ("Vik", "campus", "minCardinality", 2),
        ("Vik", "campus", "maxCardinality", 4),
    }


def test_the_command_says_what_it_held_back(fact, known, run):
    Facts([fact("Orn", "population", "500"), fact("Eve", "child", "two")]).save("facts.jsonl")
    status, rows, err = run("enrich", "facts.jsonl", "--kb", known, "-o", "edits.qs", "--export", "claims.ttl")
    assert (status, rows, Path("edits.qs").read_text()) == (0, [], "Q1\tP1082\t500\n")
    assert "1 of 2 claims exported to claims.ttl\nnumfacts: 1 held back for the verdict incomplete" in err
