"""Turn a batch of cells into moments, by the format that was settled for their column."""

import polars as pl

from timetiles_dagster.domain.dates.calendars import as_gregorian
from timetiles_dagster.domain.dates.format import DateFormat
from timetiles_dagster.domain.dates.gregorian import DAY, as_datetime, midnight
from timetiles_dagster.domain.dates.iso import read_common_iso, read_plain_iso
from timetiles_dagster.domain.dates.moments import HAS_DAY, NO_OFFSET
from timetiles_dagster.domain.dates.numbers import OTHER_COMPACT, read_date_numbers
from timetiles_dagster.domain.dates.pattern import read_pattern
from timetiles_dagster.domain.dates.subsets import on_distinct, read_gaps, sparing_repeats
from timetiles_dagster.domain.dates.vocabulary import is_missing_date
from timetiles_dagster.domain.dates.written import could_be_written_date, read_written
from timetiles_dagster.domain.folding import with_plain_digits
from timetiles_dagster.domain.values.cells import blank, flags, only_where

_TIME_PRECISION = pl.when("has_seconds").then(pl.lit("second")).otherwise(pl.lit("minute"))


def parse_dates(
    cells: pl.Series,
    format: DateFormat,
    *,
    times: pl.Series | None = None,
    years: pl.Series | None = None,
) -> pl.DataFrame:
    """One row a cell: `at` (naive; UTC where `utc`), `precision`, `utc`, `offset`, `unreadable`.

    A range gives its start, and `is_range`.
    `years` settles the century of two-digit years. `times` gives the time of day where the date
    has none, or only a zoneless midnight. It adds the column `time_ignored`, which is true
    where a time is unreadable or has no day to go with; the date then stands on its own.
    """
    cells = cells.cast(pl.String)
    moments = parse_plain_dates(cells, format)
    if moments is None:
        moments = _parse_any(cells, format, years)
    return moments if times is None else _with_times(moments, times)


def parse_plain_dates(cells: pl.Series, format: DateFormat) -> pl.DataFrame | None:
    """As `parse_dates`, if every cell is a usable date in one plain ISO shape."""
    if format.pattern is not None or format.calendar != "gregorian":
        return None
    if (read := read_plain_iso(cells)) is None:
        return None
    at, shape = read
    if format.plausible_years and not at.dt.year().is_between(*format.plausible_years).all():
        return None
    height, never = len(cells), flags(len(cells))
    found = at.is_not_null() if at.has_nulls() else ~never
    precision = pl.Series([shape.precision]).new_from_index(0, height)
    return pl.DataFrame(
        {
            "at": at,
            "precision": precision.set(~found, None),
            "utc": found if shape.utc else never,
            "offset": blank(height, pl.Int64),
            "is_range": never,
            "unreadable": never,
        }
    )


def _parse_any(cells: pl.Series, format: DateFormat, years: pl.Series | None) -> pl.DataFrame:
    near = _whole_years(years) if years is not None else blank(len(cells), pl.Int32)
    if format.year_spans:
        cells = cells.str.replace(r"^\s*([0-9]{4})[-/][0-9]{2}\s*$", "$1")
    if format.pattern is not None:
        moments = read_pattern(cells, format.pattern, near).with_columns(is_range=False)
    elif format.calendar != "gregorian":
        moments = _read_written(cells.str.replace(OTHER_COMPACT, "$1-$2-$3"), format, near)
    else:
        readers = [
            lambda rows: _read_written(cells[rows], format, near[rows]),
            lambda rows: read_date_numbers(cells[rows], format.numbers).with_columns(
                is_range=False, offset=NO_OFFSET
            ),
        ]
        moments = read_common_iso(cells).with_columns(is_range=False)
        for read in reversed(readers) if format.numbers else readers:
            moments = read_gaps(moments, cells, read)
    if format.plausible_years:
        is_plausible = pl.col("at").dt.year().is_between(*format.plausible_years)
        moments = moments.with_columns(at=pl.when(is_plausible).then("at"))

    found = pl.col("at").is_not_null()
    unread = cells.filter(moments["at"].is_null()).drop_nulls().unique().to_frame("cell")
    markers = unread.filter(is_missing_date(pl.col("cell")))["cell"]
    return moments.select(
        "at",
        precision=pl.when(found).then("precision"),
        utc=found & pl.col("utc"),
        offset="offset",
        is_range=found & pl.col("is_range"),
        unreadable=~found & ~cells.is_in(markers.implode()).fill_null(True),
    )


def _whole_years(years: pl.Series) -> pl.Series:
    numbers = years.cast(pl.String).str.strip_chars().cast(pl.Float64, strict=False)
    whole = numbers.cast(pl.Int32, strict=False)
    return only_where(whole.is_between(100, 9999), whole)


def range_ends(cells: pl.Series, format: DateFormat) -> pl.DataFrame:
    """The texts `end_day` and `end_clock`, of the cells that have them."""
    return read_written(cells, yearless=format.yearless).select("end_day", "end_clock")


def span_ends(times: pl.Series) -> pl.Series:
    """Of each span of hours in a column of times, the text of its end."""
    return on_distinct(times, _read_times)["end_clock"]


def _read_written(cells: pl.Series, format: DateFormat, near: pl.Series) -> pl.DataFrame:
    if near.count():
        return _read_each_written(cells, format, near)
    return sparing_repeats(cells, lambda some: _read_each_written(some, format, near[: len(some)]))


def _read_each_written(cells: pl.Series, format: DateFormat, near: pl.Series) -> pl.DataFrame:
    year, month, day = pl.col("year"), pl.col("month"), pl.col("day")
    has_order = pl.col("spelling") == "year_last"
    is_swapped = has_order & (month > 12 if format.order is None else format.order == "mdy")
    is_open = has_order & (day != month) & (day <= 12) & (month <= 12) & (format.order is None)
    if not format.yearless and format.calendar == "gregorian":
        cells = only_where(could_be_written_date(cells), cells)
    days = read_written(cells, format.language, yearless=format.yearless).with_columns(
        year=pl.when(pl.col("spelling").is_not_null() & ~is_open).then(year.fill_null(near)),
        month=pl.when(is_swapped).then(day).otherwise(month),
        day=pl.when(is_swapped).then(month).otherwise(day),
        near=near,
    )
    start = midnight(year, month.fill_null(1), day.fill_null(1))
    return as_gregorian(days, format.calendar, format.pivot).select(
        at=as_datetime(start + pl.col("clock").fill_null(0)),
        precision=pl.when("has_clock")
        .then(_TIME_PRECISION)
        .when(month.is_null())
        .then(pl.lit("year"))
        .when(day.is_null())
        .then(pl.lit("month"))
        .otherwise(pl.lit("day")),
        utc=pl.col("zoned").fill_null(False),
        offset="offset",
        is_range=pl.coalesce("end_day", "end_clock").is_not_null(),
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
            offset=pl.when(takes).then("clock_offset").otherwise("offset"),
            is_range="is_range",
            unreadable="unreadable",
            time_ignored=(pl.col("given") & bare_day & ~takes).fill_null(False),
        )
    )


def _read_times(times: pl.Series) -> pl.DataFrame:
    # In a column of times, 14.30 and 1430 are no ordinary numbers.
    texts = (
        with_plain_digits(times)
        .str.strip_chars()
        .str.replace(
            r"^([0-9]{1,2})\.?([0-9]{2}) ?[-–~] ?([0-9]{1,2})\.?([0-9]{2})$", "$1:$2-$3:$4"
        )
        .str.replace(r"^([0-9]{1,2}) ?[-–~] ?([0-9]{1,2})$", "$1:00-$2:00")
        .str.replace(r"^([0-9]{1,2})\.([0-9]{2})\.([0-9]{2})$", "$1:$2:$3")
        .str.replace(r"^([0-9]{1,2})\.([0-9]{2})( [AaPp][.Mm ]+)?$", "$1:$2$3")
        .str.replace(r"^([0-9]{2})([0-9]{2})([0-9]{2}(?:\.[0-9]+)?)$", "$1:$2:$3")
        .str.replace(r"^([0-9]{1,2})([0-9]{2})(?:\.0+)?( ?[A-Za-z]+)?$", "$1:$2$3")
    )
    # A workbook may store a time on a stand-in day, such as 1899-12-30.
    usable = pl.col("clock_alone") | pl.col("spelling").is_not_null()
    return read_written(texts).select(
        "has_seconds",
        "zoned",
        "end_clock",
        clock=pl.when(usable).then("clock"),
        clock_offset="offset",
        given=~is_missing_date(pl.lit(times)),
    )
