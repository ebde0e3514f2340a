"""Each reader on a small and a large file of the same prose, beside the time that extracting from it takes.

python benchmarks/readers.py DATA [--articles N] [--model FOLDER]
"""

import argparse
import bz2
import csv
import gzip
import json
import textwrap
import time
from collections.abc import Callable, Iterable
from html import escape
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import docx
import duckdb
import xlsxwriter
from costs import print_row
from reportlab.pdfgen.canvas import Canvas

import numfacts

EXTRACTED_CHARACTERS = 30_000  # Extracting is timed on this much of a file, spread evenly, and scaled to the whole.
PIECES = 15


def paragraphs(articles: list[str]) -> list[str]:
    return [paragraph for article in articles for paragraph in article.splitlines() if paragraph]


def write_text(path: Path, articles: list[str]) -> None:
    path.write_text("\n\n".join(paragraphs(articles)), encoding="utf-8")


def write_html(path: Path, articles: list[str]) -> None:
    body = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs(articles))
    path.write_text(f"<nav><a href='/'>Home</a></nav><article>{body}</article>", encoding="utf-8")


def write_docx(path: Path, articles: list[str]) -> None:
    file = docx.Document()
    for paragraph in paragraphs(articles):
        file.add_paragraph(paragraph)
    file.save(path)


def write_pdf(path: Path, articles: list[str]) -> None:
    canvas = Canvas(str(path))
    lines = [line for paragraph in paragraphs(articles) for line in (*textwrap.wrap(paragraph, 80), "")]
    for start in range(0, len(lines), 45):
        page = canvas.beginText(60, 730)
        page.textLines(lines[start : start + 45])
        canvas.drawText(page)
        canvas.showPage()
    canvas.save()


def write_jsonl(path: Path, articles: list[str]) -> None:
    path.write_text("".join(json.dumps({"text": article}) + "\n" for article in articles), encoding="utf-8")


def write_csv(path: Path, articles: list[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([cell] for cell in ("text", *articles))


def write_xlsx(path: Path, articles: list[str]) -> None:
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet().write_column(0, 0, ["text", *paragraphs(articles)])


def write_parquet(path: Path, articles: list[str]) -> None:
    duckdb.sql("SELECT unnest(?) AS text", params=[articles]).write_parquet(str(path))


def write_dump(path: Path, articles: list[str]) -> None:
    pages = (f"<page><title>A</title><revision><text>{escape(text)}</text></revision></page>" for text in articles)
    path.write_bytes(bz2.compress(f"<mediawiki>{''.join(pages)}</mediawiki>".encode()))


WRITERS = {
    "txt": write_text,
    "md": write_text,
    "html": write_html,
    "docx": write_docx,
    "pdf": write_pdf,
    "jsonl": write_jsonl,
    "csv": write_csv,
    "xlsx": write_xlsx,
    "parquet": write_parquet,
    "xml.bz2": write_dump,
}


def timed(work: Callable[[], Iterable]) -> tuple[list, float]:
    started = time.process_time()
    return list(work()), time.process_time() - started


def time_reading(path: Path) -> tuple[str, float]:
    documents, seconds = timed(lambda: numfacts.read(path))
    return "\n\n".join(document.text for document in documents), seconds


def time_extracting(extractor: numfacts.Extractor, text: str) -> float:
    pieces = [text]
    if len(text) > EXTRACTED_CHARACTERS:
        starts = (len(text) * index // PIECES for index in range(PIECES))
        pieces = [text[start : start + EXTRACTED_CHARACTERS // PIECES] for start in starts]
    return timed(lambda: extractor.pipe(pieces))[1] * len(text) / sum(map(len, pieces))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds corpora/bbc_news and formats")
    parser.add_argument("--articles", type=int, default=300, help="how many make the large file")
    parser.add_argument("--model", default="default", help="a model's name or folder")
    options = parser.parse_args()

    extractor = numfacts.load(options.model)
    extractor("It is 5 km long.")
    with gzip.open(options.data / "corpora/bbc_news/documents.jsonl.gz") as lines:
        articles = [json.loads(line)["text"] for line in islice(lines, options.articles)]
    sizes = articles[:1], articles

    print(f"CPU milliseconds for 1 article and for {len(articles):,} ({sum(map(len, articles)):,} characters)\n")
    print("| Format | Small | Large |\n|---|---|---|")
    with TemporaryDirectory() as folder:
        for ending, write in WRITERS.items():
            paths = Path(folder, f"small.{ending}"), Path(folder, f"large.{ending}")
            for path, texts in zip(paths, sizes, strict=True):
                write(path, texts)
            time_reading(paths[0])  # Imports are paid once a run, not once a file.
            print_row(ending, *(f"{1000 * time_reading(path)[1]:,.1f}" for path in paths))
    extracting = (time_extracting(extractor, "\n".join(texts)) for texts in sizes)
    print_row("extracting", *(f"{1000 * seconds:,.0f}" for seconds in extracting))

    print("\n| Real file | kB | Reading | Extracting |\n|---|---|---|---|")
    for kind in "html", "docx", "pdf", "mediawiki_xml":
        for path in sorted((options.data / "formats" / kind).glob("[a-z]*")):
            text, seconds = time_reading(path)
            figures = path.stat().st_size / 1000, 1000 * seconds, 1000 * time_extracting(extractor, text)
            print_row(path.name, *(f"{figure:,.0f}" for figure in figures))


if __name__ == "__main__":
    main()
