"""A loaded sheet's cells, as batches of text."""

from collections.abc import Iterator
from itertools import islice

import polars as pl
from python_calamine import CalamineSheet

from timetiles_dagster.domain.files.table import FAULT, ROW
from timetiles_dagster.domain.values.cells import blank
from timetiles_dagster.readers.shape.body import batch_rows
from timetiles_dagster.readers.shape.notes import REPLACED_CHARACTERS
from timetiles_dagster.readers.shape.rows import CELLS, field
from timetiles_dagster.readers.workbook.cells import as_text
from timetiles_dagster.readers.workbook.loading import refusing_damage


def grids_of(sheet: CalamineSheet, notes: list[str]) -> Iterator[pl.DataFrame]:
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
        empty = blank(len(batch))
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
