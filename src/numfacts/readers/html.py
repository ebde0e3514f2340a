"""A web page's main text, or the whole of a document saved as HTML, such as a company's filing."""

import re
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from numfacts.errors import InputError, needs_extra
from numfacts.readers.prose import LOWER, RAISE, clean, join_paragraphs, prose_of_table
from numfacts.readers.streams import read_text
from numfacts.records import Document

with needs_extra("documents", "reading HTML"):
    from lxml import etree, html

_NEVER_TEXT = ("title", "script", "style", "noscript", "template", "svg", "math", "select", "button", "del", "s")
_AROUND_TEXT = ("nav", "aside", "footer")
_REFERENCES = (
    "//*[self::ol or self::div][@class='references' or contains(@class, 'refbegin')] | //*[@role='doc-bibliography']"
)
_BLOCKS = frozenset(
    "address article blockquote caption center dd div dl dt figcaption figure h1 h2 h3 h4 h5 h6 header hr li main "  # noqa: SIM905
    "ol p pre section summary table td th tr ul head item list quote".split()  # The last four are trafilatura's.
)
_BREAKS = ("br", "lb")
_HIDDEN_STYLE = re.compile(r"display:\s*none", re.IGNORECASE)
_RAISED_STYLE = re.compile(r"vertical-align:\s*super|position:\s*relative;\s*top:\s*-", re.IGNORECASE)
_NOTE_LINK = re.compile(r"\W*\d{1,3}\W*")
_NOTE_CLASS = re.compile(r"note|ref|cit|\bfn", re.IGNORECASE)
_COUNTER = re.compile(r"\s*[\d,.k]+[ -](?:comments?|shares|views|likes|min(?:ute)?s? read)\s*", re.IGNORECASE)
_DATE_NAME = re.compile(r"publi|^(?:dc\.|dcterms\.)?(?:date|issued)$|pubdate", re.IGNORECASE)
_DATE = re.compile(r"([12]\d{3})[-/]?([01]\d)[-/]?([0-3]\d)(?!\d)")
_DAY = r"(\d\d? [A-Z][a-z]+ \d{4}|[A-Z][a-z]+ \d\d?, \d{4})"
_DATELINE = re.compile(rf"^(?:Published:? )?{_DAY}\n", re.MULTILINE)
_RELEASE = re.compile(rf"(?i:for immediate release)\W*{_DAY}")
_FILING_HEADER = re.compile(r"\A\s*<DOCUMENT>\s*(?:<[A-Z]+>.*\n)*?<TEXT>")
_FILE_NAME = re.compile(r"Document|Untitled|\S*(?:\d{6}|\.(?:html?|docx?))\S*")
_DATELINE_REACH = 300
_LINK_SHARE = 0.03  # With more of its text in links to elsewhere, it is a page of a site.


def read(path: Path, tally: Counter[str]) -> Iterator[Document]:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = etree.fromstring(_FILING_HEADER.sub("", read_text(path), count=1).encode(), parser)
    for fault in parser.error_log.filter_from_fatals():  # The parser stops there, and would lose the rest unnoticed.
        raise InputError(f"{path}, line {fault.line}: {fault.message.partition(',')[0].strip()}")
    if page is None:
        yield Document(text="", id=str(path))
        return
    about: dict[str, Any] = {
        "title": _title(page),
        "date": _date(page),
        "url": _first(page, "//link[@rel='canonical']/@href", "//meta[@property='og:url']/@content"),
        "subject": _first(page, "//*[@name='dei:EntityRegistrantName']"),  # In a filing with inline XBRL.
    }
    release = _RELEASE.search(clean(page.text_content()[:5000]))  # Often in a table, so sought before those go.
    text = join_paragraphs(_main_paragraphs(page, tally))
    if not about["date"] and (dateline := release or _DATELINE.search(text[:_DATELINE_REACH])):
        about["date"] = dateline[1]
    yield Document(text=text, id=str(path), **about)


def _main_paragraphs(page: Any, tally: Counter[str]) -> list[str]:
    has_landmarks = bool(page.xpath("//nav | //aside | //article | //main"))
    etree.strip_elements(page, *_NEVER_TEXT, *_AROUND_TEXT, with_tail=False)
    for head in page.iter("head"):  # Where no <body> ends the head, the parser puts the page's sections in it.
        head.tag = "div"
    for notes in page.xpath(_REFERENCES):
        _replace_content(notes, "")
    _mark_up(page)
    _replace_tables(page, tally)
    linked = sum(map(len, page.xpath("//a[@href and not(starts-with(@href, '#'))]//text()")))
    # A main-text finder would drop much of a long report, so it runs only where there is a site to strip away.
    if not has_landmarks and linked <= _LINK_SHARE * len(page.text_content()):
        return _paragraphs(page)
    # Importing it brings a warning about proxies from its downloader, which we don't use.
    with needs_extra("documents", "reading HTML"), warnings.catch_warnings(action="ignore"):
        from trafilatura import bare_extraction

    main: Any = bare_extraction(page, fast=True, include_comments=False, include_tables=False)
    return [text for text in _paragraphs(page if main is None else main.body) if not _COUNTER.fullmatch(text)]


def _mark_up(page: Any) -> None:
    """Remove what is hidden and the links to footnotes, and mark what is raised."""
    for element in page.xpath("//*[@style or @hidden or self::sup or self::a[starts-with(@href, '#')]]"):
        style = element.get("style", "")
        is_raised = element.tag == "sup" or (element.tag not in _BLOCKS and _RAISED_STYLE.search(style))
        if element.tag == "hr" and "page-break" in style:
            _remove_footer(element.getprevious())
        elif element.get("hidden") is not None or _HIDDEN_STYLE.search(style):
            _replace_content(element, "")
        elif (is_raised and _is_raised_note(element)) or (element.tag == "a" and _is_note_link(element)):
            _replace_content(element, f"{RAISE}*{LOWER}")
        elif is_raised:
            _replace_content(element, f"{RAISE}{element.text_content()}{LOWER}")
    etree.strip_tags(page, "sub")


def _remove_footer(last: Any) -> None:
    """A filing keeps its printed pages, each ending in a short line with the page's number."""
    if last is not None and re.fullmatch(r"(?:[^$£€]{0,60}[|-] ?|Page )?\d{1,3}", clean(last.text_content())):
        _replace_content(last, "")


def _is_raised_note(raised: Any) -> bool:
    return bool(_NOTE_CLASS.search(raised.get("class", "")) or raised.xpath(".//a | parent::a"))


def _is_note_link(link: Any) -> bool:
    """A number that links within the page and hangs on the word before it: a style sheet raises it."""
    before = link.xpath("string(preceding-sibling::node()[1])")
    return bool(before and not before[-1].isspace() and _NOTE_LINK.fullmatch(link.text_content()))


def _replace_content(element: Any, text: str) -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = "span", text


def _replace_tables(page: Any, tally: Counter[str]) -> None:
    for table in reversed(list(page.iter("table"))):  # Inner tables first.
        rows = [[_paragraphs(cell) for cell in row.iter("td", "th")] for row in table.iter("tr")]
        paragraphs = prose_of_table(rows, tally)
        table.clear(keep_tail=True)
        table.tag = "div"
        for paragraph in filter(None, map(clean, paragraphs)):
            etree.SubElement(table, "p").text = paragraph


def _paragraphs(root: Any) -> list[str]:
    pieces = []
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if element.tag in _BLOCKS or element.tag in _BREAKS:
            pieces.append("\0" if element.tag in _BLOCKS else "\1" * (event == "start"))
        if text := element.text if event == "start" else element is not root and element.tail:
            pieces.append(text.replace("\n", "\1") if element.tag == "pre" and event == "start" else text)
    # A single line break before a small letter or a number only wraps a sentence.
    text = re.sub(r"(?<![\x01.])\x01(?=\s*[a-z\d$£€])(?!\s*\w+[.)]\s)", " ", "".join(pieces))
    return re.split("[\0\1]+", text)


def _title(page: Any) -> str | None:
    """The headline, without the site's name that <title> adds to it."""
    title = _first(page, "//meta[@property='og:title']/@content", "//title")
    title = None if _FILE_NAME.fullmatch(title or "") else title
    headlines = filter(None, (clean(heading.text_content()) for heading in page.iter("h1")))
    return next((headline for headline in headlines if not title or title.startswith(headline)), title)


def _date(page: Any) -> str | None:
    """The date of publication, where the page declares it: one guessed from the text would misdate facts."""
    if page.xpath("//meta[@name='generator'][starts-with(@content, 'MediaWiki')]"):
        return None  # A wiki declares the day on which the page was first made.
    declared = [
        *(meta.get("content", "") for meta in page.iter("meta") if _DATE_NAME.search(_meta_name(meta))),
        *re.findall(r'"datePublished"\s*:\s*"([^"]*)', " ".join(page.xpath("//script[contains(@type, 'ld')]/text()"))),
        *page.xpath("//time[@itemprop='datePublished' or @pubdate]/@datetime"),
        *page.xpath("(//article//time)[1]/@datetime"),
    ]
    return next(("-".join(date.groups()) for date in map(_DATE.match, declared) if date), None)


def _meta_name(meta: Any) -> str:
    return str(meta.get("property") or meta.get("name") or meta.get("itemprop"))


def _first(page: Any, *paths: str) -> str | None:
    return next(filter(None, (clean(page.xpath(f"string({path})")) for path in paths)), None)
