import re
from dataclasses import replace
from pathlib import Path

import pytest

import numfacts
from numfacts.finishing.relations import map_relations
from numfacts.grammar import find_quantities
from numfacts.methods.facts import build_fact
from numfacts.records import Document, Span
from numfacts.schemas import load_schema
from numfacts.text import Sentence


def read_cases():
    source = Path(__file__).with_name("mapping_cases.txt").read_text(encoding="utf-8")
    for schema, subject, section in re.findall(r"^\[(\w+): (.*)\]\n((?:.+\n)+)", source, re.MULTILINE):
        for text, lines in re.findall(r"(.+)\n((?:  .+\n)+)", section):
            labels, rows = zip(*(line.split("=>") for line in lines.splitlines()), strict=True)
            yield pytest.param(schema, subject, text, labels, [row.strip() for row in rows if row], id=text)


def to_fact(text, label):
    written, entity, measure, scope, action, sign = [*map(str.strip, label.split("|")), "", "", ""][:6]
    quantity = next(
        q for q in find_quantities(text) if q.start == re.search(rf"(?<!\d){re.escape(written)}", text).start()
    )

    def nearest(phrase):
        spans = [Span(*match.span()) for match in re.finditer(re.escape(phrase), text)]
        return min(spans, key=lambda span: abs(span.end - quantity.start)) if phrase else None

    return build_fact(
        Sentence(text, 0),
        quantity,
        mention=nearest(entity),
        measure=measure[1:] if measure.startswith("*") else nearest(measure),
        scope=nearest(scope),
        action=nearest(action),
        change={"+": "increase", "-": "decrease"}.get(sign),
    )


def describe(fact, schema):
    is_variant = fact.attribute != schema.find(fact.relation).keywords[0]
    parts = fact.entity, fact.relation, fact.value, fact.change, fact.status, is_variant and f"({fact.attribute})"
    return " ".join(str(part) for part in parts if part)


@pytest.mark.parametrize(("name", "subject", "text", "labels", "rows"), list(read_cases()))
def test_the_mapping_keeps_what_a_fact_says(name, subject, text, labels, rows):
    schema = load_schema(name)
    mapped = map_relations([to_fact(text, label) for label in labels], Document(text=text, subject=subject), schema)
    assert [describe(fact, schema) for fact in mapped] == rows


@pytest.mark.parametrize(
    ("schema", "text", "rows"),
    [
        (
            "countries",
            "Peru has a population of 34 million. Its rural population is 7 million.",
            [("population", 34e6)],
        ),
        ("places", "Orn has an area of 31 km2.", [("area", 31)]),
        ("companies", "Acme Corp reported a net loss of $3 million.", [("net_income", -3e6)]),
    ],
)
def test_the_default_model_under_a_schema(schema, text, rows):
    assert [(fact.relation, fact.value) for fact in numfacts.load(schema=schema)(text)] == rows


def test_three_lines_make_a_relation_for_the_default_model(tmp_path):
    (tmp_path / "lakes.toml").write_text('[relations.depth]\nkeywords = ["depth"]\nunit = "m"\n')
    facts = numfacts.load(schema=tmp_path / "lakes.toml")("Lake Tavi has a maximum depth of 64 m. It is 9 km long.")
    assert [(fact.entity, fact.attribute, fact.value) for fact in facts] == [("Lake Tavi", "maximum depth", 64)]


def test_an_earlier_value_does_not_take_the_date_of_the_present_one():
    text = "Inflation rose to 5% in 2010 from 4%."
    facts = [replace(to_fact(text, f"{value} | | Inflation"), date="2010") for value in ("5%", "4%")]
    mapped = map_relations(facts, Document(text=text, subject="Peru"), load_schema("countries"))
    assert [(fact.status, fact.date) for fact in mapped] == [(None, "2010"), ("earlier", None)]


def test_an_endless_list_of_figures_is_mapped():
    text = "Inflation was " + ", ".join(["5%"] * 400) + "."
    sentence = Sentence(text, 0)
    facts = [build_fact(sentence, quantity, measure="inflation", entity="Peru") for quantity in find_quantities(text)]
    assert len(map_relations(facts, Document(text=text, subject="Peru"), load_schema("countries"))) == 400


@pytest.mark.parametrize(
    ("verb", "written", "status"),
    [("is", "2016-03", "expected"), ("is", "2017", None), ("reached", "2014", "expected"), ("was", "2016-12-31", None)],
)
def test_a_rate_for_a_year_that_has_not_ended_is_a_forecast(verb, written, status):
    text = f"Inflation {verb} 3% in 2016."
    fact = replace(to_fact(text, "3% | | Inflation"), date="2016")
    [mapped] = map_relations([fact], Document(text=text, subject="Ghana", date=written), load_schema("countries"))
    assert mapped.status == status


def test_an_earlier_value_loses_the_time_of_the_present_one():
    text = "Inflation rose to 5% in 2010 from 4%."
    facts = [replace(to_fact(text, f"{words} | | Inflation"), date="2010", time="2010") for words in ("5%", "4%")]
    mapped = map_relations(facts, Document(text=text, subject="Ghana"), load_schema("countries"))
    assert [(fact.date, fact.time) for fact in mapped] == [("2010", "2010"), (None, None)]


def test_a_level_that_the_method_took_for_a_change_gets_the_base_value_of_a_level(tmp_path):
    (path := tmp_path / "weather.toml").write_text('[relations.temperature]\nkeywords = ["temperature"]\nunit = "K"')
    text = "In Orn, the temperature rose to 30 °C."
    [fact] = map_relations([to_fact(text, "30 °C | Orn | temperature | | | +")], Document(text=text), load_schema(path))
    assert (fact.change, fact.base_value, fact.base_unit) == (None, 303.15, "kelvin")


def test_a_borrowed_unit_brings_its_base_value():
    text = "Acme had revenue of $40 million a year in 1986, from 40 million in 1985."
    facts = [to_fact(text, "$40 million | Acme | revenue")]
    facts += [build_fact(Sentence(text, 0), find_quantities(text)[-1], measure="revenue", entity="Acme")]
    lender, borrower = map_relations(facts, Document(text=text), load_schema("companies"))
    assert (borrower.unit, borrower.base_value) == ("USD / year", lender.base_value)
