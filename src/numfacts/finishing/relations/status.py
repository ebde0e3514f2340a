"""Whether a value is foreseen or earlier. A method may spread a forecast to the figures beside it."""

import re

from numfacts.finishing.relations.context import Context
from numfacts.records import Status
from numfacts.schemas.words import FORECASTS, stem, words

_MODALS = frozenset(("will", "would", "could", "should", "might"))
_CLAUSE = re.compile(r";|\b(?:but|while|whereas|although|after|following|when)\b")
_AS_FORESEEN = re.compile(r"\b(?:than|as)[ -](?:\w+ly )?(?:expected|projected|forecast|anticipated)")
_SUPERSEDED = re.compile(r"\b(?:revised|restated)\b.*\bfrom $")
_COMPARED = re.compile(r"\b(?:compared (?:with|to)|versus|vs\.?|against) $")
_BASELINE = re.compile(r"\b(?:than|exceed|below|above|comparable with) (?:the|its|last|fiscal|\d{4})\b[\w'’ -]*$")
_PAST = re.compile(r"\b(?:reported|posted|earned|rose|fell|grew|reached|had)\b")
_HOPED = re.compile(r"\b(?:if|aims?|targets?|plans?|hopes?|sees|to be|may|likely|assum\w+|scenario)\b", re.IGNORECASE)


def find_status(context: Context) -> Status | None:
    before, previous, given = context.before, context.previous, context.fact.status
    if given == "earlier" and context.lead == "to" and not _COMPARED.search(before) and " had " not in before:
        given = None
    if (
        _SUPERSEDED.search(before)
        or (previous and context.lead == "from")
        or before.endswith(("up from ", "down from "))
    ):
        return "earlier"
    if previous and _COMPARED.search(before):
        return "earlier" if find_status(previous) == "expected" else given
    if previous and context.lead in ("or", "and") and find_status(previous) == "earlier":
        return "earlier"
    clause = _CLAUSE.split(_AS_FORESEEN.sub("", before))[-1]
    signs = context.words | {stem(word) for word in words(clause) if word.islower()}
    if _MODALS.isdisjoint(words(clause)) and FORECASTS.isdisjoint(signs):
        return None if given == "expected" and _PAST.search(clause) and not _HOPED.search(before) else given
    if _BASELINE.search(clause):
        return "earlier"
    return given or (None if context.lead == "from" else "expected")


def find_date(context: Context) -> str | None:
    """In "rose to 5 in 2010 from 4", the date is not that of the 4."""
    previous, date = context.previous, context.fact.date
    if previous and date == previous.fact.date and find_status(context) == "earlier":
        return find_date(previous) if find_status(previous) == "earlier" else None
    return date
