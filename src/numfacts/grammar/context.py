"""The words on either side of a position. Each look is bounded, which keeps the grammar linear."""

import re

from numfacts.grammar.vocabulary import FUNCTION_WORDS, IRREGULAR_PLURALS, pattern

_TOKEN = re.compile(r"[^\W\d_]+|\d+|[<>]=|[^\s.]")
_WORDS_AFTER = pattern(r" ?([^\W\d_]{1,30})(?:[\s-]([^\W\d_]{1,30}))?(?:[\s-]([^\W\d_]{1,30}))?")


def words_before(text: str, position: int, reach: int = 32) -> list[str]:
    """The words and marks that lead up to a position, as written but without full stops. Padded, so never short."""
    return ["", "", "", *_TOKEN.findall(text, max(0, position - reach), position)]


def words_after(text: str, position: int) -> tuple[str, ...]:
    """The next three words as written, with "" from the first punctuation mark or digit on."""
    match = _WORDS_AFTER.match(text, position)
    return match.groups("") if match else ("", "", "")


def is_plural(word: str) -> bool:
    word = word.lower()
    if word in IRREGULAR_PLURALS or word.endswith("smen"):
        return True
    return len(word) > 2 and word[-1] == "s" and word[-2] not in "sui" and word not in FUNCTION_WORDS


def counts_something(words: tuple[str, ...]) -> bool:
    """Whether the words open a plural noun phrase: "jobs", "new jobs"."""
    for word in words:
        if not word or word.lower() in FUNCTION_WORDS:
            return False
        if is_plural(word):
            return True
    return False
