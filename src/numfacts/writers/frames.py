"""Facts in Python: a list that displays as a table and converts to a DataFrame."""

from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import Any

from numfacts.errors import needs_extra
from numfacts.records import Fact
from numfacts.writers.columns import FACT_COLUMNS, FACTS
from numfacts.writers.display import highlights, show, shown_columns
from numfacts.writers.output import check_output, write_rows

DTYPES = {str: "string", int: "Int64", float: "float64", bool: "boolean"}
_NOTEBOOK_ROWS = 50
_COLOURS = {"quantity": "#f2b60066", "mention": "#3b8bf555", "measure": "#2fb56b55"}


class Facts(list[Fact]):
    """A list of facts."""

    def to_pandas(self) -> Any:
        """A DataFrame with the same columns and types, whatever the facts hold."""
        with needs_extra("documents", "a DataFrame"):
            import pandas

        return pandas.DataFrame(
            {
                name: pandas.Series([getattr(fact, name) for fact in self], dtype=DTYPES[kind])
                for name, kind in FACT_COLUMNS.items()
            }
        )

    def save(self, path: str | Path) -> None:
        """Write a file in the format of its ending, as `-o` does."""
        check_output(Path(path))
        write_rows((fact.to_dict() for fact in self), FACTS, Path(path))

    def _repr_html_(self) -> str:
        facts = self[:_NOTEBOOK_ROWS]
        rows = [fact.to_dict() for fact in facts]
        names = shown_columns(rows, FACTS)
        lines = [_table_row("th", [*names, "sentence"])] if facts else []
        for row in rows:
            lines.append(_table_row("td", [*(escape(show(row, name)) for name in names), _highlighted(row)]))
        count = f"{len(self):,} fact{'s' * (len(self) != 1)}" + f", the first {len(facts)} shown" * (
            len(facts) < len(self)
        )
        # The classes stop Jupyter from typesetting what lies between two dollar signs.
        return f'<div class="tex2jax_ignore mathjax_ignore"><table>{"".join(lines)}</table><p>{count}</p></div>'


def _table_row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f'<{tag} style="text-align:left">{cell}</{tag}>' for cell in cells) + "</tr>"


def _highlighted(row: dict[str, Any]) -> str:
    html, done, sentence = "", 0, row["sentence"]
    for start, end, name in highlights(row):
        style = f"background:{_COLOURS[name]};color:inherit"
        html += f'{escape(sentence[done:start])}<mark style="{style}">{escape(sentence[start:end])}</mark>'
        done = end
    return html + escape(sentence[done:])
