"""English words: their plurals, and a quick search for some of them."""

import re
from collections.abc import Iterable
from unicodedata import normalize

FUNCTION_WORDS = frozenset(
    """a an the and or but nor of in on at to for from by with without as than into onto over under about after before
    during since until while when where which who whom whose that this these those is are was were be been being has
    have had will would can could may might do does did he she it they his her its their him them we our i my you not
    no per between among within through against out up off each all both if so then also now today times years year
    months weeks days""".split()  # noqa: SIM905
)

NAME = r"[A-ZÀ-ÞĀ-Ž][\w'’-]{0,40}(?:(?:(?<=\b[A-Z])\.)? (?:[A-ZÀ-ÞĀ-Ž][\w'’-]{0,40}|(?:of|de|van|von)(?= [A-Z]))){0,5}"

_IRREGULAR = {"child": "children", "person": "people", "man": "men", "woman": "women", "wife": "wives"}
_IRREGULAR |= {"life": "lives", "half": "halves", "shelf": "shelves", "hero": "heroes", "volcano": "volcanoes"}
_IRREGULAR |= {"alumnus": "alumni", "genus": "genera", "criterion": "criteria", "foot": "feet", "tooth": "teeth"}
_IRREGULAR |= {word: word for word in ("series", "species", "aircraft", "spacecraft", "staff", "offspring", "sheep")}
_SINGULARS = {many: one for one, many in _IRREGULAR.items()}
_COMPOUND = re.compile(r"(.*?)(child|children|wife|wives|(?<!hu)man|men)$")
_ACCENT = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")


def forms(noun: str) -> tuple[set[str], set[str]]:
    """The singulars and the plurals of a noun given in either number. Spellings that don't exist do no harm."""
    front, space, word = noun.lower().rpartition(" ")
    stem, last = compound.groups() if (compound := _COMPOUND.match(word)) else ("", word)
    if last in _IRREGULAR or last in _SINGULARS:
        one = _SINGULARS.get(last, last)
        singulars, plurals = {stem + one}, {stem + _IRREGULAR[one]}
    elif word.endswith("s") and not word.endswith(("ss", "us", "is")):
        singulars, plurals = (
            {word[:-1], re.sub("ies$", "y", word), re.sub("(?<=[sxzho])es$", "", word)} - {word},
            {word},
        )
    else:
        singulars, plurals = {word}, {plural(word)}
    return {front + space + one for one in singulars}, {front + space + many for many in plurals}


def plural(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "z", "ch", "sh")) else "s")


def plain_name(name: str) -> str:
    """A subject's or relation's name, the same whatever its letter case, spacing and underscores."""
    return " ".join(name.replace("_", " ").casefold().split())


def words_of(text: str) -> list[str]:
    """In lower case, without accents."""
    return _WORD.findall((text if text.isascii() else _ACCENT.sub("", normalize("NFD", text))).lower())


class Words:
    """Words to look for, in any letter case. Of a phrase the last word is looked for, unless it is `literal`."""

    def __init__(self, phrases: Iterable[str], literal: Iterable[str] = ()) -> None:
        self._words = frozenset(word for phrase in phrases for word in words_of(phrase)[-1:])
        self._literal = tuple(literal)

    def occur_in(self, text: str) -> bool:
        return not self._words.isdisjoint(words_of(text)) or any(phrase in text for phrase in self._literal)
