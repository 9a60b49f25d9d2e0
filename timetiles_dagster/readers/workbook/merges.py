"""Merged cells among the data: one merged down holds for its rows, one across is a subheading."""

from collections.abc import Iterable, Iterator

import polars as pl

from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.domain.values.cells import flags
from timetiles_dagster.readers.shape.header import Header
from timetiles_dagster.readers.shape.notes import RowTally
from timetiles_dagster.readers.shape.rows import CELLS, field
from timetiles_dagster.readers.workbook.sheets import Span

_TOP, _BOTTOM, _LEFT, _RIGHT = "top", "bottom", "left", "right"
_LAST_ROW = 2**32


class Merges:
    """Applies merges to rows that have values of their own, so a merge's size costs nothing."""

    def __init__(self, merged: list[Span], header: Header) -> None:
        spans = pl.DataFrame(
            [
                (top + 1, min(bottom + 1, _LAST_ROW), left, min(right, _LAST_ROW))
                for (top, left), (bottom, right) in merged
                if header.first_data_row <= top + 1 < _LAST_ROW and 0 <= left < _LAST_ROW
            ],
            dict.fromkeys((_TOP, _BOTTOM, _LEFT, _RIGHT), pl.Int64),
            orient="row",
        ).sort(_TOP)
        down = spans.filter(pl.col(_BOTTOM) > pl.col(_TOP))
        self._down = {at: rows.select(_TOP, _BOTTOM) for (at,), rows in down.group_by(_LEFT)}
        width = pl.col(_RIGHT) - pl.col(_LEFT) + 1
        self._across = spans.filter(width > max(1, len(header.names) / 2))
        self._names = header.names
        self._last_tops: dict[int, pl.DataFrame] = {}
        self._filled, self._subheadings = RowTally(), RowTally()

    def filled(self, grids: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
        for grid in grids:
            grid = self._without_subheadings(grid) if self._across.height else grid
            before = grid
            for at in self._down:
                if field(at) in grid.columns:
                    grid = grid.with_columns(self._column(grid, at))
            if self._down:
                self._filled.add(grid[ROW].filter(_counts(grid) > _counts(before)).to_list())
            yield grid

    def notes(self) -> list[str]:
        return [
            *self._filled.notes("A cell that is merged downward also holds for {}."),
            *self._subheadings.notes("Skipped a heading or note, merged across the table, in {}."),
        ]

    def _without_subheadings(self, grid: pl.DataFrame) -> pl.DataFrame:
        is_heading = _counts(grid) == 1
        is_merged = flags(grid.height)
        for (at,), spans in self._across.group_by(_LEFT):
            if field(at) in grid.columns:
                is_filled = (grid[field(at)].str.strip_chars() != "").fill_null(False)
                is_merged |= is_filled & grid[ROW].is_in(spans[_TOP].implode())
        self._subheadings.add(grid[ROW].filter(is_heading & is_merged).to_list())
        return grid.filter(~(is_heading & is_merged))

    def _column(self, grid: pl.DataFrame, at: int) -> pl.Series:
        cell = pl.col(field(at))
        cells = grid.select(ROW, cell)
        tops = cells.join(self._down[at], left_on=ROW, right_on=_TOP, maintain_order="left")
        # A merge can reach in from the batch before. One in a repeat of the header holds no value.
        tops = pl.concat([self._last_tops.get(at, tops.clear()), tops])
        self._last_tops[at] = tops.tail(1)
        values = tops.filter(cell.str.strip_chars() != self._names.get(at, ""))
        joined = cells.join_asof(values.rename({field(at): "value"}), on=ROW)
        is_covered = (pl.col(ROW) <= pl.col(_BOTTOM)) & (cell.fill_null("").str.strip_chars() == "")
        value = pl.when(is_covered).then("value").otherwise(cell)
        return joined.select(value.alias(field(at))).to_series()


def _counts(grid: pl.DataFrame) -> pl.Series:
    """How many filled cells each row has."""
    return grid.select(pl.sum_horizontal(CELLS.str.strip_chars_start() != "")).to_series()
