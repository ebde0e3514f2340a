"""The names in a document, and which of them stand for the same thing."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from numfacts.finishing.entities.vocabulary import (
    COMPANY_ENDINGS,
    COMPANY_WORDS,
    GENDERS,
    GIVEN_NAMES,
    KINDS,
    NOT_NAMES,
    NOT_OF_PEOPLE,
    OPENERS,
    SYNONYMS,
    TITLES,
    Kind,
)
from numfacts.grammar.vocabulary import PRONOUNS
from numfacts.schemas.countries import country_names

_CAPITAL = "A-ZÀ-ÖØ-ÞĀČĐİŁŌŚŞŠŻŽ"
_WORD = (
    rf"(?:(?:[A-Z]\.){{1,4}}|(?:Mrs?|Ms|Dr|St|Mt|Jr|Inc|Corp|Co|Ltd)\.|(?:[ie]|al-|d['’]|\d)?[{_CAPITAL}]"
    rf"(?:[\w&]|-(?=[{_CAPITAL}\d])|['’](?!s\b)(?=\w)|\.(?=com\b))*)"
)
_FOR = "|".join(
    f"(?<={body})" for body in ("Office", "Institute", "Centre", "Center", "Agency", "Council", "ation", "ssion")
)
_LINK = (
    rf"(?:(?=\sfor\s)(?:{_FOR})\sfor\s|\s(?:(?:of(?:\sthe)?|de|del|da|van|von|der|la|bin|upon|&)\s)?"
    r"|,\s(?=(?:Inc|INC|Ltd|LLC|L\.P)\b))"
)
NAME = rf"{_WORD}(?:{_LINK}{_WORD}){{0,7}}(?:\splc\b)?"
_DESCRIBED = re.compile(r"([a-z-]+)(?:\s(?P<link>of|called|named)|,(?:\sthe)?)?\s[\"“]?$")
_DEFINED = re.compile(
    r"(?:\s?\([^()]{0,200}\))?(?:,|,?\s(?:is|was|are|were))\s(?:an?|the|one of the)\s([^.;:()]{3,120})"
)
_DEFINITION_END = re.compile(
    r"\s(?:in|of|on|at|for|from|by|with|that|which|who|located|based|formed|founded|said)\b|,\s(?!\w+,?\s(?:and|\w+,))"
)
_CLAUSE = re.compile(
    r"(?:(?!which|who|that)[\w-]+\s){1,4}(?:has|had|have|is|was|were|will|said|[a-z]+ed)\s(?:an?|the|its|\W?\d)"
)
_ABBREVIATED = re.compile(r"\s?\((?:the\s|or\s)?[\"“]?([A-Z][\w&.]{1,11}?)[\"”]?[),;]")
_FULL_FORM = re.compile(r"[\w&'’-]+")


@dataclass(eq=False, slots=True)
class Referent:
    """Something that a text speaks of. One without a name can still be what a pronoun means."""

    name: str | None
    kind: Kind | None = None
    nouns: set[str] = field(default_factory=set)
    pronoun: str | None = None
    n_mentions: int = 0
    may_be_person: bool = False
    may_be_no_name: bool = False
    """It has only been seen at the start of a sentence, where any word has a capital."""

    @property
    def passes_for_person(self) -> bool:
        return self.kind == "person" or (self.kind is None and self.may_be_person)

    def learn(self, noun: str) -> None:
        kind = KINDS.get(noun)
        if kind and (self.kind in (None, kind) or {self.kind, kind} <= {"country", "place"}):
            self.kind = self.kind or (kind if kind != "country" else "place")
            self.nouns.add(noun)
        elif kind and {self.kind, kind} == {"company", "organisation"}:
            self.nouns.add(noun)

    def is_a(self, noun: str) -> bool:
        if self.kind == "country" and KINDS.get(noun) == "country":
            return True
        if self.kind == "place" and not self.nouns and noun in SYNONYMS["town"]:
            return True
        if noun == "group" and self.kind in ("company", "organisation"):
            return True
        if KINDS.get(noun) == "company" and self.kind != "company":
            return noun in self.nouns
        is_company = self.kind == "company" and KINDS.get(noun) == "company"
        return is_company or noun in self.nouns or not self.nouns.isdisjoint(SYNONYMS.get(noun, ()))


class Mention(NamedTuple):
    start: int
    end: int
    referent: Referent


class Cast:
    """The referents met so far, by each name that they have gone by or may go by."""

    def __init__(self) -> None:
        self._known: dict[str, Referent] = {}
        self._short: dict[str, list[Referent]] = {}

    def add(self, referent: Referent, *names: str) -> None:
        for name in names:
            self._known[key(name)] = referent
            self._add_short_forms(referent, name.split())

    def find(self, name: str) -> Referent | None:
        """Who or what a name stands for, if it is known. A short form that several share stands for none."""
        return self._known.get(key(name)) or self._find(*_without_titles(name.split()))

    def _find(self, words: list[str], title: str | None) -> Referent | None:
        folded = key(" ".join(words))
        known = self._known.get(folded) if title else None
        if known and (len(words) > 1 or _fits(known, words, title)):
            return known
        fitting = [each for each in self._short.get(folded, ()) if _fits(each, words, title)]
        return fitting[0] if len(fitting) == 1 else None

    def meet(self, text: str, start: int, end: int) -> Referent:
        """The referent of a name in a sentence, with what the words around it tell."""
        name = " ".join(text[start:end].split())
        referent = self._known.get(key(name))
        if referent is None:
            words, title = _without_titles(name.split())
            is_placed = text.endswith(("the ", "The ", " in ", "In ", " at ", "near "), 0, start)
            referent = self._find(words, title) or self._introduce(words, title, name, is_placed=is_placed)
            self._known[key(name)] = referent
            if title:
                referent.kind, referent.pronoun = "person", referent.pronoun or GENDERS.get(title)
                referent.nouns.add("peer" if title in ("lord", "baroness") else title)
        referent.n_mentions += 1
        if referent.kind is None or (not referent.nouns and referent.kind != "country"):
            describe(referent, text, start, end)
        if text.startswith("(", end + 1) and (short := _ABBREVIATED.match(text, end)):
            self._abbreviate(short[1], referent, text, end)
        return referent

    def _introduce(self, words: list[str], title: str | None, name: str, *, is_placed: bool) -> Referent:
        if country := country_of(name):
            return self._known.setdefault(key(country), Referent(country, "country"))
        referent = Referent(" ".join(words) if len(words) > 1 else name, "person" if title else None)
        if not title:
            read_name(referent, words)
        referent.may_be_person = referent.kind is None and not is_placed and _is_like_person(words)
        if len(words) > 1 and (title or referent.may_be_person):
            referent.pronoun = GENDERS.get(title or "") or GIVEN_NAMES.get(key(words[0]))
        if len(words) > 1:
            self.add(referent, " ".join(words))
        return referent

    def _add_short_forms(self, referent: Referent, words: list[str]) -> None:
        is_person = referent.kind == "person" or referent.may_be_person
        if len(words) < 2 or not (is_person or referent.kind in ("company", None)):
            return
        forms = {key(" ".join(words[:count])) for count in range(1, len(words))}
        if is_person:
            surname = words[-2] if key(words[-1]) in ("jr", "ii", "iii") else words[-1]
            forms |= {key(surname), key(" ".join(words[-2:])), key(f"{words[0]} {surname}")}
        for form in forms:
            sharing = self._short.setdefault(form, [])
            if referent not in sharing and len(sharing) < 4:
                sharing.append(referent)

    def _abbreviate(self, short: str, referent: Referent, text: str, end: int) -> None:
        """Tie "(NBK)" to the words whose initials it has, which may be more than the name just before it."""
        if key(short) in NOT_NAMES or (key(short) in self._known and self._known[key(short)].name != short):
            return
        initials = [letter for letter in short if letter.isupper()]
        words = list(_FULL_FORM.finditer(text, max(0, end - 120), end))
        capitalised = [word for word in words if word[0][0].isupper()][-len(initials) :]
        if len(initials) > 1 and [word[0][0] for word in capitalised] == initials:
            full = " ".join(text[capitalised[0].start() : end].split())
            is_longer = len(full) > len(referent.name or "") and len(full.split()) <= len(initials) + 2
            self._known[key(short)] = (
                self._introduce(full.split(), None, full, is_placed=True) if is_longer else referent
            )
        elif referent.name and " " in referent.name and _is_drawn_from(short, referent.name):
            self._known[key(short)] = referent


@lru_cache(maxsize=2**14)
def key(name: str) -> str:
    return name.lower().replace(".", "").replace(",", "").removeprefix("the ")


@lru_cache(maxsize=2**14)
def country_of(name: str) -> str | None:
    return country_names().get(name)


def read_name(referent: Referent, words: list[str]) -> None:
    """What a name says of itself: "Lake Tavi", "Orn Ferries Ltd", "University of Orn"."""
    folded = [key(word) for word in words]
    if len(words) < 2:
        return
    head = next((word for word, link in pairwise(folded) if link in ("of", "for")), folded[-1])
    if folded[-1] in COMPANY_ENDINGS or head in COMPANY_WORDS:
        referent.kind = "company"
        referent.nouns |= {"bank"} & {head}
    elif KINDS.get(head, "person") != "person" and head not in ("hill", "park", "church", "castle", "temple", "forest"):
        referent.learn(head)
    elif folded[0] in ("lake", "mount", "river", "hurricane", "typhoon", "county"):
        referent.learn(folded[0])
    else:
        referent.nouns |= {head} if KINDS.get(head) != "person" else set()


def describe(referent: Referent, text: str, start: int, end: int) -> None:
    """Learn from "the town of Orn", "phone maker Tavi" and "Orn, a small town"."""
    lead = text[max(0, start - 30) : start]
    if not KINDS.keys().isdisjoint(lead.replace(",", "").split()[-3:]) and (before := _DESCRIBED.search(lead)):
        kind = KINDS.get(before[1])
        if kind and (before["link"] != "of" or is_named_with_of(before[1])):
            is_listed = "," in before[0] and not text.startswith(",", end)
            if not is_listed and not text.startswith(("'s", "’s"), end):
                referent.learn(before[1])
    defined = _DEFINED.match(text, end)
    if defined and not (defined[0][0] == "," and _CLAUSE.match(defined[1])):  # "In Orn, the city has ..."
        for noun in defining_nouns(defined[1]):
            referent.learn(noun)


def is_named_with_of(noun: str) -> bool:
    """Whether "the town of Orn" is Orn. "The capital of Peru" is not Peru."""
    return KINDS.get(noun) == "place" and noun not in ("capital", "seat", "region", "suburb", "basin", "neighborhood")


def defining_nouns(definition: str) -> list[str]:
    """The nouns of "an American rock band from Ohio" or "the capital and largest city of Peru"."""
    phrase = _DEFINITION_END.split(definition, maxsplit=1)[0]
    heads = [part.split()[-1] for part in re.split(r",|\band\b", phrase) if part.strip()]
    nouns = [head for head in heads if head in KINDS]
    return nouns or [word for word in phrase.split()[:6] if word in KINDS][-1:]


def trim(text: str, start: int, end: int) -> int | None:
    """Where a name starts in a run of capitalised words: after the "In" or "But" that opens a sentence."""
    while rest := text[start:end].split(maxsplit=1):
        word = rest[0]
        folded = word.lower()
        is_adverb = start == 0 and len(word) > 7 and word.endswith("ly")
        if not ((folded in OPENERS or folded in PRONOUNS or is_adverb) and (len(word) == 1 or not word.isupper())):
            is_term = text[start:end].endswith((" GDP", " EPS", " CPI", " EBITDA", " FDI", " PC", " TV"))
            return None if is_term or (folded in NOT_NAMES and (len(rest) == 1 or not word.isupper())) else start
        start += len(word) + 1
    return None


def _without_titles(words: list[str]) -> tuple[list[str], str | None]:
    if len(words) > 1 and "of" not in words and key(words[-1]) not in COMPANY_WORDS and key(words[-1]) not in KINDS:
        for index in range(len(words) - 2, -1, -1):
            title = key(words[index])
            if title in TITLES and title != "general":
                return words[index + 1 :], title
    return words, None


def _is_like_person(words: list[str]) -> bool:
    return (
        2 <= len(words) <= 4
        and NOT_OF_PEOPLE.isdisjoint(map(key, words))
        and not any(len(word) > 2 and word.isupper() for word in words)
    )


def _fits(referent: Referent, words: list[str], title: str | None) -> bool:
    """Whether some of a name's words can stand for it: a person's surname, or the start of a company's name."""
    full = key(referent.name or "").split()
    is_start = full[: len(words)] == [key(word) for word in words]
    if title or not is_start:
        pronoun = GENDERS.get(title or "")
        if pronoun and referent.pronoun not in (None, pronoun):
            return False
        return (
            referent.passes_for_person
            and (not is_start or title in ("sir", "dame"))
            and not country_of(" ".join(words))
        )
    return referent.kind == "company" and "of" not in full[:2] and not country_of(" ".join(words))


def _is_drawn_from(short: str, name: str) -> bool:
    letters = iter(name.lower())
    return short[0] == name[0] and all(letter in letters for letter in key(short))
