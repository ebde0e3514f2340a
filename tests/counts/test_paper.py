"""The worked examples of the CINEX paper (Mirza et al., 2018)."""

from functools import cache

import pytest

import numfacts
from numfacts.methods.cinex.method import compose
from numfacts.methods.cinex.settings import Settings
from numfacts.methods.cinex.supervision import Seed, label_sentences, to_examples
from numfacts.methods.cinex.tokens import to_tokens
from numfacts.methods.cinex.training import train
from numfacts.methods.counting.consolidation import consolidate
from numfacts.methods.counting.mentions import find_mentions
from numfacts.methods.syntax import load_pipeline, parse
from numfacts.text import Sentence

GALA = "Jolie brought her twins, one daughter and three adopted children to the gala."
# Each with the confidences that the paper gives to its mentions and cues, in order.
JOLIE = {
    "Angelina has a grand total of six children together: three biological and three adopted.": [0, 0.4, 0.3, 0.6, 0.5],
    "The arrival of the first biological child of Jolie and Pitt caused an excited flurry with fans.": [0.5, 0, 0],
    "On July 12, 2008, she gave birth to twins: a son, Knox Léon, and a daughter, Vivienne Marcheline.": [
        *(0, 0, 0.8, 0.1, 0, 0, 0.5, 0.2, 0)
    ],
}
RIGHT_IN_TABLE_5 = [
    ("work", "The Heroes of Olympus", "The Heroes of Olympus is a pentalogy of adventure novels.", 5),
    ("member", "Siria", "The music duo Siria is composed of a singer and a pianist.", 2),
    (
        "subdivision",
        "Gusevsky District",
        "The district was subdivided into one urban settlement and four rural settlements.",
        5,
    ),
    ("child", "Hanna Neumann", "Four of her five children became mathematicians.", 5),
    ("spouse", "Hannelore Schroth", "Her third marriage to a lawyer produced a son.", 3),
]
WRONG_IN_TABLE_5 = [
    ("work", "Scandal", "This season was split into two runs, the first consisting of ten episodes."),
    ("member", "Ladysmith Black Mambazo", "Mazibuko (the eldest of the six brothers) joined Mambazo."),
    ("subdivision", "Cottbus", "Cottbus has a football team called FC Energie Cottbus."),
    ("child", "Barack Obama", "The couple's first daughter, Malia Ann, was born on July 4, 1998."),
    ("spouse", "Ruth Williams Khama", "Their twins Anthony and Tshekedi were born in Bechuanaland."),
]
ZEROS = [
    ("child", "They didn't have any children", "They have no children"),
    ("spouse", "He has never been married", "He has been married 0 times"),
    ("child", "The marriage was without children", "The marriage was with no children"),
]
counter = cache(numfacts.load_counter)


def tokens_of(text):
    (doc,) = parse(load_pipeline(), [text])
    return to_tokens(doc, find_mentions(text))


def test_distant_supervision_tags_the_parts_and_their_cues():
    labelled = label_sentences([Seed("jolie", GALA, 6)], Settings(min_information=0))
    ((tokens, tags),) = to_examples(labelled, load_pipeline())
    assert [token.lemma for token in tokens if token.mention] == ["NUMTERM-PLETS", "CARDINAL", "CARDINAL"]
    assert " ".join(tags) == "O O O COUNT COMP COUNT O COMP COUNT O O O O O O"


@pytest.mark.parametrize(("threshold", "expected"), [(0.1, (6, "cardinal", 0.5)), (0.6, (2, "term", 0.8))])
def test_algorithm_1(threshold, expected):
    counts = []
    for text, given in JOLIE.items():
        tokens = tokens_of(text)
        places = [place for place, token in enumerate(tokens) if token.mention or token.lemma in (",", "and")]
        chances = dict(zip(places, given, strict=True))
        counts += compose(Sentence(text, 0), tokens, [chances.get(place, 0) for place in range(len(tokens))])
    assert [(c.value, c.confidence) for c in counts] == [(6, 0.4), (6, 0.5), (1, 0.5), (2, 0.8), (2, 0.2)]
    best = consolidate(counts, threshold)
    assert (best.value, best.kind, best.confidence) == expected


@pytest.mark.parametrize("text", [GALA, " ".join(JOLIE)])
def test_the_default_counts_jolies_six(text):
    assert [fact.value for fact in counter("child")(text, subject="Angelina Jolie")] == [6]


@pytest.mark.parametrize(("text", "reworded"), [zero[1:] for zero in ZEROS])
def test_denials_are_reworded(text, reworded):
    tokens = tokens_of(text)
    assert " ".join(token.word for token in tokens) == reworded
    assert [(token.lemma, token.mention.value) for token in tokens if token.mention] == [("CARDINAL", 0)]


@pytest.mark.parametrize("model", ["default", "cinex"])
@pytest.mark.parametrize(("relation", "text"), [zero[:2] for zero in ZEROS])
def test_denials_count_zero(model, relation, text):
    assert [fact.value for fact in counter(relation, model)(f"{text}.")] == [0]


@pytest.mark.parametrize(("relation", "subject", "text", "count"), RIGHT_IN_TABLE_5)
def test_the_default_gets_the_right_rows_of_table_5(relation, subject, text, count):
    (fact,) = counter(relation)(text, subject=subject)
    assert (fact.value, fact.bound) == (count, "at least" if relation == "spouse" else None)


@pytest.mark.parametrize(("relation", "subject", "text", "count"), RIGHT_IN_TABLE_5)
def test_cinex_can_learn_the_right_rows_of_table_5(relation, subject, text, count, tmp_path):
    """From examples, since some shipped models have seen too little text to know these wordings."""
    seeds = [Seed(str(number), f"{text} It won 40 prizes.", count) for number in range(20)]
    train(relation, seeds, Settings(articles=False), load_pipeline(), tmp_path)
    assert [fact.value for fact in counter(relation, tmp_path)(text)] == [count]


@pytest.mark.parametrize(("relation", "subject", "text"), WRONG_IN_TABLE_5)
def test_the_default_avoids_the_errors_of_table_5(relation, subject, text):
    assert not counter(relation)(text, subject=subject)
