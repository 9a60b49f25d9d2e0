"""When each row's event starts and ends."""

import polars as pl

from timetiles_dagster.domain.dates import (
    DateFormat,
    join_clock,
    join_parts,
    localize,
    parse_dates,
)
from timetiles_dagster.domain.dates.gregorian import DAY
from timetiles_dagster.domain.dates.moments import HAS_DAY, MOMENT, NO_OFFSET
from timetiles_dagster.domain.dates.parse import range_ends, span_ends
from timetiles_dagster.domain.dates.zones import local_times, localize_each
from timetiles_dagster.domain.reading.decisions import MomentReading, Reading
from timetiles_dagster.domain.values.cells import blank, only_where, patch
from timetiles_dagster.domain.values.columns import ReadColumn
from timetiles_dagster.domain.values.markers import without_missing


def read_times(
    batch: pl.DataFrame, columns: dict[str, ReadColumn], reading: Reading
) -> tuple[pl.DataFrame, pl.Series]:
    """The `occurred_` and `ended_` fields, and the text of each start that cannot be read."""
    start, end, unreadable = read_moments(batch, columns, reading)
    start, end = in_zones(batch, start, end, reading)
    changing = start["clock_change"] | end["clock_change"]
    start, end = (
        moments.select(*MOMENT).hstack(local_times(moments)).select(pl.all().name.prefix(prefix))
        for prefix, moments in (("occurred_", start), ("ended_", end))
    )
    return start.hstack(end).with_columns(clock_change=changing), unreadable


def read_moments(
    batch: pl.DataFrame, columns: dict[str, ReadColumn], reading: Reading
) -> tuple[pl.DataFrame, pl.DataFrame, pl.Series]:
    """Starts and ends as `parse_dates` gives them, and the text of each unreadable start."""
    start = end = MOMENT.to_frame().clear(batch.height).with_columns(utc=False, offset=NO_OFFSET)
    unreadable = blank(batch.height)
    if reading.start:
        days = _days(columns, reading.start)
        start = _parse(days, batch, columns, reading.start, _clocks(columns, reading.start))
        unreadable = patch(unreadable, start["unreadable"], days, without_missing)
    if reading.end is None:
        return start, end, unreadable
    clocks = _clocks(columns, reading.end)
    if clocks is None and reading.start and (spans := _clocks(columns, reading.start)) is not None:
        clocks = ends if (ends := span_ends(spans)).count() else None
    if reading.end.day:
        end = _parse(_days(columns, reading.end), batch, columns, reading.end, clocks)
    elif reading.start:
        end = _end_by_start(start, days, clocks, batch, reading.start)
    if reading.end.is_day_after:
        is_day = pl.col("precision") == "day"
        end = end.with_columns(at=pl.col("at") - pl.duration(days=is_day.cast(pl.Int64)))
    return start, end, unreadable


def in_zones(
    batch: pl.DataFrame, start: pl.DataFrame, end: pl.DataFrame, reading: Reading
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Starts and ends in UTC as far as a zone is known, each with `zone` and `clock_change`."""

    def place(moments: pl.DataFrame, moment: MomentReading | None) -> pl.DataFrame:
        if moment and moment.zone:
            cells = batch[moment.zone.field].str.strip_chars()
            return localize_each(moments, cells, moment.zone.zones, reading.timezone)
        if moment and reading.timezone:
            return localize(moments, reading.timezone)
        return moments.with_columns(clock_change=False, zone=pl.lit(None, pl.String))

    start, end = place(start, reading.start), place(end, reading.end)
    if (
        reading.start
        and reading.end
        and not reading.end.day
        and reading.end.zone != reading.start.zone
    ):
        # Across zones, the clocks alone do not show on which day it ends.
        apart = (pl.col("at") - start["at"]).dt.total_microseconds() % DAY
        first = pl.lit(start["at"]) + pl.duration(microseconds=apart)
        end = end.with_columns(at=pl.when(pl.col("utc") & start["utc"]).then(first).otherwise("at"))
    return start, end


def _days(columns: dict[str, ReadColumn], moment: MomentReading) -> pl.Series:
    parts, format = [columns[field].cells for field in moment.day], moment.format
    if moment.day_in_parts:
        return join_parts(*parts, early_years=format.early_years, language=format.language)
    return parts[0].fill_null(columns[moment.fallback].cells) if moment.fallback else parts[0]


def _parse(
    days: pl.Series,
    batch: pl.DataFrame,
    columns: dict[str, ReadColumn],
    moment: MomentReading,
    clocks: pl.Series | None,
) -> pl.DataFrame:
    parsed = columns[moment.day[0]].dates
    if parsed is not None and clocks is None and not (moment.day_in_parts or moment.fallback):
        return parsed
    years = batch[moment.years] if moment.years else None
    return parse_dates(days, moment.format, times=clocks, years=years)


def _end_by_start(
    start: pl.DataFrame,
    days: pl.Series,
    clocks: pl.Series | None,
    batch: pl.DataFrame,
    moment: MomentReading,
) -> pl.DataFrame:
    """Ends with no day of their own: on the last day of the start's range, or by the clock."""
    clocks = blank(len(days)) if clocks is None else clocks
    if not start["is_range"].any():
        return _end_by_clock(start, clocks)
    last_days, own_clocks = range_ends(only_where(start["is_range"], days), moment.format)
    clocks = own_clocks.fill_null(clocks)
    years = batch[moment.years] if moment.years else None
    by_day = parse_dates(last_days, moment.format, times=clocks, years=years)
    if moment.format.yearless:
        at = pl.col("at")
        is_next_year = at.dt.month() < start["at"].dt.month()
        by_day = by_day.with_columns(
            at=pl.when(is_next_year).then(at.dt.offset_by("1y")).otherwise(at)
        )
    return _end_by_clock(start, clocks).select(
        pl.when(last_days.is_null()).then(name).otherwise(by_day[name]).alias(name)
        for name in (*MOMENT, "offset", "time_ignored")
    )


def _clocks(columns: dict[str, ReadColumn], moment: MomentReading) -> pl.Series | None:
    parts = [columns[field].cells for field in moment.clock]
    if moment.clock_in_parts:
        return join_clock(*parts)
    if moment.clock_in_digits:
        early = parts[0].str.contains("^[0-9]{1,2}$")
        return patch(parts[0], early, parts[0], lambda some: some.str.zfill(4))
    return next(iter(parts), None)


def _end_by_clock(start: pl.DataFrame, clocks: pl.Series | None) -> pl.DataFrame:
    """The first time after the start that the clock shows this: 22:00 to 02:00 ends next day."""
    days = start.select(pl.when(HAS_DAY).then(pl.col("at").dt.date().cast(pl.String))).to_series()
    end = parse_dates(days, DateFormat(), times=clocks)
    at, timed = pl.col("at"), pl.col("precision") != "day"
    # A start in UTC has lost the local day and zone that a bare time would need.
    timed &= pl.col("utc") == start["utc"]
    apart = (at - start["at"]).dt.total_microseconds()
    at = pl.lit(start["at"]) + pl.duration(
        microseconds=pl.when(apart == DAY).then(DAY).otherwise(apart % DAY)
    )
    return end.select(
        at=pl.when(timed).then(at),
        precision=pl.when(timed).then("precision"),
        utc=(timed & pl.col("utc")).fill_null(False),
        offset="offset",
        time_ignored=pl.col("time_ignored") | (~timed & (pl.col("precision") != "day")),
    )
