"""What the three recognisers have in common."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from numfacts.methods.cinex.tokens import Token

TAGS = OTHER, COUNT, COMP = "O", "COUNT", "COMP"


class Example(NamedTuple):
    tokens: list[Token]
    tags: list[str]


class Recogniser(Protocol):
    def chances(self, tokens: Sequence[Token]) -> list[float]:
        """For each token, the chance of the tag that it could have: COUNT for a mention, else COMP."""
