"""Ways to do costly work on few cells and still answer for every cell."""

from collections.abc import Callable

import polars as pl

Reader = Callable[[pl.Series], pl.DataFrame]
"""Gives one row for each cell."""


def only_where(holds: pl.Series, cells: pl.Series) -> pl.Series:
    return pl.select(pl.when(holds).then(cells)).to_series()


def on_distinct(cells: pl.Series, read: Reader) -> pl.DataFrame:
    """Read each value once. The row of a null cell is all null."""
    distinct = cells.drop_nulls().unique().alias("_cell")
    answers = read(distinct).with_columns(distinct)
    rows = cells.to_frame("_cell").join(answers, on="_cell", how="left", maintain_order="left")
    return rows.drop("_cell")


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
