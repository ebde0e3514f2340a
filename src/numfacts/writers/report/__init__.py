"""One HTML file that works offline. The rows go in as data, and the script sets them as text, never as markup."""

import json
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from numfacts.grammar import convert, same_dimension, unit_symbol
from numfacts.records import VERDICTS
from numfacts.writers.columns import Layout, Rows
from numfacts.writers.display import highlights, show, show_number

_EVIDENCE = {"sentence", "sentence_start", "start", "mention_start", "measure_start"}
_PLOTTED = ("entity", "attribute", "relation", "date", "value_high", "base_value", "base_value_high", "base_unit")


def write(rows: Rows, layout: Layout, path: Path) -> None:
    """Facts get their sentences, claims their verdicts as well, and a table the evidence behind each cell."""
    names = list(layout.shown or layout.columns)
    has_sentences, has_verdicts = layout.columns.keys() >= _EVIDENCE, "verdict" in layout.columns
    backed = [name for name in names if f"{name} evidence" in layout.columns]
    sentences: dict[str, int] = {}
    records = []
    for row in rows:
        record: dict[str, Any] = {
            "cells": [show(row, name) for name in names],
            "numbers": {name: row[name] for name in names if layout.columns[name] is not str and row[name] is not None},
        }
        if has_sentences:
            record |= _evidence(row, sentences)
        if has_verdicts:
            record |= _verdict(row, dict(zip(names, record["cells"], strict=True)))
        if backed:
            record |= _backing(row, backed)
        records.append(record)
    if has_verdicts:
        records.sort(key=lambda record: VERDICTS.index(record["verdict"]))
    data = {
        "columns": [{"name": name, "numeric": layout.columns[name] is not str} for name in names],
        "rows": records,
        "sentences": list(sentences),
        "noun": "claim" if has_verdicts else "fact" if has_sentences else "row",
        "verdicts": VERDICTS if has_verdicts else (),
    }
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
        **{name: row[name] for name in (*_PLOTTED, "change", "status", "url") if row.get(name) is not None},
    }


def _verdict(row: Mapping[str, Any], shown: dict[str, str]) -> dict[str, Any]:
    """The KB's side goes in one cell, and in the claim's unit too, so that a reviewer need convert nothing."""
    record = {"verdict": row["verdict"], "note": row["note"], "also": row["also_stated"]}
    if row["subject"] not in (None, row["entity"]):
        shown["entity"] += f" → {show(row, 'subject')}"
    if row["kb_value"] is not None:
        parts = [_rounded(row["kb_value"]), unit_symbol(row["kb_unit"]) * (row["kb_unit"] != row["unit"])]
        if same_dimension(row["kb_unit"], row["unit"]):
            value = convert(row["kb_value"], row["kb_unit"], row["unit"])
            parts.append(f"(= {_rounded(value)})" * (row["kb_unit"] != row["unit"]))
            record["known"] = value if row["verdict"] in ("confirmed", "conflict") else None
        parts.append(f"in {row['kb_date']}" * (row["kb_date"] not in (None, row["period"])))
        shown["kb_value"] = " ".join(filter(None, parts))
    # A column with nothing in it is not displayed.
    return record | {"cells": list((shown | dict.fromkeys(("kb_unit", "kb_date", "note"), "")).values())}


def _rounded(number: float) -> str:
    return show_number(round(number) if abs(number) >= 1e4 else float(f"{number:.5g}"))


def _backing(row: Mapping[str, Any], names: list[str]) -> dict[str, Any]:
    backing = {}
    for name in names:
        if evidence := row[f"{name} evidence"]:
            in_conflict = row[name] is None and f"; {name}: " in f"; {row['conflicts']}"
            backing[name] = {"evidence": evidence, "confidence": row[f"{name} confidence"], "conflict": in_conflict}
    return {"entity": row["entity"], "date": row["period"], "backing": backing}
