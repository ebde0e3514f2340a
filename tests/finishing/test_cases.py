"""Finishing on facts whose phrases are given, so that a failure is no model's.

A case is a paragraph of a file in cases/: `# what it shows`, then `@field value` lines for the document, its text, and
a line for each fact: `> quantity | mention | measure | time | status => what is expected`, with `-` for null.
"""

from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

from numfacts.finishing import finish
from numfacts.grammar import find_candidates
from numfacts.methods.facts import build_fact
from numfacts.records import Document, Fact, Span
from numfacts.text import split_sentences

SHOWN: dict[str, Callable[[Fact], object]] = {
    "entities": lambda fact: fact.entity,
    "dates": lambda fact: fact.date,
    "lists": lambda fact: " / ".join(filter(None, (fact.entity, fact.attribute, fact.date))),
}


def cases() -> Iterator[object]:
    for topic in SHOWN:
        for case in (Path(__file__).parent / "cases" / f"{topic}.txt").read_text(encoding="utf-8").split("\n\n"):
            name, *lines = case.strip().split("\n")
            yield pytest.param(topic, lines, id=f"{topic}: {name.removeprefix('# ')}")


def facts_of(document: Document, rows: list[str]) -> Iterator[Fact]:
    found = ((s, quantity) for s in split_sentences(document.text) for quantity in find_candidates(s.text))
    for row in rows:
        words, mention, measure, time, status = [*(field.strip() for field in row.split("|")), "", "", "", ""][:5]
        sentence, quantity = next((s, q) for s, q in found if s.text[q.start : q.end] == words)

        def span(phrase: str, text: str = sentence.text, near: int = quantity.start) -> Span | None:
            starts = [start for start in range(len(text)) if phrase and text.startswith(phrase, start)]
            assert starts or not phrase, f"{phrase!r} is not in {text!r}"
            start = min(starts, key=lambda start: abs(start - near), default=None)
            return None if start is None else Span(start, start + len(phrase))

        yield build_fact(
            sentence,
            quantity,
            mention=span(mention),
            measure=measure[1:] if measure.startswith("*") else span(measure),
            time=span(time),
            status=status or None,
        )


@pytest.mark.parametrize(("topic", "lines"), list(cases()))
def test_case(topic: str, lines: list[str]) -> None:
    fields = dict(line[1:].split(" ", 1) for line in lines if line.startswith("@"))
    document = Document(text="\n\n".join(line for line in lines if line[0] not in "@>"), **fields)
    rows, expected = zip(*(line[1:].split(" => ") for line in lines if line.startswith(">")), strict=True)
    raw = list(facts_of(document, list(rows)))
    facts = finish(raw, document, list(split_sentences(document.text)))
    assert [SHOWN[topic](fact) or "-" for fact in facts] == list(expected)
    for fact in facts:
        for phrase in ("mention", "measure", "scope", "time"):
            if (start := getattr(fact, f"{phrase}_start")) is not None:
                assert document.text[start : getattr(fact, f"{phrase}_end")] == getattr(fact, phrase)
    if topic != "lists":
        assert [fact.mention for fact in facts] == [fact.mention for fact in raw]
