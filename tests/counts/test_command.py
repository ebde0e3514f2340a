"""`numfacts count`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

PEOPLE = [
    {"id": "a", "title": "Ann Lee", "text": "Lee was married twice. She has three sons."},
    {"id": "b", "title": "Tom Ames", "text": "Ames paints."},
]


def test_one_row_for_each_document_and_relation(run):
    Path("people.jsonl").write_text("\n".join(map(json.dumps, PEOPLE)))
    status, rows, _ = run(
        "count", "people.jsonl", "--relation", "child", "--relation", "Spouses", "--relation", "child"
    )
    assert status == 0
    assert [(row["document"], row["entity"], row["relation"], row["value"]) for row in rows] == [
        ("a", "Ann Lee", "child", 3),
        ("a", "Ann Lee", "spouse", 2),
    ]


def test_a_schema_gives_a_relation_its_nouns(run):
    Path("fleet.toml").write_text('[relations.ship]\nkeywords = ["ships", "tankers", "ferries"]\nexcluded = ["leased"]')
    text = "Norvik owns four tankers and two ferries. It also has three leased ships."
    _, (row,), _ = run("count", "--text", text, "--schema", "fleet.toml")
    assert (row["entity"], row["relation"], row["value"]) == ("Norvik", "ship", 6)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "say what to count with --relation"),
        (["--relation", "(3"], "is not a noun"),
        (["--relation", "area", "--schema", "places"], "not counted"),
        (["--relation", "child", "--model", "bonie"], "unknown model"),
        (["--relation", "child", "--model", "."], "is not a model"),
        (["--relation", "campus", "--model", "cinex"], "numfacts train cinex"),
    ],
)
def test_wrong_calls(run, arguments, message):
    status, rows, said = run("count", "--text", "She has two sons.", *arguments)
    assert (status, rows) == (2, [])
    assert message in said


def test_the_default_needs_only_the_core_install():
    code = "import sys, numfacts; print(numfacts.load_counter('child')('She has two sons.')[0].value, *sys.modules)"
    value, *modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert value == "2"
    assert not {"spacy", "torch", "pycrfsuite"} & {*modules}
