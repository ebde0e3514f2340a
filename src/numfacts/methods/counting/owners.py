"""The words of a sentence that name an owner, where they can be told without a model."""

import re

from numfacts.grammar import find_quantities
from numfacts.methods.counting.words import FUNCTION_WORDS, NAME, words_of
from numfacts.records import Span

_FRONTED = re.compile(
    r"(?:(?:In|On|By|Since|From|As of) (?:\w+,? ){0,2}\d{4},? |(?:\w+ly|Today|Later|Now|However|Together|Then),? "
    r"|(?:In|On|At|By|After|Before|During|As|From|Since|With|While|When|Following|According|Although|Through|Out|Under"
    r"|For)\b(?:(?! (?:s?he|they|it) ha[sdv])[^,]){0,80}(?:,| (?=s?he |they |it )) ?){0,2}"
)
_OPENER = re.compile(
    rf"(?:(?:[Tt]he|[Hh]is|[Hh]er|[Ii]ts|[Tt]heir|[Tt]his|[Ee]ach|An?) [\w-]+(?: {NAME})?|{NAME}|\w+)"
    rf"(?: and (?:h(?:is|er) [\w-]+|s?he|{NAME}))?"
)
_AFTER_PLAIN_WORD = re.compile(r" (?:of|in|at|to|on|from|by|an?|the|his|her)\b")
_POSTPOSED = re.compile(rf" (?:in|within|of|across) (the [a-z]+\b|(?:the )?{NAME})")
_POSSESSOR = re.compile(rf"(?:\b(his|her|their|its|His|Her|Their|Its)|\b({NAME}|[a-z]+)['’]s?) (?:[a-z]+ )?$")
_HOLDER = re.compile(rf"\b({NAME}) (?:and|by) $")
_DOER = re.compile(
    rf"\b((?:{NAME} and )?{NAME}|s?he|they|[Tt]he (?:couple|two|pair))"
    r"(?: (?:has|had|have|is|was|were|been|got|then|later|also|first|soon|\w+ly))* $"
)


def possessor(text: str, start: int) -> Span | None:
    """The "her" of "her five children", or the "Ames" of "Ames's five children"."""
    match = _POSSESSOR.search(text, max(0, start - 80), start)
    if match and match[1] and (holder := _HOLDER.search(text, max(0, match.start() - 80), match.start())):
        return Span(*holder.span(1))
    return Span(*match.span(match.lastindex or 0)) if match else None


def doer(text: str, start: int) -> Span | None:
    """The "Ames" of "Ames later married", if the verb has its subject right before it."""
    match = _DOER.search(text, max(0, start - 80), start)
    return Span(*match.span(1)) if match else None


def postposed_owner(text: str, end: int) -> Span | None:
    """The "Idaho" of "there are 44 counties in Idaho"."""
    match = _POSTPOSED.match(text, end)
    return Span(*match.span(1)) if match else None


def opener(text: str) -> Span:
    """The words that a sentence is most likely about: its first, after any "In 1990,"."""
    fronted = _FRONTED.match(text)
    match = _OPENER.search(text, fronted.end() if fronted else 0)
    return Span(*match.span()) if match else Span(0, 0)


def opening_name(text: str) -> str | None:
    """The opener, if it is a name. Any first word has a capital: "Born in Orn", "Four of her sons"."""
    span = opener(text)
    name = re.sub(r"^The |['’]s\b.*| and .*", "", text[slice(*span)])
    words = words_of(name)
    if not name[:1].isupper() or words[0] in FUNCTION_WORDS | {"there", "together"}:
        return None
    is_participle = words[0].endswith(("ed", "ing")) and text.startswith(",", span.end)
    is_plain_word = is_participle or _AFTER_PLAIN_WORD.match(text, span.end) or find_quantities(f"{words[0]} sons")
    return None if len(words) == 1 and is_plain_word else name
