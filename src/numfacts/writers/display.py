"""Rows as people read them, for the terminal, the notebook and the report."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from numfacts.writers.columns import Layout

_BOUNDS = {"about": "~", "at least": "≥ ", "more than": "> ", "at most": "≤ ", "less than": "< "}
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")  # They would steer the terminal.


def shown_columns(rows: Sequence[Mapping[str, Any]], layout: Layout) -> list[str]:
    """Those of the layout's shown columns that hold anything."""
    return [name for name in layout.shown or layout.columns if any(show(row, name) for row in rows)]


def show(row: Mapping[str, Any], name: str) -> str:
    """One cell. A fact's value is shown with all that qualifies it, as the number alone could mislead."""
    cell = row[name]
    if name == "unit" and "unit_text" in row:
        cell = _show_unit(row)
    elif name == "kb_unit":
        cell = _show_unit({"unit": cell, "unit_text": None})
    if cell is None:
        return ""
    if name == "value" and "bound" in row:
        return _show_value(row)
    if name == "confidence":
        return f"{cell:.2f}"
    if isinstance(cell, str):
        return printable(cell)
    return str(cell) if isinstance(cell, bool) or name in ("year", "page") else show_number(cell)


def highlights(row: Mapping[str, Any]) -> list[tuple[int, int, str]]:
    """The spans of a fact's quantity, mention and measure in its sentence, in order. Earlier kinds cut into later."""
    spans: list[tuple[int, int, str]] = []
    for name, prefix in ("measure", "measure_"), ("mention", "mention_"), ("quantity", ""):
        if row[f"{prefix}start"] is not None:
            start, end = (row[prefix + side] - row["sentence_start"] for side in ("start", "end"))
            around = (part for a, b, kind in spans for part in ((a, min(b, start), kind), (max(a, end), b, kind)))
            spans = [span for span in (*around, (start, end, name)) if 0 <= span[0] < span[1] <= len(row["sentence"])]
    return sorted(spans)


def printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", " ".join(text.split()))


def show_number(number: float) -> str:
    return f"{number:,}" if isinstance(number, int) and abs(number) < 1e15 else f"{number:,.15g}"


def _show_value(row: Mapping[str, Any]) -> str:
    text = _BOUNDS.get(row["bound"], "") + show_number(row["value"])
    if row["value_high"] is not None:
        text += f" to {show_number(row['value_high'])}"
    if row["tolerance"] is not None:
        text += f" ± {show_number(row['tolerance'])}"
    change = {"increase": "up", "decrease": "down"}.get(row["change"])
    return " ".join(filter(None, (row["status"] and f"({row['status']})", change, text)))


def _show_unit(row: Mapping[str, Any]) -> str | None:
    unit: str | None = row["unit"]
    return unit.replace(" ** 2", "²").replace(" ** 3", "³") if unit else row["unit_text"]
