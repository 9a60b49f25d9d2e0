"""Rows of text that are at hand as lists, read as a spreadsheet's rows are."""

from collections.abc import Iterator, Sequence
from itertools import islice

import polars as pl

from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.files.limits import check_limit
from timetiles_dagster.domain.files.table import FAULT, ROW, BatchSink, Layout, Origin
from timetiles_dagster.readers.shape.beside import beside_question
from timetiles_dagster.readers.shape.body import batch_rows, write_body
from timetiles_dagster.readers.shape.header import find_header
from timetiles_dagster.readers.shape.rows import HEAD_ROWS, Row, field
from timetiles_dagster.readers.workbook.merges import Merges
from timetiles_dagster.readers.workbook.sheets import Span

Cells = Sequence[str | None]


def write_rows(
    rows: Sequence[Cells],
    origin: Origin,
    options: FileOptions,
    sink: BatchSink,
    merged: Sequence[Span] = (),
) -> Layout:
    width = max(map(len, rows), default=0)
    check_limit(options.limits, "columns", width)
    check_limit(options.limits, "sheet_cells", width * len(rows))
    if not (head := head_of(rows, options.header_row or 0)):
        return Layout(columns=[], rows=0, keys_are_optional=True)
    header = find_header(head, options.header_row)
    merges = Merges(list(merged), header)
    layout = write_body(merges.filled(_grids(rows, width)), header, origin, options.limits, sink)
    notes = [*layout.notes, *merges.notes()]
    question = beside_question(head, header) if options.header_row is None else None
    return layout.model_copy(update={"notes": notes, "question": question})


def head_of(rows: Sequence[Cells], more: int = 0) -> list[Row]:
    """The first rows that are not empty."""
    numbered = (Row.of(number, cells) for number, cells in enumerate(rows, 1))
    return list(islice((row for row in numbered if row.cells), HEAD_ROWS + more))


def _grids(rows: Sequence[Cells], width: int) -> Iterator[pl.DataFrame]:
    for start in range(0, len(rows), size := batch_rows(width)):
        some = [[*row, *[None] * (width - len(row))] for row in rows[start : start + size]]
        cells = pl.DataFrame(some, {field(at): pl.String for at in range(width)}, orient="row")
        numbers = pl.int_range(start + 1, start + len(some) + 1, dtype=pl.Int64)
        yield cells.select(numbers.alias(ROW), pl.lit(None, pl.String).alias(FAULT), pl.all())
