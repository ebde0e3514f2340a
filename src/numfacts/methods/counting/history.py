"""Counts change over a document: which of its statements give the present or final figure?"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from numfacts.methods.counting.consolidation import Count, add_up
from numfacts.methods.counting.statements import Statement
from numfacts.methods.counting.words import words_of

_MAX_GAP = 2500  # Characters. Statements further apart, as in an article's lead and its body, may tell the same thing.
_NEW_UNION = re.compile(
    r"\b(?:(?:re)?married(?! (?:for|since|and|with))|divorced?|dating|relationship with|with whom|another"
    r"|(?:first|second|third|fourth|fifth|previous|prior|earlier|later|former|current)"
    r" (?:marriage|wife|husband|relationship)|also ha[sd]|(?:with|by) [A-Z])"
)
_SUM = 0.8  # A sum over sentences is less sure than any of them.


def latest(statements: Sequence[Statement]) -> list[Count]:
    """For a count that may go up or down: what is said in the present tense, or else of the latest year."""
    present = [statement for statement in statements if statement.is_present] or statements
    last_year = max((statement.year for statement in present if statement.year), default=None)
    undated = any(statement.is_present for statement in present)
    return [s.count for s in present if s.year == last_year or (undated and not s.year)]


def final(statements: Sequence[Statement], text: str, whole: str) -> list[Count]:
    """For a count that only grows: a stated total, unless its parts or an ordinal show that there came more."""
    if zeros := [s for s in statements if s.count.kind == "zero"]:
        statements = [s for s in statements if s not in zeros] or [s for s in zeros if s.noun == whole]
    totals = [s.count for s in statements if s.is_total and s.noun == whole and s.count.kind == "cardinal"]
    counts = [statement.count for statement in statements]
    if not totals:
        counts += [_sum(unions, whole) for unions in _passages(statements, text)]
    highest = max((count.value for count in counts), default=0)
    return [count for count in counts if count.value == highest]


def _passages(statements: Sequence[Statement], text: str) -> Iterator[list[list[Statement]]]:
    """Runs of statements that are near each other, each split into one list for each marriage or the like."""
    unions: list[list[Statement]] = []
    for statement in statements:
        start = statement.count.parts[0].span.start
        previous = unions[-1][-1].count if unions else None
        if previous and start - previous.parts[-1].span.end > _MAX_GAP:
            yield unions
            unions, previous = [], None
        if previous is None or _starts_union(statement, unions, text):
            unions.append([])
        unions[-1].append(statement)
    if unions:
        yield unions


def _starts_union(statement: Statement, unions: Sequence[Sequence[Statement]], text: str) -> bool:
    if statement.count.kind == "ordinal":
        return False
    named = {word for union in unions[-20:] for earlier in union[-20:] for word in words_of(earlier.name)}
    if statement.name or named:
        return bool(statement.name and named) and named.isdisjoint(words_of(statement.name))
    count, previous = statement.count, unions[-1][-1].count
    if text[slice(*count.parts[0].span)].lower() in ("his", "her", "their", "its"):
        return False
    start = previous.parts[-1].span.end if previous.sentence == count.sentence else previous.sentence.end
    return bool(_NEW_UNION.search(text, start, min(count.sentence.end, count.parts[-1].span.end + 80)))


def _sum(unions: Sequence[Sequence[Statement]], whole: str) -> Count:
    addends = sorted((count for union in unions for count in _addends(union, whole)), key=lambda c: c.parts[0].span)
    if len(addends) == 1:
        return addends[0]
    return replace(add_up(addends), confidence=_SUM * max(count.confidence for count in addends))


def _addends(union: Sequence[Statement], whole: str) -> list[Count]:
    """The highest count of the whole, or the highest of each kind if those come to more."""
    highest: dict[str, Count] = {}
    for statement in sorted(union, key=lambda s: (s.count.value, s.count.confidence)):
        highest[statement.noun] = statement.count
    total = highest.pop(whole, None)
    return [total] if total and total.value >= sum(kind.value for kind in highest.values()) else [*highest.values()]
