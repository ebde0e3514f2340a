"""An Excel workbook, in which text is never a formula or a link."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from numfacts.errors import InputError, needs_extra
from numfacts.writers.columns import Layout, Rows

_SHEET_ROWS = 1_048_575  # Excel's limit, less the header. Further rows go to further sheets.
_CELL_CHARACTERS = 32_767
_WIDTHS = {"entity": 28, "attribute": 34, "sentence": 80, "value": 16, "document": 22, "quantity": 18}


def write(rows: Rows, layout: Layout, path: Path) -> None:
    with needs_extra("documents", "writing XLSX"):
        from xlsxwriter import Workbook

    with path.open("wb") as stream, TemporaryDirectory() as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "nan_inf_to_errors": True, "use_zip64": True}
        book = Workbook(stream, options)
        sheet = _add_sheet(book, layout)
        for count, row in enumerate(rows):
            line = count % _SHEET_ROWS + 1
            if count and line == 1:
                sheet = _add_sheet(book, layout)
            for column, name in enumerate(layout.columns):
                if (cell := row[name]) is None:
                    continue
                if not isinstance(cell, str):
                    (sheet.write_boolean if isinstance(cell, bool) else sheet.write_number)(line, column, cell)
                elif len(cell) <= _CELL_CHARACTERS:
                    _write_text(sheet, line, column, cell)
                else:
                    raise InputError(f"row {count + 1}: its {name} is too long for an Excel cell; write CSV instead")
        for sheet in book.worksheets():
            sheet.autofilter(0, 0, sheet.dim_rowmax, len(layout.columns) - 1)
        book.close()


def _add_sheet(book: Any, layout: Layout) -> Any:
    sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
    sheet.freeze_panes(1, 0)
    for column, name in enumerate(layout.columns):
        sheet.set_column(column, column, _WIDTHS.get(name, max(12, len(name) + 4)))
        sheet.write_string(0, column, name, bold)
    return sheet


def _write_text(sheet: Any, line: int, column: int, text: str) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for its own markup, unescaped.
        sheet.write_rich_string(line, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(line, column, text)
