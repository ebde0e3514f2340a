"""Orders of magnitude: "hundreds of miles" is some 100 to 1,000 miles."""

import math
import re

from numfacts.grammar.amount import Amount
from numfacts.grammar.context import words_before
from numfacts.grammar.units import read_rate, read_unit
from numfacts.grammar.vocabulary import SCALE_WORDS, any_of, pattern

_SIZES = SCALE_WORDS | {"ten": 10}
_HINT = pattern(r"(?:ns|ds|NS|DS) (?:of|OF)\b")
_VAGUE = pattern(rf"(?<![\w-])(?:(ten|hundred)s of )?({any_of(_SIZES)})s(?= of\b)", re.I | re.A)
_OF = pattern(" of", re.I)
_HEADINGS = frozenset({"in", "(", "[", ","})


def find_vague_amounts(text: str) -> list[Amount]:
    if not _HINT.search(text):
        return []
    return [amount for match in _VAGUE.finditer(text) if (amount := _read(text, match))]


def _read(text: str, match: re.Match[str]) -> Amount | None:
    low = math.prod(_SIZES[word.lower()] for word in match.groups() if word)
    amount = Amount(match.start(), match.end(), low, "words", scale=low, high=10 * low)
    of = _OF.match(text, match.end())
    if of and (unit := read_unit(text, of.end(), large=True)):
        # "In thousands of dollars" heads a table.
        if not match[1] and (words_before(text, amount.start)[-1].lower() in _HEADINGS or match[0].istitle()):
            return None
        amount.value, amount.high = low * unit.factor, 10 * low * unit.factor
        amount.set_unit(text, read_rate(text, unit), of.end())
    return amount
