"""Workbooks: xlsx, xlsb, xls and ods."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

import polars as pl

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.files.table import BatchSink, Layout, Origin
from timetiles_dagster.readers.reader import Listing, missing_sheet
from timetiles_dagster.readers.shape.beside import tables_question
from timetiles_dagster.readers.shape.body import write_body
from timetiles_dagster.readers.shape.cover import is_cover
from timetiles_dagster.readers.shape.header import find_header
from timetiles_dagster.readers.shape.parts import find_part, locate_part, part_names
from timetiles_dagster.readers.shape.rows import HEAD_ROWS, Row, rows_of
from timetiles_dagster.readers.workbook.codes import with_zeros
from timetiles_dagster.readers.workbook.grids import grids_of
from timetiles_dagster.readers.workbook.loading import LoadedSheet, find_sheets, load_sheet
from timetiles_dagster.readers.workbook.merges import Merges
from timetiles_dagster.readers.workbook.swapped_dates import SwappedDates

_MOST_SEARCHED_BYTES = 1_000_000
"""Listing the tables on a sheet parses it once more, which only a small workbook can afford."""
_UNLISTED = (
    "The sheet holds several tables, in a workbook too large to be taken apart. Move each to a "
    "sheet of its own, or set header_row to read them as one."
)


def list_sheets(path: Path, options: FileOptions) -> Listing:
    sheets = [sheet for sheet in find_sheets(path, options.limits) if sheet.has_cells]
    names = [sheet.name for sheet in sheets]
    if missing := [name for name in options.sheets or [] if name not in names]:
        raise missing_sheet(
            f"The workbook has no sheet {missing[0]!r}", ", ".join(map(repr, names))
        )
    wanted = options.sheets or [sheet.name for sheet in sheets if not sheet.hidden]
    tables = [_tables(path, name, options) for name in names if name in wanted]
    why = "the setting `sheets` does not name it" if options.sheets else "it is hidden"
    return Listing(
        sheets=list(dict.fromkeys(chain(*tables))),
        notes=[f"Skipped the sheet {name!r}, as {why}." for name in names if name not in wanted],
    )


def read_sheet(
    path: Path, sheet: str | None, options: FileOptions, sink: BatchSink
) -> Layout | None:
    if sheet is None:
        raise ValueError("a workbook is read by the names that list_sheets gives")
    is_own_name = any(each.name == sheet for each in find_sheets(path, options.limits))
    name, position = (sheet, 0) if is_own_name else locate_part(sheet)
    loaded = load_sheet(path, name or sheet, options.limits)
    head, grids = _head_and_grids(loaded, options)
    if not head:
        return None
    header = find_header(head, None)
    if not options.sheets and is_cover(sheet, head, header):
        return None
    if options.header_row is not None:
        header = find_header(head, options.header_row)
    part = find_part(head, header, position, options.header_row)
    merges, swaps = (
        Merges(loaded.merged, part.header),
        SwappedDates(part.header, options.swapped_dates),
    )
    grids = merges.filled(swaps.mended(part.cut(grids)))
    layout = write_body(grids, part.header, Origin.WORKBOOK, options.limits, sink)
    notes = layout.notes + loaded.notes + merges.notes() + swaps.notes
    is_unlisted = not (part.is_alone or _is_searched(path))
    question = tables_question(_UNLISTED, header) if is_unlisted else part.question
    return layout.model_copy(update={"notes": notes, "question": question or swaps.question})


def _head_and_grids(
    loaded: LoadedSheet, options: FileOptions
) -> tuple[list[Row], Iterator[pl.DataFrame]]:
    grids = (with_zeros(grid, loaded.codes) for grid in grids_of(loaded.cells, loaded.notes))
    first_grids: list[pl.DataFrame] = []
    head: list[Row] = []
    wanted = HEAD_ROWS + (options.header_row or 0)
    while len(head) < wanted and (grid := next(grids, None)) is not None:
        first_grids.append(grid)
        head += [row for row in rows_of(grid.head(wanted)) if row.cells]
    return head, chain(first_grids, grids)


def _is_searched(path: Path) -> bool:
    return path.stat().st_size <= _MOST_SEARCHED_BYTES


def _tables(path: Path, sheet: str, options: FileOptions) -> list[str | None]:
    # Reading the sheet raises the same error, which then costs it alone.
    with suppress(BadInputError):
        if options.header_row is None and _is_searched(path):
            loaded = load_sheet(path, sheet, options.limits, again=True)
            head, _ = _head_and_grids(loaded, options)
            return part_names(sheet, head, find_header(head, None)) if head else [sheet]
    return [sheet]
