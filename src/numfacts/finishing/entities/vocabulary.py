"""The word lists in words.toml."""

import tomllib
from pathlib import Path
from typing import Literal

from numfacts.grammar.vocabulary import FUNCTION_WORDS

Kind = Literal["country", "place", "company", "organisation", "person", "thing"]

_WORDS = tomllib.loads((Path(__file__).parent / "words.toml").read_text(encoding="utf-8"))


def _set(table: str, name: str) -> frozenset[str]:
    return frozenset(_WORDS[table][name].split())


KINDS: dict[str, Kind] = {}
SYNONYMS: dict[str, frozenset[str]] = {}
for _kind, _lines in _WORDS["nouns"].items():
    for _nouns in map(str.split, _lines):
        for _noun in _nouns:
            KINDS.setdefault(_noun, _kind)
            SYNONYMS[_noun] = SYNONYMS.get(_noun, frozenset()).union(_nouns)

COMPANY_ENDINGS = _set("names", "company_endings")
COMPANY_WORDS = _set("names", "company_words") | COMPANY_ENDINGS
GENDERS = dict.fromkeys(_set("names", "men"), "he") | dict.fromkeys(_set("names", "women"), "she")
GIVEN_NAMES = dict.fromkeys(_set("names", "mens_names"), "he") | dict.fromkeys(_set("names", "womens_names"), "she")
TITLES = _set("names", "titles").union(GENDERS)
NOT_NAMES = _set("names", "not_names")
NOT_OF_PEOPLE = _set("names", "not_of_people")
ASPECTS = _set("names", "aspects")
OPENERS = _set("names", "openers") | FUNCTION_WORDS
PARTICLES = _set("names", "particles")
ANOTHER = _set("names", "another")
OF_DOCUMENTS = _set("names", "of_documents")
BELONGINGS = {kind: _set("belongings", kind) for kind in ("country", "place", "company")}
IN_REPORTS = _set("belongings", "in_reports")
ANY_BELONGING = IN_REPORTS.union(*BELONGINGS.values())
ELSEWHERE = _set("belongings", "elsewhere")
