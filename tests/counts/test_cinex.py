"""Distant supervision, training and the survey, on a corpus made for the purpose."""

import json
from itertools import product
from pathlib import Path

import pytest

import numfacts
from numfacts.kb import Entry
from numfacts.methods.cinex.settings import Settings
from numfacts.methods.cinex.supervision import Seed, label_sentences
from numfacts.methods.cinex.training import gather_seeds
from numfacts.methods.counting.consolidation import Count, consolidate
from numfacts.methods.counting.mentions import find_mentions
from numfacts.text import Sentence

NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine"]
NAMES = [f"{first}{last} College" for first, last in product(("Orn", "Tav", "Vel", "Kes", "Dun"), "aeiouy")]
UNFILTERED = {"popular_share": 1, "min_information": 0}
UNSEEN = "Brill College won four prizes. It has twelve campuses."


def kept(seeds, **settings):
    labelled = label_sentences(seeds, Settings(**UNFILTERED | settings))
    return {item.sentence: bool(item.positives) for item in labelled}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("her third husband", [("ordinal", 3)]),
        ("a dozen sons and twins", [("cardinal", 12), ("term", 2)]),
        ("the quadruplets, the ennealogy and the sextet", [("term", 4), ("term", 9), ("term", 6)]),
        ("a son, married thrice", [("article", 1), ("cardinal", 3)]),
        ("It cost $5 a day for 3 km in 1990.", []),
        ("any child may come", []),
    ],
)
def test_candidates(text, expected):
    assert [(mention.kind, mention.value) for mention in find_mentions(text)] == expected


def test_of_ordinals_the_highest_wins():
    sentence = Sentence("her second and her fourth", 0)
    second, fourth = find_mentions(sentence.text)
    assert consolidate([Count.of(second, sentence, 0.9), Count.of(fourth, sentence, 0.05)], 0.1).value == 4


def test_higher_numbers_are_withheld_up_to_the_percentile():
    text = "He has three sons. He owns two boats. He has five children. He won forty races."
    seeds = [Seed("a", text, 3), Seed("b", "", 6)]
    assert kept(seeds) == {"He has three sons.": True, "He owns two boats.": False, "He won forty races.": False}
    assert kept(seeds, percentile=0)["He has five children."] is False


def test_only_popular_subjects_teach():
    seeds = [Seed("a", "He has two sons.", 2, popularity=1), Seed("b", "She has two sons.", 2, popularity=9)]
    assert kept(seeds, popular_share=0.5) == {"She has two sons.": True}


def test_common_counts_and_repeated_numbers_are_no_examples():
    seeds = [*(Seed(str(n), "He has two sons.", 2) for n in range(9)), Seed("rare", "He has nine sons.", 9)]
    assert kept(seeds, min_information=2.7) == {"He has nine sons.": True}
    assert not kept([Seed("a", "He has nine sons. He owns nine boats.", 9)], max_repeats=1)


def test_sampling_spares_the_sentences_that_matter():
    seeds = [Seed(str(n), f"Lee {n}th has 90 sons. " + f"It sold {200 + n} boats. " * 3, 90) for n in range(100, 110)]
    sentences = kept(seeds, max_sentences=16)
    assert sum(sentences.values()) == 10 < len(sentences) <= 16


def test_a_kb_may_state_counts_or_list_objects():
    documents = [numfacts.Document(text="Text.", title=title) for title in ("Ann Lee", "Tom Ames", "Beth Orr")]
    entries = [Entry(subject="ann_lee", relation="child", object=name) for name in ("Ian", "Eve", "Ian")]
    entries += [Entry(subject="Tom Ames", relation="child", **cell) for cell in ({"object": "Al"}, {"count": 4})]
    entries += [Entry(subject="Beth Orr", relation="child", value=3), Entry(subject="Zed", relation="child", count=1)]
    counts = {seed.subject: seed.count for seed in gather_seeds(documents, entries)["child"]}
    assert counts == {"ann lee": 2, "tom ames": 4, "beth orr": 3}


@pytest.fixture
def colleges(run):
    """The KB lists all but the last campus of every fifth college, and has a relation that no text counts."""
    documents, rows = [], ["subject,relation,object,class"]
    for place, name in enumerate(NAMES):
        count = 2 + place % len(NUMBERS)
        told = [f"has {NUMBERS[count - 2]} campuses", f"won {20 + place} prizes"]
        text = f"{name} {told[place % 2]}. It {told[1 - place % 2]}."
        documents.append(json.dumps({"id": name, "text": text}))
        rows += [f"{name},campus,site {n},college" for n in range(count - (place % 5 == 4))]
        rows += [f"{name},founder,person {n},college" for n in range(11)]
    Path("corpus.jsonl").write_text("\n".join(documents))
    Path("kb.csv").write_text("\n".join(rows))
    return "train", "cinex", "corpus.jsonl", "--kb", "kb.csv", "-o", "model"


@pytest.mark.parametrize("recogniser", ["crf", "bilstm", "bilstm-crf"])
def test_each_recogniser_learns_to_count(run, colleges, recogniser):
    Path("vectors.txt").write_text("campuses 1 0 0 1\nprizes 0 1 0 0\nhas 0 0 1 0\n")
    small = "--vectors", "vectors.txt", "--hidden-width", 32, "--character-width", 8
    status, _, messages = run(*colleges, "--relation", "campus", "--recogniser", recogniser, *small)
    assert status == 0, messages
    _, (row,), _ = run("count", "--text", UNSEEN, "--model", "model", "--relation", "campus")
    assert (row["value"], row["attribute"]) == (12, "number of campuses")
    assert 0.5 < row["confidence"] <= 1


def test_the_survey_lists_what_can_be_counted_and_the_facts_gained(run, colleges):
    status, (row,), messages = run(*colleges)
    assert status == 0
    assert (row["class"], row["relation"], row["countable"], row["gained"]) == ("college", "campus", True, 6)
    assert "no example to learn from: 1" in messages
    assert [row["value"] for row in run("count", "--text", UNSEEN, "--model", "model", "--relation", "campus")[1]] == [
        12
    ]


def test_wrong_calls_name_the_remedy(run, colleges):
    status, _, message = run(*colleges, "--relation", "child")
    assert status == 2 and "only campus, founder" in message
    status, _, message = run(*colleges, "--relation", "founder")
    assert status == 1 and "no sentence" in message
    assert not Path("model").exists()


def test_a_count_far_beyond_the_kb_is_not_believed(run, colleges):
    run(*colleges, "--relation", "campus")
    assert run("count", "--text", "It has 90 campuses.", "--model", "model")[1][0]["value"] == 90
    assert run("count", "--text", "It has two million campuses.", "--model", "model")[1] == []


def test_damaged_weights_are_refused(run, colleges):
    run(*colleges, "--relation", "campus")
    weights = Path("model/weights.crfsuite")
    weights.write_bytes(weights.read_bytes()[:200])
    status, _, message = run("count", "--text", UNSEEN, "--model", "model")
    assert status == 2 and "damaged" in message


def test_shipped_models_keep_their_own_thresholds():
    text = "She has three sons and two daughters. He sold two children's books."
    together = numfacts.load_counter((), "cinex")(text)
    apart = [fact for name in ("child", "member", "spouse", "subdivision", "work") for fact in _cinex(name, text)]
    assert list(together) == apart
    assert (together[0].relation, together[0].value) == ("child", 5)


def _cinex(relation, text):
    return numfacts.load_counter(relation, "cinex")(text)
