"""What the readers of formatted documents share: raised text, tables, and paragraphs joined into one text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

TABLES_PASSED_OVER = "tables passed over"

# A reader puts raised text between these, and `clean` decides from its surroundings what it is.
RAISE, LOWER = "\ue000", "\ue001"

_RAISED = re.compile(f"{RAISE}([^{RAISE}{LOWER}]*){LOWER}")
_INVISIBLE = re.compile(f"[{RAISE}{LOWER}\xad\u200b\u2060\ufeff\0]")
_SUPERSCRIPTS = str.maketrans("0123456789-−–+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺")
_EXPONENT = re.compile(r"[-−–+]?\d{1,3}")
_TEN = re.compile(r"(?<![\w.,$£€])10$")
_LENGTH = re.compile(r"(?<![A-Za-z])(?:[kcdmnµμ]?m|mi|ft|yd|in|(?<=/)s|(?:kilo|centi)?met(?:er|re)s?)$")
_MONEY = re.compile(r"[$£€][\d.,]+ ?m$")
_NOTE_MARK = re.compile(r"[\[(]?(?:\d{1,3}|[a-z]|[ivx]+|[*†‡§]+|note \d+)[\])]?[-–,\s\d\[\]()]*|\[.*\]|", re.IGNORECASE)
_MIN_SENTENCE_WORDS = 7


def clean(paragraph: str) -> str:
    """One line with single spaces, in which exponents are superscripts and footnote marks are gone."""
    if RAISE in paragraph:
        paragraph = _RAISED.sub(_lower, paragraph.replace(LOWER + RAISE, ""))
    return " ".join(_INVISIBLE.sub("", paragraph).split())


def _lower(match: re.Match[str]) -> str:
    raised = match[1].strip()
    before = match.string[max(0, match.start() - 20) : match.start()]
    after = match.string[match.end() : match.end() + 1]
    space = " " * match[1].endswith(" ")
    if _EXPONENT.fullmatch(raised):
        if after in ("/", "⁄"):  # The numerator of a fraction.
            return f" {raised}"
        squares_a_length = raised in ("2", "3") and _LENGTH.search(before) and not _MONEY.search(before)
        if squares_a_length or _TEN.search(before) or (not raised.isdigit() and before[-1:].isalpha()):
            return raised.translate(_SUPERSCRIPTS) + space
    if raised in ("o", "0") and after in ("C", "F"):
        return "°"
    if _NOTE_MARK.fullmatch(raised):
        return " " if after.isalnum() else space
    return match[1]


def clean_cells(line: str) -> str:
    """Like `clean`, but tabs stay, as they tell a table from prose."""
    return "\t".join(filter(None, map(clean, re.split(r"\t|\.{5,}", line))))


def join_paragraphs(paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, map(clean, paragraphs)))


def prose_of_table(rows: Sequence[Sequence[Sequence[str]]], tally: Counter[str]) -> list[str]:
    """The paragraphs to read, given those in each cell of each row.

    A table that only lays text out, in one row or one column or beside bullets, is read whole. Of any other, only
    the whole sentences are.
    """
    filled = [[cell for cell in row if any(map(_has_content, cell))] for row in rows]
    paragraphs = [paragraph for row in filled for cell in row for paragraph in cell if paragraph.strip()]
    sentences = list(filter(_is_sentence, paragraphs))
    n_wide_rows = sum(len(row) > 1 for row in filled)
    if not n_wide_rows or len(sentences) == len(paragraphs):
        return paragraphs
    if n_wide_rows > 1 or not sentences:
        tally[TABLES_PASSED_OVER] += 1
    return sentences


def _has_content(paragraph: str) -> bool:
    """It is more than a bullet or the label of a list item."""
    return not re.fullmatch(r"\W*|\(?\w{1,2}[.)]", paragraph.strip())


def _is_sentence(paragraph: str) -> bool:
    text = clean(paragraph)
    return len(text.split()) >= _MIN_SENTENCE_WORDS and text.rstrip("\"')”’").endswith((".", "!", "?", ";", "; and"))
