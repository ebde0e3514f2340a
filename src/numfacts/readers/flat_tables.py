"""Tables that were flattened into plain text, which would give garbled facts."""

import re
from collections import Counter

from numfacts.text import Sentence

_EARNINGS_ROW = re.compile(r"\d(?: \w+){0,2} vs (?:\w+ )?[\d.,]+")


def skip_tables(text: str, sentences: list[Sentence], tally: Counter[str]) -> list[Sentence]:
    """The sentences of `text` that are prose."""
    prose = [sentence for sentence in sentences if len(_EARNINGS_ROW.findall(sentence.text)) < 3]
    tally["tables passed over"] += len(sentences) - len(prose)
    return prose
