"""Writing a workbook's numbers, dates and truth values as text, a column at a time."""

from collections.abc import Callable, Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

import polars as pl

_LARGEST_EXACT_WHOLE = 2**53


def as_text(cells: Sequence[object]) -> pl.Series:
    kinds = set(map(type, cells))
    if len(kinds) == 1:
        return _WRITERS[kinds.pop()](cells)
    parts = [
        _WRITERS[kind]([cell if type(cell) is kind else None for cell in cells]) for kind in kinds
    ]
    return pl.select(pl.coalesce(parts)).to_series()


def _texts(cells: Sequence[str | None]) -> pl.Series:
    return pl.Series(cells, dtype=pl.String)


def _numbers(cells: Sequence[float | None]) -> pl.Series:
    number = pl.lit(pl.Series(cells, dtype=pl.Float64))
    is_whole = (number == number.floor()) & (number.abs() <= _LARGEST_EXACT_WHOLE)
    whole = number.cast(pl.Int64, strict=False).cast(pl.String)
    return pl.select(pl.when(is_whole).then(whole).otherwise(number.cast(pl.String))).to_series()


def _moments(cells: Sequence[datetime | None]) -> pl.Series:
    # A spreadsheet keeps a day as its midnight, so the two cannot be told apart.
    moments = pl.Series(cells, dtype=pl.Datetime("us"))
    return moments.dt.to_string("%Y-%m-%dT%H:%M:%S%.f").str.strip_suffix("T00:00:00")


def _duration(span: timedelta) -> str:
    minutes, seconds = divmod(round(abs(span.total_seconds())), 60)
    sign = "-" if span < timedelta() else ""
    return f"{sign}{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"


_WRITERS: dict[type, Callable[[Sequence[Any]], pl.Series]] = {
    str: _texts,
    float: _numbers,
    int: lambda cells: pl.Series(cells, dtype=pl.Int64).cast(pl.String),
    bool: lambda cells: pl.Series(cells, dtype=pl.Boolean).cast(pl.String),
    date: lambda cells: pl.Series(cells, dtype=pl.Date).cast(pl.String),
    datetime: _moments,
    time: lambda cells: pl.Series(cells, dtype=pl.Time).dt.to_string("%H:%M:%S%.f"),
    timedelta: lambda cells: _texts([None if cell is None else _duration(cell) for cell in cells]),
}
