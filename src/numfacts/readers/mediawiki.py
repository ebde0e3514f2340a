"""The articles of a MediaWiki XML dump, streamed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote
from xml.etree import ElementTree

from numfacts.errors import InputError
from numfacts.readers import limits
from numfacts.readers.streams import OnError, open_bytes
from numfacts.readers.wikitext import nesting, to_text
from numfacts.records import Document

_CHUNK = 1 << 16


def read_dump(path: Path, tally: Counter[str], on_error: OnError) -> Iterator[Document]:
    for page in pages(path, tally):
        try:
            yield convert(page, tally)
        except InputError as error:
            on_error(InputError(f"{path}, {error}"))


def convert(page: Document, tally: Counter[str]) -> Document:
    """The slow half of reading, which workers can share."""
    limits.check_depth(nesting(page.text), f"page {page.title}", "markup")
    return replace(page, text=to_text(page.text, tally))


def pages(path: Path, tally: Counter[str]) -> Iterator[Document]:
    """The articles, with their wikitext as text."""
    elements = _elements(path)
    name, dump = next(elements)
    if name != "mediawiki":
        raise InputError(f"{path}: XML, but not a MediaWiki dump")
    site, wikitext = None, None
    for name, element in elements:
        if name == "base" and element.text:  # The address of the main page.
            site = element.text.rpartition("/")[0]
        elif name == "revision":  # In a dump with history, the last is the present text.
            wikitext = element.findtext("{*}text", "")
            element.clear()
        elif name == "page":
            if wikitext is not None and _is_article(element, wikitext):
                title = element.findtext("{*}title", "")
                url = site and f"{site}/{quote(title.replace(' ', '_'), safe='/:(),')}"
                # No date: the last edit's says nothing of when a sentence with "last year" was written.
                yield Document(text=wikitext, id=title, title=title, url=url)
            else:
                tally["pages other than articles passed over"] += 1
            wikitext = None
            dump.clear()


def _elements(path: Path) -> Iterator[tuple[str, Any]]:
    """The root as it starts, then each element as it ends, with their names."""
    parser: Any = ElementTree.XMLPullParser(("start", "end"))
    depth = n_pending = 0
    with open_bytes(path) as stream:
        while chunk := stream.read(_CHUNK):
            limits.check_size(n_pending := n_pending + len(chunk), limits.MAX_WIKI_PAGE, path, "one wiki page")
            parser.feed(chunk)
            for event, element in parser.read_events():
                limits.check_depth(depth := depth + (1 if event == "start" else -1), path, "XML")
                if event == "end" or depth == 1:
                    name = element.tag.rpartition("}")[2]
                    n_pending *= name != "revision"
                    yield name, element
    parser.close()


def _is_article(page: Any, wikitext: str) -> bool:
    is_redirect = page.find("{*}redirect") is not None or wikitext.lstrip()[:9].upper() == "#REDIRECT"
    return page.findtext("{*}ns", "0") == "0" and not is_redirect
