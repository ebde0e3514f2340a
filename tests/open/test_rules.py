import pytest

import numfacts

# The paper's worked examples, then the cases for which it has none.
ASSERTIONS = {
    "Montreal and the southern Quebec region receive slightly over 2,000 hours of sunshine annually, with summer being "
    "the sunniest.": (
        "Montreal and the southern Quebec region",
        "sunshine",
        "pattern 1, entity case 1, attribute case 2",
    ),
    "Lake Baikal has surface elevation of 455.5 meters.": (
        "Lake Baikal",
        "surface elevation",
        "pattern 1, entity case 2",
    ),
    "The country had a poverty ratio of 46.86% of the households in 2005.": (
        "country",
        "poverty ratio of the households",
        "pattern 1, entity case 3, attribute case 1",
    ),
    "The average age of the Politburo's members was 58 years.": (
        "Politburo's members",
        "average age",
        "pattern 2, case 1",
    ),
    "Chicago's overall sales tax is 9.75%.": ("Chicago", "overall sales tax", "pattern 2, case 2"),
    "The population of Norway is 5.4 million.": ("Norway", "population", "pattern 2, case 1"),
    "The bridge is 300 metres long.": ("bridge", "length", "pattern 2, case 2"),
    "Microsoft has 100,000 employees.": ("Microsoft", "number of employees", "pattern 1, entity case 2"),
}


@pytest.mark.parametrize("sentence", ASSERTIONS)
def test_assertions(sentence):
    entity, attribute, rule = ASSERTIONS[sentence]
    (fact,) = numfacts.load("rules")(sentence)
    assert (fact.mention, fact.attribute) == (entity, attribute)
    assert fact.pattern.startswith(rule)


@pytest.mark.parametrize(
    "sentence",
    [
        "The lake at 45° N has a depth of 30 m.",
        "Belmont received 20% of 300 votes.",
        "Belmont won 60% of the March 2019 vote.",
    ],
)
def test_the_filter_drops_places_times_and_second_quantities(sentence):
    assert numfacts.load("bonie", min_confidence=0)(sentence)
    first = numfacts.quantities(sentence)[0]
    assert first.start not in [fact.start for fact in numfacts.load("rules", min_confidence=0)(sentence)]


def test_the_confidence_cut_is_a_setting():
    sentence = "Microsoft has 100,000 employees."
    assert numfacts.load("rules")(sentence)
    assert not numfacts.load("rules", min_confidence=1)(sentence)
