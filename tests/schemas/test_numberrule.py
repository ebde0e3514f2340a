import pytest

import numfacts


@pytest.fixture(scope="module")
def extractor():
    return numfacts.load("numberrule", schema="countries")


def verdicts(extractor, text):
    rows = extractor.method.explain(text)
    return {(row["entity"], row["quantity"].split()[0]): row["test"] for row in rows if row["relation"] == "population"}


@pytest.mark.parametrize(
    ("sentence", "test"),
    [
        ("The estimated population of Australia is about 36.25 million people.", None),
        ("The estimated population density of Australia is 36.25 million people per sq km.", 1),
        ("The estimated population of Australia increased by about 36.25 million people.", 2),
        ("The estimated population of urban Australia is about 36.25 million people.", 3),
        ("The estimated adolescent population of Australia is about 36.25 million people.", 3),
        ("The estimated populations in 2014 are Australia, 100 million and New Zealand, 36.25 million.", 4),
    ],
)
def test_table_1_of_the_paper(extractor, sentence, test):
    assert verdicts(extractor, sentence)["Australia", "36.25"] == test
    found = {(fact.relation, fact.entity, fact.value) for fact in extractor(sentence)}
    assert (("population", "Australia", 36_250_000) in found) is (test is None)


def test_a_change_to_a_level_gives_the_level(extractor):
    facts = extractor("Inflation in Peru rose to 4.1 percent. Inflation in Chile rose by 2 percent.")
    assert [(fact.entity, fact.relation, fact.value) for fact in facts] == [("Peru", "inflation", 4.1)]


def test_growth_is_no_change_word_for_growth_itself(extractor):
    facts = extractor("Peru had GDP growth of 4 percent. Growth in Chile fell by 2 percent.")
    assert [(fact.entity, fact.relation, fact.value) for fact in facts] == [("Peru", "gdp_growth", 4)]


def test_a_schema_without_a_list_takes_its_entities_from_ner():
    (fact,) = numfacts.load("numberrule", schema="companies")("Microsoft reported a net loss of $492 million.")
    assert (fact.entity, fact.relation, fact.value) == ("Microsoft", "net_income", -492_000_000)


def test_a_users_schema_needs_no_training(tmp_path):
    schema = tmp_path / "elements.toml"
    schema.write_text(
        '[relations.melts]\nkeywords = ["melting point"]\nunit = "°C"\nentities = {Tin = ["Sn"]}', "utf-8"
    )
    (fact,) = numfacts.load("numberrule", schema=schema)("The melting point of tin is 449 °F.")
    assert (fact.entity, fact.relation, fact.value) == ("Tin", "melts", 449)
