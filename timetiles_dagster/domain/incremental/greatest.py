"""Find the greatest value among a batch's cells, by the plan for reading their column."""

from datetime import UTC, datetime
from decimal import Decimal

import polars as pl

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.dates import localize
from timetiles_dagster.domain.incremental.watermark import Greatest, Mark, Order
from timetiles_dagster.domain.values.columns import ColumnReading, read_column
from timetiles_dagster.domain.values.markers import without_missing
from timetiles_dagster.domain.values.numbers import exact, read_numbers, sort_keys


def greatest_in(batch: pl.DataFrame, column: ColumnReading, zone: str | None) -> Greatest:
    """The batch's greatest value in each order. `zone` is that of times that name none."""
    read = read_column(batch, column)
    cells = without_missing(read.cells)
    marks: dict[Order, Mark] = {}
    counts: dict[Order, int] = {"text": cells.count()}
    if cells.count():
        marks["text"] = Mark(text=str(cells.max()))
    numbers = exact(read_numbers(cells, column.decimal_mark, codes=True))
    if (row := _top_row(sort_keys(numbers), cells)) is not None:
        marks["number"] = Mark(text=cells[row], number=Decimal(numbers[row]))
        counts["number"] = numbers.count()
    if (dates := read.dates) is not None:
        is_dated = column.type is ColumnType.DATE
        # Among other values, 2024 is a number and no year.
        counts["date"] = (
            cells.count() if is_dated else dates["at"].filter(numbers.is_null()).count()
        )
        at = (localize(dates, zone) if zone else dates).select("at")
        is_usable = pl.col("at").dt.year().is_between(2, 9998)
        if (row := _top_row(at.select(pl.when(is_usable).then("at")), cells)) is not None:
            moment: datetime = dates["at"][row]
            moment = moment.replace(tzinfo=UTC) if dates["utc"][row] else moment
            marks["date"] = Mark(text=cells[row], moment=moment, zone=zone)
    return Greatest(marks=marks, counts=counts)


def _top_row(keys: pl.DataFrame, cells: pl.Series) -> int | None:
    rows = keys.with_columns(cell=cells).with_row_index("place")
    top = rows.drop_nulls([keys.columns[0], "cell"]).top_k(1, by=[*keys.columns, "cell"])
    return int(top["place"][0]) if top.height else None
