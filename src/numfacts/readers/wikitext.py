"""The prose of a wiki page. Templates are dropped, apart from those that put numbers or words into a sentence."""

import calendar
import re
from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from typing import Any

from numfacts.errors import needs_extra
from numfacts.readers.prose import LOWER, RAISE, TABLES_PASSED_OVER, join_paragraphs

with needs_extra("documents", "reading a MediaWiki dump"):
    import mwparserfromhell
    from mwparserfromhell import nodes

# Citations are most of a page's markup, and the parser is slow, so they go first.
_NOTE = re.compile(
    r"<!--(?:(?!<!--).)*?-->|<ref\b[^<>]*/>|<(ref|math)\b[^<>]*>(?:[^<]++|<(?!/?\1\b))*+</\1\s*>", re.DOTALL
)
_BRACKETS = re.compile(r"(\{\{|\[\[|<(?:ref|div|span|table)\b[^<>]*(?<!/)>)|\}\}|\]\]|</(?:ref|div|span|table)>")
_END_MATTER = re.compile(
    r"^==\s*(?:See also|References|Further reading|External links|Bibliography)\s*==", re.MULTILINE
)
_NOT_A_LINK = re.compile(r"\s*(?:file|image|category):", re.IGNORECASE)
_SILENT_TAGS = ("ref", "gallery", "math", "timeline", "syntaxhighlight", "score", "imagemap", "chem", "references")
_BLOCK_TAGS = ("li", "dt", "dd", "blockquote", "p", "div", "hr")
_PARAGRAPH = "\0"

_NUMBER = re.compile(r"[-−+]?[\d.,]*\d(?:e-?\d+)?(?:[+/]+\d+)*")
_RANGE_WORDS = {"-": "–", "–": "–", "to(-)": " to ", "and(-)": " and ", "+/-": " ± ", "x": " × "}
_UNITS = {
    "C": "°C",
    "F": "°F",
    "C-change": "°C",
    "F-change": "°F",
    "sqmi": "sq mi",
    "sqft": "sq ft",
    "sqkm": "km²",
    "cuft": "cubic feet",
    "cuin": "cubic inches",
    "cumi": "cubic miles",
    "cuyd": "cubic yards",
    "in": "inches",
    "kn": "knots",
    "nmi": "nautical miles",
    "t": "tonnes",
    "MT": "tonnes",
    "LT": "long tons",
    "ST": "short tons",
    "st": "stone",
    "USgal": "US gallons",
    "impgal": "imperial gallons",
    "oilbbl": "barrels",
    "PD": "inhabitants",
}
_SCALES = {"e3": "thousand ", "e6": "million ", "e9": "billion ", "e12": "trillion "}


def to_text(wikitext: str, tally: Counter[str]) -> str:
    body = _END_MATTER.split(_NOTE.sub("", wikitext), maxsplit=1)[0]
    text = _render(mwparserfromhell.parse(body, skip_style_tags=True), tally)
    text = re.sub(r"'{2,}|__[A-Z]+__", "", text)
    text = re.sub(r" ?\([\s,;]*\)|(?<=\()[\s,;]+", "", text)  # What is left of brackets that held only templates.
    # A list item ends with its line; elsewhere it takes a blank line to end a paragraph.
    return join_paragraphs(re.split(r"\n\s*\n|\0", re.sub(r"(\0[^\n\0]*)\n", r"\1\0", text)))


def nesting(wikitext: str) -> int:
    """How deep templates, links and tags go. The parser takes minutes over thousands that are never closed."""
    steps = (1 if opening else -1 for opening in _BRACKETS.findall(_NOTE.sub("", wikitext)))
    return max(accumulate(steps, lambda depth, step: max(depth + step, 0)), default=0)


def _render(code: Any, tally: Counter[str]) -> str:
    return "".join(_render_node(node, tally) for node in code.nodes) if code else ""


def _render_node(node: Any, tally: Counter[str]) -> str:
    match node:
        case nodes.Text():
            return str(node)
        case nodes.HTMLEntity():
            return str(node.normalize())
        case nodes.Wikilink() if not _NOT_A_LINK.match(str(node.title)):
            return _render(node.text or node.title, tally)
        case nodes.ExternalLink():
            return _render(node.title, tally)
        case nodes.Heading():
            return _PARAGRAPH + _render(node.title, tally)
        case nodes.Template():
            return _render_template(node, tally)
        case nodes.Tag():
            return _render_tag(node, tally)
    return ""


def _render_tag(node: Any, tally: Counter[str]) -> str:
    tag = str(node.tag).lower()
    if tag == "table":
        tally[TABLES_PASSED_OVER] += 1
        return _PARAGRAPH
    if tag in _SILENT_TAGS:
        return ""
    text = _render(node.contents, tally)
    if tag == "sup":
        return f"{RAISE}{text}{LOWER}"
    return _PARAGRAPH + text if tag in _BLOCK_TAGS else " " if tag == "br" else text


def _render_template(node: Any, tally: Counter[str]) -> str:
    name = str(node.name).strip()
    if name.lower().startswith("formatnum:"):
        return name.partition(":")[2] if "{" not in name else ""
    if not (template := _TEMPLATES.get(name.lower())):
        return ""
    named = {str(param.name).strip(): _render(param.value, tally).strip() for param in node.params}
    values = [value for key, value in named.items() if key.isdigit()]
    return template(values or [""], named)


def _convert(values: list[str], named: dict[str, str]) -> str:
    """The measurement as its author gave it, without the conversion: "6 ft 2 inches", "5 to 7 km"."""
    text, rest = _amount(values[0]), values[1:]
    while len(rest) > 2 and rest[0] in (*_RANGE_WORDS, "to", "and", "or", "by", "×", "±"):
        text += _RANGE_WORDS.get(rest[0], f" {rest[0]} ") + _amount(rest[1])
        rest = rest[2:]
    if rest:
        text += f" {_unit(rest[0])}"
    if len(rest) > 2 and _NUMBER.fullmatch(rest[1]) and rest[2].isalpha():
        text += f" {_amount(rest[1])} {_unit(rest[2])}"
    return text


def _amount(value: str) -> str:
    return re.sub(r"(?<=\d)\+", " ", value)  # "1+1/2"


def _unit(code: str) -> str:
    scale = re.match(r"e\d+(?=[A-Za-z])|", code)
    prefix = scale[0] if scale and scale[0] in _SCALES else ""
    parts = (_UNITS.get(part, part) for part in code.removeprefix(prefix).split("/"))
    return _SCALES.get(prefix, "") + "/".join(parts).translate({ord("2"): "²", ord("3"): "³"})


def _val(values: list[str], named: dict[str, str]) -> str:
    tolerance = f" ± {values[1]}" if len(values) == 2 and _NUMBER.fullmatch(values[1]) else ""
    power = f" × 10{RAISE}{named['e']}{LOWER}" if "e" in named else ""
    per = named.get("up") or named.get("upl")
    return f"{values[0]}{tolerance}{power} {named.get('u') or named.get('ul', '')}{f'/{per}' if per else ''}".strip()


def _fraction(values: list[str], named: dict[str, str]) -> str:
    *whole, top, bottom = values if len(values) > 1 else ["1", *values]
    return " ".join(["", *whole, f"{top}/{bottom}"])


def _date(values: list[str], named: dict[str, str]) -> str:
    year, month, day = [*values, "", ""][:3]
    month = calendar.month_name[int(month)] if re.fullmatch(r"0?\d|1[012]", month) else month
    return f"{day} {month} {year}".strip()


_Template = Callable[[list[str], dict[str, str]], str]


def _pattern(pattern: str) -> _Template:
    return lambda values, _: pattern.format(*values, "", last=values[-1])


_PATTERNS = {
    "{0}": "nowrap, nobr, small, big, abbr, em, nihongo, flag, flagu, ill, linktext, format price, nts, sic",
    "{last}": "lang, transl, transliteration",
    "{0} {1}": "ship, currency",
    "US${0}": "us$, usd",
    "A${0}": "a$, aud",
    "C${0}": "cad, c$",
    "£{0}": "gbp, £",
    "€{0}": "eur, euro, €",
    "₹{0}": "inr, ₹",
    "CNY {0}": "cny",
    "JPY {0}": "jpy",
    "c. {0}": "circa, c.",
    f"{RAISE}{{0}}{LOWER}": "sup",
    f" × 10{RAISE}{{0}}{LOWER}": "e, x10^",
    f"10{RAISE}{{0}}{LOWER}": "10^",
    " ": "nbsp, space, spaces, thinsp",
    "–": "ndash, en dash",
    " – ": "snd, spnd, spaced ndash",
    "—": "mdash, em dash",
    "−": "minus",
    "'s": "'s",
    "CO₂": "co2",
    "USS {0}": "uss",
    "HMS {0}": "hms",
}
_TEMPLATES: dict[str, _Template] = {
    **{name: _pattern(pattern) for pattern, names in _PATTERNS.items() for name in names.split(", ")},
    **dict.fromkeys(("convert", "cvt"), _convert),
    **dict.fromkeys(("frac", "sfrac", "fraction"), _fraction),
    **dict.fromkeys(("start date", "end date", "birth date", "death date"), _date),
    "val": _val,
    "as of": lambda values, named: named.get("alt") or f"{'as' if 'lc' in named else 'As'} of {_date(values, named)}",
}
