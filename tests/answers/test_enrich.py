import pytest

import numfacts
from numfacts import Facts, InputError

KB = [
    "Orn,area,31.2,km2,",
    "Orn,population,8420,,2010",
    "Orn,population,9100,,2020",
    "Orn,elevation,1601,m,",
    "Orn,inflation,4.03,%,2010",
    "Orn,inflation,6.9,%,2011",
    "Orn,revenue,5000000,EUR,2019",
    "Orn,temperature,20,°C,",
]


@pytest.mark.parametrize(
    ("relation", "words", "fields", "verdict", "kb_value"),
    [
        ("area", "12 square miles", {}, "confirmed", 31.2),
        ("area", "31 km2", {"date": "2010"}, "confirmed", 31.2),
        ("area", "31.0 km2", {}, "conflict", 31.2),
        ("area", "40 km2", {"date": "2010"}, "conflict", 31.2),
        ("area", "25 km2", {"status": "earlier"}, "other period", 31.2),
        ("area", "30 to 35 km2", {}, "confirmed", 31.2),
        ("area", "33 ± 2 km2", {}, "confirmed", 31.2),
        ("area", "more than 30 km2", {}, "confirmed", 31.2),
        ("area", "less than 30 km2", {}, "conflict", 31.2),
        ("elevation", "5,254 ft", {}, "confirmed", 1601),
        ("elevation", "more than 1,601 m", {}, "conflict", 1601),
        ("elevation", "more than 500 m", {}, "confirmed", 1601),
        ("elevation", "over 530 m", {}, "conflict", 1601),
        ("elevation", "at least 1,601 m", {}, "confirmed", 1601),
        ("temperature", "68 °F", {}, "confirmed", 20),
        ("population", "8,420", {"date": "2010-04-01"}, "confirmed", 8420),
        ("population", "about 8,000", {"date": "2010"}, "confirmed", 8420),
        ("population", "8,420", {"date": "2020"}, "conflict", 9100),
        ("population", "8,420", {"date": "2012"}, "other period", 8420),
        ("population", "9,100", {}, "confirmed", 9100),
        ("population", "8,420", {}, "other period", 8420),
        ("population", "7,777", {}, "conflict", 9100),
        ("population", "8,420", {"date": "2010", "change": "increase"}, "new", None),
        ("population", "7,777", {"date": "2010", "status": "expected"}, "new", None),
        ("inflation", "4% a year", {"date": "2010"}, "confirmed", 4.03),
        ("inflation", "4%", {"date": "2010-03"}, "other period", 4.03),
        ("inflation", "4%", {"time": "fiscal 2010"}, "other period", 4.03),
        ("inflation", "4%", {"date": "2010/.."}, "other period", 4.03),
        ("inflation", "5%", {"date": "2010", "time": "end-2010"}, "other period", 4.03),
        ("inflation", "5% (end of period)", {"date": "2010"}, "other period", 4.03),
        ("inflation", "5% (year-on-year) in December", {"date": "2010"}, "other period", 4.03),
        ("inflation", "5%", {"time": "2010", "sentence": "It was 5% before 2010."}, "other period", 4.03),
        ("inflation", "7%", {}, "other period", 6.9),
        ("revenue", "$5 million", {"date": "2019"}, "new", 5e6),
        ("depth", "12 m", {}, "new", None),
    ],
)
def test_verdicts(fact, kb, relation, words, fields, verdict, kb_value):
    [row] = numfacts.enrich([fact("Orn", relation, words, **fields)], kb(*KB))
    assert (row["subject"], row["verdict"], row["kb_value"]) == ("Orn", verdict, kb_value)


def test_an_undated_value_is_held_only_to_the_latest_of_a_history(fact, kb):
    facts = [fact("Orn", "area", "20 km2", "1950"), fact("Orn", "area", "40 km2", "2020")]
    assert [row["verdict"] for row in numfacts.enrich(facts, kb(*KB))] == ["other period", "conflict"]


def test_a_tolerance_takes_the_place_of_the_precision(fact, kb):
    facts, path = [fact("Orn", "area", "32 km2"), fact("Orn", "elevation", "1,600 m")], kb(*KB)
    verdicts = [[row["verdict"] for row in numfacts.enrich(facts, path, tolerance=t)] for t in (None, 0.03, 0)]
    assert verdicts == [["conflict", "confirmed"], ["confirmed", "confirmed"], ["conflict", "conflict"]]


SUBJECTS = [
    '"Springfield, Ohio",area,66,km2,,',
    "Springfield (Illinois),area,170,km2,,",
    '"Salem, Oregon",area,126,km2,,',
    "Paris,area,105,km2,,",
    '"Paris, Texas",area,96,km2,,',
    "São Tomé,area,17,km2,,",
    "Orn,area,31,km2,Q1,Ornby|Old Orn",
    "Tavi,area,5,km2,Q2,",
    "Tavi,area,6,km2,Q3,",
    "Acme Inc.,area,1,km2,,",
    "Republic of Korea,area,100000,km2,,",
    "The Company,area,1,km2,,",
]


@pytest.mark.parametrize(
    ("entity", "document", "subject"),
    [
        ("Springfield", None, "ambiguous subject"),
        ("Springfield", "enwiki:Springfield,_Ohio", "Springfield, Ohio"),
        ("Springfield, Illinois", None, "Springfield (Illinois)"),
        ("Springfield, Oregon", None, "unknown subject"),
        ("Salem", None, "Salem, Oregon"),
        ("Paris", None, "Paris"),
        ("Paris", "towns/Paris, Texas.txt", "Paris, Texas"),
        ("SAO TOME", None, "São Tomé"),
        ("Old Orn", None, "Orn"),
        ("the town of Orn", None, "Orn"),
        ("Lake Orn", None, "unknown subject"),
        ("Tavi", "Tavi.txt", "ambiguous subject"),
        ("Acme Corporation", None, "Acme Inc."),
        ("South Korea", None, "Republic of Korea"),
        ("the company", None, "unknown subject"),
        (None, None, "unknown subject"),
    ],
)
def test_subjects(fact, kb, entity, document, subject):
    path = kb(*SUBJECTS, header="subject,relation,value,unit,qid,aliases")
    [row] = numfacts.enrich([fact(entity, "area", "5 km2", document=document)], path)
    assert (row["subject"] or row["verdict"]) == subject
    assert (row["caution"] is not None) == (entity == "Salem")


def test_statements_under_two_names_are_one_claim(fact, kb):
    path = kb("Orn,area,31,km2,", "Orn,alias,,,Ornby", header="subject,relation,value,unit,object")
    [row] = numfacts.enrich([fact("Ornby", "area", "31.2 km2"), fact("Orn", "area", "12 sq mi")], path)
    assert (row["value"], row["support"], row["confidence"]) == (31.2, 2, 0.99)
    assert "12 sq mi" in row["also_stated"]


FAMILY = ["Ada,child,Bo,", "Ada,child,Cy,", "Ada,child,cy,", "Eve,children,,2", "Max,spouse,Ida,"]


@pytest.mark.parametrize(
    ("entity", "words", "verdict", "missing"),
    [
        ("Ada", "five", "incomplete", 3),
        ("Ada", "two", "confirmed", None),
        ("Ada", "1", "conflict", None),
        ("Ada", "at least 1", "confirmed", None),
        ("Ada", "more than 2", "incomplete", 1),
        ("Ada", "up to 4", "confirmed", None),
        ("Eve", "three", "incomplete", 1),
        ("Max", "three", "new", 3),
    ],
)
def test_counts_of_children(fact, kb, entity, words, verdict, missing):
    [row] = numfacts.enrich([fact(entity, "child", words)], kb(*FAMILY, header="subject,relation,object,count"))
    assert (row["verdict"], row["missing"]) == (verdict, missing)


def test_the_summary(fact, kb):
    facts = [
        fact("Ada", "child", "five"),
        fact("Eve", "child", "two"),
        fact("Max", "child", "1"),
        fact("Zed", "child", "9"),
    ]
    paths = [
        kb(*FAMILY[:2], "Ada,child,,2", *FAMILY[3:], header="subject,relation,object,count"),
        kb(*KB, name="b.csv"),
    ]
    grew = fact("Orn", "area", "2 km2", change="increase")
    children, areas = numfacts.enrich([*facts, fact("Orn", "area", "50 km2"), grew], paths).summary
    assert {name: count for name, count in children.items() if count} == {
        **{"relation": "child", "held": 4, "claims": 4, "missing": 4, "growth": 100},
        **{"incomplete": 1, "confirmed": 1, "new": 1, "unknown subject": 1},
    }
    assert (areas["held"], areas["conflict"], areas["not compared"], areas["missing"]) == (1, 1, 1, 0)


@pytest.mark.parametrize(
    ("lines", "header", "message"),
    [
        (["Orn,area,31,km2", "Tavi,area,5,blorps"], "subject,relation,value,unit", r"line 3: unknown unit 'blorps'"),
        (["Orn,area,31,kg"], "subject,relation,value,unit", r"line 2: the unit 'kg' does not fit area"),
        (["Orn,31,km2"], "subject,value,unit", "no column 'relation'"),
    ],
)
def test_a_bad_kb_stops_the_run(fact, kb, lines, header, message):
    with pytest.raises(InputError, match=message):
        numfacts.enrich([fact("Orn", "area", "31 km2")], kb(*lines, header=header))


def test_the_command(fact, kb, run):
    Facts([fact("Orn", "height", "1,640 m")]).save("facts.csv")
    command = "enrich", "facts.csv", "--kb", kb(*KB)
    status, [row], err = run(*command)
    assert (status, row["verdict"]) == (0, "new")
    assert "the KB holds nothing of height" in err
    status, [row], err = run(*command, "--same", "height=elevation", "--tolerance", "5%", "--summary", "summary.csv")
    assert (status, row["verdict"], err.split()) == (
        0,
        "confirmed",
        ["relation", "held", "claims", "confirmed", "height", "1", "1", "1"],
    )
    for wrong in ["--tolerance", "5"], ["--same", "height=altitude"], ["-o", "kb.csv"], ["--export", "a.csv"]:
        assert run(*command, *wrong)[:2] == (2, [])
