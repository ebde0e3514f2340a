"""Number words and units broken across lines, as text from a PDF has them: "12 kilo-⏎metres"."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import replace

from numfacts.grammar.lexicon import lexicon
from numfacts.grammar.quantity import Quantity
from numfacts.grammar.vocabulary import CARDINALS, SCALE_WORDS

_BROKEN_WORD = re.compile(r"(?<![a-zA-Z])([a-zA-Z]{2,16})([-‐\xad][ \t]{0,2}\r?\n[ \t]{0,40}|\xad)([a-z]{2,16})\b")


def parse_rejoined(sentence: str, parse: Callable[[str], list[Quantity]]) -> list[Quantity]:
    """Parse the sentence with such words made whole, and give the offsets in the sentence as written."""
    may_break = "\n" in sentence or "\xad" in sentence
    breaks = [match for match in _BROKEN_WORD.finditer(sentence) if _is_ours(match[1] + match[3])] if may_break else []
    if not breaks:
        return parse(sentence)
    pieces, joints, removed, position = [], [], [0], 0
    for match in breaks:
        pieces.append(sentence[position : match.start(2)])
        joints.append(match.start(2) - removed[-1])
        removed.append(removed[-1] + len(match[2]))
        position = match.end(2)
    return [
        replace(
            quantity,
            start=quantity.start + removed[bisect_right(joints, quantity.start)],
            end=quantity.end + removed[bisect_left(joints, quantity.end)],
        )
        for quantity in parse("".join([*pieces, sentence[position:]]))
    ]


def _is_ours(word: str) -> bool:
    word = word.lower()
    return word in CARDINALS or word.removesuffix("s") in SCALE_WORDS or word in lexicon().names
