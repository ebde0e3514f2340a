"""The World Bank's and Wikidata's own formats."""

import gzip
import json

import pytest

import numfacts
from numfacts import InputError
from numfacts.kb import read_kb

DOWNLOAD = """\ufeff"Data Source","World Development Indicators",

"Last Updated Date","2016-05-02",

"Country Name","Country Code","Indicator Name","Indicator Code","2003","2004",
"Korea, Rep.","KOR","Inflation, consumer prices (annual %)","FP.CPI.TOTL.ZG","","3.59",
"World","WLD","Forest area (sq. km)","AG.LND.FRST.K2","4.1E+07","",
"""
DATABANK = """Series Name,Series Code,Country Name,Country Code,2003 [YR2003],2004 [YR2004]
"Inflation, consumer prices (annual %)",FP.CPI.TOTL.ZG,"Korea, Rep.",KOR,..,3.59
Forest area (sq. km),AG.LND.FRST.K2,World,WLD,41000000,..
,,,,,
Data from database: World Development Indicators,,,,,
"""


@pytest.mark.parametrize("text", [DOWNLOAD, DATABANK])
def test_world_bank_downloads(fact, tmp_path, text):
    path = tmp_path / "API.csv"
    path.write_text(text, encoding="utf-8")
    assert [(e.subject, e.relation, e.value, e.unit, e.year) for e in read_kb(path)] == [
        ("Korea, Rep.", "inflation", 3.59, "percent", 2004),
        ("World", "Forest area (sq. km)", 41e6, "kilometer ** 2", 2003),
    ]
    [row] = numfacts.enrich([fact("South Korea", "inflation", "3.6%", "2004")], path)
    assert (row["subject"], row["verdict"]) == ("Korea, Rep.", "confirmed")
    path.write_text(text.replace("3.59", "high"), encoding="utf-8")
    with pytest.raises(InputError, match=r"line \d: 'high' under 2004"):
        list(read_kb(path))


def statement(value, unit="1", *, rank="normal", **qualifiers):
    if value in ("novalue", "somevalue"):
        snak = {"snaktype": value}
    elif value.startswith("Q"):
        snak = {"snaktype": "value", "datavalue": {"type": "wikibase-entityid", "value": {"id": value}}}
    else:
        quantity = {"amount": value, "unit": unit if unit == "1" else f"http://www.wikidata.org/entity/{unit}"}
        snak = {"snaktype": "value", "datavalue": {"type": "quantity", "value": quantity}}
    times = {name: {"time": f"+{year}-00-00T00:00:00Z", "precision": 9} for name, year in qualifiers.items()}
    snaks = {name: [{"snaktype": "value", "datavalue": {"value": time}}] for name, time in times.items()}
    return {"mainsnak": snak, "rank": rank, "qualifiers": snaks}


def item(id, label, *aliases, article=None, **claims):
    return {
        "type": "item",
        "id": id,
        "labels": {"en": {"value": label}},
        "aliases": {"en": [{"value": alias} for alias in aliases]} if aliases else [],
        "sitelinks": {"enwiki": {"title": article}} if article else {},
        "claims": claims,
    }


ORN = item(
    "Q1",
    "Orn",
    "Ornby",
    P1082=[
        statement("+8420", P585=2010),
        statement("+9100", P585=2015, rank="preferred"),
        statement("+9500", P585=2020),
        statement("+7000", P585=2000, rank="deprecated"),
        statement("+4000", P585=2005, P518=1),
    ],
    P2046=[statement("+3120", "Q35852")],
    P2044=[statement("+12", "Q999")],
)
OTHERS = [
    item("Q2", "Ada", P40=[statement("Q8"), statement("somevalue")], P1971=[statement("+3")]),
    item("Q3", "Eve", P40=[statement("novalue")]),
    item("Q4", "Springfield", article="Springfield, Ohio"),
    item("Q5", "Springfield"),
    item("Q7", "Orn", P31=[statement("Q4167410")]),
    item("Q6", "Duo", P527=[statement("Q2"), statement("Q3"), statement("Q9", P582=1999)]),
]


def dump(tmp_path, *entities):
    with gzip.open(tmp_path / "dump.json.gz", "wt") as stream:
        stream.write("[\n" + ",\n".join(map(json.dumps, entities)) + "\n]\n")
    return tmp_path / "dump.json.gz"


@pytest.mark.parametrize(
    ("said", "verdict", "kb_value"),
    [
        (("Ornby", "area", "31 km2"), "confirmed", 3120),
        (("Orn", "population", "8,420", "2010"), "confirmed", 8420),
        (("Orn", "population", "9,100"), "confirmed", 9100),
        (("Orn", "population", "7,000", "2000"), "other period", 8420),
        (("Orn", "population", "8,000", "2005"), "other period", 8420),
        (("Ada", "child", "3"), "incomplete", 2),
        (("Ada", "child", "5"), "conflict", 3),
        (("Eve", "child", "0"), "confirmed", 0),
        (("Eve", "child", "2"), "conflict", 0),
        (("Duo", "member", "2"), "confirmed", 2),
        (("Springfield", "area", "66 km2"), "ambiguous subject", None),
        (("Springfield, Ohio", "area", "66 km2"), "new", None),
    ],
)
def test_a_wikidata_dump(fact, tmp_path, said, verdict, kb_value):
    [row] = numfacts.enrich([fact(*said)], dump(tmp_path, ORN, *OTHERS))
    assert (row["verdict"], row["kb_value"]) == (verdict, kb_value)


@pytest.mark.parametrize("text", [json.dumps(ORN, indent=2), json.dumps({"entities": {"Q1": ORN}}), json.dumps([ORN])])
def test_one_entity(fact, tmp_path, text):
    (tmp_path / "Q1.json").write_text(text)
    [row] = numfacts.enrich([fact("Orn", "area", "31 km2")], tmp_path / "Q1.json")
    assert (row["subject_id"], row["verdict"]) == ("Q1", "confirmed")


def test_an_unknown_unit_is_named_and_a_broken_dump_refused(fact, tmp_path):
    facts = [fact("Orn", "elevation", "12 m")]
    [row] = verdicts = numfacts.enrich(facts, dump(tmp_path, ORN))
    assert "line 2: the unit Q999" in verdicts.notes[0]
    assert (row["verdict"], row["caution"]) == ("new", "a unit that doesn't compare")
    (tmp_path / "cut.json").write_text(f"[\n{json.dumps(ORN)},\n{json.dumps(ORN)[:99]}")
    with pytest.raises(InputError, match="line 3: not a whole JSON entity"):
        numfacts.enrich(facts, tmp_path / "cut.json")
