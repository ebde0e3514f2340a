import gzip

import duckdb
import pytest
import xlsxwriter

from numfacts import InputError
from numfacts.readers import read_rows

CLEAN = 'entity,value\nCafé Orn,12\n"Tavi, Lake",31\n'
EXPECTED = [{"entity": "Café Orn", "value": "12"}, {"entity": "Tavi, Lake", "value": "31"}]
SAVED = {
    "clean.csv": CLEAN.encode(),
    "bom.CSV": CLEAN.encode("utf-8-sig"),
    "windows.csv": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "mac.csv": CLEAN.replace("\n", "\r").encode(),
    "unicode.txt": "entity\tvalue\nCafé Orn\t12\nTavi, Lake\t31\n".encode("utf-16"),
    "semicolons.csv": "sep=;\nentity;value\nCafé Orn;12\nTavi, Lake;31\n".encode(),
    "titled.csv": ("Lakes and cafés,\n,\n" + CLEAN + "\n,\n").encode(),
    "capitals.csv": CLEAN.replace("entity,value", "Entity , VALUE").encode(),
    "packed.csv.gz": gzip.compress(CLEAN.encode()),
    "lines.jsonl": '{"Entity": "Café Orn", "value": "12"}\n\n{"entity": "Tavi, Lake", "value": "31"}'.encode(),
    "list.json": '[{"entity": "Café Orn", "value": "12"},\n{"entity": "Tavi, Lake", "value": "31"}]'.encode(),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, name):
    (tmp_path / name).write_bytes(SAVED[name])
    assert [row.values for row in read_rows(tmp_path / name, ["entity", "value"])] == EXPECTED


def test_a_header_is_found_with_no_column_asked_for(tmp_path):
    (path := tmp_path / "t.csv").write_text("Source,Survey\n\nname,2019,2020,2021\nOrn,1,,3\n")
    assert [row.values for row in read_rows(path)] == [{"name": "Orn", "2019": "1", "2020": None, "2021": "3"}]


def test_a_bad_row_is_named_by_its_line_and_the_rest_are_read(tmp_path):
    (path := tmp_path / "t.csv").write_text('id,text\n1,"two\nlines"\n2,one, too many\n3,fine\n')
    errors = []
    assert [row.number for row in read_rows(path, ["text"], on_error=errors.append)] == [2, 5]
    assert [str(error).partition(" cells")[0] for error in errors] == [f"{path}, line 4: 3"]


def test_quotation_marks_in_a_plain_tsv_are_text(tmp_path):
    (path := tmp_path / "t.tsv").write_text('id\ttext\n1\t"Five," she said.\n2\t"Unclosed\n')
    assert [row.values["text"] for row in read_rows(path, ["text"])] == ['"Five," she said.', '"Unclosed']


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("t.csv", b"id,body\n1,a\n", r"no column 'text' \(it has: id, body\)"),
        ("t.csv", b'id,text\n1,"open\n2,b\n', "line 2: a quotation mark is not closed"),
        ("t.csv", b"text,text\na,b\n", "two columns are named 'text'"),
        ("t.jsonl", '{"text": "a"}\n'.encode("utf-16"), "line 1: not UTF-8"),
        ("t.jsonl", b"[" * 100_000, "line 1: JSON with too deep a nesting"),
        ("t.jsonl.gz", gzip.compress(b'{"text": "a"}\n')[:-9], "damaged"),
        ("t.xlsx", b"PK not really", "damaged"),
        ("t.parquet", b"PAR1 not really", "damaged"),
    ],
    ids=range(8),
)
def test_a_bad_table_names_its_cause(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        list(read_rows(tmp_path / name, ["text"]))


def test_every_sheet_with_the_columns_is_read(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "t.xlsx") as book:
        book.add_worksheet("Cover").write("A1", "Survey")
        sheet = book.add_worksheet("Data")
        sheet.write("B1", "Lakes")
        sheet.write_row("B3", ["Entity", 2020])
        sheet.write_row("B5", ["Tavi", 31])
    [row] = read_rows(path, ["entity"])
    assert (row.values, row.place) == ({"entity": "Tavi", "2020": 31}, f"{path}, sheet Data, row 5")


def test_parquet_keeps_its_types_and_its_name_is_no_pattern(tmp_path):
    duckdb.sql("SELECT 'Tavi' AS Entity, 31 AS area, TIMESTAMPTZ '2020-06-15 12:00:00Z' AS seen").write_parquet(
        str(tmp_path / "t.parquet")
    )
    [row] = read_rows((tmp_path / "t.parquet").rename(tmp_path / "it's [1].parquet"), ["entity"])
    assert (row.values["entity"], row.values["area"], row.values["seen"][:7]) == ("Tavi", 31, "2020-06")
