"""Passing a table's data rows on, without what is empty, repeated or written below them."""

from collections.abc import Iterable

import polars as pl

from timetiles_dagster.domain.file_options import Limits
from timetiles_dagster.domain.table import FAULT, ROW, BatchSink, Column, Layout, Origin
from timetiles_dagster.readers.limits import check_limit
from timetiles_dagster.readers.shape.footer import TAIL_ROWS, find_footer
from timetiles_dagster.readers.shape.header import Header
from timetiles_dagster.readers.shape.names import unique_names
from timetiles_dagster.readers.shape.notes import RowTally, skipped
from timetiles_dagster.readers.shape.rows import Row, field, value_columns
from timetiles_dagster.readers.shape.second_table import SecondTable
from timetiles_dagster.readers.shape.vocabulary import DATE

_BATCH_ROWS = 50_000
_BATCH_CELLS = 1_000_000
_CELLS = pl.exclude(ROW, FAULT)
_BYTE_ORDER_MARK = "\ufeff"


def batch_rows(width: int) -> int:
    return max(1, min(_BATCH_ROWS, _BATCH_CELLS // width))


def write_body(
    grids: Iterable[pl.DataFrame], header: Header, origin: Origin, limits: Limits, sink: BatchSink
) -> Layout:
    """Each grid has ROW, FAULT and the same fields from `c0` on, with cells as written."""
    body = _Body(header, limits, sink)
    second_table = SecondTable(header)
    held: pl.DataFrame | None = None
    for grid in grids:
        rows = body.data_rows(grid)
        held = second_table.marked(rows if held is None else pl.concat([held, rows]))
        if held.height > 2 * TAIL_ROWS:
            body.write(held.head(-TAIL_ROWS))
            held = held.tail(TAIL_ROWS)
    if held is not None:
        body.write_last(held)
    return body.layout(origin)


class _Body:
    def __init__(self, header: Header, limits: Limits, sink: BatchSink) -> None:
        self._header, self._limits, self._sink = header, limits, sink
        self._used = set(header.names)
        self._rows = 0
        self._last_row = header.first_data_row - 1
        self._repeats, self._comments = RowTally(), RowTally()
        self._footer: list[Row] = []

    def data_rows(self, grid: pl.DataFrame) -> pl.DataFrame:
        grid = (
            grid.lazy()
            .filter(pl.col(ROW) >= self._header.first_data_row)
            .with_columns(pl.when(_CELLS.str.strip_chars_start() != "").then(_CELLS))
            .filter(pl.any_horizontal(pl.exclude(ROW).is_not_null()))
            .collect()
        )
        if self._header.row:
            for row in (self._header.row, *self._header.annotations):
                grid = _without(grid, _repeats(grid, row), self._repeats)
        if any(row.first.startswith("#") for row in self._header.above):
            grid = _without(grid, _comments(grid), self._comments)
        return grid

    def write(self, batch: pl.DataFrame) -> None:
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
        tail = [Row.of(row[0], row[2:]) for row in batch.select(ROW, FAULT, _CELLS).iter_rows()]
        # A faulty row can have all its text past the last column. It is data, as is all before it.
        start = max((at + 1 for at, row in enumerate(tail) if not row.cells), default=0)
        sample = self._header.sample
        columns = value_columns(row for row in sample if row.has_values)
        width = len(self._header.names) or max((len(row.cells) for row in sample), default=0)
        before = tail[start - 1].number if start else self._last_row
        self._footer = find_footer(tail[start:], before, columns, width)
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
                *self._comments.notes("Skipped a comment in {}."),
                *skipped(self._footer, "below the table"),
            ],
        )


def _repeats(grid: pl.DataFrame, row: Row) -> pl.Series:
    at, first = next(iter(row.cells.items()))
    if field(max(row.cells)) not in grid.columns:
        return grid[ROW].clear()
    spellings = list({first, first.lower(), first.upper(), first.title(), first.capitalize()})
    suspects = grid.filter(pl.col(field(at)).str.contains_any(spellings))
    if suspects.is_empty():
        return suspects[ROW]
    # Joining two exports leaves the second one's byte order mark ahead of its header.
    same = [
        _bare(pl.col(name)).eq_missing(_bare(pl.lit(row.cells.get(position), pl.String)))
        for position, name in enumerate(grid.drop(ROW, FAULT).columns)
    ]
    return suspects.filter(pl.all_horizontal(same))[ROW]


def _bare(cell: pl.Expr) -> pl.Expr:
    return cell.str.strip_chars().str.strip_chars(f'{_BYTE_ORDER_MARK}"').str.to_lowercase()


def _comments(grid: pl.DataFrame) -> pl.Series:
    suspects = grid.filter(pl.col(field(0)).str.contains(r"^#(?:\s|$)"))
    is_sparse = pl.sum_horizontal(_CELLS.is_not_null()) <= max(1, (grid.width - 2) // 2)
    return suspects.filter(
        is_sparse, ~pl.any_horizontal(_CELLS.str.contains(DATE).fill_null(False))
    )[ROW]


def _without(grid: pl.DataFrame, numbers: pl.Series, tally: RowTally) -> pl.DataFrame:
    if numbers.is_empty():
        return grid
    tally.add(numbers.to_list())
    return grid.filter(~pl.col(ROW).is_in(numbers.implode()))
