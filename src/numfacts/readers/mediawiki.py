"""The articles of a MediaWiki XML dump, streamed."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote
from xml.etree import ElementTree

from numfacts.errors import InputError
from numfacts.readers.streams import open_bytes
from numfacts.readers.wikitext import to_text
from numfacts.records import Document


def read(path: Path, tally: Counter[str]) -> Iterator[Document]:
    with open_bytes(path) as stream:
        events = ElementTree.iterparse(stream, events=("start", "end"))
        _, dump = next(events)
        if dump.tag.rpartition("}")[2] != "mediawiki":
            raise InputError(f"{path}: XML, but not a MediaWiki dump")
        site = None
        for event, element in events:
            name = element.tag.rpartition("}")[2] if event == "end" else None
            if name == "base" and element.text:  # The address of the main page.
                site = element.text.rpartition("/")[0]
            elif name == "page":
                if article := _article(element, site, tally):
                    yield article
                else:
                    tally["pages other than articles passed over"] += 1
                dump.clear()


def _article(page: ElementTree.Element, site: str | None, tally: Counter[str]) -> Document | None:
    title, revisions = page.findtext("{*}title", ""), page.findall("{*}revision")
    if page.findtext("{*}ns", "0") != "0" or page.find("{*}redirect") is not None or not revisions:
        return None
    wikitext = revisions[-1].findtext("{*}text", "")
    if wikitext.lstrip()[:9].upper() == "#REDIRECT":
        return None
    # No date: the last edit's says nothing of when a sentence with "last year" was written.
    url = site and f"{site}/{quote(title.replace(' ', '_'), safe='/:(),')}"
    return Document(text=to_text(wikitext, tally), id=title, title=title, url=url)
