"""Amounts that start with their currency: "US$5", "CHF 480", "$(3.2) million", "$5 million USD"."""

from numfacts.grammar.amount import Amount
from numfacts.grammar.context import words_before
from numfacts.grammar.lexicon import UNKNOWN, Entry, lexicon
from numfacts.grammar.numerals import read_scale
from numfacts.grammar.units import CURRENCY_SIGNS, Unit, read_factor, read_rate
from numfacts.grammar.vocabulary import pattern

_SIGN = pattern(
    rf"(?:(?<![A-Za-z])(?P<letters>U\.S\.?|[A-Za-z]{{1,3}})(?P<gap>\s?))?(?P<sign>[{CURRENCY_SIGNS}](?:[A-Z]{{1,3}})?)"
    r" ?(?:[-(]\s?)?$"
)
_SIGNS = frozenset(CURRENCY_SIGNS)
_CODE = pattern(r"(?<![\w.-])([A-Za-z][A-Za-zčł]{0,3})(?:\.? ?\(?|\s-)$")
_MONEY_LIKE = pattern(r"\d{1,3}(?:,\d{3})+|[\d.]{1,8}(?:m|bn|\s?[mb]illion|\strillion)\b")
_NOT_CURRENCIES = frozenset({"A", "I", "US", "UK", "EU", "UN", "FY", "Q"})
_COUNTRY = pattern(r"\s?(US|U\.S\.|Cdn|CDN|Canadian)(?![\w$]| (?!per\b|an\b)[A-Za-z]{2}(?!llion))")
_UNKNOWN = Entry(((UNKNOWN, 1),))


def read_currency_before(text: str, amount: Amount, floor: int) -> None:
    """Take in the currency before the number, if there is one after `floor`."""
    reach = max(floor, amount.start - 10)
    found = _find_sign(text, amount, reach) or _find_code(text, amount, reach)
    if found is None:
        return
    entry, start, end = found
    between = text[end : amount.start]
    if "(" in between:  # An accountant's loss.
        if not text.startswith(")", amount.end):
            return
        amount.end += 1
        if amount.scale == 1 and (scale := read_scale(text, amount.end)):
            amount.apply_scale(*scale)
    if "(" in between or "-" in between:
        amount.value = -amount.value
    if entry.factor > 1:
        amount.apply_scale(int(entry.factor), amount.end)
    terms, assumed = entry.settle(text, start)
    amount.start, amount.prefix, amount.unit = (
        start,
        text[start:end],
        Unit(terms, amount.end, assumed=assumed, readings=entry.readings),
    )


def _find_sign(text: str, amount: Amount, reach: int) -> tuple[Entry, int, int] | None:
    if _SIGNS.isdisjoint(text[reach : amount.start]):
        return None
    match = _SIGN.search(text, reach, amount.start)
    if match is None:
        return None
    signs, letters = lexicon().signs, (match["letters"] or "").replace(".", "")
    if match["gap"] and _is_word(text, letters, match.start()):
        letters = ""
    if letters and (entry := signs.get(letters + match["sign"]) or signs.get(letters.upper() + match["sign"])):
        return entry, match.start(), match.end("sign")
    if letters.isupper() and not match["gap"] and match["sign"] == "$":  # Some other country's dollar.
        return _UNKNOWN, match.start(), match.end("sign")
    return signs.get(match["sign"], _UNKNOWN), match.start("sign"), match.end("sign")


def _is_word(text: str, letters: str, start: int) -> bool:
    """ "A $5 fee" and "it cost us $5" name no country."""
    if letters == "A":
        previous = words_before(text, start)[-1]
        return not (previous.islower() and text[start - 2] != ".")
    return letters in ("a", "us", "can", "Can", "s", "n", "aus")


def _find_code(text: str, amount: Amount, reach: int) -> tuple[Entry, int, int] | None:
    if (
        text[reach : amount.start].islower()
        and text[amount.start - 4 : amount.start - 1].strip() not in lexicon().signs
    ):
        return None
    match = _CODE.search(text, reach, amount.start)
    if match is None:
        return None
    code, entry = match[1], lexicon().signs.get(match[1])
    if entry is None:
        # "P 674 million" and "N5bn" are money, though we can't say whose.
        unknown = code.isupper() and len(code) <= 2 and code not in _NOT_CURRENCIES and "." not in match[0]
        large = (amount.scale >= 10**6 or match[0] == code) and _MONEY_LIKE.match(text, amount.start)
        return (_UNKNOWN, *match.span(1)) if unknown and large else None
    is_name = not amount.looks_like_money or (match[0] == code and amount.form == "integer")
    if (entry.large_only or code in ("Euro", "Re")) and is_name:  # "TOP 10", "Euro 2004", "ECS4010"
        return None
    return entry, *match.span(1)


def read_after_money(text: str, amount: Amount, unit: Unit) -> None:
    """After "$5": the currency again and more exactly, and a rate."""
    position = amount.end
    unit = unit._replace(end=position)
    again = read_factor(text, position + 1) if text.startswith(" ", position) else None
    if again and again.is_money and again.factor == 1 and not text[again.end : again.end + 2].strip().isdigit():
        unit = again if unit.readings and not again.readings else unit._replace(end=again.end)
    elif amount.prefix == "$" and (country := _COUNTRY.match(text, position)):
        unit = Unit((("USD" if country[1][0] == "U" else "CAD", 1),), country.end())
    if amount.scale == 1 and unit.end > position and (scale := read_scale(text, unit.end)):
        amount.apply_scale(*scale)
        unit = unit._replace(end=amount.end)
    amount.set_unit(text, read_rate(text, unit), position)
