"""Ways to do costly work on few cells and still answer for every cell."""

from collections.abc import Callable

import polars as pl

from timetiles_dagster.domain.values.cells import HEAD, only_where

Reader = Callable[[pl.Series], pl.DataFrame]
"""Gives one row for each cell."""


def on_distinct(cells: pl.Series, read: Reader) -> pl.DataFrame:
    """Read each value once. The row of a null cell is all null."""
    distinct = cells.drop_nulls().unique().alias("_cell")
    answers = read(distinct).with_columns(distinct)
    rows = cells.to_frame("_cell").join(answers, on="_cell", how="left", maintain_order="left")
    return rows.drop("_cell")


def sparing_repeats(cells: pl.Series, read: Reader) -> pl.DataFrame:
    """As `read(cells)`. Where most cells are repeats, as days and times are, each is read once."""
    if len(cells) <= HEAD or 2 * len(distinct := cells.unique()) > len(cells):
        return read(cells)
    positions = pl.int_range(len(distinct), dtype=pl.UInt32, eager=True)
    return read(distinct)[cells.replace_strict(distinct, positions)]


def read_gaps(moments: pl.DataFrame, cells: pl.Series, read: Reader) -> pl.DataFrame:
    """Try another reader on the cells that have no `at` yet. It is given their row positions."""
    gaps = moments["at"].is_null() & cells.is_not_null()
    if not gaps.any():
        return moments
    position = only_where(gaps, gaps.cum_sum().cast(pl.Int64) - 1)
    found = read(gaps.arg_true()).select(pl.all().gather(position))
    return moments.select(
        pl.when(gaps).then(found[name]).otherwise(name).alias(name) for name in moments.columns
    )
