import pytest

import numfacts
from numfacts import Facts, UsageError


@pytest.fixture
def facts(fact, tmp_path):
    Facts(
        [
            fact("Orn", "area", "2,600 km2", document="big"),
            fact("Tavi", "land_area", "2,500 km2", document="small"),
            fact("Ex", "area", "1,000 square miles", document="edge"),
            fact("Skerry", "area", "900 to 1,100 square miles", document="range"),
            fact("Vik", "area", "more than 500 square miles", document="over500"),
            fact("Vik", "area", "more than 1,000 square miles", document="over1000"),
            fact("Vik", "area", "at least 1,000 square miles", document="least1000"),
            fact("Vik", "area", "less than 900 square miles", document="under900"),
            fact("Orn", "area", "5,000 km2", change="increase", document="grew"),
            fact("Orn", "area", "9,000 km2", status="denied", document="denied"),
            fact("Acme", "revenue", "$2 billion", "2004", document="usd"),
            fact("Acme", "revenue", "€2 billion", "2004", document="eur"),
            fact("Acme", "revenue", "$1.5 billion", "2004-01/2004-03", document="quarter"),
            fact("Acme", "revenue", "$3 billion", time="FY2005", document="fiscal"),
            fact("Brazil", "inflation", "6.6%", "2004", document="2004"),
            fact("Brazil", "inflation", "-1.5%", "2007-03", document="2007"),
            fact("São Tomé", "population", "2,004", document="people"),
            fact("O'Brien 3M", "employees", "747", document="staff"),
            fact("Oven", "temperature", "212 °F", document="hot"),
        ]
    ).save(tmp_path / "facts.parquet")
    return tmp_path / "facts.parquet"


CASES = {
    "area > 1000 square miles": "big range over1000",
    "area>=1000 sq mi": "big edge range over1000 least1000",
    "areas of less than 2550 km2": "small range under900",
    "area between 950 and 990 square miles": "small range",
    "area over 900 sq mi and under 1000 sq mi": "small range",
    "area = 2600 km2": "big range",
    "land area": "small",
    "area increase > 1000 km2": "grew",
    "revenue between $1bn and $5bn in 2004": "usd quarter",
    "revenue > €1bn": "eur",
    "revenue in the first quarter of 2004": "quarter",
    "revenue in fiscal 2005": "fiscal",
    "revenue since 2005": "fiscal",
    "Brazil inflation": "2004 2007",
    "brazil's inflation 2004": "2004",
    "inflation between 2005 and 2010": "2007",
    "inflation in March 2007": "2007",
    "inflation in 2000-2005": "2004",
    "inflation in the 2000s": "2004 2007",
    "inflation before 2007": "2004",
    "inflation < -1%": "2007",
    "inflation > 5": "2004",
    "population > 2000 people": "people",
    "population between 1000 and 2010": "people",
    "sao tome": "people",
    "more than 500 employees": "staff",
    "O'Brien 3M 747": "staff",
    "temperature >= 100 °C": "hot",
    "Braz": "",
    "'; DROP TABLE facts; --": "",
}


def test_queries(facts):
    assert {query: " ".join(hit.document for hit in numfacts.search(facts, query)) for query in CASES} == CASES


UNREAD = {
    "area >": "'>'",
    "area > big": "'> big'",
    "area > 1000 blorps": "'blorps'",
    "area between 5 km2": "'between 5 km2'",
    "area != 5 km2": "'!='",
    "area > 5 km2 and < 3 kg": "'3 kg'",
    "Brazil or Chile": "'or Chile'",
    "area > 1000": "needs a unit",
    "inflation in last year": "'last year'",
    "area over": "'over'",
    " % ": "nothing to look for",
    "x" * 2000: "the limit is 1,000",
}


def test_a_query_that_cannot_be_read_names_the_part(facts):
    for query, part in UNREAD.items():
        with pytest.raises(UsageError, match=part):
            numfacts.search(facts, query)


def test_hits_are_the_facts_as_they_were_written(fact, run):
    facts = Facts([fact("Orn", "area", "31.5 km2", "2020"), fact("Orn", "population", "8,420")])
    facts.save("facts.jsonl")
    assert numfacts.search("facts.jsonl", "Orn") == facts
    assert run("search", "facts.jsonl", "area > 10 sq mi") == (0, [facts[0].to_dict()], "")
    assert run("search", "facts.jsonl", "area >")[0] == 2


def test_a_value_from_before_a_year_is_no_hit_for_that_year(fact):
    facts = Facts(
        fact("Orn", "population", value, time="1990", sentence=f"Orn had {value} people {word} 1990.")
        for value, word in [("500", "before"), ("700", "in")]
    )
    assert [hit.value for hit in numfacts.search(facts, "population in 1990")] == [700]
