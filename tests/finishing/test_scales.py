"""Stated scales, through `quantities`."""

import pytest

import numfacts

M, K = 1_000_000, 1000


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Revenue (in millions) was $1.1.", [1_100_000]),
        ("Revenue was $12 (in thousands). A ticket costs $5.", [12 * K, 5]),
        ("In millions of dollars, revenue was 48.2.", [48_200_000]),
        ("Population (in thousands) was 350.", [350 * K]),
        ("($ in thousands)\n\nRevenue was $1,200, up 5%, and we had 40 stores.", [1200 * K, 5, 40]),
        ("(In millions)\n\nRevenue was $1,200 and debt was $3.4 billion.", [1200 * M, 3400 * M]),
        (
            "(In millions)\n\nNet income was $50, or $1.25 per share, against $40, or $1.00 a share.",
            [50 * M, 1.25, 40 * M, 1],
        ),
        ("(In millions)\n\nEarnings per share were $1.25, up from $1.10, and sales were $90.", [1.25, 1.1, 90 * M]),
        ("(In millions)\n\nWe paid $0.25 and $0.20 per share. The dividend was 30 cents.", [0.25, 0.2, 0.3]),
        ("Sales (in millions, except per share data) were $90 and EPS was $2.", [90 * M, 2]),
        ("(In thousands, except per share data)\n\nWe issued 500 shares for $900.", [500 * K, 900 * K]),
        ("(In thousands, except share and per share data)\n\nWe issued 500 shares for $900.", [500, 900 * K]),
        ("(Dollars in millions, shares in thousands)\n\nWe issued 500 shares for $9.", [500 * K, 9 * M]),
        ("Results (in millions)\n\nSales were $90.\n\nVisiting us\n\nA ticket costs $5.", [90 * M, 5]),
        (
            "All amounts are in thousands of euros.\n\nSales\n\nThey were €90.\n\nCosts\n\nThey were €70.",
            [90 * K, 70 * K],
        ),
        ("Sales (in millions)\n\nThey were $90.\n\nFees (in thousands)\n\nThey were $70.", [90 * M, 70 * K]),
        ("Costs were as follows (in thousands):\n\n- rent of $40\n- wages of $90", [40 * K, 90 * K]),
        ("The table shows costs (in thousands):\n\nA ticket costs $5.", [5]),
        ("Results (£'000)\n\nSales were £90.", [90 * K]),
        ("Results (€m)\n\nSales were €90 and the quay is 300 m long.", [90 * M, 300]),
        ("Height (m)\n\nA ticket costs $5.", [5]),
    ],
)
def test_a_scale_governs_its_bare_amounts(text: str, values: list[float]) -> None:
    assert [fact.value for fact in numfacts.quantities(text)] == values


@pytest.mark.parametrize(
    "text",
    [
        "The storm resulted in millions of dollars in damage, and a ticket costs $5.",
        "In thousands of homes, a lamp costs $5.",
        "They invested in millions. A ticket costs $5.",
    ],
)
def test_a_vague_amount_is_no_scale(text: str) -> None:
    assert numfacts.quantities(text)[-1].value == 5


def test_range_and_base_values_keep_in_step() -> None:
    (fact,) = numfacts.quantities("(In thousands of tonnes)\n\nOutput will be 5 to 7 tonnes.")
    assert (fact.value, fact.value_high, fact.base_value, fact.base_value_high) == (5000, 7000, 5 * M, 7 * M)


def test_a_bare_number_takes_the_stated_currency() -> None:
    (fact,) = numfacts.quantities({"title": "Accounts (in millions of euros)", "text": "Revenue was 48.2."})
    assert (fact.value, fact.unit, fact.base_value, fact.base_unit) == (48_200_000, "EUR", 48_200_000, "EUR")
