import bz2
from collections import Counter
from xml.sax.saxutils import escape

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from reportlab.pdfgen.canvas import Canvas

from numfacts import InputError
from numfacts.readers import read_documents
from numfacts.readers.wikitext import to_text

LONG = "The ferry crosses the lake in all weathers and has done so since the harbour was first dredged."


def read(path):
    tally = Counter()
    [document] = read_documents([path], tally=tally)
    return document, +tally


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("It is 5 km<sup><a href='#n'>[3]</a></sup> long.", "It is 5 km long."),
        ("It is 5 km<a href='#n'><sup>2</sup></a> long.", "It is 5 km long."),
        ("It has 40<a class='note' href='#n'>1</a> boats.", "It has 40 boats."),
        ("It covers 31 km<sup>2</sup>.<sup>4, 5</sup>", "It covers 31 km²."),
        ("It has 10<sup class='footnote'>2</sup> of 10<sup>2</sup>.", "It has 10 of 10²."),
        ("It weighs 4 × 10<sup>−6</sup> kg.", "It weighs 4 × 10⁻⁶ kg."),
        ("It made $5m<sup>2</sup> in 2010<sup>3</sup>.", "It made $5m in 2010."),
        ("It made $310<span style='vertical-align: super'>(1)</span> million.", "It made $310 million."),
        ("The 3<sup>rd</sup> is 1<sup>1</sup>/<sub>2</sub> miles.", "The 3rd is 1 1/2 miles."),
        ("It made $<b>5</b> <span hidden>9</span><del>7</del>million<script>3</script>.", "It made $5 million."),
        ("It made<br>5 trips.<br>Ranks:<br>1. Orn", "It made 5 trips.\n\nRanks:\n\n1. Orn"),
        ("<table><tr><td>•</td><td>Sales rose 5%</td></tr></table>", "Sales rose 5%"),
        ("<pre>Orn 1\n2 Tavi</pre><p>A</p><div>B</div>", "Orn 1 2 Tavi\n\nA\n\nB"),
        ("", ""),
    ],
)
def test_html_text(tmp_path, body, text):
    (path := tmp_path / "page.html").write_text(body, encoding="utf-8")
    assert read(path)[0].text == text


def test_a_web_page_gives_its_main_text_title_and_date(tmp_path):
    (path := tmp_path / "page.HTM").write_text(
        f"""<title>Ferry news | Orn Post</title><meta property="article:published_time" content="2024-03-12T09:00Z">
        <link rel="canonical" href="https://example.org/ferry"><nav><a href="/a">Top 10 stories</a></nav>
        <article><h1>Ferry news</h1><p>41 comments</p><p>{LONG}</p><p>It carried 2.4 million people. {LONG[4:]}</p>
        <table><tr><td>Orn<td>910<tr><td>Skerry<td>540</table><p>Fares rose 6%. {LONG[10:]}</p></article>
        <div class="sidebar"><a href="/b">Save 20% today</a></div><footer>Call 555 0100</footer>"""
    )
    document, tally = read(path)
    assert (document.title, document.date, document.url) == ("Ferry news", "2024-03-12", "https://example.org/ferry")
    assert [word for word in document.text.split() if word[0].isdigit()] == ["2.4", "6%."]
    assert tally == {"tables passed over": 1}


def test_a_filing_loses_its_header_and_gives_its_date_of_release(tmp_path):
    (path := tmp_path / "exhibit.htm").write_text(
        "<DOCUMENT>\n<TYPE>EX-99.1\n<SEQUENCE>2\n<TEXT>\n<html><title>orn-20240312</title><table><tr><td>Orn"
        "<td>555 0100<tr><td>For Immediate Release: March&nbsp;12, 2024<td>555 0101</table><p>Sales rose 5%."
    )
    document, _ = read(path)
    assert (document.text, document.title, document.date) == ("Sales rose 5%.", None, "March 12, 2024")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n"])
def test_markdown_loses_its_markup_and_keeps_its_offsets(tmp_path, line_end):
    source = (
        "---\ndate: 2024-03-12\n---\n# Lake Tavi\nit is **12 km**[^1] from [Orn](https://example.org/5km), "
        "and covers 31 km<sup>2</sup>.\n\n| a | b |\n|--|--|\n| 1 | 2 |\n\n```\nx = 7\n```\n- _40_&nbsp;boats\n"
    ).replace("\n", line_end)
    (path := tmp_path / "notes.md").write_bytes(source.encode())
    document, tally = read(path)
    assert " ".join(document.text.split()) == "Lake Tavi it is 12 km from Orn , and covers 31 km² . 40 boats"
    assert [document.text.index(part) for part in ("12 km", "40")] == [source.index(part) for part in ("12 km", "40")]
    assert (document.title, document.date, tally) == ("Lake Tavi", "2024-03-12", {"tables passed over": 1})


def test_docx(tmp_path):
    file = docx.Document()
    file.add_heading("Lake Tavi", 0)
    paragraph = file.add_paragraph()
    for number, text in enumerate(["It covers 31 km", "2", " and has 40", "1", " boats and "]):
        paragraph.add_run(text).font.superscript = bool(number % 2)
    paragraph._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>8</w:delText></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>9 piers.</w:t></w:r></w:ins>"))
    for cell, text in zip(file.add_table(2, 2)._cells, ["Orn", "910", "Skerry", LONG], strict=True):
        cell.text = text
    file.save(path := tmp_path / "report.docx")
    document, tally = read(path)
    assert document.text == f"Lake Tavi\n\nIt covers 31 km² and has 40 boats and 9 piers.\n\n{LONG}"
    assert (document.title, tally) == ("Lake Tavi", {"tables passed over": 1})


def test_docx_keeps_its_tabs_and_its_footnotes_follow_the_body(tmp_path):
    file = docx.Document()
    file.add_paragraph("Orn\t910\t1,240\nTavi\t540\t860")
    note = "<w:footnote><w:p><w:r><w:t>It has 3 piers.</w:t></w:r></w:p></w:footnote>"
    notes = f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes, file.part.package)
    file.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    file.save(path := tmp_path / "report.docx")
    assert read(path)[0].text == "Orn\t910\t1,240\nTavi\t540\t860\n\nIt has 3 piers."


def write_pdf(path, pages, **options):
    """In a line, carets enclose raised text."""
    canvas = Canvas(str(path), **options)
    for number, lines in enumerate(pages, 1):
        if lines:
            canvas.drawString(72, 800, f"Orn Ferries review, page {number}")
            canvas.drawString(300, 30, str(number))
        text = canvas.beginText(72, 700)
        for line in lines:
            for index, part in enumerate(line.split("^")):
                text.setFont("Helvetica", 7 if index % 2 else 11, leading=14)
                text.setRise(4 * (index % 2))
                text.textOut(part)
            text.textLine()
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()
    return path


def test_pdf_lines_are_rejoined_across_pages_without_headers_or_notes(tmp_path):
    first = [
        "The year",
        "The lake covers 31 km^2^ and its longest crossing is 12 kilo-",
        "metres. The company keeps 40^1^ boats, of which twenty-",
        "five are new, and it reported that its revenue rose to $48",
    ]
    document, tally = read(write_pdf(tmp_path / "r.pdf", [first, ["million in 2023."], []]))
    assert document.text == (
        "The year\n\nThe lake covers 31 km² and its longest crossing is 12 kilometres. The company keeps 40 boats, "
        "of which twenty-five are new, and it reported that its revenue rose to $48 million in 2023."
    )
    assert document.page_starts == (0, document.text.index("million"), len(document.text))
    assert tally == {"pages with no text (scans?) passed over": 1}


def test_pdf_line_numbers_are_left_out(tmp_path):
    document, _ = read(write_pdf(tmp_path / "r.pdf", [[f"{n}  and so it went on" for n in range(1, 13)]] * 2))
    assert document.text == " ".join(["and so it went on"] * 24)


@pytest.mark.parametrize(("pages", "options", "cause"), [([[]], {}, "scan"), ([["a"]], {"encrypt": "x"}, "encrypted;")])
def test_a_pdf_that_cannot_be_read_says_why(tmp_path, pages, options, cause):
    with pytest.raises(InputError, match=cause):
        read(write_pdf(tmp_path / "r.pdf", pages, **options))


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("{{convert|31|km2|sqmi|abbr=on}}", "31 km²"),
        ("{{cvt|5|to|7|mi|km|0}}", "5 to 7 mi"),
        ("{{Convert|6|ft|2|in|m}}", "6 ft 2 inches"),
        ("{{convert|-4|C|F}} and {{convert|1+1/2|e6acre}}", "-4 °C and 1 1/2 million acre"),
        ("{{US$|5}}&nbsp;million, {{formatnum:8420}}, 2{{frac|1|2}}", "US$5 million, 8420, 2 1/2"),
        ("{{As of|2020|5}}, {{val|1.2|0.1|e=5|u=kg}}", "As of May 2020, 1.2 ± 0.1 × 10⁵ kg"),
        ("'''Orn''' ({{IPA|x}}) has 40<ref name=a/><ref>Page 7</ref> [[boat]]s{{cn}}.", "Orn has 40 boats."),
        ("{{Infobox|area=5}}[[File:a.png|9 piers]]A\n==B==\n* 1 c\n* 2 d\n==References==\n* 3", "A\n\nB\n\n1 c\n\n2 d"),
    ],
)
def test_wikitext(wikitext, text):
    assert to_text(wikitext, Counter()) == text


def test_a_dump_gives_its_articles_alone(tmp_path):
    pages = [("Lake Tavi", 0, "It is deep.\n{|\n|1||2\n|}"), ("Talk:Orn", 1, "5 km"), ("Tavi", 0, "#REDIRECT [[Lake]]")]
    dump = "".join(
        f"<page><title>{title}</title><ns>{space}</ns><revision><text>{escape(text)}</text></revision></page>"
        for title, space, text in pages
    )
    site = "<siteinfo><base>https://example.org/wiki/Main</base></siteinfo>"
    (path := tmp_path / "wiki.xml.bz2").write_bytes(
        bz2.compress(f"<mediawiki xmlns='x'>{site}{dump}</mediawiki>".encode())
    )
    document, tally = read(path)
    assert (document.title, document.text) == ("Lake Tavi", "It is deep.")
    assert document.url == "https://example.org/wiki/Lake_Tavi"
    assert tally == {"tables passed over": 1, "pages other than articles passed over": 2}
