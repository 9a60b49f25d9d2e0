"""Workbooks: xlsx, xlsb, xls and ods."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import polars as pl
from python_calamine import CalamineSheet

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.files.table import FAULT, ROW, BatchSink, Layout, Origin
from timetiles_dagster.readers.reader import Listing
from timetiles_dagster.readers.shape.body import batch_rows, write_body
from timetiles_dagster.readers.shape.cover import is_cover
from timetiles_dagster.readers.shape.header import find_header
from timetiles_dagster.readers.shape.notes import REPLACED_CHARACTERS
from timetiles_dagster.readers.shape.rows import CELLS, HEAD_ROWS, Row, field, rows_of
from timetiles_dagster.readers.workbook.cells import as_text
from timetiles_dagster.readers.workbook.codes import with_zeros
from timetiles_dagster.readers.workbook.loading import find_sheets, load_sheet, refusing_damage


def list_sheets(path: Path, options: FileOptions) -> Listing:
    sheets = [sheet for sheet in find_sheets(path, options.limits) if sheet.has_cells]
    names = [sheet.name for sheet in sheets]
    if missing := [name for name in options.sheets or [] if name not in names]:
        raise BadInputError(
            "missing_sheet",
            f"The workbook has no sheet {missing[0]!r}, only {', '.join(map(repr, names))}. "
            "Correct the dataset's setting `sheets`.",
        )
    wanted = options.sheets or [sheet.name for sheet in sheets if not sheet.hidden]
    why = "the setting `sheets` does not name it" if options.sheets else "it is hidden"
    return Listing(
        sheets=[name for name in names if name in wanted],
        notes=[f"Skipped the sheet {name!r}, as {why}." for name in names if name not in wanted],
    )


def read_sheet(
    path: Path, sheet: str | None, options: FileOptions, sink: BatchSink
) -> Layout | None:
    if sheet is None:
        raise ValueError("a workbook is read by the names that list_sheets gives")
    loaded, codes, notes = load_sheet(path, sheet, options.limits)
    grids = (with_zeros(grid, codes) for grid in _grids(loaded, notes))
    first_grids: list[pl.DataFrame] = []
    head: list[Row] = []
    wanted = HEAD_ROWS + (options.header_row or 0)
    while len(head) < wanted and (grid := next(grids, None)) is not None:
        first_grids.append(grid)
        head += [row for row in rows_of(grid.head(wanted)) if row.cells]
    if not head:
        return None
    if not options.sheets and is_cover(sheet, head, find_header(head, None)):
        return None
    header = find_header(head, options.header_row)
    layout = write_body(chain(first_grids, grids), header, Origin.WORKBOOK, options.limits, sink)
    return layout.model_copy(update={"notes": layout.notes + notes})


def _grids(sheet: CalamineSheet, notes: list[str]) -> Iterator[pl.DataFrame]:
    """The rows that are not empty, with a field for each column from A on."""
    if sheet.start is None or sheet.end is None:
        return
    # Calamine gives the empty rows above the first value, but not the empty columns left of it.
    left, width = sheet.start[1], sheet.end[1] + 1
    rows, first = sheet.iter_rows(), 1
    while True:
        with refusing_damage():
            batch = list(islice(rows, batch_rows(width)))
        if not batch:
            return
        empty = pl.repeat(None, len(batch), dtype=pl.String, eager=True)
        columns = [empty] * left + [as_text(cells) for cells in zip(*batch, strict=True)]
        cells = pl.DataFrame({field(at): column for at, column in enumerate(columns)})
        if cells.select(pl.any_horizontal(pl.all().str.contains("\0", literal=True).any())).item():
            cells = cells.select(pl.all().str.replace_all("\0", "\ufffd", literal=True))
            if REPLACED_CHARACTERS not in notes:
                notes.append(REPLACED_CHARACTERS)
        numbers = pl.int_range(first, first + len(batch), dtype=pl.Int64)
        yield cells.select(numbers.alias(ROW), empty.alias(FAULT), pl.all()).filter(
            pl.any_horizontal(CELLS.str.strip_chars_start() != "")
        )
        first += len(batch)
