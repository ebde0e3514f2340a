import gzip
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import numfacts
from numfacts import InputError
from numfacts.readers import read_documents, streams

TEXT = "The café’s roof – 31 m² – cost £5,000.\r\nIt is 20 °C inside.\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_keeps_its_characters_and_line_endings(tmp_path, encoding):
    (path := tmp_path / "NOTES.TXT").write_bytes(TEXT.encode(encoding))
    assert list(numfacts.read(path)) == [numfacts.Document(text=TEXT, id=str(path))]


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(st.sampled_from("ab 5.\n°²£€µ×é’—中😀"), max_size=30))
def test_utf8_is_never_taken_for_another_encoding(text):
    assert streams.decode(text.encode(), streams.STDIN) == text


@pytest.mark.parametrize("data", [b"ok\n\xc2\xa35 and \xa36", b"ok\n\x81\x8d", b"ok\n\x00"])
def test_bytes_that_would_be_misread_are_named_by_line(data):
    with pytest.raises(InputError, match="-, line 2: not"):
        streams.decode(data, streams.STDIN)


def test_a_folder_is_read_in_order_without_hidden_or_foreign_files(tmp_path):
    for name in "b.txt", "a.md", "sub/c.txt.gz", ".git/d.txt", "~$lock.docx", "photo.png":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes((gzip.compress if name.endswith(".gz") else bytes)(name.encode()))
    tally = Counter()
    assert [document.text for document in read_documents([tmp_path], tally=tally)] == ["a.md", "b.txt", "sub/c.txt.gz"]
    assert tally == {"files of other formats passed over": 1}


def test_records_take_the_users_own_columns(tmp_path):
    (path := tmp_path / "t.csv").write_text("Country,Year,Body\nOrnland,2020,Prices rose 4%.\nTavia,2021,\n")
    first, second = numfacts.read(path, text_column="body", subject_field="country", date_field="year")
    assert first == numfacts.Document(text="Prices rose 4%.", id=f"{path}:2", subject="Ornland", date="2020")
    assert second.text == ""
    with pytest.raises(InputError, match="no column 'nation'"):
        list(numfacts.read(path, text_column="body", subject_field="nation"))


def test_json_lines_are_recognised_without_an_ending(tmp_path):
    (path := tmp_path / "part-0001").write_text('\n{"id": 0, "text": "a"}\n{"id": 1, "text": "b"}\n')
    assert [(document.id, document.text) for document in numfacts.read(path)] == [("0", "a"), ("1", "b")]


@pytest.mark.parametrize(
    ("start", "ending"), [("%PDF-1.4", "pdf"), ("\n<!DOCTYPE html>", "html"), ("<mediawiki>", "xml")]
)
def test_markup_without_its_ending_is_not_read_as_prose(tmp_path, start, ending):
    (path := tmp_path / "download").write_text(f"{start}\nwidth: 100 mm")
    with pytest.raises(InputError, match=f"ends in .{ending}"):
        list(numfacts.read(path))


@pytest.mark.parametrize("ending", ["pdf", "docx", "xml", "xml.bz2", "html", "md", "txt", "csv", "doc"])
def test_a_damaged_file_is_named_and_the_next_is_read(tmp_path, ending):
    (bad := tmp_path / f"bad.{ending}").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x01\x02")
    (good := tmp_path / "good.txt").write_text("fine")
    errors = []
    assert [document.text for document in numfacts.read(bad, good, on_error=errors.append)] == ["fine"]
    assert [str(error).startswith(str(bad)) for error in errors] == [True]


def test_the_position_in_a_file_counts_its_stored_bytes(tmp_path):
    (path := tmp_path / "a.txt.gz").write_bytes(gzip.compress(b"a" * 10_000))
    with streams.open_bytes(path) as stream:
        stream.read()
        assert streams.position(path) == path.stat().st_size
    assert streams.position(path) is None
