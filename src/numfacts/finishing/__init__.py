"""What runs once after any method, so that each row stands alone. docs/finishing.md gives the rules."""

from collections.abc import Callable, Sequence

from numfacts.finishing.drafts import Statement, bounded, gather
from numfacts.finishing.scales import apply_scales
from numfacts.records import Document, Fact
from numfacts.text import Sentence

Step = Callable[[Sequence[Statement], Document, Sequence[Sentence]], None]


def finish(facts: list[Fact], document: Document, sentences: Sequence[Sentence]) -> list[Fact]:
    """Finish the facts of one document, given all of its sentences."""
    # Imported here, as `quantities` needs none of their patterns and must start at once.
    from numfacts.finishing.dates.dating import add_dates
    from numfacts.finishing.entities import resolve_entities
    from numfacts.finishing.lists import pair_lists

    return _run((apply_scales, pair_lists, add_dates, resolve_entities), facts, document, sentences)


def finish_quantities(facts: list[Fact], document: Document, sentences: Sequence[Sentence]) -> list[Fact]:
    """Quantities alone have no entity or time: only stated scales apply."""
    return _run((apply_scales,), facts, document, sentences)


def _run(steps: Sequence[Step], facts: list[Fact], document: Document, sentences: Sequence[Sentence]) -> list[Fact]:
    if not facts:
        return []
    sentences = list(bounded(sentences))
    drafts, statements = gather(facts, document, sentences)
    for step in steps if statements else ():
        step(statements, document, sentences)
    return [draft.finished(document) for draft in drafts if not draft.void]
