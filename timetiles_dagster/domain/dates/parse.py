"""Turn a batch of cells into moments, by the format that was settled for their column."""

import polars as pl

from timetiles_dagster.domain.dates.format import DateFormat, DateOrder
from timetiles_dagster.domain.dates.gregorian import DAY, as_datetime, full_year, midnight
from timetiles_dagster.domain.dates.iso import read_common_iso
from timetiles_dagster.domain.dates.moments import HAS_DAY
from timetiles_dagster.domain.dates.numbers import read_date_numbers
from timetiles_dagster.domain.dates.pattern import read_pattern
from timetiles_dagster.domain.dates.subsets import on_distinct, only_where, read_gaps
from timetiles_dagster.domain.dates.vocabulary import is_missing_date
from timetiles_dagster.domain.dates.written import could_be_written_date, read_written
from timetiles_dagster.domain.dates.yearless import with_years

_TIME_PRECISION = pl.when("has_seconds").then(pl.lit("second")).otherwise(pl.lit("minute"))


def parse_dates(
    cells: pl.Series,
    format: DateFormat,
    *,
    times: pl.Series | None = None,
    years: pl.Series | None = None,
) -> pl.DataFrame:
    """One row a cell: `at` (naive; UTC where `utc`), `precision`, `utc` and `unreadable`.

    `years` settles the century of two-digit years. `times` gives the time of day where the date
    has none, or only a zoneless midnight. It adds the column `time_ignored`, which is true
    where a time is unreadable or has no day to go with; the date then stands on its own.
    """
    cells = cells.cast(pl.String)
    near = _whole_years(years) if years is not None else pl.Series(dtype=pl.Int32).clear(len(cells))
    if format.year_spans:
        cells = cells.str.replace(r"^\s*([0-9]{4})[-/][0-9]{2}\s*$", "$1")
    if format.yearless:
        cells = with_years(cells, near)
    if format.pattern is not None:
        moments = read_pattern(cells, format.pattern, near)
    else:
        readers = [
            lambda rows: _read_written(cells[rows], format.order, near[rows]),
            lambda rows: read_date_numbers(cells[rows], format.numbers),
        ]
        moments = read_common_iso(cells)
        for read in reversed(readers) if format.numbers else readers:
            moments = read_gaps(moments, cells, read)

    found = pl.col("at").is_not_null()
    unread = cells.filter(moments["at"].is_null()).drop_nulls().unique().to_frame("cell")
    markers = unread.filter(is_missing_date(pl.col("cell")))["cell"]
    moments = moments.select(
        "at",
        precision=pl.when(found).then("precision"),
        utc=found & pl.col("utc"),
        unreadable=~found & ~cells.is_in(markers.implode()).fill_null(True),
    )
    return moments if times is None else _with_times(moments, times)


def _whole_years(years: pl.Series) -> pl.Series:
    numbers = years.cast(pl.String).str.strip_chars().cast(pl.Float64, strict=False)
    whole = numbers.cast(pl.Int32, strict=False)
    return only_where(whole.is_between(100, 9999), whole)


def _read_written(cells: pl.Series, order: DateOrder | None, near: pl.Series) -> pl.DataFrame:
    year, month, day = pl.col("year"), pl.col("month"), pl.col("day")
    as_read, swapped = midnight(year, month, day.fill_null(1)), midnight(year, day, month)
    by_order = {
        "dmy": as_read,
        "mdy": swapped,
        None: pl.when((day == month) | (day > 12) | (month > 12)).then(as_read.fill_null(swapped)),
    }
    spelling = pl.col("spelling")
    start = (
        pl.when(spelling == "year_last")
        .then(by_order[order])
        .when(spelling.is_not_null())
        .then(as_read)
    )
    candidates = only_where(could_be_written_date(cells), cells)
    return (
        read_written(candidates)
        .with_columns(near=near)
        .with_columns(
            year=pl.when("short_year").then(full_year(year, pl.col("near"))).otherwise(year)
        )
        .with_columns(micros=start + pl.col("clock").fill_null(0))
        .select(
            at=as_datetime(pl.col("micros")),
            precision=pl.when("has_clock")
            .then(_TIME_PRECISION)
            .when(day.is_null())
            .then(pl.lit("month"))
            .otherwise(pl.lit("day")),
            utc=pl.col("zoned").fill_null(False),
        )
    )


def _with_times(moments: pl.DataFrame, times: pl.Series) -> pl.DataFrame:
    micros, utc, takes = pl.col("at").cast(pl.Int64), pl.col("utc"), pl.col("takes")
    # Many exports write a bare day as midnight and keep the real time in its own column.
    bare_day = micros % DAY == 0
    timed = as_datetime(micros + pl.col("clock"))
    return (
        moments.hstack(on_distinct(times.cast(pl.String), _read_times))
        .with_columns(takes=(bare_day & HAS_DAY & ~utc & timed.is_not_null()).fill_null(False))
        .select(
            at=pl.when(takes).then(timed).otherwise("at"),
            precision=pl.when(takes).then(_TIME_PRECISION).otherwise("precision"),
            utc=pl.when(takes).then("zoned").otherwise(utc),
            unreadable="unreadable",
            time_ignored=(pl.col("given") & bare_day & ~takes).fill_null(False),
        )
    )


def _read_times(times: pl.Series) -> pl.DataFrame:
    # In a column of times, 14.30 and 1430 are no ordinary numbers.
    texts = (
        times.str.strip_chars()
        .str.replace(r"^([0-9]{1,2})\.([0-9]{2})\.([0-9]{2})$", "$1:$2:$3")
        .str.replace(r"^([0-9]{1,2})\.([0-9]{2})( [AaPp][.Mm ]+)?$", "$1:$2$3")
        .str.replace(r"^([0-9]{2})([0-9]{2})([0-9]{2})$", "$1:$2:$3")
        .str.replace(r"^([0-9]{1,2})([0-9]{2})(?:\.0+)?( ?[A-Za-z]+)?$", "$1:$2$3")
    )
    # A workbook may store a time on a stand-in day, such as 1899-12-30.
    usable = pl.col("clock_alone") | pl.col("spelling").is_not_null()
    return read_written(texts).select(
        "has_seconds",
        "zoned",
        clock=pl.when(usable).then("clock"),
        given=~is_missing_date(pl.lit(times)),
    )
