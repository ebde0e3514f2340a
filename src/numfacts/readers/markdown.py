"""Markdown with its markup blanked out, so that offsets still count the characters of the file."""

import re
from collections import Counter
from collections.abc import Iterator
from html import unescape
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from numfacts.readers.limits import MAX_DEPTH, check_depth
from numfacts.readers.prose import LOWER, RAISE, TABLES_PASSED_OVER, clean
from numfacts.readers.streams import read_text
from numfacts.records import Document

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")
_FRONT_MATTER = re.compile(r"---[ \t]*\r?\n((?:\w[\w-]*:.*\n(?:[ \t-].*\n)*?)+)---[ \t]*(?=\r?\n|\Z)")
_FRONT_REACH = 20_000
_SETTING = re.compile(r"^(title|date|subject|url):[ \t]*[\"']?(.*?)[\"']?[ \t\r]*$", re.MULTILINE)
_MARKUP = re.compile(
    r"""
    ^[ \t]*(?:>[ \t]?)*(?:\#{1,6}[ \t]|[-*+][ \t](?:\[[ x]\])?|\d{1,9}[.)][ \t](?=[A-Z*\[]))?  # what starts a block
    | !\[[^\[\]]*\]\([^()]*\) | \[\^[^\[\]\s]+\]:?                                          # images, notes
    | \[(?=[^\[\]]*\]\() | \]\((?:[^()]|\([^()]*\))*\)                                        # around a link's text
    | ~~[^~]+~~ | </?[A-Za-z][^<>]*>                                                          # struck out, tags
    | \*\*+ | (?<![\w*])[*_]+(?=\S) | (?<=[^\s*_])[*_]+(?!\w) | `+ | \\(?=\W)                  # emphasis, escapes
    """,
    re.MULTILINE | re.VERBOSE,
)
_SUP = re.compile(r"(\S{0,12})<sup>([^<>]{1,4})</sup>")
_ENTITY = re.compile(r"&#?\w{2,8};")
_PROSE = ("paragraph_open", "heading_open")


def read(path: Path, tally: Counter[str]) -> Iterator[Document]:
    source = read_text(path)
    about = {}
    if front := _FRONT_MATTER.match(re.sub(r"\r(?!\n)", "\n", source[:_FRONT_REACH])):
        about = dict(_SETTING.findall(front[1]))
        source = _blank(front[0]) + source[front.end() :]
    lines = _LINE.findall(source)
    kept = list(map(_blank, lines))
    tokens = MarkdownIt("commonmark", {"maxNesting": MAX_DEPTH + 2}).enable("table").disable("inline").parse(source)
    # The parser drops what lies deeper.
    check_depth(max((token.level for token in tokens), default=0), path, "lists or quotations")
    for opening, token in pairwise([Token("start", "", 0), *tokens]):
        if token.type == "table_open" or (token.type == "html_block" and "<table" in token.content.lower()):
            tally[TABLES_PASSED_OVER] += 1
        elif token.map and (token.type == "html_block" or opening.type in _PROSE):
            first, last = token.map
            block = (
                "" if token.content.lstrip().startswith(("<!--", "<script", "<style")) else _prose(lines[first:last])
            )
            if block:
                kept[first:last] = [block, *[""] * (last - first - 1)]
            if opening.tag == "h1" and token.type == "inline":
                about.setdefault("title", clean(block))
    yield Document(text="".join(kept), id=str(path), **about)


def _prose(lines: list[str]) -> str:
    block = _MARKUP.sub(lambda markup: _blank(markup[0]), _SUP.sub(_raise, "".join(lines)))
    block = _ENTITY.sub(lambda entity: unescape(entity[0]).rjust(len(entity[0])), block)
    # The next block may follow with no blank line between, as after a heading or in a list.
    return block[:-1] + "\u2029" if block.endswith(("\n", "\r")) else block


def _raise(match: re.Match[str]) -> str:
    return clean(f"{match[1]}{RAISE}{match[2]}{LOWER}").ljust(len(match[0]))


def _blank(text: str) -> str:
    return re.sub(r"[^\r\n]", " ", text)
