import gzip
import io
import zipfile

import pytest
import xlsxwriter
from reportlab.pdfgen.canvas import Canvas

import numfacts
from numfacts import InputError
from numfacts.readers import limits

FILLER = b"a " * limits.MB


def zipped(name):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, FILLER)
    return buffer.getvalue()


def dump(*texts):
    pages = (f"<page><title>{n}</title><revision><text>{text}</text></revision></page>" for n, text in enumerate(texts))
    return f"<mediawiki>{''.join(pages)}</mediawiki>"


@pytest.fixture
def small_limits(monkeypatch):
    for name in "MAX_DOCUMENT", "MAX_FILE", "MAX_WIKI_PAGE":
        monkeypatch.setattr(limits, name, limits.MB)


LARGE = {
    "a.txt.gz": gzip.compress(FILLER),
    "a.html.gz": gzip.compress(FILLER),
    "a.csv.gz": gzip.compress(FILLER),
    "a.jsonl.gz": gzip.compress(b'{"text": "' + FILLER),
    "a.xml.gz": gzip.compress(dump(FILLER.decode()).encode()),
    "a.docx": zipped("word/document.xml"),
    "a.xlsx": zipped("xl/sharedStrings.xml"),
}


@pytest.mark.parametrize("name", LARGE)
def test_a_file_that_unpacks_past_the_limit_is_refused(tmp_path, small_limits, name):
    (tmp_path / name).write_bytes(LARGE[name])
    with pytest.raises(InputError, match=f"{name}.*over the limit of 1 MB"):
        list(numfacts.read(tmp_path / name))


def test_a_pdf_page_that_unpacks_past_the_limit_is_refused(tmp_path, small_limits, monkeypatch):
    monkeypatch.setattr("reportlab.rl_config.useA85", 0)
    canvas = Canvas(str(path := tmp_path / "a.pdf"))
    canvas.addLiteral(" " * len(FILLER))
    canvas.save()
    with pytest.raises(InputError, match="over the limit of 1 MB for one page"):
        list(numfacts.read(path))


def test_streamed_files_may_be_of_any_size(tmp_path, small_limits):
    text = "a" * 100_000
    (tmp_path / "a.jsonl").write_text(f'{{"text": "{text}"}}\n' * 20)
    (tmp_path / "a.xml").write_text(dump(*[text] * 20))
    assert [document.text for document in numfacts.read(tmp_path)] == [text] * 40


def test_a_stray_cell_far_out_in_a_sheet_is_named(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "text")
        sheet.write("AB1000000", "x")
    with pytest.raises(InputError, match="reaches AB1000000"):
        list(numfacts.read(path))


@pytest.mark.parametrize(
    ("name", "opening"), [("a.html", "<div>"), ("a.md", "> "), ("a.json", "["), ("a.xml", "<mediawiki>")]
)
def test_nesting_past_the_limit_is_refused_not_cut_short(tmp_path, name, opening):
    (tmp_path / name).write_text(opening * 100_000 + "5 km")
    with pytest.raises(InputError, match=r"nested over the limit|Excessive depth"):
        list(numfacts.read(tmp_path / name))


@pytest.mark.parametrize("opening", ["{{a|[[b|", "&lt;ref>"])
def test_a_wiki_page_nested_too_deeply_is_named_and_the_next_is_read(tmp_path, opening):
    (path := tmp_path / "a.xml").write_text(dump(opening * 5000, "{{nowrap|1=" * 30 + "5 km" + "}}" * 30))
    errors = []
    assert [document.text for document in numfacts.read(path, on_error=errors.append)] == ["5 km"]
    assert list(map(str, errors)) == [f"{path}, page 0: markup nested over the limit of 100 deep"]
