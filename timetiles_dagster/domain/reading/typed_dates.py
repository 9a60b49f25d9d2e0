"""`data` keeps dates as they were written. These are the same in a form that SQL can read."""

from collections.abc import Mapping
from json import dumps

import polars as pl

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.dates import iso_text
from timetiles_dagster.domain.dates.moments import HAS_DAY
from timetiles_dagster.domain.reading.decisions import Reading
from timetiles_dagster.domain.values.cells import blank, joined
from timetiles_dagster.domain.values.columns import ReadColumn

_TIME = r"(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](?:\.[0-9]{1,6})?Z?"
_PLAIN_DATE = f"^[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}(?:[T ]{_TIME})?$"
"""A value that is written so is not stored a second time."""


def typed_dates(
    batch: pl.DataFrame, columns: Mapping[str, ReadColumn], reading: Reading
) -> pl.Series:
    """For each row, a JSON object of its dates that are not plain, or null if it has none."""
    members = []
    for column in reading.columns:
        read = columns[column.field]
        if column.type is ColumnType.DATE and read.dates is not None and not read.is_plain:
            texts = respelt(batch[column.field], read.dates)
            members.append(f'{dumps(column.name, ensure_ascii=False)}:"' + texts + '"')
    return "{" + joined(members, ",", batch.height) + "}" if members else blank(batch.height)


def read_plain_dates(texts: pl.Series) -> pl.Series:
    timed = (
        texts.str.replace("^(.{10})$", "$1 00:00:00").str.replace("T", " ").str.strip_suffix("Z")
    )
    return timed.str.to_datetime("%F %T%.f", time_unit="us", strict=False)


def respelt(written: pl.Series, dates: pl.DataFrame) -> pl.Series:
    """Dates as ISO text, or null where written plainly. A year or a month gives its first day."""
    # A Buddhist year, or a day before its month, may look plain too.
    day = written.str.head(len("2024-03-01")).str.to_date("%F", strict=False, cache=False)
    is_plain = written.str.contains(_PLAIN_DATE) & (day == dates["at"].dt.date())
    rows = (dates["at"].is_not_null() & ~is_plain.fill_null(False)).arg_true()
    precision = pl.when(HAS_DAY).then("precision").otherwise(pl.lit("day"))
    texts = dates[rows].select(iso_text(pl.col("at"), precision, pl.col("utc"))).to_series()
    return blank(len(written)).scatter(rows, texts)
