"""Which phrases of one sentence add up, and which only break a total down."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from numfacts.methods.counting.phrases import Phrase
from numfacts.methods.counting.terms import BIRTHS
from numfacts.methods.counting.vocabulary import Vocabulary

_MAX_GAP = 200
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_JOINS = re.compile(
    r"(?:[,;]|\band|\bplus|\bas well as|\b(?:along|together) with|&)\s*(?:later |then |also |in \d{4},? )?$"
    r"|\band(?: [\w']+){0,3} (?:has|have|had|adopted)(?: also)? $"
)
_BREAKS_DOWN = re.compile(
    r"[:(—–]|\s-+\s|\b(?:including|of (?:whom|which)|among them|namely|comprising|(?:consisting|made up) of)\b"
)
_NEW_OWNER = re.compile(r"\b(?:who|which|whose|that|each|into|while|whereas|brother|sister)\b")


def find_lists(text: str, phrases: Sequence[Phrase], vocabulary: Vocabulary) -> Iterator[list[Phrase]]:
    """Group a sentence's phrases, and yield of each group the ones whose values add up to its count."""
    groups: list[list[Phrase]] = []
    for phrase in phrases:
        if groups and _continues(text, groups[-1][-1], phrase):
            groups[-1].append(phrase)
        elif not phrase.is_elided or not re.search(
            r"(?:[,;:(—–]|and) ?$", text[max(0, phrase.start - 5) : phrase.start]
        ):
            groups.append([phrase])
    for group in groups:
        yield _top_level(_addends(text, group, vocabulary.whole), vocabulary)


def _between(text: str, left: Phrase, right: Phrase) -> str:
    return _BRACKETS.sub("", text[left.end : right.start])


def _continues(text: str, last: Phrase, phrase: Phrase) -> bool:
    if {last.mention.kind, phrase.mention.kind} & {"ordinal", "zero"} or phrase.start - last.end > _MAX_GAP:
        return False
    if any(
        p.mention.kind == "article" and (p.end == p.mention.span.end or p.mention.value > 1) for p in (last, phrase)
    ):
        return False  # Weddings are told apart by their names, and "her sons" is no number to add.
    if {last.mention.family, phrase.mention.family} - {None, BIRTHS}:
        return False  # "A trilogy" is the whole.
    between = _between(text, last, phrase)
    if re.search(r"\b(?:but|now|today|currently)\b", between):
        return False
    return bool(_BREAKS_DOWN.search(between) or (_JOINS.search(between) and not _NEW_OWNER.search(between)))


def _addends(text: str, group: list[Phrase], whole: str) -> list[Phrase]:
    if len(group) == 1:
        return group
    first, second, last = group[0], group[1], group[-1]
    total = sum(phrase.mention.value for phrase in group)
    between = _between(text, first, second).strip()
    # Only a word for the whole can be the total of the others: "two towns, one city and one village" are four.
    may_be_total = not first.modifiers and {phrase.noun for phrase in group} == {first.noun}
    may_be_total |= first.noun == whole and (second.noun != whole or not first.modifiers or second.is_elided)
    # "Two sons with Ann, one with Beth" are three, but "two sons, one with Beth" are two.
    is_apposition = not re.search(r"^and\b|^, and\b|^plus\b|^as well\b|^(?:with|from|by|in|at)\b", between)
    if may_be_total and is_apposition and 2 * first.mention.value >= total and not second.is_further:
        return [first]
    if first.noun == whole != second.noun and len(group) > 2 and 2 * first.mention.value == total:
        return [first]
    if last.noun == whole and re.match(r" in (?:all|total)\b", text[last.end : last.end + 10]):
        return group[:-1] if 2 * last.mention.value == total else [last]
    for place, (phrase, following) in enumerate(pairwise(group), 1):
        between = _between(text, phrase, following)
        # "Two sons: Ian and Tom, and a daughter" lists names after the colon, and then goes on adding.
        goes_on = following.noun != phrase.noun != whole and re.search(r"[A-Z].*\band\s*$", between)
        if _BREAKS_DOWN.search(between) and not goes_on:
            return group[:place]
    return group


def _top_level(addends: list[Phrase], vocabulary: Vocabulary) -> list[Phrase]:
    """In "18 provinces and 117 communes", the communes lie within the provinces. One or two may stand beside them."""
    total, top = 0, None
    for place, phrase in enumerate(addends):
        level = vocabulary.levels.get(phrase.noun)
        if level is not None and top is not None and level > top and phrase.mention.value > total > 2:
            return addends[:place]
        total += phrase.mention.value
        top = top if level is None else level
    return addends
