import json

import duckdb
import pytest

from numfacts.errors import InputError
from numfacts.kb import Entry, read_kb
from numfacts.schemas import load_schema

COUNTRIES = load_schema("countries")


@pytest.fixture
def read(tmp_path):
    def read(*rows, header="subject,relation,value,unit,year", schema=COUNTRIES, **options):
        (tmp_path / "kb.csv").write_text("\n".join([header, *rows]), encoding="utf-8")
        return list(read_kb(tmp_path / "kb.csv", schema, **options))

    return read


def test_values_counts_and_objects_read_alike_from_each_format(tmp_path):
    rows = [
        {"subject": "Orn", "relation": "area", "value": 31.5, "unit": "sq mi", "year": 2019},
        {"subject": "Ada Venn", "relation": "child", "count": 3},
        {"subject": "Ada Venn", "relation": "spouse", "object": "Ivo Venn"},
    ]
    (tmp_path / "kb.jsonl").write_text("\n".join(map(json.dumps, rows)))
    table = duckdb.read_json(str(tmp_path / "kb.jsonl"))
    table.write_csv(str(tmp_path / "kb.csv"))
    table.write_parquet(str(tmp_path / "kb.parquet"))
    for ending in "jsonl", "csv", "parquet":
        assert list(read_kb(tmp_path / f"kb.{ending}")) == [
            Entry(subject="Orn", relation="area", value=31.5, unit="mile ** 2", year=2019),
            Entry(subject="Ada Venn", relation="child", count=3),
            Entry(subject="Ada Venn", relation="spouse", object="Ivo Venn"),
        ]


@pytest.mark.parametrize(
    ("row", "value", "unit"),
    [
        ("co2_emissions,70,kt", 70, "kilotonne"),
        ("co2_emissions,70,kt of CO2", 70, "kilotonne"),
        ('Land Area,"1,204.5",km2', 1204.5, "kilometer ** 2"),
        ("population,1.1,million people", 1_100_000, None),
        ("gdp,2.3,US$ billions", 2_300_000_000, "USD"),
        ("inflation,−0.4,%", -0.4, "percent"),
    ],
)
def test_units_and_numbers_are_read_as_people_write_them(read, row, value, unit):
    (entry,) = read(f"Peru,{row},2019-12-31")
    assert (entry.value, entry.unit, entry.year) == (value, unit, 2019)
    assert entry.relation in {relation.name for relation in COUNTRIES.relations}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Peru,land_area,5,kg,", "'kg' does not fit land_area, which takes a unit like km²"),
        ("Peru,land_area,5,,", "no unit is given"),
        ("Peru,land_area,5,blorps,", "unknown unit 'blorps'"),
        ('Peru,inflation,"3,5",%,', "decimal point"),
        ("Peru,population,12.500,,", "no whole count"),
        ("Peru,population,many,,", "'many' is not a number"),
        ("Peru,population,5000,,soon", "'soon' is not a year"),
        (",population,5000,,", "the subject is empty"),
    ],
)
def test_a_bad_row_is_named_with_its_cause_and_the_rest_is_read(read, row, cause):
    errors = []
    assert len(read(row, "Chile,population,19000000,,", on_error=errors.append)) == 1
    assert len(errors) == 1 and "line 2" in str(errors[0]) and cause in str(errors[0])


def test_a_missing_value_states_nothing(read):
    assert read("Peru,gdp,,USD,2019", "Peru,gdp,n/a,USD,2020", "Peru,gdp,..,USD,2021") == []


@pytest.mark.parametrize(("header", "missing"), [("name,relation,value", "subject"), ("subject,relation,n", "value")])
def test_a_missing_column_is_named(read, header, missing):
    with pytest.raises(InputError, match=f"no column '{missing}'"):
        read("Peru,population,5000", header=header)
