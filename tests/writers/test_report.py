"""The report, in a real browser."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

import numfacts
from numfacts import Fact, Facts
from numfacts.writers import Layout, write_rows

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")


def fact(entity, value, unit="km", **fields):
    sentence = f"😀 {entity} has a length of {value} {unit}."
    start, measure = sentence.rindex(f" {value} ") + 1, sentence.rindex("length")
    spans = {"mention_start": 102, "mention_end": 102 + len(entity), "sentence_start": 100}
    spans |= {
        "measure_start": 100 + measure,
        "measure_end": 106 + measure,
        "start": 100 + start,
        "end": 99 + len(sentence),
    }
    fields = {"attribute": "length", "confidence": 0.9, "base_value": value, "base_unit": unit, **fields}
    return Fact(
        entity=entity, value=value, unit=unit, sentence=sentence, quantity=sentence[start:-1], **spans, **fields
    )


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report, and holds it to raising no error and fetching nothing."""
    page, path, faults = browser.new_page(), tmp_path / "report.html", []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))

    def show(rows, layout=None):
        write_rows(rows, layout, path) if layout else Facts(rows).save(path)
        page.goto(path.as_uri())
        return page

    yield show
    page.close()
    assert not faults


def entities(page):
    return page.locator("#rows td:first-child").all_text_contents()


def test_text_that_looks_like_markup_stays_text(show):
    name = "</script><!-- <img src=x> <b>&amp;</b> /*DATA*/"
    page = show([fact(name, n, "<i>", date=f"202{n}", document=name, url="javascript:void(0)") for n in (1, 2)])
    assert page.locator("#rows tr:first-child mark").all_text_contents() == [name, "length", "1 <i>"]
    assert name in page.text_content("#series")
    assert page.locator("img, b, i, a").count() == 0


def test_sorting_and_filtering(show):
    page = show([fact("Orn", 100), fact("Tavi", 9, confidence=0.4), fact("Skerry", 20, "mile")])
    page.click("th >> text=value")
    assert entities(page) == ["Tavi", "Skerry", "Orn"]
    page.click("th >> text=value")
    page.select_option("#unit", "km")
    assert entities(page) == ["Orn", "Tavi"]
    page.fill("#confidence", "0.5")
    assert entities(page) == ["Orn"]
    page.select_option("#unit", "")
    page.fill("#text", "LENGTH sker")
    assert (entities(page), page.text_content("#count")) == (["Skerry"], "1 of 3 facts")
    assert page.is_hidden("#plot")


def test_the_plot_orders_by_date_and_compares_across_units(show):
    page = show(
        [
            fact("Orn", 1, "km", date="2021-03/2021-05", base_value=1000, base_unit="m"),
            fact("Orn", 500, "m", date="2019"),
            fact("Orn", 7, "m", date="2020", change="increase"),
            fact("Tavi", 3, date="2019"),
        ]
    )
    assert page.locator("#series option").all_text_contents() == ["Orn: length (m), 2 dates"]
    earlier, later = (dot.bounding_box() for dot in page.locator("#chart circle").all())
    assert earlier["x"] < later["x"]
    assert earlier["y"] > later["y"]


def test_twenty_thousand_facts_are_paged_but_all_searched(show):
    page = show([fact(f"Pier {n % 5000}", n, date=str(2000 + n // 5000)) for n in range(20_000)])
    page.click("#next")
    assert entities(page) == [f"Pier {n}" for n in range(100, 200)]
    page.fill("#text", "19999")
    assert entities(page) == ["Pier 4999"]


def test_rows_that_are_not_facts_and_no_rows(show):
    assert entities(show([{"name": "Orn", "area": 31.0}], Layout({"name": str, "area": float}))) == ["Orn"]
    assert show([]).text_content("#count") == "0 facts"


def test_verdicts_come_conflicts_first_and_can_be_chosen(show, tmp_path):
    (tmp_path / "kb.csv").write_text("subject,relation,value,unit,year\nOrn,length,5000,m,2020\nOrn,length,6,km,2021")
    facts = [fact("Orn", 5, date="2020"), fact("Orn", 9, date="2021"), fact("<b>Tavi", 1)]
    verdicts = numfacts.enrich(facts, tmp_path / "kb.csv")
    page = show(verdicts, verdicts.layout)
    assert page.locator("#rows .verdict").all_text_contents() == ["conflict", "unknown subject", "confirmed"]
    assert page.locator("#chart rect").count() == 2
    page.click("#verdicts >> text=confirmed 1")
    assert (page.text_content("#count"), page.text_content("#rows .quantity")) == ("1 of 3 claims", "5 km")
    assert "5,000 m (= 5)" in page.text_content("#rows")


def test_a_cell_of_a_table_opens_its_evidence(show):
    facts = [fact("<b>Orn", value, date=date) for value, date in [(5, "2019"), (6, "2020"), (7, "2021"), (9, "2021")]]
    table = numfacts.table(facts)
    page = show(table, table.layout)
    assert page.locator("#chart circle").count() == 2
    page.click("#rows button.conflict")
    assert "<b>Orn has a length of 9 km." in page.text_content(".backing")
