"""Scales stated apart from the numbers: "(in millions, except per share amounts)"."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from numfacts.errors import UsageError
from numfacts.finishing.drafts import Draft, Statement, is_heading, opens_block
from numfacts.grammar import base_fields, find_candidates, parse_unit
from numfacts.grammar.context import words_after
from numfacts.grammar.lexicon import is_currency
from numfacts.grammar.vocabulary import FUNCTION_WORDS
from numfacts.records import Document, Number, Span
from numfacts.text import Sentence

_FACTORS = {"th": 10**3, "00": 10**3, "k": 10**3, "la": 10**5, "m": 10**6, "cr": 10**7, "b": 10**9, "tr": 10**12}
_CLUES = ("illions", "housands", "ILLIONS", "HOUSANDS", "akhs", "rores", "000s", "'000", "’000", "$000", "£000", "€000")
_SHORT_CLUE = re.compile(r"\((?:[Ii]n |[A-Z]{0,3}[$£€¥₹] ?(?:in )?|[A-Z]{3} )[A-Za-z]{1,8}[),;]")
_SIGN = r"(?:[A-Z]{0,3}[$£€¥₹]|(?-i:[A-Z]{3}\b)|Rs\.?)"
_PLURAL = r"(?:thousand|[mb]illion|trillion|lakh|crore)s"
_STATED = re.compile(
    rf"(?:\bin\s+(?:(?P<sign>{_SIGN})\s?)?(?P<scale>{_PLURAL}|['’]?000['’]?s)\b"
    rf"|(?<=\()(?:in\s)?(?P<short_sign>{_SIGN})?\s?(?:in\s)?(?P<short>{_PLURAL}?|['’]?000['’]?s?|mn|mm|bn|m|k)"
    r"(?=[),;]|\sof\s|\sexcept))"
    r"(?:\s+of\s+(?P<unit>(?:U\.S\.\s)?[^\W\d]+(?:\s(?!except|unless|and\b|for\b)[^\W\d]+)?|[$£€¥]))?",
    re.IGNORECASE,
)
_MONEY_WORDS = r"dollars?|euros?|pounds|sterling|yen|rupees|monetary|currency"
_ABOUT = re.compile(
    rf"(?:(?P<sign>{_SIGN})|\b(?P<money>{_MONEY_WORDS})|\b(?P<shares>shares?)|\b(?:amounts?|figures|numbers|values|data))"
    r"(?:\s(?:and|amounts|figures|values|counts?|shares?|data))*"
    r"(?:\s(?:in|throughout)\s(?:this|these|the)\s\w+(?:\s\w+)?|\s(?:below|herein|here|that follow))?"
    r"(?:,?\s(?:which\s)?(?:are|is))?(?:\s(?:stated|expressed|presented|reported|shown|given|reflected))?,?\s*$",
    re.IGNORECASE,
)
_OPENING = re.compile(r"(?:^|[(\[]|(?:[,;:–—]|\s-)\s)\s*$|\b(?:stated|expressed|presented|reported|shown|given)\s$")
_CLOSING = re.compile(r"\s*(?:$|[)\].,;:]|except|unless|and\b)", re.IGNORECASE)
_EXCEPTION = re.compile(r"[\s,;]*(?:except|other than|excluding)[^)]*", re.IGNORECASE)
_SHARE_COUNTS = re.compile(r"(?<!per.)\bshares?\b", re.IGNORECASE)
_THROUGHOUT = re.compile(r"\b(?:all|unless|throughout|herein|in (?:this|these))\b", re.IGNORECASE)
_OF_TABLES = re.compile(r"\btabular\b|\btables?\b", re.IGNORECASE)
_LONG_PART = re.compile(r"\bnotes to\b|\bdiscussion\b", re.IGNORECASE)
_PER_ITEM = re.compile(
    r"\bper[\s-](?!year|annum|month|quarter|cent)\w|\bEPS\b|\b(?:par|face)\svalue|\bprices?\b(?<!purchase price)"
    r"|\b(?:stock|shares)\s(?:closed|traded)",
    re.IGNORECASE,
)
_EACH = re.compile(r"\s*(?:each|apiece|(?:per|an?)\s(?!year|annum|month|quarter|\w*crease|\w+\sof)|/)")
_CONTINUING = re.compile(
    r"(?:[\W\d]|\b(?:and|or|to|from|up|down|by|in|for|of|at|as|the|an?|compared|with|versus|vs|against|basic|diluted"
    r"|fiscal|last|prior|previous|same|year|quarter|period|earlier|ago|months|ended|[A-Z][a-z]+(?=\s\d))\b)*"
)
_PER_TIME = re.compile(r"\w+(?: / (?:year|month|quarter|week|day))?")


class Reach(Enum):
    SENTENCE = auto()
    LIST = auto()
    """What follows a colon."""
    SECTION = auto()
    DOCUMENT = auto()


class Scale(NamedTuple):
    factor: int
    span: Span
    unit: str | None = None
    unit_text: str | None = None
    money: bool = True
    shares: bool = True
    plain: bool = True
    """It holds for numbers with neither a unit nor a counted noun."""


def apply_scales(statements: Sequence[Statement], document: Document, sentences: Sequence[Sentence]) -> None:
    if not (_may_state_scale(document.text) or _may_state_scale(document.title or "")):
        return
    by_index = {statement.index: statement for statement in statements}
    for index, own, inherited in _scales_in_force(document, sentences[: statements[-1].index + 1]):
        if index in by_index:
            _apply(by_index[index], own, inherited)


def _may_state_scale(text: str) -> bool:
    return any(clue in text for clue in _CLUES) or bool(_SHORT_CLUE.search(text))


def _scales_in_force(
    document: Document, sentences: Sequence[Sentence]
) -> Iterator[tuple[int, list[Scale], list[Scale]]]:
    """Yield the sentences that some scale governs, each with those that it states and those that it inherits."""
    whole = _read_scales(document.title or "")
    part: list[Scale] = []
    part_reach, has_body = Reach.SECTION, False
    for index, (text, _) in enumerate(sentences):
        own = _read_scales(text) if _may_state_scale(text) else []
        opens = bool(part or own) and opens_block(index, sentences, document)
        if part and opens:
            is_title = is_heading(text) and not any(not quantity.doubtful for quantity in find_candidates(text))
            if part_reach is Reach.LIST and (is_title or (has_body and not _is_list_item(text))):
                part = []  # The table that it announced may have been passed over.
            elif is_title and has_body:
                part = []
            has_body |= not is_title
        elif part:
            has_body = True
        if own:
            reach = _reach(index, own[0], sentences, opens)
            if reach is Reach.DOCUMENT:
                whole, part = own, []
            elif reach is not Reach.SENTENCE:
                part, part_reach, has_body = own, reach, False
        if own or part or whole:
            yield index, own, part or whole


def _is_list_item(text: str) -> bool:
    return len(text) < 80 or not text[0].isalpha() or text[0].islower()


def _reach(index: int, scale: Scale, sentences: Sequence[Sentence], opens: bool) -> Reach:
    text = sentences[index].text
    if _OF_TABLES.search(text):
        return Reach.SENTENCE
    has_amounts = any(not q.doubtful and not q.span.overlaps(scale.span) for q in find_candidates(text))
    if has_amounts:
        return Reach.SENTENCE
    if _THROUGHOUT.search(text) and scale.span.start < 80 and not text.endswith(":"):
        return Reach.DOCUMENT
    is_note = scale.span.start < 40 and (text[0] in "([" or bool(_ABOUT.fullmatch(text, 0, scale.span.start)))
    if is_note or scale.span.start == 0 or (opens and is_heading(text)):
        above = " ".join(sentence.text for sentence in sentences[max(index - 1, 0) : index + 1])
        is_at_top = index < 5 and all(is_heading(sentence.text) for sentence in sentences[:index])
        is_alone = is_note or scale.span.start == 0
        return Reach.DOCUMENT if (is_at_top and is_alone) or _LONG_PART.search(above) else Reach.SECTION
    return Reach.LIST if text.endswith(":") else Reach.SECTION if scale.span.end >= len(text) - 2 else Reach.SENTENCE


def _read_scales(text: str) -> list[Scale]:
    """The scales that a sentence states. "Resulting in millions of dollars in damage" states none."""
    scales: list[Scale] = []
    for match in _STATED.finditer(text):
        lead = text[max(0, match.start() - 80) : match.start()]
        about = None if match["short"] else _ABOUT.search(lead)
        if not _CLOSING.match(text, match.end()) or not (about or _OPENING.search(lead)):
            continue
        unit_text = (
            match["unit"] or match["sign"] or match["short_sign"] or (about and (about["sign"] or about["money"]))
        )
        unit = _unit(unit_text)
        if match["short"] and len(match["short"]) < 3 and not (unit and is_currency(unit)):
            continue  # "(m)" are metres.
        if match["unit"] and not (unit or about or "(" in lead):
            continue  # "In thousands of homes, ..."
        word = (match["scale"] or match["short"]).lower().lstrip("'’")
        factor = _FACTORS.get(word[:2]) or _FACTORS[word[0]]
        exception = _EXCEPTION.match(text, match.end())
        span = Span(match.start(), exception.end() if exception else match.end())
        names_shares = bool(about and _SHARE_COUNTS.search(about[0])) or (match["unit"] or "").lower() == "shares"
        is_money = bool(unit and is_currency(unit)) or bool(about and about["money"])
        is_general = not (names_shares or unit_text)
        shares = names_shares or (is_general and not (exception and _SHARE_COUNTS.search(exception[0])))
        if names_shares and re.search(
            rf"(?i)(?:{_MONEY_WORDS}|\$|amounts) and $", lead[: about.start() if about else 0]
        ):
            is_money = True
        plain = is_general or bool(unit_text and not names_shares)
        scales.append(Scale(factor, span, unit, unit_text if unit else None, is_money or is_general, shares, plain))
    return scales


def _unit(written: str | None) -> str | None:
    try:
        return parse_unit(written) if written else None
    except UsageError:
        return None


def _apply(statement: Statement, own: list[Scale], inherited: list[Scale]) -> None:
    text = statement.text
    quantities = {quantity.start: quantity for quantity in find_candidates(text)}
    per_item = _per_item(statement)
    for draft in statement.drafts:
        if any(scale.span.start <= draft.start < scale.span.end for scale in own):
            draft.void = draft.fact.value == 0 or not draft.fact.quantity[-1].isdigit()  # "($000)", "(millions of"
            continue
        quantity = quantities.get(draft.start)
        if quantity is None or quantity.scaled or draft in per_item or not re.search(r"\d", draft.fact.quantity):
            continue
        # Of several in one sentence, the nearest before the amount holds.
        nearest = sorted(own, key=lambda scale: (scale.span.start > draft.start, abs(scale.span.start - draft.start)))
        for scale in nearest or inherited:
            if _governs(scale, draft, text, in_sentence=bool(own)):
                _rescale(draft, scale)
                break


def _per_item(statement: Statement) -> set[Draft]:
    """The amounts that are for one share or other item, by their unit, their measure or the amount beside them."""
    text, found = statement.text, set()
    is_per_item, position = False, 0
    stated = re.sub(r"(?i)\b(?:except|other than|excluding)[^):]*", lambda match: " " * len(match[0]), text)
    for draft in statement.drafts:
        lead = stated[position : draft.start]
        if not _CONTINUING.fullmatch(lead[-100:]) or position == 0:
            clause = re.split(r";|,? (?:and|while|but) (?!diluted|basic)", lead)[-1]
            is_per_item = bool(_PER_ITEM.search(clause))
        has_rate = _PER_ITEM.search(draft.fact.quantity) or re.search(r"\ba share\b|/\s?sh", draft.fact.quantity)
        if is_per_item or has_rate or _EACH.match(text, draft.end):
            found.add(draft)
        position = max(position, draft.end)
    for draft, following in reversed(list(pairwise(statement.drafts))):  # "$1.25 and $1.10 per share"
        gap = text[draft.end : following.start]
        is_alike = 0.1 < abs(draft.fact.value) / (abs(following.fact.value) or 1) < 10
        if following in found and is_alike and gap.strip(", ") in ("", "and", "to"):
            found.add(draft)
    return found


def _governs(scale: Scale, draft: Draft, text: str, *, in_sentence: bool) -> bool:
    fact = draft.fact
    if fact.unit:
        if is_currency(fact.unit.partition(" ")[0]):
            is_small_change = bool(re.search(r"(?i)cents?\b|pence|\dp\b|¢|cts", fact.quantity))
            return scale.money and not is_small_change and bool(_PER_TIME.fullmatch(fact.unit))
        return fact.unit == scale.unit
    if fact.unit_text:
        return False
    counted = words_after(text, draft.end)
    if counted[0] and counted[0].lower() not in FUNCTION_WORDS:
        if "shares" in counted:
            return scale.shares
        return in_sentence and scale.plain and not scale.unit and not scale.money
    lead = text[max(0, draft.start - 80) : draft.start].lower()
    if in_sentence and scale.plain:
        return True
    if re.search(r"\bshares\b", lead):
        return scale.shares
    return scale.plain and not re.search(r"\b(?:number|ratio|headcount|employe|staff|index|age|score|rank)", lead)


def _rescale(draft: Draft, scale: Scale) -> None:
    fact = draft.fact
    if scale.unit and (fact.unit is None or (fact.unit_assumed and is_currency(scale.unit) and "/" not in fact.unit)):
        is_bare_sign = (scale.unit_text or "").lower() in ("$", "dollar", "dollars", "pounds", "tons")
        if fact.unit is None or (not is_bare_sign and "dollar" in (scale.unit_text or "").lower()):
            draft["unit"], draft["unit_assumed"] = scale.unit, is_bare_sign
            draft["unit_text"] = fact.unit_text or scale.unit_text
    for field in ("value", "value_high", "tolerance"):
        if draft[field] is not None:
            draft[field] = _times(draft[field], scale.factor)
    for field, value in base_fields(draft["value"], draft["value_high"], draft["unit"]).items():
        draft[field] = value


def _times(value: Number, factor: int) -> Number:
    """Exactly: 1.1 in millions is 1100000."""
    product = Decimal(str(value)) * factor
    return int(product) if product == product.to_integral_value() and abs(product) < 2**63 else float(product)
