"""From a sentence to its quantities: find each number, read around it, join neighbours, and judge the result."""

import re
from collections.abc import Iterator
from dataclasses import replace

from numfacts.grammar.amount import Amount
from numfacts.grammar.fixed_forms import blank_addresses, skip_fixed_form
from numfacts.grammar.groups import carry_units, join_neighbours, share_units
from numfacts.grammar.hyphenation import parse_rejoined
from numfacts.grammar.lookalikes import Verdict, continues_labels, judge
from numfacts.grammar.numerals import VULGAR, Exact, magnitude, read_ordinal
from numfacts.grammar.qualifiers import read_qualifiers, restates, settle_by_restatement, share_rate
from numfacts.grammar.quantity import Quantity
from numfacts.grammar.reading import read_amount, read_count_rate, read_stopwatch
from numfacts.grammar.vague import find_vague_amounts
from numfacts.grammar.vocabulary import CARDINALS, ORDINAL_SCALES, ORDINALS, SCALE_WORDS, any_of
from numfacts.records import Number

_VARIANTS = {
    "-": "‐‑‒–−﹣－",
    " ": "\u00a0\u2007\u2009\u200a\u200b\u202f",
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
_AFTER_ARTICLE = any_of(
    [
        *SCALE_WORDS,
        *list(ORDINALS)[3:11],
        *ORDINAL_SCALES,
        "half",
        "quarter",
        "mile",
        "hour",
        "foot",
        "century",
        "decade",
    ]
)
_NUMBER_WORDS = frozenset([*CARDINALS, *SCALE_WORDS, *_MULTIPLIERS, "half", "quarter"])
_CODE = re.compile(r"(?:\w|[.,:/](?=\d))+|.", re.S)


def _starts(words: frozenset[str]) -> re.Pattern[str]:
    """Where a number may start. Grouping the words by their first letter makes the search three times as fast."""
    groups = [
        f"[{letter}{letter.upper()}](?i:{any_of(word[1:] for word in words if word[0] == letter)})"
        for letter in sorted({word[0] for word in words})
    ]
    spelled = rf"\b(?:{'|'.join(groups)}|[aA]n?[\s-](?i:{_AFTER_ARTICLE}|[a-z]{{3,9}}(?= and a half)))\b"
    return re.compile(rf"[\d{VULGAR}]|(?<![\w.)\]])\.\d|{spelled}")


_START = _starts(_NUMBER_WORDS)
_ORDINAL_WORDS = frozenset([*ORDINALS, *ORDINAL_SCALES])
_ORDINAL_START = re.compile(rf"(?<![\w.,])(?:\d|{any_of(_ORDINAL_WORDS | CARDINALS.keys())}\b)", re.I)


def normalise(text: str) -> str:
    """One spelling for each dash, space, prime and sign, with every offset kept."""
    return text if text.isascii() else _VARIANT.sub(lambda match: _PLAIN[match[0]], text)


def find_quantities(sentence: str, *, ordinals: bool = False, vague: bool = False) -> list[Quantity]:
    """The quantities in a sentence, from left to right. `vague` adds "thousands of", which makes no fact."""
    found = [quantity for quantity in parse_rejoined(sentence, _parse) if not quantity.doubtful]
    if vague and (amounts := find_vague_amounts(sentence)):
        taken = {position for quantity in found for position in range(quantity.start, quantity.end)}
        free = [amount for amount in amounts if taken.isdisjoint(range(amount.start, amount.end))]
        found += [replace(_to_quantity(sentence, sentence, amount), bound="about") for amount in free]
        found.sort(key=lambda quantity: quantity.start)
    return _with_ordinals(sentence, found) if ordinals else found


def stated_quantities(sentence: str) -> list[Quantity]:
    """The quantities that restate no other."""
    return [quantity for quantity in find_quantities(sentence) if not quantity.restates]


def find_candidates(sentence: str) -> list[Quantity]:
    """What may be a fact: the quantities that restate no other, and the doubtful ones."""
    return [quantity for quantity in parse_rejoined(sentence, _parse) if not quantity.restates]


def _parse(sentence: str) -> list[Quantity]:
    first = _START.search(sentence)
    if first is None:
        return []
    text = blank_addresses(normalise(sentence))
    amounts = join_neighbours(text, list(_read_amounts(text, first.start())))
    share_units(text, amounts)
    carry_units(text, amounts)
    kept: list[tuple[Amount, Verdict, bool]] = []
    for amount, verdict in _judge_all(text, amounts):
        earlier, _, in_brackets = kept[-1] if kept else (None, None, False)
        if earlier:
            settle_by_restatement(text, earlier, amount)
        restating = earlier is not None and restates(text, earlier, amount, in_brackets=in_brackets)
        if earlier and restating:
            share_rate(text, earlier, amount)
        kept.append((amount, verdict, restating))
    return [_to_quantity(sentence, text, *each) for each in kept]


def _read_amounts(text: str, position: int) -> Iterator[Amount]:
    floor = 0
    while match := _START.search(text, position):
        start = match.start()
        if amount := read_stopwatch(text, start):
            position = floor = amount.end
            yield amount
        elif end := skip_fixed_form(text, start):
            position = floor = end
        elif ordinal := read_ordinal(text, start):
            position = floor = ordinal.end
        elif amount := _read_multiplier(text, match) or read_amount(text, start, floor):
            position = floor = amount.end
            yield amount
        else:
            code = _CODE.match(text, start)
            position = code.end() if code else match.end()


def _read_multiplier(text: str, word: re.Match[str]) -> Amount | None:
    value = _MULTIPLIERS.get(word[0].lower())
    if value is None:
        return None
    amount = Amount(word.start(), word.end(), value, "words", multiplier=True)
    read_count_rate(text, amount)
    return amount


def _judge_all(text: str, amounts: list[Amount]) -> Iterator[tuple[Amount, Verdict]]:
    """The amounts that may be quantities."""
    label = None
    for amount in amounts:
        verdict = judge(text, amount)
        if label and verdict is Verdict.QUANTITY and continues_labels(text, label, amount):
            verdict = Verdict.DOUBTFUL
        label = None if verdict is Verdict.QUANTITY else amount
        if verdict is not Verdict.OTHER:
            yield amount, verdict


def _to_quantity(
    sentence: str, text: str, amount: Amount, verdict: Verdict = Verdict.QUANTITY, restating: bool = False
) -> Quantity:
    bound, difference = read_qualifiers(text, amount)
    name = amount.unit.name if amount.unit else None
    return Quantity(
        start=amount.start,
        end=amount.end,
        value=_to_number(amount.value),
        value_high=None if amount.high is None else _to_number(amount.high),
        tolerance=None if amount.tolerance is None else _to_number(amount.tolerance),
        unit=name,
        unit_text=_unit_text(sentence, text, amount),
        unit_assumed=bool(name and amount.unit and amount.unit.assumed),
        bound=bound,
        difference=difference,
        scaled=amount.scale > 1,
        restates=restating,
        doubtful=verdict is Verdict.DOUBTFUL,
    )


def _unit_text(sentence: str, text: str, amount: Amount) -> str | None:
    """The unit's words from the sentence itself, since normalising may have changed their characters."""

    def original(part: str) -> str:
        start = -1 if text is sentence else text.find(part, amount.start, amount.end + 200)
        return part if start < 0 else sentence[start : start + len(part)]

    return " ".join(original(part) for part in (amount.prefix, amount.suffix) if part) or None


def _to_number(value: Exact) -> Number:
    return value.numerator if value.denominator == 1 and magnitude(value) < 2**63 else float(value)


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
