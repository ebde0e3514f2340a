"""A Word document's body and notes, with its tracked changes accepted."""

import io
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from numfacts.errors import InputError, needs_extra
from numfacts.readers.limits import check_docx
from numfacts.readers.prose import LOWER, RAISE, clean, clean_cells, prose_of_table
from numfacts.readers.streams import read_bytes
from numfacts.records import Document

with needs_extra("documents", "reading DOCX"):
    import docx
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsmap, qn

_PARAGRAPH, _TABLE, _RUN, _VALUE = qn("w:p"), qn("w:tbl"), qn("w:r"), qn("w:val")
_TEXT, _SYMBOL, _PROPERTIES = qn("w:t"), qn("w:sym"), qn("w:rPr")
_HIDDEN, _ALIGNMENT, _STYLE = qn("w:vanish"), qn("w:vertAlign"), qn("w:rStyle")
_WRAPPERS = frozenset(
    map(qn, ["w:sdt", "w:sdtContent", "w:customXml", "w:hyperlink", "w:ins", "w:moveTo", "w:smartTag", "w:fldSimple"])
)
_CHARACTERS = {qn("w:tab"): "\t", qn("w:ptab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_SYMBOLS = {"B0": "°", "B1": "±", "B4": "×", "6D": "µ", "2D": "−", "A3": "≤", "B3": "≥"}  # The Symbol font's codes.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def read(path: Path, tally: Counter[str]) -> Iterator[Document]:
    data = read_bytes(path)
    if data.startswith(_COMPOUND_FILE):
        raise InputError(f"{path}: encrypted, or in the old .doc format; save it as DOCX with no password")
    check_docx(data, path)
    file = docx.Document(io.BytesIO(data))
    body = file.element.body
    titles = body.xpath("w:p[w:pPr/w:pStyle/@w:val='Title']")
    paragraphs = (paragraph for part in (body, *_notes(file)) for paragraph in _paragraphs(part, tally))
    yield Document(
        text="\n\n".join(filter(None, map(_clean_lines, paragraphs))),
        id=str(path),
        # The title in the file's properties is often that of the document it was copied from, and so is the date.
        title=clean(_text(titles[0])) or None if titles else None,
    )


def _notes(file: Any) -> Iterator[Any]:
    for link in file.part.rels.values():
        if link.reltype.endswith(("/footnotes", "/endnotes")):
            yield from parse_xml(link.target_part.blob)


def _clean_lines(paragraph: str) -> str:
    return "\n".join(filter(None, map(clean_cells, paragraph.split("\n"))))


def _children(parent: Any, *tags: str) -> Iterator[Any]:
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag in _WRAPPERS:
            yield from _children(child, *tags)


def _paragraphs(parent: Any, tally: Counter[str]) -> Iterator[str]:
    for block in _children(parent, _PARAGRAPH, _TABLE):
        if block.tag == _TABLE:
            rows = (_children(row, qn("w:tc")) for row in _children(block, qn("w:tr")))
            yield from prose_of_table([[list(_paragraphs(cell, tally)) for cell in row] for row in rows], tally)
        elif not _setting(block, "w:pPr/w:pStyle").startswith("TOC"):
            yield _text(block)
            for box in block.iterfind(".//{*}drawing//w:txbxContent", nsmap):
                yield from _paragraphs(box, tally)


def _text(paragraph: Any) -> str:
    return "".join(map(_run_text, _children(paragraph, _RUN)))


def _run_text(run: Any) -> str:
    text, is_raised = "", False
    for part in run:
        if part.tag == _TEXT:
            text += part.text or ""
        elif part.tag == _PROPERTIES:
            settings = {setting.tag: setting.get(_VALUE, "true") for setting in part}
            if settings.get(_HIDDEN) in ("true", "1"):
                return ""
            is_raised = settings.get(_ALIGNMENT) == "superscript" or "noteReference" in settings.get(_STYLE, "")
        elif part.tag == _SYMBOL:
            text += _SYMBOLS.get(part.get(qn("w:char"), "")[-2:].upper(), " ")
        else:
            text += _CHARACTERS.get(part.tag, "")
    return f"{RAISE}{text}{LOWER}" if is_raised else text


def _setting(element: Any, path: str) -> str:
    found = element.find(path, nsmap)
    return "" if found is None else str(found.get(_VALUE, ""))
