"""Values written in many styles are read back, and no text breaks the grammar's promises."""

import runpy
from decimal import Decimal
from pathlib import Path

import pytest
from babel.numbers import format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st

from numfacts.grammar import Quantity, find_quantities

ROOT = Path(__file__).parents[2]
check = runpy.run_path(str(ROOT / "fuzz/grammar.py"))["check"]
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)

SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen""".split()  # noqa: SIM905
TENS = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
PLACES = {10**9: "billion", 10**6: "million", 1000: "thousand", 100: "hundred"}
SCALES = {" thousand": 3, "k": 3, " lakh": 5, " million": 6, "m": 6, "mn": 6, "MM": 6, " mln": 6, " crore": 7, "bn": 9}
UNITS = {
    " km": "kilometer",
    "kg": "kilogram",
    "\u00a0µg": "microgram",
    " square miles": "mile ** 2",
    " m²": "meter ** 2",
    " mg/kg/day": "milligram / kilogram / day",
    " m s−1": "meter / second",
    " tonnes a year": "tonne / year",
    " °C": "degree_Celsius",
    "%": "percent",
    " percentage points": "percentage_point",
    " euros": "EUR",
}
CURRENCIES = {"£": "GBP", "€": "EUR", "US$": "USD", "A$": "AUD", "CHF ": "CHF", "RMB ": "CNY"}
CASE_WORDS = sorted({word for path in ROOT.glob("tests/grammar/cases/*") for word in path.read_text("utf-8").split()})

decimals = st.builds(lambda digits, places: Decimal(digits).scaleb(-places), st.integers(1, 10**9), st.integers(0, 3))
small_decimals = st.decimals("0.01", "999", places=2).map(Decimal.normalize)
units = st.sampled_from(list(UNITS))


def in_words(number: int, *, british: bool, hyphen: str) -> str:
    for size, name in PLACES.items():
        if number >= size:
            head, rest = (in_words(part, british=british, hyphen=hyphen) for part in divmod(number, size))
            link = " and " if british and number % size < 100 else " "
            return f"{head} {name}{link}{rest}" if number % size else f"{head} {name}"
    if number < 20:
        return SMALL[number]
    return TENS[number // 10] + (hyphen + SMALL[number % 10] if number % 10 else "")


def read(written: str, lead: str = "The result was ") -> Quantity:
    (quantity,) = find_quantities(f"{lead}{written}.")
    assert (quantity.start, quantity.end) == (len(lead), len(lead + written))
    return quantity


@seeded
@given(st.integers(0, 10**12 - 1), st.booleans(), st.sampled_from("- "))
def test_numbers_in_words(number, british, hyphen):
    quantity = read(in_words(number, british=british, hyphen=hyphen) + " metres")
    assert (quantity.value, quantity.unit) == (number, "meter")


@seeded
@given(decimals, st.sampled_from(["en_US", "en_IN", "de_CH"]), st.sampled_from(["", "-", "−", "minus "]), units)
def test_grouped_digits_with_a_sign_and_a_unit(number, locale, sign, unit):
    quantity = read(sign + format_decimal(number, locale=locale) + unit)
    assert (quantity.value, quantity.unit) == (float(-number if sign else number), UNITS[unit])


@seeded
@given(st.integers(100, 10**10).filter(lambda cents: cents % 100), st.sampled_from(["de_DE", "fr_FR"]))
def test_decimal_commas(cents, locale):
    assert read(format_decimal(Decimal(cents) / 100, locale=locale) + " kg").value == cents / 100


@seeded
@given(small_decimals, st.sampled_from(list(CURRENCIES)), st.sampled_from(list(SCALES)))
def test_scaled_money_is_exact(number, currency, scale):
    quantity = read(f"{currency}{number:f}{scale}")
    assert type(quantity.value) is int
    assert (quantity.value, quantity.unit) == (number.scaleb(SCALES[scale]), CURRENCIES[currency])


@seeded
@given(small_decimals, st.integers(-30, 30), st.sampled_from(["e{}", "E{:+}", " × 10^{}", "x10^({})", "×10{}"]), units)
def test_powers_of_ten(number, exponent, style, unit):
    raised = str(exponent).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    quantity = read(f"{number:f}{style.format(raised if style == '×10{}' else exponent)} {unit.strip()}")
    assert float(quantity.value) == float(number.scaleb(exponent))


@seeded
@given(small_decimals, small_decimals, st.sampled_from(["-", "–", " – ", "—", "−", " to "]), st.booleans(), units)
def test_ranges_share_their_scale_and_unit(low, width, link, millions, unit):
    scale = 10**6 if millions else 1
    quantity = read(f"{low:f}{link}{low + width:f}{' million' * millions} {unit.strip()}")
    assert (quantity.value, quantity.value_high) == (float(low * scale), float((low + width) * scale))
    assert quantity.unit == UNITS[unit]


@seeded
@given(small_decimals, small_decimals, st.sampled_from([" ± ", "±", " +/- ", " plus or minus "]), units)
def test_tolerances(number, tolerance, link, unit):
    quantity = read(f"{number:f}{link}{tolerance:f}{unit}")
    assert (quantity.value, quantity.tolerance, quantity.unit) == (float(number), float(tolerance), UNITS[unit])


@seeded
@given(
    st.integers(1, 9), st.integers(1, 11), st.sampled_from(["{} ft {} in", "{}′ {}″", "{}'{}\"", "{} feet {} inches"])
)
def test_feet_and_inches(feet, inches, style):
    quantity = read(style.format(feet, inches))
    assert quantity.value * {"foot": 12, "inch": 1}[quantity.unit] == 12 * feet + inches


@settings(seeded, max_examples=600)
@given(st.lists(st.tuples(st.sampled_from(CASE_WORDS) | st.text(max_size=2), st.sampled_from(["", " ", "-", "/"]))))
def test_jumbled_words_break_no_promise(pieces):
    check("".join(word + gap for word, gap in pieces))


@pytest.mark.parametrize("piece", ["7", "1,", "1.", "1 ", "1-", "one ", "million ", "$", "5 km/", "9e150 "])
def test_endless_numbers_break_no_promise(piece):
    check(piece * 5000)
