"""Words that hold a number: twins, a quartet, a pentalogy."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from numfacts.records import Span

_GREEK = {"mono": 1, "di": 2, "duo": 2, "tri": 3, "tetra": 4, "quadri": 4, "penta": 5, "hexa": 6, "hepta": 7}
_GREEK |= {"octa": 8, "octo": 8, "ennea": 9, "deca": 10, "hendeca": 11, "dodeca": 12}
_LATIN = {"du": 2, "quart": 4, "quint": 5, "sext": 6, "sept": 7, "oct": 8, "non": 9, "dect": 10}
_TUPLES = {"tri": 3, "quadru": 4, "quintu": 5, "sextu": 6, "septu": 7, "octu": 8, "nonu": 9}
_SOME = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10}


class Family(NamedTuple):
    """Terms that count the same kind of thing. CINEX learns one placeholder for each family."""

    name: str
    noun: str | None


BIRTHS, SERIES, ENSEMBLES = Family("plets", "children"), Family("logy", "works"), Family("et", "members")
_SETS = Family("set", None)


def _affixed(prefixes: dict[str, int], suffix: str, family: Family) -> dict[str, tuple[int, Family]]:
    return {prefix + suffix: (value, family) for prefix, value in prefixes.items()}


_TERMS = {
    **_affixed(_TUPLES, "plets", BIRTHS),
    **_affixed(_GREEK, "logy", SERIES),
    **_affixed(_GREEK, "ptych", SERIES),
    **_affixed(_LATIN, "et", ENSEMBLES),
    **_affixed(_LATIN, "ette", ENSEMBLES),
    **_affixed(_SOME, "some", ENSEMBLES),
    **_affixed(_SOME, "-piece", ENSEMBLES),
    **_affixed({str(value): value for value in range(2, 20)}, "-piece", ENSEMBLES),
    **{"twins": (2, BIRTHS), "twin": (2, BIRTHS), "duo": (2, ENSEMBLES), "trio": (3, ENSEMBLES)},
    **{"triumvirate": (3, ENSEMBLES), "triad": (3, _SETS), "tetrad": (4, _SETS), "pair": (2, _SETS)},
}
for _other_sense in ("duet", "duette", "monology"):
    del _TERMS[_other_sense]

_WORD = re.compile(r"\w+(?:[-‑ ]piece\b)?", re.I)


def find_terms(text: str) -> Iterator[tuple[Span, int, Family]]:
    for word in _WORD.finditer(text):
        if term := _TERMS.get(word[0].lower().replace(" ", "-").replace("‑", "-")):
            yield Span(*word.span()), *term


def spellings(family: Family) -> list[str]:
    """The last word of each term in a family, by which a sentence that has one can be told."""
    return sorted({term.rpartition("-")[2] for term, (_, own) in _TERMS.items() if own == family})
