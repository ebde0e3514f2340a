"""One sentence, read without a parser: its names, and the phrase that leads it."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from numfacts.finishing.entities.names import NAME, Cast, Mention, Referent, country_of, is_named_with_of, key, trim
from numfacts.finishing.entities.vocabulary import ANOTHER, ANY_BELONGING, KINDS, OPENERS
from numfacts.grammar.vocabulary import FUNCTION_WORDS, PRONOUNS

_NAME = re.compile(rf"(?<!\w){NAME}")
_COMMON_ENDINGS = ("ly", "ing", "ed", "tion", "sion", "ment", "ness", "ity", "ance", "ence", "ship", "ism")
_AFTER_NAME = re.compile(
    r"['’]s|,\s(?:an?|the|which|meanwhile|however)\b|\s(?:also\s|now\s|[a-z]+ly\s)?"
    r"(?:(?:is|has|was|says|lies|employs|owns|operates|makes|expects|plans|covers)\b|[a-z]+s\s\d"
    r"|(?P<past>had|said|will|sold|bought|made|lost|won|cut|[a-z]+ed)\b)"
)
_MODIFIES = re.compile(r" \d|(?:, [A-Z][\w ]{1,20})?-based")
_SPEAKER = re.compile(r"[\"”],?\s(?:said|says|added)\s|,[\"”]\s")
_FRONTED = re.compile(
    r"[\W\d]*(?:(?:But|And|Yet|So|Now|Then|Today|Later|However|Meanwhile|Overall|Also|Currently)\b,?\s|\w+ly,\s"
    r"|(?:In|On|By|Since|From|As of|At|During|For)\s(?:\w+,?\s){0,3}?\d{4}(?:,\s|\s(?!and|to|census|Census))"
    r"|(?:Last|This|Next)\s(?:year|month|week),?\s"
    r"|(?:In|On|At|By|After|Before|During|As|From|Since|With|While|When|Following|According|Although|Though|Despite|For"
    r"|Under|Between|Over|Like|Unlike|Of|If|Because|Due|Through|Throughout|Earlier|Born|Built|[A-Z][a-z]+(?:ed|ing)"
    r"(?=\s(?:in|on|at|by|to|as|the|an?|from|along|about|some|[a-z]+ly)\s))\b"
    r"(?:[^,]|,(?=\d|\s\d{4}|\s[A-Z]\w+,\s(?:[A-Z]\w+\s[a-z]|it\s))){0,120},\s"
    r"|(?:(?!\s(?:is|was|has|had|are|were|said)\s).){1,120}?,\s(?=(?:it|its|he|she|they)\s)){0,3}"
)
_LEAD = re.compile(
    r"(?:(?P<article>[Tt]he|[Tt]his|An?|an?|Another)\s)?(?:[A-Z][\w ,]{1,30}-based\s)?(?P<words>(?:[\w&.'’-]+\s?){1,7})"
)
_VERB = re.compile(r"(?:[a-z]+ed|also|now|rose|fell|grew|made|took|won|sold|became|lies|told|saw|began|[a-z]+ly)$")
_PREDICATE = re.compile(r"\s(?:is|was|has|had|lies|covers)\s")
_EMPLOYER = re.compile(r"\b(?:analysts?|economists?|strategist|researcher)\s(?:at|with|from|for)\s(?:[a-z]+\s){0,2}$")


class Scene(NamedTuple):
    """A sentence with its names. `lead` is its grammatical subject, or the owner of that: "Acme's sales rose"."""

    text: str
    mentions: list[Mention]
    lead: Mention | None
    paragraph: int


class Phrase(NamedTuple):
    """A lead that is no name, by its pronoun or its head noun."""

    start: int
    end: int
    head: str
    refers_back: bool


class NameFinder:
    def __init__(self, cast: Cast, document: str) -> None:
        self._cast, self._document = cast, document

    def __call__(self, text: str) -> Iterator[Mention]:
        for match in _NAME.finditer(text):
            start, end = trim(text, *match.span()), match.end()
            if start is None or text.startswith(("$", " $"), end):
                continue
            word = text[start:end]
            if (word[-1] == "s" and word[:-1].isupper()) or ("-" in word and _is_demonym(word.rpartition("-")[2])):
                continue  # "MPs", "Anglo-Swedish"
            if text.endswith("he ", 0, start) and _MODIFIES.match(text, end):
                continue  # "the Top 500", "the Orn, Tavia-based firm"
            is_one_word = word.istitle() and word.isalpha()
            is_unproven = is_one_word and start < 2 and not (self._cast.find(word) or country_of(word))
            if (is_one_word and word.lower() in KINDS) or (is_unproven and not self._opens_as_name(word, text, end)):
                continue
            referent = self._cast.meet(text, start, end)
            if referent.may_be_person and referent.kind is None and word.rpartition(" ")[2] in self._surnames:
                referent.kind = "person"
            if is_unproven or start > 1:
                referent.may_be_no_name = is_unproven and text.startswith((" is ", " was ", " has been "), end)
            yield Mention(start, end, referent)

    def _opens_as_name(self, word: str, text: str, end: int) -> bool:
        """There is a name in "Velmo said", but none in "Demand rose" or "Prices fell"."""
        follows = _AFTER_NAME.match(text, end)
        if follows is None or (follows["past"] and word.endswith("s")) or word.endswith(_COMMON_ENDINGS):
            return False
        return word.lower() not in ANY_BELONGING and word.lower() not in self._words

    @cached_property
    def _surnames(self) -> frozenset[str]:
        return frozenset(re.findall(r"(?:Mrs?|Ms|Dr)\.? (\w+)", self._document))

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(self._document.split())


def find_lead(text: str, mentions: list[Mention], subject: Referent | None) -> Mention | Phrase | None:
    # The subject leads however long the phrases before it: "On the bay, east of Washington, D.C., Annapolis is".
    for mention in mentions:
        if mention.referent is subject and text.endswith(", ", 0, mention.start):
            verb = _PREDICATE.search(text)
            if verb and verb.start() == mention.end:
                return mention
    speaker = _SPEAKER.search(text) if text[0] in '"“' else None
    fronted = _FRONTED.match(text, speaker.end() if speaker else 0)
    opening = fronted and _LEAD.match(text, fronted.end())
    if not opening:
        return None
    start, words = opening.start("words"), opening["words"].split()
    if words[0] != "US" and (first := words[0].lower()) in PRONOUNS:
        if PRONOUNS[first] == first or KINDS.keys().isdisjoint(words[1:4]):
            return Phrase(start, start + len(first), first, refers_back=True)
        start, words = start + len(first) + 1, words[1:]  # "His father", "Its largest lake"
    if mentions and not opening["article"] and _is_described(text[start : mentions[0].start]):
        return mentions[0]  # "Truck and tractor maker Tavi"
    lead = _noun_phrase(text, start, words, mentions, is_definite=(opening["article"] or "").lower() in ("the", "this"))
    if speaker and isinstance(lead, Mention) and lead.referent.kind is None and lead.referent.may_be_person:
        lead.referent.kind = "person"
    return lead


def _noun_phrase(
    text: str, start: int, words: list[str], mentions: list[Mention], *, is_definite: bool
) -> Mention | Phrase | None:
    end, head, owner = start, "", None
    for word in words:
        position = text.index(word, end)
        name = next((mention for mention in mentions if mention.start <= position < mention.end), None)
        bare = word.removesuffix("'s").removesuffix("’s").rstrip(".").lower()
        if name is None:
            goes_on = (head not in KINDS and (owner is None or _is_adjective(text, owner))) or bare in KINDS
            if bare in OPENERS or (end > start and _VERB.match(bare)) or not (goes_on or bare in ANY_BELONGING):
                break
        end, head, owner = position + len(word), "" if name else bare, name or owner
        if (head in KINDS or head in ANY_BELONGING) and head != word.lower() and is_definite:  # "The company's sales"
            break
    if head in KINDS and (named := _apposed(text, end, mentions)):
        named.referent.learn(head)
        return named
    if head not in KINDS and (owner or not head):
        return owner
    is_specified = text.startswith((" of ", " that ", " in "), end)
    if is_specified and head in ANY_BELONGING and (named := _named_after(text, end, mentions)):
        return named
    is_new = is_specified or not ANOTHER.isdisjoint(text[start:end].lower().split())
    return Phrase(start, end, head, refers_back=is_definite and head in KINDS and not is_new)


def prominent(scene: Scene) -> Iterator[Mention]:
    """The names in a sentence, but for the employers of those whom it quotes."""
    for mention in scene.mentions:
        if not (
            mention.referent.kind == "company"
            and _EMPLOYER.search(scene.text, max(0, mention.start - 40), mention.start)
        ):
            yield mention


def _is_described(before: str) -> bool:
    words = before.lower().split()
    return (
        0 < len(words) < 7
        and words[-1] in KINDS
        and all(w == "and" or not (w in OPENERS or _VERB.match(w)) for w in words)
    )


def _is_demonym(word: str) -> bool:
    return country_of(word) not in (None, word)


def _is_adjective(text: str, country: Mention) -> bool:
    """ "German" or "US", which may only describe the name that follows: "US phone maker Tavi"."""
    word = text[country.start : country.end]
    return country.referent.kind == "country" and (word.isupper() or key(word) != key(country.referent.name or ""))


def _apposed(text: str, end: int, mentions: list[Mention]) -> Mention | None:
    """The name in "the town of Orn", "its newest ship, the Tavi Star" and "the largest lake is Tavi"."""
    for mention in mentions:
        if mention.start >= end:
            link = text[end : mention.start].strip(' "“').removesuffix("the").strip()
            is_place = link == "of" and is_named_with_of(text[:end].split()[-1]) and mention.referent.kind != "country"
            return mention if is_place or link in (",", "is", "was", "") else None
    return None


def _named_after(text: str, end: int, mentions: list[Mention]) -> Mention | None:
    """The name in "the population of Orn" and "shares in Acme"."""
    return next((m for m in mentions if text[end : m.start].strip() in ("of", "in", "of the", "in the")), None)


def starts_clause(text: str, mention: Mention) -> bool:
    before = text[max(0, mention.start - 12) : mention.start].split()[-1:]
    is_after_link = before and before[0] in ("while", "that", "but", "after", "when", "as", "because", "said", "and")
    after = text[mention.end : mention.end + 12].split()[:1]
    return bool(
        is_after_link and after and (after[0] in FUNCTION_WORDS - {"and", "in", "for"} or _VERB.match(after[0]))
    )
