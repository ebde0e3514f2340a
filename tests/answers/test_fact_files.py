"""Fact files as we write them, and as they come back from a spreadsheet."""

import json
from datetime import date

import pytest

import numfacts
from numfacts import Facts, InputError
from numfacts.answers.restoring import restore


@pytest.mark.parametrize("name", ["a.jsonl", "a.jsonl.gz", "a.csv", "a.tsv", "a.xlsx", "a[1].parquet"])
def test_every_format_gives_the_facts_back(fact, tmp_path, name):
    facts = Facts(
        [
            fact("=Orn", "balance", "-$1.25 million", "2004-07-01"),
            fact("Orn 1984", "depth", "10 to 12 ft", "2004-01/2004-03", page=3),
            fact("Orn", "mass", "at least 5 lb", "2004", status="expected", confidence=None),
        ]
    )
    facts.save(tmp_path / name)
    assert numfacts.search(tmp_path / name, "Orn") == facts
    assert numfacts.search(facts.to_pandas(), "Orn") == facts
    Facts().save(tmp_path / name)
    assert numfacts.table(tmp_path / name) == []


@pytest.mark.parametrize(
    ("cells", "restored"),
    [
        ({"value": "1,210,854,977"}, {"value": 1_210_854_977}),
        ({"value": "1.234,5", "confidence": "0,93"}, {"value": 1234.5, "confidence": 0.93}),
        ({"value": "1,234", "quantity": "1.234 km"}, {"value": 1.234}),
        ({"value": "1,234", "quantity": "1,234"}, {"value": 1234}),
        ({"value": "1.234", "quantity": "1,234"}, {"value": 1234}),
        ({"value": "1.21085E+12", "quantity": "1,210,854,977,000"}, {"value": 1_210_854_977_000}),
        ({"value": "1.212E+12", "quantity": "1,210,854,977,000"}, {"value": 1_212_000_000_000}),
        ({"value": "(18)", "confidence": "93%", "start": "1,024"}, {"value": -18, "confidence": 0.93, "start": 1024}),
        ({"value": 2, "unit": "km", "base_value": 5000}, {"unit": "kilometer", "base_value": 2000}),
        ({"unit": "sq mi", "bound": "At Least", "unit_assumed": "FALSE"}, {"unit": "mile ** 2", "unit_assumed": False}),
        ({"date": 2004}, {"date": "2004"}),
        ({"date": "Jul-04", "time": "July 1904"}, {"date": "1904-07"}),
        ({"date": date(2004, 7, 1), "time": "July 2004"}, {"date": "2004-07"}),
        ({"date": date(2004, 7, 1), "time": "1 July 2004"}, {"date": "2004-07-01"}),
        ({"date": 43558}, {"date": "2019-04-03"}),
        ({"date": "3/31/2019"}, {"date": "2019-03-31"}),
        ({"date": "03.04.2019", "time": "April 3"}, {"date": "2019-04-03"}),
        ({"time": "Sep-08", "sentence": "In 2008/09", "time_start": 3, "time_end": 10}, {"time": "2008/09"}),
    ],
)
def test_what_a_spreadsheet_changes_is_restored(cells, restored):
    assert restored.items() <= restore({"value": 1} | cells).items()


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"value": "1,234"}, "may be 1234 or 1.234"),
        ({"value": "many"}, "not a number"),
        ({"value": float("inf")}, "not a number"),
        ({"value": None}, "empty"),
        ({"date": "03/04/2019"}, "may be 2019-03-04 or 2019-04-03"),
        ({"date": "spring"}, "not a date"),
        ({"unit": "blorps"}, "unknown unit"),
        ({"status": "maybe"}, "none of"),
    ],
)
def test_what_is_unclear_is_refused(cells, cause):
    with pytest.raises(ValueError, match=cause):
        restore({"value": 1} | cells)


def test_a_bad_row_is_named_and_the_rest_are_read(tmp_path, run):
    (tmp_path / "a.csv").write_text("Towns\n\nEntity;Relation;Value;Unit\nOrn;area;31,5;km2\nTavi;area;big;km2\n")
    (tmp_path / "b.jsonl").write_text('{"entity": "Vik", "relation": "area", "value": 2, "unit": "km2"}\n{"entity"')
    status, rows, err = run("table", "a.csv", "b.jsonl")
    assert (status, [row["area (km²)"] for row in rows]) == (1, [31.5, 2])
    assert "a.csv, line 5: the value 'big' is not a number" in err
    assert "b.jsonl, line 2: not JSON" in err


def test_files_that_hold_no_facts(tmp_path, kb):
    (tmp_path / "a.parquet").write_text("no")
    for path, cause in (kb(), "no column 'entity'"), (tmp_path / "a.parquet", "damaged"), ("b.jsonl", "No such file"):
        with pytest.raises(InputError, match=cause):
            numfacts.table(path)


def test_a_run_folder_is_read_only_when_finished(run, tmp_path):
    (tmp_path / "a.txt").write_text("The pier is 120 m long.")
    assert run("quantities", "a.txt", "-o", "run/")[0] == 0
    assert [row["value"] for row in run("search", "run", "> 300 ft")[1]] == [120]
    manifest = tmp_path / "run/_manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"finished": False}))
    assert run("search", "run", "> 300 ft")[:2] == (1, [])
    assert len(run("search", "run", "> 300 ft", "--unfinished")[1]) == 1
