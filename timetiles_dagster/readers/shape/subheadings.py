"""Rows such as `January` or `II, Sports`, which only head the rows below them."""

import re

import polars as pl

from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.readers.shape.date_shapes import WHOLE_DAY
from timetiles_dagster.readers.shape.header import Header
from timetiles_dagster.readers.shape.rows import CELLS, Kind, field, value_columns


class Subheadings:
    """Finds subheadings: below an empty row, or like the one that the table opens with."""

    def __init__(self, header: Header) -> None:
        width = len(header.names)
        self._columns = value_columns(row for row in header.sample if 2 * len(row.cells) > width)
        self._applies = width > 2 and Kind.DATE in self._columns.values()
        self._opening = self._applies and self._opening_cells(header)
        self._cells = self._opening or list(header.names)[:1]

    def within(self, rows: pl.DataFrame) -> pl.Series:
        if not self._applies:
            return rows[ROW].clear()
        if not self._opening:
            rows = rows.filter((pl.col(ROW).diff() > 1) & (pl.col(ROW).diff(-1) == -1))
        own = pl.col(map(field, self._cells))
        return rows.filter(
            pl.sum_horizontal(CELLS.is_not_null()) == len(self._cells),
            pl.all_horizontal(own.is_not_null() & ~own.str.contains(WHOLE_DAY)),
            pl.any_horizontal(own.str.contains(r"\p{L}")),
        )[ROW]

    def _opening_cells(self, header: Header) -> list[int]:
        first, *others = header.sample
        cells = list(first.cells)
        is_sparse = 2 * len(cells) < len(header.names)
        if not (is_sparse and others and Kind.DATE in others[0].agreement(self._columns)):
            return []
        if re.search(WHOLE_DAY, " ".join(first.cells.values())):
            return []
        if self._columns.get(cells[0]) is Kind.NUMBER:
            return cells if cells[0] in first.contrast(self._columns) else []
        comes_again = any(list(row.cells) == cells for row in others)
        return cells if comes_again and cells == [min(header.names)] else []
