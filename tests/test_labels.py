import gzip
import json

import pytest

from numfacts import Fact, InputError
from numfacts.labels import read_labels
from numfacts.scoring import Score, pair_up, phrases_agree

TEXT = "Orn has 40 boats and 7 piers."
BOATS = {
    "quantity": "40",
    "start": 8,
    "end": 10,
    "measure": "number",
    "entity": "Orn",
    "entity_start": 0,
    "entity_end": 3,
}


def read(tmp_path, *lines):
    path = tmp_path / "labels.jsonl"
    path.write_text("\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines))
    return list(read_labels(path))


def fact(start, end, **phrases):
    return Fact(value=1, sentence=TEXT, quantity=TEXT[start:end], start=start, end=end, **phrases)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{oops", "not a labelled text"),
        ({"text": TEXT}, "'facts' is missing"),
        ({"text": TEXT, "facts": [BOATS | {"start": 7}]}, "the text at 7:10 is ' 40'"),
        ({"text": TEXT, "facts": [BOATS | {"start": 8.0, "entity_end": "3"}]}, "must be whole numbers, not 0 and '3'"),
        ({"text": TEXT, "facts": [BOATS | {"status": "maybe"}]}, "not one of earlier, expected, denied"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(tmp_path, line, cause):
    with pytest.raises(InputError, match=f"labels.jsonl, line 3: .*{cause}"):
        read(tmp_path, {"text": TEXT, "facts": [BOATS]}, "", line)


@pytest.mark.parametrize(
    ("one", "other", "agree"),
    [
        ("the net profits", "Net profit", True),
        ("profit", "net operating profit", True),
        ("profit", "adjusted net operating profit", False),
        (None, "", True),
        (None, "Orn", False),
    ],
)
def test_phrases_agree_by_half_their_content_words(one, other, agree):
    assert phrases_agree(one, other) is agree


def test_a_spurious_quantity_costs_in_every_row_and_a_wrong_phrase_in_its_own(tmp_path):
    [text] = read(tmp_path, {"text": TEXT, "facts": [BOATS]})
    found = [fact(8, 16, mention="Orn", measure="length"), fact(21, 22)]
    scores = Score().add(pair_up(text.labels, found)).f1_by_row()
    assert scores == {"quantity": 66.7, "entity": 66.7, "measure": 0, "fact": 0, "whole": 0}


def test_a_damaged_compressed_file_is_named(tmp_path):
    (path := tmp_path / "labels.jsonl.gz").write_bytes(gzip.compress(b"{}")[:10] + b"\xff" * 20)
    with pytest.raises(InputError, match=r"labels\.jsonl\.gz"):
        list(read_labels(path))
