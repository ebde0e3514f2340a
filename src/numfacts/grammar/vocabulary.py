"""The word lists in data/, and the way that the grammar's patterns are written."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from numfacts.records import Bound

DATA = Path(__file__).parent / "data"


def load(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))


def items(listed: str) -> list[str]:
    return [item.strip() for item in listed.split(",") if item.strip()]


def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Compile a pattern in which a space stands for a short run of any white space, as in wrapped or justified text."""
    return re.compile(source.replace(" ?", r"\s{0,4}").replace(" ", r"\s{1,4}"), flags)


def any_of(words: Iterable[str]) -> str:
    """An alternation, longest first, for use inside `pattern` or on its own. With no words, it matches nothing."""
    escaped = (re.escape(word).replace("\\ ", " ") for word in sorted(words, key=lambda word: (-len(word), word)))
    return f"(?:{'|'.join(escaped) or '(?!)'})"


_WORDS = load("words")


def _set(name: str) -> frozenset[str]:
    return frozenset(items(_WORDS[name]))


def _counting(small: str, tens: str) -> dict[str, int]:
    values = [*range(20), *range(20, 100, 10)]
    return dict(zip(items(_WORDS[small]) + items(_WORDS[tens]), values, strict=True))


def _scales(name: str) -> dict[str, int]:
    return {word: 10**power for word, power in _WORDS["scales"][name].items()}


def _bounds(side: str) -> dict[str, Bound]:
    return {phrase: bound for bound, phrases in _WORDS["bounds"][side].items() for phrase in items(phrases)}


CARDINALS = _counting("small", "tens") | {"nought": 0, "naught": 0}
ORDINALS = _counting("small_ordinals", "tens_ordinals")
SCALE_WORDS = _scales("words") | {"dozen": 12}
ORDINAL_SCALES = {f"{word}th": value for word, value in SCALE_WORDS.items()}
SHORT_SCALES = _scales("short")
MONEY_SCALES = _scales("money")
BOUNDS_BEFORE = _bounds("before")
BOUNDS_AFTER = _bounds("after")

MONTHS = _set("months")
LABELS = _set("labels")
LOWER_LABELS = _set("lower_labels")
STREETS = _set("streets")
BEFORE_YEARS = _set("before_years")
BEFORE_AMOUNTS = _set("before_amounts")
FUNCTION_WORDS = _set("function_words")
IRREGULAR_PLURALS = _set("irregular_plurals")
BEFORE_PRONOUN_ONE = _set("before_pronoun_one")
AFTER_PRONOUN_ONE = _set("after_pronoun_one")
PEOPLE = _set("people")
INGREDIENTS = _set("ingredients")
EXTENTS = _set("extents")
COMPARATIVES = _set("comparatives")
CHANGES = _set("changes")
RANGING = _set("ranging")
BETWEEN_NUMBER_AND_UNIT = _set("between_number_and_unit")
LETTER_CUES: dict[str, dict[str, str]] = _WORDS["letter_cues"]
PRONOUNS = {
    form: forms.split()[0]
    for forms in ("he him his", "she her", "it its", "they them their", "we us our")
    for form in forms.split()
}
"""Each form, with the one that a subject takes."""
