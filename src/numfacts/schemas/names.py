"""A list of entities, and how to find them in text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping

from numfacts.records import Span

_WORD = re.compile(r"(?:[A-Z]\.){2,}|(?:[A-Z]\.)+[A-Z]\b|\w+")
_MONEY = re.compile(r" ?(?:\$|dollars?\b|dlrs?\b)")  # The "US" of "US$" is no mention of the country.


class Names:
    """Entities by name and alias. Letter case counts only in abbreviations: "US" is not "us"."""

    def __init__(self, aliases: Mapping[str, Iterable[str]], lookalikes: Iterable[str] = ()) -> None:
        """`lookalikes` hold a name, but are something else: "New Mexico"."""
        self.aliases = {name: tuple(others) for name, others in aliases.items()}
        owners: dict[tuple[str, ...], set[str]] = {}
        for name, others in self.aliases.items():
            for alias in others:
                owners.setdefault(_key(alias), set()).add(name)
        # An alias that two entities share names neither.
        self._names: dict[tuple[str, ...], str | None] = dict.fromkeys(map(_key, lookalikes))
        self._names |= {key: names.pop() for key, names in owners.items() if len(names) == 1}
        self._names |= {_key(name): name for name in self.aliases}
        self._abbreviations = {
            _key(alias) for name, others in self.aliases.items() for alias in (name, *others) if alias.isupper()
        }
        self._starts = {key[:length] for key in self._names for length in range(1, len(key) + 1)}

    def get(self, text: str) -> str | None:
        """The entity that the whole of `text` names."""
        key = _key(text)
        return self._names.get(key) or self._names.get(key[1:] if key[:1] == ("the",) else ())

    def find(self, text: str) -> Iterator[tuple[Span, str]]:
        """Yield each longest mention in `text` with its entity."""
        words = list(_WORD.finditer(text))
        folded = [_fold(word[0]) for word in words]
        first = 0
        while first < len(words):
            last, found = first, None
            while last < len(words) and (key := tuple(folded[first : last + 1])) in self._starts:
                if key in self._names and (key not in self._abbreviations or words[first][0].isupper()):
                    found = last, self._names[key]
                last += 1
            if found and found[1] and not _MONEY.match(text, words[found[0]].end()):
                yield Span(words[first].start(), words[found[0]].end()), found[1]
            first = (found[0] if found else first) + 1


def _key(name: str) -> tuple[str, ...]:
    return tuple(map(_fold, _WORD.findall(name)))


def _fold(word: str) -> str:
    if not word.isascii():
        word = "".join(letter for letter in unicodedata.normalize("NFKD", word) if not unicodedata.combining(letter))
    return word.replace(".", "").casefold()
