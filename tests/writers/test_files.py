import csv
import zipfile
from dataclasses import replace

import duckdb
import pytest

from numfacts import Fact, Facts, InputError
from numfacts.readers import read_rows
from numfacts.records import COLUMNS
from numfacts.writers import FACTS, Layout, write_rows, xlsx

COLD = Fact(entity="=1+1", value=-18, sentence="@Orn <b>is</b>\u2028-18 °C", quantity="-18 °C", start=15, end=21)


@pytest.mark.parametrize("ending", ["jsonl", "jsonl.gz", "csv", "TSV", "xlsx", "parquet"])
def test_rows_read_back_as_written(tmp_path, ending):
    Facts([COLD, replace(COLD, value=10**24, entity="<r>&</r>")]).save(path := tmp_path / f"facts.{ending}")
    first, second = (row.values for row in read_rows(path))
    assert tuple(first) == COLUMNS
    assert [first[name] for name in ("entity", "sentence", "quantity", "date")] == [
        "=1+1",
        COLD.sentence,
        "-18 °C",
        None,
    ]
    assert (float(first["value"]), float(second["value"]), second["entity"]) == (-18, 1e24, "<r>&</r>")


def test_no_cell_becomes_a_formula_and_a_negative_number_stays_one(tmp_path):
    Facts([COLD]).save(tmp_path / "f.csv")
    [row] = csv.DictReader((tmp_path / "f.csv").open(encoding="utf-8-sig", newline=""))
    assert (row["entity"], row["sentence"][:2], row["value"]) == ("'=1+1", "'@", "-18")
    Facts([COLD]).save(tmp_path / "f.xlsx")
    sheet = zipfile.ZipFile(tmp_path / "f.xlsx").read("xl/worksheets/sheet1.xml")
    assert b"<f>" not in sheet
    assert b"<v>-18</v>" in sheet


def test_types_do_not_depend_on_the_rows(tmp_path):
    schemas = []
    for facts in Facts(), Facts([COLD]):
        facts.save(path := tmp_path / "f.parquet")
        described = duckdb.execute("DESCRIBE FROM read_parquet(?)", [str(path)]).fetchall()
        schemas.append(({name: kind for name, kind, *_ in described}, dict(facts.to_pandas().dtypes)))
    assert schemas[0] == schemas[1]
    assert [schemas[0][0][name] for name in ("value", "page", "date")] == ["DOUBLE", "BIGINT", "VARCHAR"]


def test_rows_past_a_sheets_end_go_on_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx, "_SHEET_ROWS", 2)
    write_rows(({"n": n} for n in range(5)), Layout({"n": int}), path := tmp_path / "f.xlsx")
    assert [(row.number, row.values["n"]) for row in read_rows(path)] == [(2, 0), (3, 1), (2, 2), (3, 3), (2, 4)]


@pytest.mark.parametrize("ending", ["jsonl", "csv", "xlsx", "parquet", "html"])
def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path, ending):
    def rows():
        yield COLD.to_dict()
        raise InputError("broken")

    (path := tmp_path / f"f.{ending}").write_text("old")
    with pytest.raises(InputError, match="broken"):
        write_rows(rows(), FACTS, path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_the_table_shows_what_qualifies_a_value_and_no_control_characters(capsys):
    fact = replace(COLD, entity="[red]\x1b[2J", value=5000, value_high=6000, change="decrease", status="expected")
    write_rows([fact.to_dict()], FACTS, format="table")
    assert " ".join(capsys.readouterr().out.split()) == "entity value [red]\ufffd[2J (expected) down 5,000 to 6,000"


def test_a_notebook_gets_escaped_and_highlighted_sentences():
    html = Facts([COLD] * 60)._repr_html_()
    assert "&lt;b&gt;is" in html
    assert html.count(">-18 °C</mark>") == 50
    assert "60 facts, the first 50 shown" in html
