"""One HTML file that works offline. The rows go in as data, and the script sets them as text, never as markup."""

import json
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from numfacts.writers.columns import FACT_COLUMNS, Layout, Rows
from numfacts.writers.display import highlights, show

_SERIES = ("entity", "attribute", "relation", "date", "value_high", "base_value", "base_value_high", "base_unit")


def write(rows: Rows, layout: Layout, path: Path) -> None:
    names = list(layout.shown or layout.columns)
    are_facts = FACT_COLUMNS.keys() <= layout.columns.keys()
    sentences: dict[str, int] = {}
    records = []
    for row in rows:
        record: dict[str, Any] = {
            "cells": [show(row, name) for name in names],
            "numbers": {name: row[name] for name in names if layout.columns[name] is not str},
        }
        if are_facts:
            record |= _evidence(row, sentences)
        records.append(record)
    columns = [{"name": name, "numeric": layout.columns[name] is not str} for name in names]
    data = {"columns": columns, "rows": records, "sentences": list(sentences), "areFacts": are_facts}
    # Without "<", no text can end the script element that holds it.
    payload = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")

    template, style, script = (
        files(__name__).joinpath(f"report.{end}").read_text("utf-8") for end in ("html", "css", "js")
    )
    page = template.replace("/*STYLE*/", style).replace("/*SCRIPT*/", script).replace("/*DATA*/", payload)
    path.write_text(page, encoding="utf-8", errors="replace")


def _evidence(row: Mapping[str, Any], sentences: dict[str, int]) -> dict[str, Any]:
    return {
        "sentence": sentences.setdefault(row["sentence"], len(sentences)),
        "marks": highlights(row),
        "source": ", ".join(filter(None, (row["document"], row["page"] and f"page {row['page']}"))),
        **{name: row[name] for name in (*_SERIES, "change", "status", "url") if row[name] is not None},
    }
