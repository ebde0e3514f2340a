"""From a subject's mentions to its one count: Algorithm 1 of the CINEX paper."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from numfacts.grammar import Quantity
from numfacts.methods.counting.mentions import Kind, Mention
from numfacts.methods.facts import EVIDENCE_REACH, build_fact
from numfacts.records import Bound, Document, Fact, Span, Status
from numfacts.text import Sentence

_PREFERENCE: tuple[tuple[Kind, ...], ...] = (("cardinal", "zero"), ("term",), ("ordinal",), ("article",))


@dataclass(frozen=True, slots=True)
class Count:
    """One mention, or several that add up. Their spans are offsets in the document."""

    parts: tuple[Mention, ...]
    sentence: Span
    confidence: float
    date: str | None = None
    status: Status | None = None

    @classmethod
    def of(cls, mention: Mention, sentence: Sentence, confidence: float) -> "Count":
        span = Span(sentence.start + mention.span.start, sentence.start + mention.span.end)
        return cls((mention._replace(span=span),), Span(sentence.start, sentence.end), confidence)

    @property
    def value(self) -> int:
        return sum(part.value for part in self.parts)

    @property
    def kind(self) -> Kind:
        return self.parts[0].kind if len(self.parts) == 1 else "cardinal"

    @property
    def bound(self) -> Bound | None:
        # In "two sons and a daughter" the article is as exact as the numeral beside it.
        listed = any(part.kind in ("cardinal", "term") for part in self.parts)
        return next((p.bound for p in self.parts if p.bound and not (listed and p.kind == "article")), None)


def add_up(counts: Sequence[Count]) -> Count:
    """Step 1: mentions joined by compositional cues are one, as sure as the surest of them."""
    parts = tuple(part for count in counts for part in count.parts)
    sentences = Span(counts[0].sentence.start, counts[-1].sentence.end)
    return Count(parts, sentences, max(count.confidence for count in counts))


def consolidate(counts: Iterable[Count], threshold: float) -> Count | None:
    """Steps 2 and 3: the surest count of the best type, though of ordinals the highest.

    If none reaches the threshold, the surest of all is returned, for the caller's confidence filter to judge.
    """
    counts = list(counts)
    for kinds in _PREFERENCE:
        pool = [count for count in counts if count.kind in kinds]
        if any(count.confidence >= threshold for count in pool):
            return max(pool, key=lambda count: (count.value if count.kind == "ordinal" else 0, count.confidence))
    return max(counts, key=lambda count: count.confidence, default=None)


def as_fact(count: Count, document: Document, relation: str, *, noun: str, entity: str | None) -> Fact:
    """The row for a count. Its quantity runs from the first part to the last, and its evidence covers them all."""
    text, parts = document.text, count.parts
    start, end = parts[0].span.start, parts[-1].span.end
    first, last = max(count.sentence.start, start - EVIDENCE_REACH), min(count.sentence.end, end + EVIDENCE_REACH)
    high = sum(part.value_high or part.value for part in parts)
    quantity = Quantity(
        start=start - first,
        end=end - first,
        value=count.value,
        value_high=high if high > count.value else None,
        bound=count.bound,
    )
    fact = build_fact(
        Sentence(text[first:last], first),
        quantity,
        entity=entity,
        attribute=f"number of {noun}",
        measure="number",
        relation=relation,
        date=count.date,
        status=count.status,
        pattern=" + ".join(part.kind for part in parts),
        phrase=" + ".join(text[part.span.start : part.span.end] for part in parts),
        confidence=round(count.confidence, 4),
    )
    return replace(fact, scope=noun)
