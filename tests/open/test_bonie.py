import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import numfacts
from numfacts.errors import InputError, UsageError
from numfacts.methods.bonie.model import PATTERNS, SHIPPED, Model
from numfacts.methods.bonie.patterns import parse_walk, write_walk

# The paper's sentences, each followed by one of the same build in other words.
TUPLES = {
    "Hong Kong’s labour force is 3.5 million.": ("Hong Kong", "has labour force of", "3.5 million"),
    "Norway's merchant fleet was 1,400.": ("Norway", "had merchant fleet of", "1,400"),
    "Microsoft has 100,000 employees.": ("Microsoft", "has number of employees", "100,000"),
    "Belmont had 14 churches.": ("Belmont", "had number of churches", "14"),
    "James Valley is nearly 600 miles long.": ("James Valley", "has length of", "600 miles"),
    "Lake Tavi is 80 metres deep.": ("Lake Tavi", "has depth of", "80 metres"),
    "Donald Trump is 70 years old.": ("Donald Trump", "has age of", "70 years"),
    "Anna Berg is 1.8 m tall.": ("Anna Berg", "has height of", "1.8 m"),
    "James Valley has 5 sq kms of fruit orchards.": ("James Valley", "has area of fruit orchards", "5 sq kms"),
    "Belmont has 40 hectares of parks.": ("Belmont", "has area of parks", "40 hectares"),
    "India has a population of 1.2 billion.": ("India", "has population of", "1.2 billion"),
    "Microsoft Windows is the most popular operating system, with a customer base of 300 million users.": (
        "Microsoft Windows",
        "has customer base of",
        "300 million",
    ),
    "Belmont will have 30 schools.": ("Belmont", "will have number of schools", "30"),
    "Belmont does not have 30 schools.": ("Belmont", "does not have number of schools", "30"),
}


@pytest.fixture(scope="module")
def bonie():
    return numfacts.load("bonie")


@pytest.mark.parametrize("sentence", TUPLES)
def test_tuples(bonie, sentence):
    (fact,) = bonie(sentence)
    assert (fact.entity, fact.phrase, fact.quantity) == TUPLES[sentence]
    assert fact.pattern.startswith("{quantity}")


def test_each_conjunct_has_its_own_tuple(bonie):
    facts = bonie("The retirement age for men is 65 years and 68 years for women.")
    assert [(fact.entity, fact.phrase, fact.quantity) for fact in facts] == [
        ("men", "have retirement age of", "65 years"),
        ("women", "have retirement age of", "68 years"),
    ]


def test_conjuncts_share_their_subject(bonie):
    facts = bonie("Belmont has 12 schools and 3 hospitals, and covers 40 square miles.")
    assert [(fact.entity, fact.attribute) for fact in facts] == [
        ("Belmont", "number of schools"),
        ("Belmont", "number of hospitals"),
        ("Belmont", "area"),
    ]


@pytest.mark.parametrize(
    ("sentence", "mention", "measure"),
    [("German exports fell 5%.", "German", "exports"), ("Net revenue fell 5%.", None, "Net revenue")],
)
def test_a_measure_is_no_owner(bonie, sentence, mention, measure):
    (fact,) = bonie(sentence)
    assert (fact.mention, fact.measure, fact.change) == (mention, measure, "decrease")


WORDS = "Orn 's it has is of for and , ( ) 5 12% $3 million km long area lakes with which rose by not north from . \n"


@pytest.mark.parametrize("model", ["bonie", "rules"])
def test_any_words_give_true_offsets(model):
    extractor = numfacts.load(model, min_confidence=0)

    @settings(max_examples=80, derandomize=True, deadline=None, database=None)
    @given(st.lists(st.sampled_from(WORDS.split(" ")), min_size=4, max_size=16).map(" ".join))
    def check(text):
        for fact in map(numfacts.Fact.to_dict, extractor(text)):
            assert 0 <= fact["confidence"] <= 1
            for name in "mention", "measure", "scope":
                start, end = fact[f"{name}_start"], fact[f"{name}_end"]
                assert start is None or text[start:end] == fact[name] != ""

    check()


def test_shipped_patterns_read_back_as_written():
    assert all(write_walk(parse_walk(pattern.text)) == pattern.text for pattern in Model.read(SHIPPED).patterns)


def learned(folder):
    rows = map(json.loads, (folder / PATTERNS).read_text().splitlines())
    return {row["pattern"]: row for row in rows if row["support"]}


def test_training_learns_a_new_wording_and_its_synonyms(run, corpus, tmp_path):
    assert run("train", "bonie", corpus, "-o", tmp_path / "model").exit_code == 0
    (pattern,) = learned(tmp_path / "model").values()
    assert "boast|" in pattern["pattern"]
    assert pattern["support"] >= 8
    (fact,) = numfacts.load(tmp_path / "model")("Oakland boasted an area of 200 square miles.")
    assert (fact.entity, fact.measure, fact.pattern) == ("Oakland", "area", pattern["pattern"])


def test_values_must_match_within_delta(run, corpus, tmp_path):
    with pytest.raises(InputError, match="no new patterns"):
        run("train", "bonie", corpus, "--delta", 0.01, "-o", tmp_path / "model")


def test_the_knowledge_base_filters_seeds(run, corpus, populations, tmp_path):
    rows = [f"{town},population,{people}" for town, people in populations.items()]
    (tmp_path / "kb.csv").write_text("\n".join(["subject,relation,value", *rows[:4], "Salem,population,7"]))
    run("train", "bonie", corpus, "--kb", tmp_path / "kb.csv", "-o", tmp_path / "model")
    assert [row["support"] for row in learned(tmp_path / "model").values()] == [4]

    (tmp_path / "kb.csv").write_text("subject,relation,value,unit\nAshford,area,12300,km2")
    with pytest.raises(InputError, match="after the knowledge-base filter"):
        run("train", "bonie", corpus, "--kb", tmp_path / "kb.csv", "-o", tmp_path / "other")


@pytest.mark.parametrize(("is_right", "low", "high"), [(True, 0.6, 1), (False, 0, 0.2)])
def test_labels_measure_precision(run, corpus, populations, tmp_path, is_right, low, high):
    with (tmp_path / "labels.jsonl").open("w") as labels:
        for town in populations:
            text = f"{town} boasts a population of 900."
            fact = {"quantity": "900", "start": len(text) - 4, "end": len(text) - 1}
            print(json.dumps({"text": text, "facts": [fact | {"entity": town if is_right else "Orn"}]}), file=labels)
    run("train", "bonie", corpus, "--labels", tmp_path / "labels.jsonl", "-o", tmp_path / "model")
    (fact,) = numfacts.load(tmp_path / "model", min_confidence=0)("Oakland boasts a population of 500.")
    assert low < fact.confidence < high


@pytest.mark.parametrize(
    ("text", "stage"),
    [
        ("Nothing is counted here.", "with a quantity"),
        ("She bought 3 apples.", "no seed facts:"),
        ("The town has a population of 900.", "proper-noun filter"),
        ("Belmont has a population of 900.", "no new patterns"),
    ],
)
def test_an_empty_stage_is_named(run, tmp_path, text, stage):
    (tmp_path / "corpus.txt").write_text(text)
    with pytest.raises(InputError, match=stage):
        run("train", "bonie", tmp_path / "corpus.txt", "-o", tmp_path / "model")
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize(
    "row", ['{"pattern": "{quantity} has"}', '{"pattern": "{quantity} <dobj {arg}", "precision": 7}']
)
def test_a_badly_edited_pattern_is_named(tmp_path, row):
    Model(Model.read(SHIPPED).patterns[:1], {}).write(tmp_path)
    with (tmp_path / PATTERNS).open("a") as patterns:
        patterns.write(row)
    with pytest.raises(UsageError, match="line 2"):
        numfacts.load(tmp_path)
