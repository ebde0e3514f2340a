import pytest

from numfacts.errors import UsageError
from numfacts.schemas import Names, load_schema
from numfacts.schemas.countries import country_names
from numfacts.schemas.screening import Screen

HEIGHT = '[relations.height]\nkeywords = ["height"]\n'


@pytest.fixture
def load(tmp_path):
    def load(source):
        (tmp_path / "towers.toml").write_text(source, encoding="utf-8")
        return load_schema(tmp_path / "towers.toml")

    return load


@pytest.mark.parametrize(
    ("name", "relations"),
    [
        (
            "countries",
            "land_area population inflation internet_users gdp fdi goods_exports electricity_production co2_emissions "
            "life_expectancy gdp_growth gdp_per_capita unemployment",
        ),
        ("places", "population area elevation population_density"),
        ("companies", "revenue net_income operating_income earnings_per_share total_assets employees"),
    ],
)
def test_the_built_in_names_are_a_contract(name, relations):
    assert [relation.name for relation in load_schema(name).relations] == relations.split()


def test_a_relation_takes_three_lines_and_any_unit_of_its_kind(load):
    (height,) = load(HEIGHT + 'unit = "metres"').relations
    assert [height.fits(unit) for unit in ("foot", "kilogram", None)] == [True, False, False]


def test_the_range_is_in_the_relations_unit(load):
    (height,) = load(HEIGHT + 'unit = "m"\nrange = [10, 900]').relations
    assert [height.is_plausible(1000, unit) for unit in ("foot", "meter")] == [True, False]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", r"no relations; write \[relations.area\]"),
        ("[relations.height]\nunit = 'm'", "relations.height: no keywords; add"),
        ("[relations.height]\nkeyword = ['height']", "relations.height.keyword: unknown key; did you mean keywords"),
        (HEIGHT + "unit = 'blorps'", "relations.height.unit: unknown unit 'blorps': use"),
        (HEIGHT + "unit = m", "not TOML.*line 3"),
        (HEIGHT + "range = [9, 1]", r"relations.height.range: .*write \[1, 9\]"),
        (HEIGHT + "range = 9", "relations.height.range: not two numbers"),
        (HEIGHT + "entity_type = 'tower'", "relations.height.entity_type: .*choose place"),
        (HEIGHT + "entities = 3", "relations.height.entities: write a list"),
        (HEIGHT + "wikidata = 2048", 'relations.height.wikidata: .*"P1082"'),
    ],
)
def test_a_mistake_gets_its_key_and_remedy(load, source, message):
    with pytest.raises(UsageError, match=f"towers.toml: {message}"):
        load(source)


def test_an_unknown_name_lists_the_built_in_ones():
    with pytest.raises(UsageError, match="countries, places, companies"):
        load_schema("contries")


@pytest.mark.parametrize(
    ("text", "countries"),
    [
        ("German and U.S. exports to Côte d'Ivoire", ["Germany", "United States", "Ivory Coast"]),
        ("Papua New Guinea is not Guinea", ["Papua New Guinea", "Guinea"]),
        ("It cost us US$5 million", []),
        ("Latin American and South American growth, New Mexico and the Indian Ocean", []),
    ],
)
def test_countries_are_found_by_name_alias_and_demonym(text, countries):
    assert [name for _, name in country_names().find(text)] == countries


def test_an_alias_that_two_entities_share_names_neither():
    names = Names({"Orn Mills": ["Orn", "the Mills"], "Orn Bank": ["Orn"]})
    assert [names.get(text) for text in ("Orn", "The Mills", "orn bank")] == [None, "Orn Mills", "Orn Bank"]


@pytest.mark.parametrize(
    ("sentence", "passes"),
    [
        ("Inflation was 4 percent.", True),
        ("It covers 31 sq km.", True),
        ("Inflation worried 40 traders.", False),
        ("Turnout was 60 percent.", False),
    ],
)
def test_only_sentences_that_can_hold_a_relation_reach_the_model(sentence, passes):
    assert Screen(load_schema("countries"))(sentence) is passes
