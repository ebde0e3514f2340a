"""From a sentence to its quantities: find each number, read around it, join neighbours, and judge the result."""

import re
from collections.abc import Iterator

from numfacts.grammar.amounts import Amount, read_amount, read_count_rate
from numfacts.grammar.groups import join_ranges, share_units
from numfacts.grammar.lookalikes import Verdict, blank_addresses, judge, skip_fixed_form
from numfacts.grammar.numerals import VULGAR, Exact, read_ordinal
from numfacts.grammar.qualifiers import read_qualifiers, restates
from numfacts.grammar.quantity import Quantity
from numfacts.grammar.vocabulary import CARDINALS, ORDINALS, SCALE_WORDS, any_of
from numfacts.records import Number

_VARIANTS = {
    "-": "‐‑‒–−﹣－",
    " ": "\u00a0\u2007\u2009\u200a\u202f",
    "'": "‘’′",
    '"': "“”″",
    "°": "º˚◦",
    "/": "⁄∕",
    "µ": "μ",
    "%": "％",
    "$": "＄",
    "¥": "￥",
    "Ω": "\u2126",
    "Å": "\u212b",
    "K": "\u212a",
}
_PLAIN = {variant: plain for plain, variants in _VARIANTS.items() for variant in variants}
_VARIANT = re.compile(f"[{''.join(_PLAIN)}]")

_MULTIPLIERS = {"once": 1, "twice": 2, "thrice": 3, "double": 2, "triple": 3}
_MULTIPLIERS |= {f"{word}fold": value for word, value in (CARDINALS | SCALE_WORDS).items()}
_AFTER_ARTICLE = any_of([*SCALE_WORDS, *list(ORDINALS)[3:11], "half", "quarter", "mile", "hour", "foot", "century", "decade"])
_NUMBER_WORDS = frozenset([*CARDINALS, *SCALE_WORDS, *_MULTIPLIERS, "half", "quarter"])
_CODE = re.compile(r"(?:\w|[.,:/](?=\d))+|.", re.S)


def _starts(words: frozenset[str]) -> re.Pattern[str]:
    """Where a number may start. Grouping the words by their first letter makes the search three times as fast."""
    groups = [
        f"[{letter}{letter.upper()}](?i:{any_of(word[1:] for word in words if word[0] == letter)})"
        for letter in sorted({word[0] for word in words})
    ]
    spelled = rf"\b(?:{'|'.join(groups)}|[aA]n?[\s-](?i:{_AFTER_ARTICLE}))\b"
    return re.compile(rf"[\d{VULGAR}]|(?<![\w.)\]])\.\d|{spelled}")


_START = _starts(_NUMBER_WORDS)
_ORDINAL_WORDS = frozenset([*ORDINALS, "hundredth", "thousandth", "millionth"])
_ORDINAL_START = re.compile(rf"(?<![\w.,])(?:\d|{any_of(_ORDINAL_WORDS | CARDINALS.keys())}\b)", re.I)


def normalise(text: str) -> str:
    """One spelling for each dash, space, prime and sign, with every offset kept."""
    return text if text.isascii() else _VARIANT.sub(lambda match: _PLAIN[match[0]], text)


def find_quantities(sentence: str, *, ordinals: bool = False) -> list[Quantity]:
    """The quantities in a sentence, from left to right."""
    found = [quantity for quantity in _parse(sentence) if not quantity.doubtful]
    return _with_ordinals(sentence, found) if ordinals else found


def find_candidates(sentence: str) -> list[Quantity]:
    """What may be a fact: the quantities that restate no other, and the doubtful ones."""
    return [quantity for quantity in _parse(sentence) if not quantity.restates]


def _parse(sentence: str) -> Iterator[Quantity]:
    if not _START.search(sentence):
        return
    text = blank_addresses(normalise(sentence))
    amounts = join_ranges(text, list(_read_amounts(text)))
    share_units(text, amounts)
    earlier, restating = None, False
    for amount in amounts:
        verdict = judge(text, amount)
        if verdict is Verdict.OTHER:
            continue
        restating = earlier is not None and restates(text, earlier, amount, in_brackets=restating)
        earlier = amount
        bound, difference = read_qualifiers(text, amount)
        unit = amount.unit
        name = unit.name if unit else None
        yield Quantity(
            start=amount.start,
            end=amount.end,
            value=_to_number(amount.value),
            value_high=None if amount.high is None else _to_number(amount.high),
            tolerance=None if amount.tolerance is None else _to_number(amount.tolerance),
            unit=name,
            unit_text=_unit_text(sentence, text, amount),
            unit_assumed=bool(name and unit and unit.assumed),
            bound=bound,
            difference=difference,
            scaled=amount.scale > 1,
            restates=restating,
            doubtful=verdict is Verdict.DOUBTFUL,
        )


def _read_amounts(text: str) -> Iterator[Amount]:
    position = floor = 0
    while match := _START.search(text, position):
        start = match.start()
        if match[0].isdigit() and (end := skip_fixed_form(text, start)):
            position = floor = end
        elif amount := _read_at(text, match, floor):
            position = floor = amount.end
            yield amount
        else:
            code = _CODE.match(text, start)
            position = code.end() if code else match.end()


def _read_at(text: str, match: re.Match[str], floor: int) -> Amount | None:
    if value := _MULTIPLIERS.get(match[0].lower()):
        amount = Amount(match.start(), match.end(), value, "words", multiplier=True)
        read_count_rate(text, amount)
        return amount
    if ordinal := read_ordinal(text, match.start()):
        return Amount(match.start(), ordinal.end, ordinal.value, "article")
    return read_amount(text, match.start(), floor)


def _unit_text(sentence: str, text: str, amount: Amount) -> str | None:
    """The unit's words from the sentence itself, since normalising may have changed their characters."""

    def original(part: str) -> str:
        start = -1 if text is sentence else text.find(part, amount.start, amount.end + 200)
        return part if start < 0 else sentence[start : start + len(part)]

    return " ".join(original(part) for part in (amount.prefix, amount.suffix) if part) or None


def _to_number(value: Exact) -> Number:
    return value.numerator if value.denominator == 1 and abs(value) < 2**63 else float(value)


def _with_ordinals(sentence: str, cardinals: list[Quantity]) -> list[Quantity]:
    text, found, position = normalise(sentence), [], 0
    for cardinal in [*cardinals, None]:
        while match := _ORDINAL_START.search(text, position, cardinal.start if cardinal else len(text)):
            position = match.end()
            if match[0].isdigit() and (end := skip_fixed_form(text, match.start())):
                position = end
            elif (ordinal := read_ordinal(text, match.start())) and not (cardinal and ordinal.end > cardinal.start):
                found.append(Quantity(start=match.start(), end=ordinal.end, value=int(ordinal.value), kind="ordinal"))
                position = ordinal.end
        if cardinal:
            found.append(cardinal)
            position = cardinal.end
    return found
