"""Whether a column's date cells fit its dates in text better with day and month swapped."""

import polars as pl

DATE_CELL = r"^([0-9]{4})-([0-9]{2})-([0-9]{2})(T[0-9:.]+)?$"
SWAPPED = "${1}-${3}-${2}${4}"

_TEXT = r"^ *([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{4}|[0-9]{2})(?:[ ,].*)?$"
_FEWEST_DAYS = 3
_FEWEST_IN_ORDER = 7
_TIMES_NEARER = 5
_NEAR_DAYS = 6
"""Any day that is this near to the dates in text fits them as well as another."""


def may_be_swapped(cells: pl.Series) -> bool:
    """Whether no date cell has a day past 12, while each date in text has."""
    if (cells.str.extract(DATE_CELL, 3) > "12").any():
        return False
    first, second, _ = _numbers(cells)
    return not ((first <= 12) & (second <= 12)).any()


def readings(cells: pl.Series) -> pl.DataFrame:
    """Each row's day: `text` if it is text, and else as `kept` and as `swapped`."""
    first, second, year = (pl.lit(numbers) for numbers in _numbers(cells))
    year = year + pl.when(year < 50).then(2000).when(year < 100).then(1900).otherwise(0)
    month, day = pl.min_horizontal(first, second), pl.max_horizontal(first, second)
    written = pl.lit(cells).str.replace(DATE_CELL, "${1}-${2}-${3}")
    is_cell = pl.lit(cells).str.contains(DATE_CELL)
    return pl.select(
        text=pl.format("{}-{}-{}", year, month, day).str.to_date("%Y-%m-%d", strict=False),
        kept=pl.when(is_cell).then(written).str.to_date("%Y-%m-%d", strict=False),
        swapped=pl.when(is_cell).then(written).str.to_date("%Y-%d-%m", strict=False),
    )


def is_swapped(days: pl.DataFrame) -> bool | None:
    """Whether day and month are swapped. None if neither the rows' order nor their span tells."""
    kept, swapped = (_is_in_order(days, name) for name in ("kept", "swapped"))
    distinct = days.select(pl.coalesce("kept", "text")).drop_nulls().n_unique()
    if kept != swapped:
        # A few rows are in order by chance.
        is_sure = distinct >= _FEWEST_IN_ORDER or is_nearer_swapped(days) == swapped
        return swapped if is_sure and distinct > _FEWEST_DAYS else None
    changed = days.filter(pl.col("kept") != pl.col("swapped"))["kept"].n_unique()
    return is_nearer_swapped(days) if changed >= _FEWEST_DAYS else None


def is_nearer_swapped(days: pl.DataFrame) -> bool | None:
    kept, swapped = (_distance(days, name) for name in ("kept", "swapped"))
    return swapped < kept if max(kept, swapped) > _TIMES_NEARER * min(kept, swapped) else None


def _is_in_order(days: pl.DataFrame, reading: str) -> bool:
    column = days.select(pl.coalesce(reading, "text")).to_series().drop_nulls()
    return column.is_sorted() or column.is_sorted(descending=True)


def _distance(days: pl.DataFrame, reading: str) -> int:
    """The days by which all date cells lie outside the dates in text above and below each."""
    text, day = pl.col("text").cast(pl.Int64), pl.col(reading).cast(pl.Int64)
    around = text.forward_fill(), text.backward_fill()
    outside = pl.max_horizontal(pl.min_horizontal(around) - day, day - pl.max_horizontal(around), 0)
    return int(days.select(outside.filter(day.is_not_null()).clip(_NEAR_DAYS).sum()).item())


def _numbers(cells: pl.Series) -> list[pl.Series]:
    return [part.cast(pl.Int32) for part in cells.str.extract_groups(_TEXT).struct.unnest()]
