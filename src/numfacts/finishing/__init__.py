"""What runs once after any method, so that each row stands alone."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

from numfacts.records import Document, Fact
from numfacts.text import Sentence


def finish(facts: list[Fact], document: Document, sentences: Sequence[Sentence]) -> list[Fact]:
    """Finish the facts of one document, given all of its sentences."""
    return [
        replace(
            fact, document=document.id, url=document.url, page=bisect_right(document.page_starts, fact.start) or None
        )
        for fact in facts
    ]
