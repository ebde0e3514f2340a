import random

import pytest

import numfacts
from numfacts import Facts, UsageError
from numfacts.answers import pivot
from numfacts.answers.periods import period_of


def shown(rows):
    return [{name: row[name] for name in rows.layout.shown if row[name] is not None} for row in rows]


def test_a_row_for_each_entity_and_period_in_one_unit_a_column(fact):
    rows = numfacts.table(
        [
            fact("Tavi", "area", "1,200 hectares", "2020"),
            fact("Orn", "area", "31 km2", "2020"),
            fact("the Orn", "population", "8,420", "2020"),
            fact("Orn", "area", "30 km2", "2010"),
        ]
    )
    assert shown(rows) == [
        {"entity": "Orn", "period": "2010", "area (km²)": 30},
        {"entity": "Orn", "period": "2020", "area (km²)": 31, "population": 8420},
        {"entity": "Tavi", "period": "2020", "area (km²)": 12},
    ]
    assert rows[2]["area (km²) evidence"] == "1,200 hectares: “Tavi has a area of 1,200 hectares.” (report 1)"
    assert rows.to_pandas()["population"].sum() == 8420


@pytest.mark.parametrize(
    ("statements", "value"),
    [
        (["1.2 billion", "1,210,854,977"], 1_210_854_977),
        (["1.20 billion", "1,210,854,977"], None),
        (["1.2 billion", "1.3 billion"], None),
        (["1 million", "1.4 million"], None),
        (["about 8,000", "8,420", "more than 8,000", "8,000 to 9,000"], 8420),
        (["8,420", "more than 9,000"], None),
        (["3", "4"], None),
        (["3%", "3.5%"], None),
        (["5%", "5.3%"], 5.3),
        (["5.0%", "5.3%"], None),
        (["10%", "12%"], None),
        (["4½ percent", "4.6%"], 4.6),
        (["1,601 m", "1,601 m", "5,251 ft"], 1600.5048),
        (["1.2 billion", "1.18 billion", "1.21 billion"], None),
    ],
)
def test_statements_merge_within_their_rounding_or_conflict(fact, statements, value):
    facts = [fact("Orn", "size", words) for words in statements]
    for ordered in facts, facts[::-1]:
        [row] = numfacts.table(ordered)
        assert (list(row.values())[2], row["conflicts"] is None) == (value, value is not None)


def test_a_conflict_names_its_values_and_keeps_the_evidence_of_each(fact):
    facts = [fact("Orn", "population", words) for words in ["9,100", *["8,420"] * 7]]
    [row] = rows = numfacts.table(facts)
    assert row["conflicts"] == "population: 8,420 or 9,100"
    assert "9,100: “Orn" in row["population evidence"]
    assert rows.notes == ["cells whose values disagree: 1"]
    assert [(r["value"], r["support"], r["conflict"]) for r in numfacts.table(facts, long=True)] == [
        (8420, 7, True),
        (9100, 1, True),
    ]


def test_support_raises_confidence_but_a_copied_row_does_not(fact):
    one, other = (fact("Orn", "population", "8,420", confidence=0.6) for _ in range(2))
    assert [numfacts.table(facts)[0]["population confidence"] for facts in ([one, one], [one, other])] == [0.6, 0.84]


def test_only_levels_fill_cells(fact):
    others = [{"change": "increase"}, {"status": "expected"}, {"status": "denied"}]
    facts = [fact("Orn", "population", "500", **fields) for fields in others]
    facts += [fact("Orn", "population", "8,420"), fact("Orn", "population", "7,000", status="earlier")]
    rows = numfacts.table([*facts, fact("Tavi", "population", "more than 300"), fact(None, "population", "12")])
    assert shown(rows) == [
        {"entity": "Orn", "population": 8420},
        {"entity": "Orn", "period": "earlier", "population": 7000},
        {"entity": "Tavi", "ranges": "population: > 300"},
    ]
    assert rows.notes == ["facts that fill no cell: a change 1, a denial 1, a forecast 1, no entity 1"]


def test_currencies_quarters_and_variants_stay_apart(fact):
    rows = numfacts.table(
        [
            fact("Acme", "revenue", "$5 million", "2019"),
            fact("Acme", "revenue", "$5 million a year", "2019-01/2019-12"),
            fact("Acme", "revenue", "€4 million", "2019"),
            fact("Acme", "revenue", "$1 million", "2019-01/2019-03"),
            fact("Acme", "revenue", "$6 million", time="FY2019"),
            fact("Acme", "earnings_per_share", "$1.20", "2019", attribute="basic earnings per share"),
            fact("Acme", "earnings_per_share", "$1.10", "2019", attribute="diluted earnings per share"),
        ]
    )
    assert [list(row.values())[1:] for row in shown(rows)] == [
        ["2019", 5e6, 1.2, 1.1, 4e6],
        ["2019-01/2019-03", 1e6],
        ["fiscal 2019", 6e6],
    ]


def test_pronouns_and_relative_times_hold_only_within_a_document(fact):
    facts = [fact("the company", "staff", "5"), fact("the company", "staff", "9")]
    facts += [fact("Acme", "staff", "40", time="last year"), fact("Acme", "staff", "50", time="last year")]
    assert sorted(row["staff"] for row in numfacts.table(facts)) == [5, 9, 40, 50]


@pytest.mark.parametrize(
    ("times", "period"),
    [
        (["fiscal 2019", "FY19", "in fiscal year 2019", "FY 2019", "the 2019 financial year"], "fiscal 2019"),
        (["2008/09", "in 2008-09", "2008–2009"], "2008/09"),
        (["1999/00", "1999-2000"], "1999/00"),
        (["the first quarter of fiscal 2019", "Q1 FY19"], "Q1 fiscal 2019"),
        (["currently", None], None),
    ],
)
def test_times_are_normalised(times, period):
    assert {period_of(None, time) for time in times} == {period}


def test_chosen_relations_and_too_many_columns(fact, monkeypatch):
    facts = [fact("Orn", "entity", "3"), fact("Orn", "x", "4", relation=None, attribute="number of piers")]
    assert shown(numfacts.table(facts)) == [{"entity": "Orn", "entity_": 3, "number of piers": 4}]
    assert shown(numfacts.table(facts, relations="Piers")) == [{"entity": "Orn", "number of piers": 4}]
    with pytest.raises(UsageError, match="no fact gives a level of 'area'"):
        numfacts.table(facts, relations=["area"])
    monkeypatch.setattr(pivot, "MAX_COLUMNS", 1)
    with pytest.raises(UsageError, match=r"2 columns.*--long"):
        numfacts.table(facts)


def test_no_statement_is_lost_and_no_value_is_made_up(fact):
    chance = random.Random(1)
    facts = [
        fact(f"Pier {chance.choice('ABC')}", "length", f"{round(chance.uniform(90, 130), chance.randint(-1, 1))} m")
        for _ in range(300)
    ]
    claims = numfacts.table(facts, long=True)
    assert sum(claim["support"] for claim in claims) == 300
    assert {(claim["entity"], claim["value"]) for claim in claims} <= {(fact.entity, fact.value) for fact in facts}


def test_the_command(fact, run):
    Facts([fact("Orn", "area", "31 km2"), fact("Orn", "area", "40 km2", confidence=0.3)]).save("facts.jsonl")
    status, [row], err = run("table", "facts.jsonl")
    assert (status, row["area (km²)"], "disagree: 1" in err) == (0, None, True)
    assert run("table", "facts.jsonl", "--min-confidence", "0.5")[1][0]["area (km²)"] == 31
    assert run("table", "facts.jsonl", "-o", "table.parquet")[0] == 0
    assert run("table", "facts.jsonl", "-o", "facts.jsonl")[0] == 2
