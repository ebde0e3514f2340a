from collections import Counter

import pytest

from numfacts.readers.flat_tables import skip_tables
from numfacts.text import split_sentences

BEFORE, AFTER = "The yard built 4 ships in the year.", "NOTE: The total includes a gain of 70,000 dlrs."
TABLES = [
    "Shr 14 cts vs 11 cts\nNet 815,000 vs loss two mln\nNine mths\nRevs 21.3 mln vs 19.0 mln.",
    "Shr 14 cts vs 11 cts Net 815,000 vs 640,000 Revs 21.3 mln vs 19.0 mln",
    "Route   2022   2023\nOrn     1,240  1,420\nCost of the crossing   (8.5)  9.1",
    "| Route | Length |\n|---|---|\n| Orn | 12 km |\n| Skerry | 30 km |",
    "Route\tFare\nOrn\t$12\nSkerry\t$30",
    "Repair of the hull\tUp to 9 hours at $85 an hour\tUp to $765.",
    "BARLEY 4,100 nil 3,900 OATS 720 1,650 nil RYE 15.5 12.0 9.5",
    "Fuel ........ $3,400.\nWages ........ $6,200.",
]
PROSE = [
    "Sales were $5.1m, $4.2m, $3.3m and $2.4m in 2019, 2018, 2017 and 2016, respectively.",
    "She won 6-4 3-6 7-5 in 2 hours 10 minutes.",
    "In 2019 1 200 000 people paid 3 1/2 pct on 12 500 loans.",
    "Mortality was 5% vs. 8%, relapse 11% vs. 19% and survival 30 vs. 21 months.",
    "Population: 8,420\nArea: 46 km2\nElevation: 35 m",
    "(1)\t(a)\tThe fee is $5 for each of the 3 piers.",
    "Revenue $5m vs $4m expected",
    "Output rose to 12 500\ntonnes in 2019 from 11 200\ntonnes in 2018.",
    "\t5 ships sailed in the spring.\n\t7 ships sailed in the autumn.",
]


def read(text):
    tally = Counter()
    kept = skip_tables(text, list(split_sentences(text)), tally)
    assert all(text[sentence.start : sentence.end] == sentence.text for sentence in kept)
    return [sentence.text for sentence in kept], tally.total()


@pytest.mark.parametrize("table", TABLES)
def test_a_table_is_passed_over_and_the_prose_around_it_kept(table):
    assert read(f"{BEFORE}\n{table}\n{AFTER}") == ([BEFORE, AFTER], 1)


def test_the_numbers_of_paragraphs_are_left_out():
    assert read("36.\nOrn has 5.\n\n2.1. Tavi has 4.") == (["Orn has 5.", "Tavi has 4."], 0)


@pytest.mark.parametrize("text", PROSE)
def test_prose_full_of_numbers_is_kept(text):
    assert read(text) == ([sentence.text for sentence in split_sentences(text)], 0)
