"""A workbook of one sheet. openpyxl makes all of it but the rows, where it is far too slow."""

import io
import shutil
from typing import IO, BinaryIO
from zipfile import ZIP64_LIMIT, ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from timetiles_dagster.domain.about import Credits
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.events.event import PUBLIC_FIELDS
from timetiles_dagster.outputs.export.flat import FlatTable, flatten
from timetiles_dagster.outputs.export.selection import Selection
from timetiles_dagster.outputs.export.xlsx_rows import (
    NUMBER_FORMATS,
    OTHER_FORMATS,
    Style,
    event_rows,
    header_row,
)

MOST_ROWS = 1_048_576
MOST_COLUMNS = 16_384
COLUMN_WIDTH = 23
"""A date that does not fit its column shows as ####."""
SHEET = "xl/worksheets/sheet1.xml"


def write(selection: Selection, output: BinaryIO) -> None:
    _check_size(selection.count(), len(selection.declared_columns))
    with selection.scratch_file() as sheet, selection.scratch_file() as book:
        with flatten(selection) as table:
            # A load may have added to the dataset since it was counted.
            _check_size(table.height, len(table.columns))
            frame = _empty_workbook(table, selection.credits)
            _write_sheet(table, frame.read(SHEET), sheet)
        _pack(frame, sheet, book)
        book.seek(0)
        shutil.copyfileobj(book, output)


def _check_size(events: int, data_columns: int) -> None:
    if events >= MOST_ROWS:
        raise UsageError(
            f"There are {events:,} events, and a sheet holds {MOST_ROWS - 1:,} below its header. "
            f"Take fewer with --from, --to or --bbox. {OTHER_FORMATS}"
        )
    if (columns := len(PUBLIC_FIELDS) + data_columns) > MOST_COLUMNS:
        raise UsageError(
            f"There are {columns:,} columns, and a sheet holds {MOST_COLUMNS:,}. {OTHER_FORMATS}"
        )


def _empty_workbook(table: FlatTable, credits: Credits) -> ZipFile:
    book = Workbook()
    if about := credits.as_text():
        book.properties.description = about
        book.properties.creator = credits.own.stated().get("publisher")
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "events", "A2"
    width = len(PUBLIC_FIELDS) + len(table.columns)
    sheet.auto_filter.ref = f"A1:{get_column_letter(width)}{table.height + 1}"
    columns = sheet.column_dimensions["A"]
    columns.min, columns.max, columns.width = 1, width, COLUMN_WIDTH
    # Styles are numbered in the order in which cells use them.
    for style in Style:
        cell = sheet.cell(style, 1)
        cell.number_format = NUMBER_FORMATS.get(style, "General")
        cell.quotePrefix = style is Style.QUOTED
        if style is Style.HEADER:
            cell.font = Font(name=cell.font.name, size=cell.font.size, bold=True)
    saved = io.BytesIO()
    book.save(saved)
    return ZipFile(saved)


def _write_sheet(table: FlatTable, empty: bytes, sheet: IO[bytes]) -> None:
    names = [*PUBLIC_FIELDS, *table.names]
    before, _, rest = empty.partition(b"<sheetData>")
    size = f'<dimension ref="A1:{get_column_letter(len(names))}{table.height + 1}"'
    sheet.write(before.replace(f'<dimension ref="A1:A{len(Style)}"'.encode(), size.encode()))
    sheet.write(b"<sheetData>" + header_row(names))
    # A spooled file's `writelines` would hold all of them in memory.
    for rows in table.map(lambda batch: event_rows(batch, names)):
        sheet.write(rows)
    sheet.write(rest[rest.index(b"</sheetData>") :])


def _pack(frame: ZipFile, sheet: IO[bytes], book: IO[bytes]) -> None:
    # Some spreadsheets refuse Zip64, so it is used only where the size demands it.
    is_huge = sheet.tell() > ZIP64_LIMIT
    sheet.seek(0)
    with ZipFile(book, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name in frame.namelist():
            with archive.open(name, "w", force_zip64=is_huge and name == SHEET) as part:
                shutil.copyfileobj(sheet if name == SHEET else frame.open(name), part)
