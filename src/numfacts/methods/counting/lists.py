"""Which phrases of one sentence add up, and which only break a total down."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from numfacts.methods.counting.phrases import Phrase

_MAX_GAP = 160
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_JOINS = re.compile(r"(?:[,;]|\band|\bplus|\bas well as|\b(?:along|together) with|&)\s*(?:later |then |also )?$")
_JOINS_CLAUSE = re.compile(r"\band(?: [\w']+){0,3} (?:has|have|had|adopted)(?: also)? $")
_BREAKS_DOWN = re.compile(
    r"[:(—–]|\s-+\s|\b(?:including|of (?:whom|which)|namely|comprising|(?:consisting|made up) of)\b"
)
_NEW_OWNER = re.compile(r"\b(?:who|which|whose|that|each|into|while|whereas)\b")


def find_lists(text: str, phrases: Sequence[Phrase], whole: str) -> Iterator[list[Phrase]]:
    """Group a sentence's phrases, and yield of each group the ones whose values add up to its count."""
    group: list[Phrase] = []
    for phrase in phrases:
        if group and not _continues(text, group, phrase):
            yield _addends(text, group, whole)
            group = []
        group.append(phrase)
    if group:
        yield _addends(text, group, whole)


def _between(text: str, left: Phrase, right: Phrase) -> str:
    return _BRACKETS.sub("", text[left.end : right.mention.span.start])


def _continues(text: str, group: Sequence[Phrase], phrase: Phrase) -> bool:
    last = group[-1]
    if {last.mention.kind, phrase.mention.kind} & {"ordinal", "zero"} or last.name or phrase.name:
        return False
    if phrase.mention.span.start - last.end > _MAX_GAP:
        return False
    between = _between(text, last, phrase)
    if _BREAKS_DOWN.search(between):
        return True
    return bool(_JOINS.search(between) or _JOINS_CLAUSE.search(between)) and not _NEW_OWNER.search(between)


def _addends(text: str, group: list[Phrase], whole: str) -> list[Phrase]:
    total = sum(phrase.mention.value for phrase in group)
    for phrase in group if len(group) > 2 else ():
        # Only a word for the whole can be the total of the others: "two towns, one city and one village" are four.
        includes = phrase.noun == whole or (not phrase.modifiers and {other.noun for other in group} == {phrase.noun})
        if includes and 2 * phrase.mention.value == total:
            return [phrase]
    for place, (phrase, following) in enumerate(pairwise(group), 1):
        between = _between(text, phrase, following)
        # "Two sons: Ian and Tom, and a daughter" lists names after the colon, and then goes on adding.
        goes_on = following.noun != phrase.noun != whole and re.search(r"[A-Z].*\band\s*$", between)
        restates = phrase.noun == whole != following.noun and "and" not in between.split() and len(group) == 2
        if restates or (_BREAKS_DOWN.search(between) and not goes_on):
            return group[:place]
    return group
