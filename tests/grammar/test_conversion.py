import subprocess
import sys

import pytest

from numfacts.errors import UsageError
from numfacts.grammar import convert, matches, parse_unit, same_dimension, to_base, unit_symbol
from numfacts.grammar.lexicon import lexicon
from numfacts.grammar.sizes import ask_pint, size_of


def test_every_unit_has_the_size_that_pint_gives():
    names = sorted(set(lexicon().unit_names()) - {"percentage_point", "basis_point"})
    rates = ["degree_Fahrenheit / minute", "liter * percent / kilometer", "milligram / kilogram", "1 / mile ** 2"]
    for unit in names + rates:
        ours, pints = size_of(unit), ask_pint(unit)
        assert ours.base == pints.base, unit
        assert ours[1:] == pytest.approx(pints[1:], rel=1e-7, abs=0), unit


def test_no_unit_of_the_lexicon_starts_pint():
    code = """
import sys
from numfacts.grammar import lexicon, to_base
for name in lexicon.lexicon().unit_names():
    to_base(1, f"{name} / hour")
assert "pint" not in sys.modules, "run: python -m numfacts.grammar.sizes"
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("value", "unit", "base"),
    [
        (1.1, "kilometer", (1100, "meter")),
        (32, "degree_Fahrenheit", (273.15, "kelvin")),
        (6, "degree_Celsius / minute", (0.1, "kelvin / second")),
        (2, "kilowatt_hour", (7_200_000, "joule")),
        (5, "EUR", (5, "EUR")),
        (5, "USD / gram", (5000, "USD / kilogram")),
        (12, "millipercent", (0.012, "percent")),
        (25, "basis_point", (0.25, "percentage_point")),
        (2, "m^2", (2, "meter ** 2")),
        (2, "hand", (0.2032, "meter")),
        (3, None, (3, None)),
    ],
)
def test_base_values(value, unit, base):
    assert to_base(value, unit) == base


@pytest.mark.parametrize(("unit", "other"), [("percent", "percentage_point"), ("percent", None), ("USD", "EUR")])
def test_distinct_units_never_convert(unit, other):
    assert not same_dimension(unit, other)
    with pytest.raises(UsageError, match="different things"):
        convert(1, unit, other)


def test_matching_converts_first():
    assert matches(5, "kilometer", 3.1, "mile", within=0.01)
    assert not matches(5, "kilometer", 3, "mile", within=0.01)


@pytest.mark.parametrize(
    ("written", "unit", "symbol"),
    [
        ("sq km", "kilometer ** 2", "km²"),
        ("kilometer ** 2", "kilometer ** 2", "km²"),
        ("US$ per year", "USD / year", "USD/year"),
        ("per km2", "1 / kilometer ** 2", "per km²"),
        ("per 100,000", "millipercent", "per 100,000"),
        ("count", None, ""),
    ],
)
def test_a_unit_on_its_own(written, unit, symbol):
    assert (parse_unit(written), unit_symbol(unit)) == (unit, symbol)


def test_the_wanted_dimension_settles_a_unit():
    assert (parse_unit("pounds", like="GBP"), parse_unit("pounds", like="kilogram")) == ("GBP", "pound")


def test_an_unknown_unit_is_refused_by_name():
    with pytest.raises(UsageError, match="unknown unit 'zorbs'"):
        parse_unit("zorbs")
