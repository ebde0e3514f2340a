"""Whether a value is foreseen or earlier. A method may spread a forecast to the figures beside it."""

import re

from numfacts.finishing.dates.periods import read_date
from numfacts.finishing.relations.context import Context
from numfacts.records import Document, Status
from numfacts.schemas import Relation
from numfacts.schemas.words import FORECASTS, stem, words

_MODALS = frozenset(("will", "would", "could", "should", "might"))
_CLAUSE = re.compile(r";|\b(?:but|while|whereas|although|after|following|when)\b")
_AS_FORESEEN = re.compile(r"\b(?:than|as)[ -](?:\w+ly )?(?:expected|projected|forecast|anticipated)")
_SUPERSEDED = re.compile(r"\b(?:revised|restated)\b.*\bfrom $")
_WITHDRAWN = re.compile(r"\b(?:revised|restated) (?:(?:up|down)(?:wards?)? )?from $")
_COMPARED = re.compile(r"\b(?:compared (?:with|to)|versus|vs\.?|against) $")
_BASELINE = re.compile(r"\b(?:than|exceed|below|above|comparable with) (?:the|its|last|fiscal|\d{4})\b[\w'’ -]*$")
_PAST = re.compile(r"\b(?:reported|posted|earned|rose|fell|grew|reached|had)\b")
_DONE = re.compile(r"\b(?:was|were|ha[sd]|have|rose|fell|grew|stood|hit|(?!estimated)\w{2,}ed)\b")
_HOPED = re.compile(r"\b(?:if|aims?|targets?|plans?|hopes?|sees|to be|may|likely|assum\w+|scenario)\b", re.IGNORECASE)


def find_status(context: Context) -> Status | None:
    before, previous, given = context.before, context.previous, context.fact.status
    if given == "earlier" and context.lead == "to" and not _COMPARED.search(before) and " had " not in before:
        given = None
    if _WITHDRAWN.search(before) or (previous and context.lead == "and" and _WITHDRAWN.search(previous.before)):
        return "denied"  # As "earlier", it would still be a value of its year.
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


def is_ahead(context: Context, relation: Relation, document: Document) -> bool:
    """ "Growth picks up to 3% in 2016", written in 2016 or before, is a forecast without a word to say so."""
    fact = context.fact
    if not (fact.unit == "percent" and "year" in relation.per and document.date and (fact.date or "").isdecimal()):
        return False
    written = read_date(document.date)
    lead = int(fact.date or 0) - written.last.year if written else -1
    return lead > 0 or (lead == 0 and not _DONE.search(_CLAUSE.split(context.before)[-1]))


def find_date(context: Context) -> str | None:
    """In "rose to 5 in 2010 from 4", the date is not that of the 4."""
    previous, date = context.previous, context.fact.date
    if previous and date == previous.fact.date and find_status(context) == "earlier":
        return find_date(previous) if find_status(previous) == "earlier" else None
    return date
