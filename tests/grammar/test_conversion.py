import pint
import pytest

from numfacts.errors import UsageError
from numfacts.grammar import convert, matches, parse_unit, same_dimension, to_base, unit_symbol
from numfacts.grammar.lexicon import UNKNOWN, is_currency, lexicon, split_terms


def test_pint_knows_every_unit_in_the_lexicon():
    entries = [*lexicon().symbols.values(), *lexicon().names.values()]
    names = {
        name for entry in entries for terms in (entry.terms, *map(split_terms, entry.readings)) for name, _ in terms
    }
    registry = pint.UnitRegistry()
    unknown = {name for name in names if name != UNKNOWN and not is_currency(name) and name not in registry}
    assert unknown == {"percentage_point", "basis_point"}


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
