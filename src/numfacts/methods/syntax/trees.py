"""Between offsets and tokens, and from one token to another."""

from typing import TYPE_CHECKING

from numfacts.records import Span

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token
    from spacy.tokens import Span as Tokens

SUBJECTS = ("nsubj", "nsubjpass")
NUMERIC_LABELS = frozenset(("CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"))
"""Of named entities."""


def token_span(doc: "Doc", span: Span) -> "Tokens":
    """The tokens that these characters touch, as in `token_span(doc, quantity.span)`."""
    tokens = doc.char_span(span.start, span.end, alignment_mode="expand")
    if tokens is None:
        raise ValueError(f"{span} lies outside the sentence")
    return tokens


def char_span(tokens: "Tokens") -> Span:
    return Span(tokens.start_char, tokens.end_char)


def shortest_path(source: "Token", target: "Token") -> "list[Token] | None":
    """The tokens from `source` to `target`, both included; None if they are in different trees."""
    up = [source, *source.ancestors]
    depth = {token.i: index for index, token in enumerate(up)}
    down: list[Token] = []
    for token in (target, *target.ancestors):
        if token.i in depth:
            return [*up[: depth[token.i] + 1], *reversed(down)]
        down.append(token)
    return None
