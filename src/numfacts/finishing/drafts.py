"""Facts while they are being finished, and the sentences that hold them."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from numfacts.records import Document, Fact, Span
from numfacts.text import Sentence

LONGEST_SENTENCE = 2000


class Draft:
    """A fact and the changes to it. Copying a frozen fact is slow, so it is done once, at the end."""

    __slots__ = ("_changes", "_offset", "_text", "end", "fact", "start", "void")

    def __init__(self, fact: Fact, sentence: Sentence) -> None:
        self.fact = fact
        self._text, self._offset = sentence
        self.start, self.end = fact.start - self._offset, fact.end - self._offset
        self._changes: dict[str, Any] = {}
        self.void = False
        """Its number turned out to be no quantity."""

    def __getitem__(self, field: str) -> Any:
        return self._changes[field] if field in self._changes else getattr(self.fact, field)

    def __setitem__(self, field: str, value: Any) -> None:
        self._changes[field] = value

    def span(self, phrase: str) -> Span | None:
        """Where a phrase is in the sentence."""
        start = self[f"{phrase}_start"]
        if start is None or not 0 <= start - self._offset < len(self._text):
            return None
        return Span(start - self._offset, self[f"{phrase}_end"] - self._offset)

    def point(self, phrase: str, span: Span) -> None:
        self[phrase] = self._text[span.start : span.end]
        self[f"{phrase}_start"], self[f"{phrase}_end"] = self._offset + span.start, self._offset + span.end

    def finished(self, document: Document) -> Fact:
        page = bisect_right(document.page_starts, self.fact.start) or None
        return replace(self.fact, document=document.id, url=document.url, page=page, **self._changes)


class Statement:
    """A sentence with facts. Offsets in it count from its start."""

    def __init__(self, index: int, sentences: Sequence[Sentence], document: Document) -> None:
        self.index = index
        self.text, self.start = sentences[index]
        self.drafts: list[Draft] = []
        self._sentences, self._document = sentences, document

    @property
    def amounts(self) -> list[Span]:
        return [Span(draft.start, draft.end) for draft in self.drafts]

    @cached_property
    def previous(self) -> str | None:
        """The sentence before it in its paragraph."""
        return (
            None if opens_block(self.index, self._sentences, self._document) else self._sentences[self.index - 1].text
        )


def bounded(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """Text without full stops is one endless sentence. In pieces, the work on it stays linear."""
    for sentence in sentences:
        text, start = sentence.text, 0
        while len(text) - start > LONGEST_SENTENCE:
            limit = start + LONGEST_SENTENCE
            end = text.rfind(" ", start + LONGEST_SENTENCE // 2, limit) + 1 or limit
            yield Sentence(text[start:end], sentence.start + start)
            start = end
        yield Sentence(text[start:], sentence.start + start) if start else sentence


def opens_block(index: int, sentences: Sequence[Sentence], document: Document) -> bool:
    """Whether a sentence is the first of a paragraph, heading or list item."""
    return index == 0 or "\n" in document.text[sentences[index - 1].end : sentences[index].start]


def is_heading(sentence: str) -> bool:
    return len(sentence) < 120 and not sentence.rstrip("\"'”’)").endswith((".", "!", "?", ":", ";", ","))


def gather(
    facts: Sequence[Fact], document: Document, sentences: Sequence[Sentence]
) -> tuple[list[Draft], list[Statement]]:
    """A draft of each fact, in the facts' order, and the same drafts by sentence, in the text's."""
    starts = [sentence.start for sentence in sentences]
    drafts: list[Draft] = []
    statements: dict[int, Statement] = {}
    for fact in facts:
        index = max(bisect_right(starts, fact.start) - 1, 0)
        drafts.append(Draft(fact, sentences[index]))
        if fact.relation and fact.mention is None:
            continue  # A count sums up its document, and is finished as it is.
        if index not in statements:
            statements[index] = Statement(index, sentences, document)
        statements[index].drafts.append(drafts[-1])
    for statement in statements.values():
        statement.drafts.sort(key=lambda draft: draft.start)
    return drafts, [statements[index] for index in sorted(statements)]
