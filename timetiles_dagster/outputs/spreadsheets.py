"""Workbooks in which no text becomes a formula."""

import re
from collections.abc import Iterable
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font

from timetiles_dagster.outputs.export.xlsx import MOST_ROWS
from timetiles_dagster.outputs.export.xlsx_rows import LONGEST_TEXT

LONGEST_TITLE = 28
"""Of the 31 that are allowed, which leaves room for a number."""
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
NOT_IN_TITLES = re.compile(r"[\x00-\x1f\ufffe\uffff\\*?:/\[\]']")


def new_workbook() -> Workbook:
    return Workbook(write_only=True)


def add_sheet(book: Workbook, title: str, header: list[str], rows: Iterable[Iterable[Any]]) -> None:
    """Rows that a sheet cannot hold go on in another, under the same header."""
    sheet = _new_sheet(book, title, header)
    for number, row in enumerate(rows):
        if number and number % (MOST_ROWS - 1) == 0:
            sheet = _new_sheet(book, title, header)
        sheet.append([_cell(sheet, value) for value in row])


def _new_sheet(book: Workbook, title: str, header: list[str]) -> Any:
    # openpyxl adds a number to a title that is taken.
    sheet = book.create_sheet(NOT_IN_TITLES.sub("_", title[:LONGEST_TITLE]))
    sheet.freeze_panes = "A2"
    sheet.append([_cell(sheet, name, Font(bold=True)) for name in header])
    return sheet


def _cell(sheet: Any, value: Any, font: Font | None = None) -> Any:
    if not isinstance(value, str):
        return value
    if len(value) > LONGEST_TEXT:
        value = value[: LONGEST_TEXT - 1] + "…"
    text = WriteOnlyCell(sheet, NOT_IN_XML.sub("\ufffd", value))
    text.data_type = "s"
    if font:
        text.font = font
    return text
