"""Every spelling of a unit or currency, and what it means in its sentence."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, NamedTuple

from numfacts.grammar.numerals import Exact
from numfacts.grammar.vocabulary import any_of, items, load, pattern

Terms = tuple[tuple[str, int], ...]
"""A unit as Pint names or currency codes, each with its power."""

UNKNOWN = "unknown"
CUE_REACH = 120
HUNDREDTH = Fraction(1, 100)

_PIECE = r"[^\W\d_⁰¹²³⁴-⁹¼-¾]{1,24}|[^\w\s.()\-]"
_FIRST_PIECE = re.compile(f"({_PIECE})")
_NEXT_PIECE = pattern(rf"\.? ?(?:- ?)?({_PIECE})")
_TERM = re.compile(r"(?:^|([*/]))\s*([^\W\d]\w*)(?:\s*\*\*\s*(-?\d+))?")


def split_terms(unit: str) -> Terms:
    return tuple((name, int(power or 1) * (-1 if sign == "/" else 1)) for sign, name, power in _TERM.findall(unit))


def join_terms(terms: Terms) -> str:
    def raised(name: str, power: int) -> str:
        return name if power == 1 else f"{name} ** {power}"

    above = " * ".join(raised(name, power) for name, power in terms if power > 0)
    return " / ".join([above or "1", *(raised(name, -power) for name, power in terms if power < 0)])


def is_currency(name: str) -> bool:
    return len(name) == 3 and name.isupper()


class Cues:
    """The words that settle an ambiguous spelling."""

    def __init__(self, by_unit: dict[str, str]) -> None:
        self.units = {cue: unit for unit, cues in by_unit.items() for cue in items(cues)}

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return pattern(rf"(?<![a-z]){any_of(self.units)}")

    def nearest(self, text: str, position: int) -> str | None:
        start = max(0, position - CUE_REACH)
        found = self._pattern.finditer(text[start : position + CUE_REACH].lower())
        cue = min(found, key=lambda match: abs(start + match.start() - position), default=None)
        return self.units[" ".join(cue[0].split())] if cue else None


class Entry(NamedTuple):
    terms: Terms
    factor: Exact = 1
    cues: Cues | None = None
    large_only: bool = False
    """It is also a word or a name, and so a currency only beside a number that looks like money."""
    assumed: bool = True
    """Without a cue it is a guess, not the plain meaning."""

    @property
    def readings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(unit for unit in self.cues.units.values() if unit != UNKNOWN)) if self.cues else ()

    def settle(self, text: str, position: int) -> tuple[Terms, bool]:
        """Its meaning here, and whether that is only assumed."""
        if self.cues is None:
            return self.terms, False
        unit = self.cues.nearest(text, position)
        return (split_terms(unit), False) if unit else (self.terms, self.assumed)


@dataclass
class Lexicon:
    symbols: dict[str, Entry] = field(default_factory=dict)
    names: dict[str, Entry] = field(default_factory=dict)
    signs: dict[str, Entry] = field(default_factory=dict)
    """The currencies that may stand before a number."""
    openings: set[str] = field(default_factory=set)
    """The first words of longer spellings."""
    display: dict[str, str] = field(default_factory=dict)
    parts: dict[str, dict[str, int]] = field(default_factory=dict)
    wordlike: frozenset[str] = frozenset()

    def unit_names(self) -> list[str]:
        """Every unit that a spelling can mean, currencies aside."""
        entries = [*self.symbols.values(), *self.names.values()]
        units = [terms for entry in entries for terms in (entry.terms, *map(split_terms, entry.readings))]
        return sorted({name for terms in units for name, _ in terms if name != UNKNOWN and not is_currency(name)})

    def longest(self, text: str, start: int) -> tuple[Entry, int] | None:
        """The longest spelling that starts at a position, and its end."""
        found, key, piece = None, "", _FIRST_PIECE.match(text, start)
        while piece:
            key += piece[1]
            lowered = key.lower()
            if entry := self.symbols.get(key) or self.names.get(lowered):
                found = entry, piece.end()
            if lowered not in self.openings:
                break
            key, piece = key + " ", _NEXT_PIECE.match(text, piece.end())
        return found

    def add(
        self, entry: Entry, *, symbols: Iterable[str] = (), names: Iterable[str] = (), signs: Iterable[str] = ()
    ) -> None:
        for symbol in symbols:
            self.symbols[self._key(symbol)] = entry
        for sign in signs:
            key = self._key(sign)
            self.symbols[key] = self.signs[key.replace(" ", "")] = entry
        for name in names:
            key = self._key(name.lower())
            self.names[key] = entry
            if len(key) > 1:
                self.names.setdefault(key + "s", entry)

    def _key(self, spelling: str) -> str:
        if spelling.isalpha():
            return spelling
        pieces = _FIRST_PIECE.findall(spelling)
        self.openings.update(" ".join(pieces[:count]).lower() for count in range(1, len(pieces)))
        return " ".join(pieces)


@cache
def lexicon() -> Lexicon:
    units, currencies = load("units"), load("currencies")
    result = Lexicon(parts=units["parts"], wordlike=frozenset(items(units["wordlike"])))
    result.add(Entry(split_terms(UNKNOWN)), names=items(units["unknown"]))
    _add_currencies(result, currencies)
    _add_units(result, units)
    for spelling in units["ambiguous"] + currencies["ambiguous"]:
        default = spelling.get("plain") or spelling.get("default", UNKNOWN)
        entry = Entry(split_terms(default), cues=Cues(spelling["cues"]), assumed="plain" not in spelling)
        lists = _lists(spelling)
        for name in lists.get("names", ()):
            result.names.pop(name + "s", None)
        result.add(entry._replace(factor=HUNDREDTH), names=lists.pop("hundredths", ()))
        result.add(entry, **lists)
    return result


def _lists(spelling: dict[str, Any]) -> dict[str, list[str]]:
    return {key: items(spelling[key]) for key in ("symbols", "names", "signs", "hundredths") if key in spelling}


def _add_units(result: Lexicon, data: dict[str, Any]) -> None:
    def add(unit: str, symbols: Iterable[str] = (), names: Iterable[str] = ()) -> None:
        result.add(Entry(split_terms(unit)), symbols=symbols, names=names)
        for symbol in symbols:
            result.display.setdefault(unit, symbol)

    for unit, spelling in data["metric"].items():
        symbols, names = items(spelling["symbols"]), items(spelling.get("names", ""))
        add(unit, symbols, names)
        for letter, prefix in data["prefixes"].items():
            prefixed = [letter + symbol for symbol in symbols if letter in spelling["prefixes"]]
            add(prefix + unit, prefixed, [prefix + name for name in names])
    for unit, spelling in data["other"].items():
        add(unit, **_lists(spelling))


def _add_currencies(result: Lexicon, data: dict[str, Any]) -> None:
    from babel.localedata import load as load_locale

    def money(code: str) -> Entry:
        return Entry(((code, 1),))

    english, common = load_locale("en"), items(data["common"])
    for code, name in english["currency_names"].items():
        result.add(money(code)._replace(large_only=code not in common), signs=[code])
        if code in common or code.endswith("D"):
            result.add(money(code), signs=[f"{code}$"])
        names = {name, *english["currency_names_plural"].get(code, {}).values()}
        names |= {name.replace(" dollar", " dlr") for name in names}
        # One-word names ("gold") are ordinary words, and those with dates in brackets are never written so.
        result.add(money(code), names=sorted(name for name in names if " " in name and "(" not in name))
    for code in common:
        result.add(money(code)._replace(factor=10**6), signs=[f"M{code}"])  # Nordic reports write "30 MSEK".
        result.add(money(code)._replace(factor=1000), signs=[f"k{code}"])
    for code, letters in data["dollars"].items():
        result.add(money(code), signs=[sign for mark in items(letters) for sign in (f"{mark}$", f"${mark}")])
    for code, spelling in data["currencies"].items():
        result.add(money(code), **_lists(spelling))
    for code, names in data["hundredths"].items():
        result.add(money(code)._replace(factor=HUNDREDTH), names=items(names))
    for code, names in data["large_only"].items():
        result.add(money(code)._replace(large_only=True), names=items(names))
