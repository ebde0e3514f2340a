"""What a document as a whole is about, if it is about one thing."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from numfacts.finishing.drafts import is_heading
from numfacts.finishing.entities.names import NAME, Cast, Referent, defining_nouns, key, read_name, trim
from numfacts.finishing.entities.vocabulary import (
    ASPECTS,
    COMPANY_ENDINGS,
    GIVEN_NAMES,
    KINDS,
    NOT_OF_PEOPLE,
    OF_DOCUMENTS,
    PARTICLES,
    SYNONYMS,
)
from numfacts.grammar.vocabulary import PRONOUNS
from numfacts.records import Document
from numfacts.schemas.countries import country_names
from numfacts.text import Sentence

_OPENING = 5000
_SUBTITLE = re.compile(r"\s*:\s|\s[-–—|]\s")
_QUALIFIER = re.compile(r"\s\(|,\s(?!Inc|Ltd|LLC)")
_FORMAL = re.compile(r"(?:The )?(?:[A-Z]\S+ ){0,3}(?:[Rr]epublic|Kingdom|Union|Federation|Principality) [Oo]f ")
_FILER = re.compile(
    rf"(?P<name>{NAME})(?:\s+\(Exact [Nn]ame of [Rr]egistrant|,?\s\((?:NYSE|NASDAQ|Nasdaq|LSE|TSX|ASX)[\w ]{{0,20}}:"
    r"|(?:,? (?:and|together with) its [\w -]{0,30}subsidiaries)?,?\s\([^()]{0,80}[\"“](?:[Tt]he )?(?:Company|we)\b)"
)
_FILER_CLUE = re.compile(r"\(Exact |\((?:NYSE|NASDAQ|Nasdaq|LSE|TSX|ASX)|[\"“](?:[Tt]he )?(?:Company|we)[,\"”]")
_DEFINITION = re.compile(r"\b(?:is|was|are|were)\s(?:an?|the|one of the)\s([^.;:()]{3,160})")
_FIRST_NAME = re.compile(rf"(?:The\s)?({NAME})")
_BIRTH = re.compile(r"\((?:[^()]{0,100}\s)?born\b|\b\d{4}\s?[–-]\s?(?:\w+\s){1,2}(?:\d\d?,\s)?\d{4}\)\swas")
_ANAPHOR = re.compile(r"(He|His|She|Her|They)\b|The ([A-Za-z]+)\b")


def find_subject(document: Document, sentences: Sequence[Sentence], cast: Cast) -> Referent | None:
    """The `subject`; else a title that is a name, the filer of a filing, or what the first sentence defines."""
    opening = [sentence.text for sentence in sentences[:40]]
    title = document.title or (opening[0] if len(opening) > 1 and is_heading(opening[0]) else None)
    first = next((text for text in opening if not is_heading(text)), opening[0])
    filer = _filer(document.text[:_OPENING], is_news=bool(document.title))
    name = document.subject or (title and _name_in_title(title, document.text[:_OPENING])) or filer or _defined(first)
    if not name or not key(name).split():
        return None
    subject = Referent(name)
    short = _QUALIFIER.split(name)[0].strip() or name
    country = _country(short)
    if short == name and country:
        subject.kind = "country"
    elif filer and key(filer) == key(name):
        subject.kind = "company"
    names = [name, short, *([country] if country and subject.kind else [])]
    definitions = (_DEFINITION.search(text) for text in opening[:6] if _is_about(text, short))
    for definition in islice(filter(None, definitions), 2):
        first = definition.string
        subject.kind = subject.kind or ("person" if _BIRTH.search(first) else None)
        for noun in defining_nouns(definition[1].lower() if subject.kind == "country" else definition[1]):
            subject.learn(noun)
        full = _FIRST_NAME.match(first)
        if full and first in opening[:2] and key(short).split()[-1] in key(full[1]).split():
            names.append(full[1])
    for word in re.findall(r"[a-z]+", name[len(short) :]):  # "Orn (river)"
        subject.learn(word)
    if subject.kind is None:
        read_name(subject, short.split())
    elif subject.kind != "person":
        subject.nouns |= {key(short.partition(" of ")[0]).rpartition(" ")[2]} - {key(short)}
    if subject.kind is None and name.startswith(f"{short}, ") and not _BIRTH.search(first):
        subject.kind = "place"  # "Orn, Tavia"
    _learn_from_use(subject, opening)
    subject.may_be_person = subject.kind is None and len(short.split()) in (2, 3)
    if subject.kind == "person" or subject.may_be_person:
        subject.pronoun = subject.pronoun or GIVEN_NAMES.get(key(short.split()[0]))
    if subject.kind == "company":
        words = short.replace(",", "").split()
        names.append(" ".join(word for word in words if key(word) not in COMPANY_ENDINGS) or short)
    elif subject.kind == "person":
        names.append(
            [word for word in short.split() if key(word) not in ("jr", "ii", "iii")][-1:][0] if " " in short else short
        )
    elif subject.kind == "organisation" and len(words := short.split()) == 2 and key(words[1]) in KINDS:
        names += [] if country_names().get(words[0]) else [words[0]]  # "Dartmouth" for the college
    elif subject.kind in ("place", "country"):
        nouns = {synonym for noun in subject.nouns for synonym in SYNONYMS.get(noun, ())} - {
            "capital",
            "suburb",
            "seat",
        }
        names += [f"{noun} of {short}" for noun in nouns] + [f"{short} {noun}" for noun in subject.nouns]
        start, _, end = short.rpartition(" ")
        if end in ("Sea", "Ocean", "Islands") and start and key(start) not in NOT_OF_PEOPLE and not _country(start):
            names.append(start)  # "the Atlantic"
    cast.add(subject, *names)
    return subject


def _name_in_title(title: str, opening: str) -> str | None:
    """A headline is no name. "Bulgaria: Staff Report" starts with one."""
    name, *subtitle = _SUBTITLE.split(title.strip(), maxsplit=1)
    aspect, _, whole = name.partition(" of ")
    if whole and aspect.lower() in ASPECTS:
        name = whole.removeprefix("the ")
    if _country(name):
        return name
    if subtitle and title in opening[1:]:
        name = title
    short = _QUALIFIER.split(name)[0]
    words = short.split()
    if re.match(
        rf"(?i)(?:the )?{re.escape(short)}(?: \(|, | is | was | are )", opening.removeprefix(f"{title}\n").lstrip()
    ):
        return name
    if not 0 < len(words) <= 8 or not all(
        word[0].isupper() or word[0].isdigit() or word in PARTICLES for word in words
    ):
        return None
    body = opening.removeprefix(title)
    if not OF_DOCUMENTS.isdisjoint(key(short).split()) or not re.search(r"[A-Z]", short):
        return None
    if (
        short in body
        or all(word in body[:400] for word in words)
        or re.match(rf"(?:\S+ ){{1,3}}{re.escape(words[-1])} \(", body)
    ):
        return name
    in_small_letters = any(
        re.search(rf"\b{re.escape(word.lower())}\b", body) for word in words[-1:] if key(word) not in KINDS
    )
    is_headline = len(words) > 1 and (words[0] in body or short.isupper())
    return name if len(words) <= 3 and not (in_small_letters or is_headline or subtitle) else None


def _country(name: str) -> str | None:
    """The country that a name, however formal, stands for."""
    if known := country_names().get(name):
        return known
    named = [country for _, country in country_names().find(name)] if _FORMAL.match(name) else []
    return named[-1] if named else None


def _filer(opening: str, *, is_news: bool) -> str | None:
    clue = _FILER_CLUE.search(opening)
    match = clue and _FILER.search(opening, max(0, clue.start() - 200), clue.end() + 60)
    # A news story gives the tickers of all the companies in it, a press release only its own.
    if not match or (is_news and ":" in match[0] and " announced" not in opening[match.end() : match.end() + 200]):
        return None
    return match["name"].splitlines()[-1].strip()


def _defined(sentence: str) -> str | None:
    """The "Orn" of "Orn is a town in the north"."""
    name = _FIRST_NAME.match(sentence)
    if name is None or trim(sentence, *name.span(1)) != name.start(1):
        return None
    rest = re.sub(r"^\s?\([^()]*\)|^,[^.]{0,80}?,", "", sentence[name.end() :]).lstrip()
    definition = _DEFINITION.match(rest)
    return name[1] if definition and defining_nouns(definition[1]) else None


def _is_about(sentence: str, name: str) -> bool:
    start = re.split(r" (?:is|was|are|were) ", sentence[:300].lower())[0]
    words = [word for word in name.lower().split() if word not in PARTICLES]
    return start == "it" or (any(word in start[:60] for word in words) and not re.search(r"['’]s [a-z ]+$", start))


def _learn_from_use(subject: Referent, opening: list[str]) -> None:
    """A text that keeps saying "She" or "The town" tells what its subject is."""
    anaphors = [match for text in opening if (match := _ANAPHOR.match(text))]
    pronouns = Counter(PRONOUNS[match[1].lower()] for match in anaphors if match[1])
    if subject.kind is None:
        for match in anaphors[:3]:
            if match[1] and match[1] != "They":
                subject.kind = "person"
            elif match[2] and KINDS.get(match[2].lower(), "person") != "person":
                subject.learn(match[2].lower())
            if subject.kind:
                break
    if subject.kind == "person" and pronouns["he"] != pronouns["she"]:
        subject.pronoun = max(("he", "she"), key=pronouns.__getitem__)
