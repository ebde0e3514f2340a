import json
from dataclasses import replace
from itertools import count

import pytest

from numfacts.cli import main
from numfacts.grammar import find_candidates
from numfacts.methods.facts import build_fact
from numfacts.records import Span
from numfacts.text import Sentence


@pytest.fixture
def fact():
    """Builds a fact as a method does, its value read by the grammar from `words`. Each has a document of its own."""
    numbers = count(1)

    def fact(entity, relation, words, date=None, /, **fields):
        text = f"{entity} has a {relation} of {words}."
        quantity, mention = find_candidates(text)[-1], Span(0, len(str(entity)))
        built = build_fact(Sentence(text, 0), quantity, mention=mention, change=fields.get("change"))
        own = {"entity": entity, "relation": relation, "attribute": relation, "date": date, "confidence": 0.9}
        return replace(built, **own | {"document": f"report {next(numbers)}"} | fields)

    return fact


@pytest.fixture
def kb(tmp_path):
    """Writes lines of CSV under a header."""

    def kb(*lines, header="subject,relation,value,unit,year", name="kb.csv"):
        (tmp_path / name).write_text("\n".join([header, *lines]), encoding="utf-8")
        return tmp_path / name

    return kb


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return exit.value.code, [json.loads(line) for line in out.splitlines()], err

    return run
