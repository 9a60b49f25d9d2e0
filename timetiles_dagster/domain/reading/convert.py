"""A batch of text cells becomes the fields of events."""

from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.columns.column_type import IN_WORDS
from timetiles_dagster.domain.coordinates.points import read_points
from timetiles_dagster.domain.dates.moments import MOMENT
from timetiles_dagster.domain.files.table import (
    FAULT,
    FAULT_COLUMN,
    FAULT_REASON,
    ROW,
    literal_field,
)
from timetiles_dagster.domain.reading.decisions import Reading
from timetiles_dagster.domain.reading.documents import document_parts
from timetiles_dagster.domain.reading.event_times import read_times
from timetiles_dagster.domain.reading.typed_dates import typed_dates
from timetiles_dagster.domain.roles.place_text import read_places
from timetiles_dagster.domain.values.cells import blank, joined, shorten, storable
from timetiles_dagster.domain.values.columns import ReadColumn, read_column

CLEARED = "cleared"
"""Where rows are merged: the keys that a record gives as null, with a NUL between them."""


class Converted(NamedTuple):
    """A batch, read as planned. Each member has one row for each row of the batch."""

    events: pl.DataFrame
    """With the parts of their `data` in its place."""
    values: pl.DataFrame
    """Each field as its type, for comparing."""
    canonical: pl.DataFrame
    """Each field as text that depends on neither format, locale nor type, for identity."""
    moments: list[pl.Series]
    """Each field of dates as a struct, which also tells how exact each is and if it is in UTC."""


def convert(batch: pl.DataFrame, reading: Reading) -> Converted:
    planned = reading.columns_and_paths
    columns = {column.field: read_column(batch, column) for column in planned}
    cells = pl.DataFrame({field: column.cells for field, column in columns.items()})
    times, unreadable = read_times(batch, columns, reading)
    title = joined([cells[field] for field in reading.title], " ", batch.height)
    events = pl.DataFrame(
        [
            batch[ROW],
            *_rejections(batch, columns, reading, unreadable),
            storable(title).alias("title"),
            *times,
            *read_points(batch, reading.points),
            *read_places(cells, reading.place),
            typed_dates(batch, columns, reading).alias("typed_dates"),
            _cleared(batch, reading).alias(CLEARED),
            *document_parts(batch, columns, reading),
        ]
    )
    return Converted(
        events,
        values=pl.DataFrame({field: column.values for field, column in columns.items()}),
        canonical=pl.DataFrame({field: column.canonical for field, column in columns.items()}),
        moments=[
            column.dates.select(*MOMENT).to_struct(field)
            for field, column in columns.items()
            if column.dates is not None and column.values.dtype.is_temporal()
        ],
    )


def _rejections(
    batch: pl.DataFrame, columns: dict[str, ReadColumn], reading: Reading, unreadable: pl.Series
) -> list[pl.Series]:
    """The first thing that is wrong with each row."""
    reasons, names, messages = (blank(batch.height) for _ in range(3))

    def reject(
        where: pl.Series, reason: str, name: str | None, cells: pl.Series, fault: str
    ) -> None:
        rows = (where & reasons.is_null()).arg_true()
        if not rows.is_empty():
            found = cells.gather(rows)
            reasons.scatter(rows, reason)
            names.scatter(rows, name)
            messages.scatter(rows, shorten(found) + fault if fault else storable(found))

    reject(batch[FAULT].is_not_null(), "malformed_row", None, batch[FAULT], "")
    if FAULT_REASON in batch.columns:
        reasons, names = batch[FAULT_REASON].fill_null(reasons), batch[FAULT_COLUMN].clone()
    if reading.start:
        name = reading.roles["occurred_at"][0]
        far = ", or lies centuries from the others" if reading.start.format.plausible_years else ""
        fault = f' in column "{name}" cannot be read as a date{far}.'
        reject(unreadable.is_not_null(), "unreadable_date", name, unreadable, fault)
    for column in reading.columns_and_paths:
        read = columns[column.field]
        if read.misfits is not None and read.misfits.any():
            fault = f' in column "{column.name}" is not {IN_WORDS[column.type]}.'
            reject(read.misfits, "wrong_type", column.name, read.cells, fault)
    return [
        reasons.alias("reject_reason"),
        names.alias("reject_column"),
        messages.alias("reject_message"),
    ]


def _cleared(batch: pl.DataFrame, reading: Reading) -> pl.Series:
    names = [
        batch.select(pl.when(flag, pl.col(column.field).is_null()).then(pl.lit(column.name)))
        for column in (reading.columns if reading.merges else ())
        if (flag := literal_field(column.field)) in batch.columns
    ]
    return joined([each.to_series() for each in names], "\0", batch.height)
