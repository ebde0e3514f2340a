"""A parsed sentence as the recognisers see it: placeholders for numbers, names and pronouns."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from numfacts.methods.counting.mentions import Mention
from numfacts.methods.syntax import token_span

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.tokens import Token as Word

CUES = frozenset((",", "and"))
CARDINAL = "CARDINAL"


class Token(NamedTuple):
    word: str
    lemma: str
    mention: Mention | None = None
    governor: "Governor | None" = None


class Governor(NamedTuple):
    """The word that a mention hangs on."""

    word: str
    lemma: str
    tag: str
    path: str
    """How it hangs in its turn: "dobj have"."""


def placeholder(mention: Mention) -> str:
    """Articles and words for none pass as cardinals: that is how a model that never trained on them can tag them."""
    if mention.family:
        return f"NUMTERM-{mention.family.name.upper()}"
    return "ORDINAL" if mention.kind == "ordinal" else CARDINAL


def to_tokens(doc: "Doc", mentions: Sequence[Mention]) -> list[Token]:
    """One token for each mention and name. Denials are reworded as zeros: "never married" as "married 0 times"."""
    edits: dict[int, list[Token]] = {}
    for mention in mentions:
        words = token_span(doc, mention.span)
        if not words or any(word.i in edits for word in words):
            continue
        if mention.kind == "zero":
            edits |= _reword_denial(words.root, mention)
        else:
            edits |= {word.i: [] for word in words}
            edits[words.start] = list(_mention_tokens(words.text, words.root, mention))
    tokens: list[Token] = []
    for word in doc:
        for token in edits.get(word.i, [] if word.is_space else [_plain(word)]):
            if not (tokens and token.lemma == tokens[-1].lemma == "NAME"):
                tokens.append(token)
    return tokens


def _plain(word: "Word") -> Token:
    if word.pos_ == "PROPN" and word.text[0].isupper():
        return Token(word.text, "NAME")
    return Token(word.text, {"PRP": "PRONOUN", "PRP$": "POSSESSIVE"}.get(word.tag_, word.lemma_.lower()))


def _governor(word: "Word") -> Governor:
    while word.dep_ == "compound" and word.head.i > word.i:
        word = word.head
    first = word
    while first.dep_ == "conj":  # The last of a list hangs where the first does.
        first = first.head
    path = f"{first.dep_} {_plain(first.head).lemma}"
    if first.dep_ == "pobj":
        path += f" {_plain(first.head.head).lemma}"
    return Governor(word.text, _plain(word).lemma, word.tag_, path)


def _mention_tokens(text: str, root: "Word", mention: Mention) -> Iterator[Token]:
    yield Token(text, placeholder(mention), mention, _governor(root.head))
    if text.lower() in ("once", "twice", "thrice") or text.lower().endswith(("times", "time")):
        yield Token("times", "time")


def _reword_denial(word: "Word", mention: Mention) -> dict[int, list[Token]]:
    """The tokens that replace those of a denial, by position."""

    def zero(text: str, governor: "Word") -> Token:
        return Token(text, CARDINAL, mention, _governor(governor))

    objects = [child for child in word.head.children if child.dep_ == "dobj"] if word.lower_ == "never" else []
    objects += [child for child in word.children if child.dep_ == "pobj"]
    if any(child.lower_ == "any" for noun in objects for child in noun.children):
        return {word.i: [Token("with", "with")] if word.lower_ == "without" else []}  # "any" becomes the zero.
    if word.lower_ == "without":
        return {word.i: [Token("with", "with"), zero("no", objects[0] if objects else word)]}
    if word.lower_ == "never":
        if objects and (first := objects[0].left_edge).i > word.i:
            return {word.i: [], first.i: [zero("no", objects[0]), *([] if first.pos_ == "DET" else [_plain(first)])]}
        if (verb := word.head).i > word.i:
            return {word.i: [], verb.i: [_plain(verb), zero("0", verb), Token("times", "time")]}
        return {}
    edits = {word.i: [zero("no" if word.lower_ == "any" else word.text, word.head)]}
    if word.lower_ == "any":
        helpers = (child for child in word.head.head.children if child.dep_ == "neg" or child.lemma_ == "do")
        edits |= {helper.i: [] for helper in helpers}
    return edits
