"""Passing a table's data rows on, without what is empty, repeated or written below them."""

from collections.abc import Iterable

import polars as pl

from timetiles_dagster.domain.files.file_options import Limits
from timetiles_dagster.domain.files.limits import check_limit
from timetiles_dagster.domain.files.table import FAULT, ROW, BatchSink, Column, Layout, Origin
from timetiles_dagster.readers.shape.footer import TAIL_ROWS, find_footer
from timetiles_dagster.readers.shape.header import Header
from timetiles_dagster.readers.shape.interruptions import (
    between_tables,
    comments,
    header_repeats,
)
from timetiles_dagster.readers.shape.names import unique_names
from timetiles_dagster.readers.shape.notes import RowTally, skipped
from timetiles_dagster.readers.shape.rows import Row, field, rows_of, value_columns
from timetiles_dagster.readers.shape.second_table import TablesBelow
from timetiles_dagster.readers.shape.subheadings import Subheadings
from timetiles_dagster.readers.shape.subtotals import subtotals

_BATCH_ROWS = 50_000
_BATCH_CELLS = 1_000_000


def batch_rows(width: int) -> int:
    return max(1, min(_BATCH_ROWS, _BATCH_CELLS // width))


def write_body(
    grids: Iterable[pl.DataFrame], header: Header, origin: Origin, limits: Limits, sink: BatchSink
) -> Layout:
    """Each grid has ROW, FAULT and the same fields from `c0` on, with cells as written."""
    body = _Body(header, limits, sink)
    held: pl.DataFrame | None = None
    for grid in grids:
        held = body.data_rows(held, grid)
        if held.height > 2 * TAIL_ROWS:
            body.write(body.below.sorted_out(held.head(-TAIL_ROWS)))
            held = held.tail(TAIL_ROWS)
    if held is not None:
        body.write_last(body.below.sorted_out(held))
    return body.layout(origin)


class _Body:
    def __init__(self, header: Header, limits: Limits, sink: BatchSink) -> None:
        self._header, self._limits, self._sink = header, limits, sink
        self._used = set(header.names)
        self._rows = 0
        self._last_row = header.first_data_row - 1
        self._repeats, self._comments, self._between = RowTally(), RowTally(), RowTally()
        self._subheadings, self._subtotals = RowTally(), RowTally()
        self._heading_finder = Subheadings(header)
        self._columns = value_columns(row for row in header.sample if row.has_values)
        # These stay until they are written, as they also show a footer or a second table.
        self._totals: set[int] = set()
        self._headings: set[int] = set()
        self.below = TablesBelow(header)
        self._footer: list[Row] = []

    def data_rows(self, held: pl.DataFrame | None, grid: pl.DataFrame) -> pl.DataFrame:
        """Those that are held back, and then the grid's."""
        grid = _without_blanks(grid.filter(grid[ROW] >= self._header.first_data_row))
        numbers = header_repeats(grid, self._header)
        grid, repeats = _without(grid, numbers, self._repeats), numbers.to_list()
        if any(row.first.startswith("#") for row in self._header.above):
            grid = _without(grid, comments(grid), self._comments)
        rows = grid if held is None else pl.concat([held, grid])
        if repeats and len(self._header.names) > 1:
            rows = _without(rows, between_tables(rows, repeats), self._between)
        self.below.search(rows, repeats)
        self._totals.update(subtotals(rows, self._columns))
        self._headings.update(self._heading_finder.within(rows))
        return rows

    def write(self, batch: pl.DataFrame) -> None:
        for numbers, tally in (self._totals, self._subtotals), (self._headings, self._subheadings):
            if numbers:
                found = batch.filter(pl.col(ROW).is_in(numbers), pl.col(FAULT).is_null())
                batch = _without(batch, found[ROW], tally)
        if batch.is_empty():
            return
        self._rows += batch.height
        self._last_row = batch[ROW][-1]
        check_limit(self._limits, "rows", self._rows)
        cells = batch.drop(ROW, FAULT)
        for at, size in enumerate(cells.select(pl.all().str.len_bytes().max()).row(0)):
            if size is not None:
                self._used.add(at)
                if size > self._limits.cell_characters:
                    longest = cells.select(pl.nth(at).str.len_chars().max()).item()
                    check_limit(self._limits, "cell_characters", longest)
        check_limit(self._limits, "columns", len(self._used))
        self._sink.add(batch.select(ROW, FAULT, *map(field, sorted(self._used))))

    def write_last(self, batch: pl.DataFrame) -> None:
        tail = rows_of(batch)
        # A faulty row can have all its text past the last column. It is data, as is all before it.
        start = max((at + 1 for at, row in enumerate(tail) if not row.cells), default=0)
        sample = self._header.sample
        width = len(self._header.names) or max((len(row.cells) for row in sample), default=0)
        before = tail[start - 1].number if start else self._last_row
        self._footer = find_footer(tail[start:], before, self._columns, width, self._totals)
        self.write(batch.head(batch.height - len(self._footer)))

    def layout(self, origin: Origin) -> Layout:
        check_limit(self._limits, "columns", len(self._used))
        longest_name = max(map(len, self._header.names.values()), default=0)
        check_limit(self._limits, "cell_characters", longest_name)
        positions = sorted(self._used)
        names, naming_notes = unique_names(self._header.names, positions)
        return Layout(
            columns=[
                Column(name=name, field=field(at), origin=origin)
                for at, name in zip(positions, names, strict=True)
            ],
            rows=self._rows,
            notes=[
                *self._header.notes,
                *naming_notes,
                *self._repeats.notes("Skipped a repeat of the header in {}."),
                *self._between.notes("Skipped a title, total or note between tables in {}."),
                *self.below.moved.notes("The same columns stand in other places from {} on."),
                *self._subheadings.notes("Skipped a subheading in {}."),
                *self._subtotals.notes("Skipped a total in {}."),
                *self._comments.notes("Skipped a comment in {}."),
                *skipped(self._footer, "below the table"),
            ],
        )


def _without_blanks(grid: pl.DataFrame) -> pl.DataFrame:
    """With null for cells of spaces alone, and without the rows that have nothing else."""
    if suspects := [cells.name for cells in grid.drop(ROW, FAULT) if _may_have_blanks(cells)]:
        cells = pl.col(suspects)
        grid = grid.with_columns(pl.when(cells.str.strip_chars_start() != "").then(cells))
    if all(cells.has_nulls() for cells in grid.drop(ROW)):
        grid = grid.filter(pl.any_horizontal(pl.exclude(ROW).is_not_null()))
    return grid


def _may_have_blanks(cells: pl.Series) -> bool:
    # Every space sorts in one of two ranges, and comparing is quicker than stripping.
    if not cells.count():
        return False
    if str(cells.min()) < "!":
        return True
    return str(cells.max()) >= "\x85" and ((cells >= "\x85") & (cells < "\u3001")).any()


def _without(grid: pl.DataFrame, numbers: pl.Series, tally: RowTally) -> pl.DataFrame:
    if numbers.is_empty():
        return grid
    tally.add(numbers.to_list())
    return grid.filter(~pl.col(ROW).is_in(numbers.implode()))
