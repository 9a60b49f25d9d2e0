"""Rows among the data that are none, as where two exports were joined. Each gives row numbers."""

import polars as pl

from timetiles_dagster.domain.files.table import FAULT, ROW
from timetiles_dagster.readers.shape.rows import CELLS, Row, field
from timetiles_dagster.readers.shape.vocabulary import DATE

_BYTE_ORDER_MARK = "\ufeff"


def repeats_of(grid: pl.DataFrame, row: Row) -> pl.Series:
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


def comments(grid: pl.DataFrame) -> pl.Series:
    suspects = grid.filter(pl.col(field(0)).str.contains(r"^#(?:\s|$)"))
    is_sparse = pl.sum_horizontal(CELLS.is_not_null()) <= max(1, (grid.width - 2) // 2)
    return suspects.filter(
        is_sparse, ~pl.any_horizontal(CELLS.str.contains(DATE).fill_null(False))
    )[ROW]
