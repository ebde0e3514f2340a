import json

import pytest

from numfacts import Fact
from numfacts.cli import main
from numfacts.evaluation import Result, list_errors, summarise
from numfacts.labels import read_labels

TEXT = "Orn has 14 ships, 620 staff and 3 piers at gate 9."


def span(quantity):
    return {"quantity": quantity, "start": TEXT.index(quantity), "end": TEXT.index(quantity) + len(quantity)}


@pytest.fixture
def gold(tmp_path):
    facts = [{**span(quantity), "entity": "Orn", "measure": "number"} for quantity in ("14", "620", "3")]
    (path := tmp_path / "gold.jsonl").write_text(
        json.dumps({"id": "a", "source": "news", "text": TEXT, "facts": facts})
    )
    return path


def test_scores_and_errors(gold):
    found = [("14", "Orn", 0.9), ("620", "ships", 0.6), ("9", "Orn", 0.2)]
    facts = [
        Fact(**span(q), value=int(q), sentence=TEXT, mention=m, measure="number", confidence=c) for q, m, c in found
    ]
    results = [Result(*read_labels(gold), facts)]
    summary = summarise(results)
    assert (summary["quantity"], summary["measure"], summary["fact"]) == (66.7, 66.7, 33.3)
    assert summary["by_source"]["news"] == summary["by_length"]["up to 15 words"]
    assert summary["by_confidence"]["0.7"] == {"precision": 100, "recall": 33.3, "F1": 50, "found": 1}
    assert summarise(results, 0.5)["quantity"] == 80
    assert [(error["field"], error["expected"], error["found"]) for error in list_errors(results)] == [
        ("entity", "Orn", "ships"),
        ("quantity", "3", None),
        ("quantity", None, "9"),
    ]


def test_the_command_prints_scores_and_writes_errors(gold, tmp_path, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["evaluate", str(gold), "-o", str(tmp_path / "errors.csv")])
    header, overall = (line.split() for line in capsys.readouterr().out.splitlines()[:2])
    assert dict(zip(header, overall, strict=True))["labels"] == "3"
    assert "expected,found" in (tmp_path / "errors.csv").read_text(encoding="utf-8")
