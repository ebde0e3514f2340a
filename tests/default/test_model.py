import json
import random
import shutil
import tomllib
from pathlib import Path

import pytest

import numfacts
from numfacts.methods.default import SHIPPED

CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text())
PHRASES = ("mention", "measure", "scope", "action", "time")


@pytest.fixture(scope="module")
def extractor():
    return numfacts.load(min_confidence=0)


@pytest.mark.parametrize("sentence", CASES)
def test_plain_sentences(sentence):
    rows = [fact.to_dict() for fact in numfacts.extract(sentence)]
    assert len(rows) == len(CASES[sentence])
    assert [{name: row[name] for name in case} for row, case in zip(rows, CASES[sentence], strict=True)] == CASES[
        sentence
    ]


def test_a_sentence_gives_the_same_facts_alone_and_in_any_order(extractor):
    alone = {sentence: extractor(sentence) for sentence in CASES}
    order = random.Random(0).choices(list(CASES), k=40)
    assert list(extractor.pipe(order)) == [alone[sentence] for sentence in order]


def test_offsets_hold_after_emoji_accents_and_crlf(extractor):
    text = "👩‍👩‍👧 Cafe\u0301 Zoë opened.\r\n\r\n" + " 🎉\r\n\r\n".join(CASES)
    facts = extractor(text)
    assert len(facts) == sum(map(len, CASES.values()))
    for row in (fact.to_dict() for fact in facts):
        assert text[row["start"] : row["end"]] == row["quantity"]
        for name in PHRASES:
            if row[f"{name}_start"] is not None:
                assert text[row[f"{name}_start"] : row[f"{name}_end"]] == row[name]


def test_a_sentence_longer_than_the_encoder_s_window_is_read_to_its_end(extractor):
    sentence = ", and ".join(f"the tower beside the old harbour is {height} metres tall" for height in range(20, 120))
    assert [fact.value for fact in extractor(sentence)] == list(range(20, 120))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("network.onnx", "cut short", "is damaged"),
        ("manifest.json", "{", "is damaged"),
        ("manifest.json", json.dumps({"format": 99, "method": "default"}), "upgrade numfacts"),
    ],
)
def test_a_damaged_or_newer_model_is_named(tmp_path, name, content, message):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    (folder / name).write_text(content)
    with pytest.raises(numfacts.UsageError, match=message):
        numfacts.load(folder)


def test_an_inferred_measure_suits_the_unit(extractor):
    facts = extractor("The parcel weighs 130 cm. The tower is 40 kg tall.")
    assert [fact.value for fact in facts] == [130, 40]
    assert facts[0].measure != "weight" and facts[1].measure != "height"
