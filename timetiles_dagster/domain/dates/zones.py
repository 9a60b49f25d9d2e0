"""From the clocks of a dataset's zone, or a row's, to UTC and back."""

from calendar import isleap
from collections.abc import Mapping
from datetime import date, timedelta
from functools import cache
from typing import Literal

import polars as pl

from timetiles_dagster.domain.dates.gregorian import MINUTE, as_datetime
from timetiles_dagster.domain.dates.iso import offset_text
from timetiles_dagster.domain.dates.moments import LACKS_ZONE, MOMENT
from timetiles_dagster.domain.dates.zone_cells import Zone
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.values.cells import blank

_LONGEST_GAP = timedelta(days=1)
_LAST_RULED_YEAR = 2099
"""Polars knows no summer time after this."""
_CALENDAR_CYCLE = 400


def localize(parsed: pl.DataFrame, timezone: str) -> pl.DataFrame:
    """Zoneless times become UTC. A date with no time keeps its day and stays zoneless.

    A time that a clock change skips or repeats takes the offset from before the change, as in
    RFC 5545, and is flagged in `clock_change`. Each gets the `zone`.
    """
    far_ahead = (parsed["at"].dt.year() > _LAST_RULED_YEAR).any()

    def to_utc(at: pl.Expr, repeated: Literal["earliest", "null"]) -> pl.Expr:
        shift = _to_twin_year(at) if far_ahead else pl.duration(days=0)
        zoned = (at - shift).dt.replace_time_zone(timezone, ambiguous=repeated, non_existent="null")
        return zoned.dt.convert_time_zone("UTC").dt.replace_time_zone(None) + shift

    at = pl.col("at")
    try:
        plain = parsed.select(to_utc(at, "null")).to_series()
    except pl.exceptions.PolarsError as error:
        raise UsageError(
            f'"{timezone}" is not a known time zone. Use a name such as Europe/Berlin.'
        ) from error
    changing = pl.when(LACKS_ZONE & plain.is_null()).then(at)
    skipped = to_utc(changing - _LONGEST_GAP, "earliest") + _LONGEST_GAP
    moved = as_datetime(pl.coalesce(plain, to_utc(changing, "earliest"), skipped).cast(pl.Int64))
    return parsed.with_columns(
        at=pl.when(LACKS_ZONE).then(moved).fill_null(at),
        utc=pl.col("utc") | (LACKS_ZONE & moved.is_not_null()),
        clock_change=changing.is_not_null(),
        zone=pl.lit(timezone),
    )


def localize_each(
    parsed: pl.DataFrame, cells: pl.Series, zones: Mapping[str, Zone], default: str | None
) -> pl.DataFrame:
    """As `localize`, in the zone that each row's cell names, or else in `default`."""
    offsets = {cell: zone for cell, zone in zones.items() if isinstance(zone, int)}
    names = {cell: zone for cell, zone in zones.items() if isinstance(zone, str)}
    minutes = pl.lit(cells).replace_strict(offsets, default=None, return_dtype=pl.Int64)
    moved = pl.when(LACKS_ZONE).then(as_datetime(pl.col("at").cast(pl.Int64) - minutes * MINUTE))
    name = pl.lit(cells).replace_strict(names, default=default, return_dtype=pl.String)
    rows = parsed.with_columns(
        at=moved.fill_null(pl.col("at")),
        offset=pl.coalesce(minutes, "offset"),
        utc=pl.col("utc") | moved.is_not_null(),
        clock_change=False,
        zone=pl.when(minutes.is_null()).then(name),
    )
    if not rows["zone"].count():
        return rows
    groups = rows.with_row_index("place").partition_by("zone", as_dict=True)
    placed = (localize(group, zone) if zone else group for (zone,), group in groups.items())
    return pl.concat(placed).sort("place").drop("place")


def local_times(moments: pl.DataFrame) -> pl.DataFrame:
    """The `local` time in each one's `zone`, or else at its `offset`. Null where it is `at` itself.

    Only a moment in UTC has either.
    """
    if not moments["zone"].count() and not (moments["offset"] != 0).any():
        nothing = {"local": MOMENT["at"], "zone": pl.String()}
        return pl.DataFrame({name: blank(moments.height, kind) for name, kind in nothing.items()})
    named = moments.select(pl.when("utc").then("zone")).to_series()
    offsets = moments.select(pl.when("utc", pl.col("offset") != 0).then("offset")).to_series()
    local = pl.select(as_datetime(pl.lit(moments["at"]).cast(pl.Int64) + offsets * MINUTE))
    times = local.to_series()
    for zone in named.drop_nulls().unique():
        rows = (named == zone).arg_true()
        times.scatter(rows, _on_clocks_of(zone, moments["at"].gather(rows)))
    names = {minutes: offset_text(minutes) for minutes in offsets.drop_nulls().unique()}
    spelt = offsets.replace_strict(names, default=None, return_dtype=pl.String)
    return pl.DataFrame({"local": times, "zone": named.fill_null(spelt)})


def _on_clocks_of(zone: str, utc: pl.Series) -> pl.Series:
    at, far_ahead = pl.lit(utc), (utc.dt.year() > _LAST_RULED_YEAR).any()
    shift = _to_twin_year(at) if far_ahead else pl.duration(days=0)
    zoned = (at - shift).dt.replace_time_zone("UTC").dt.convert_time_zone(zone)
    local = zoned.dt.replace_time_zone(None) + shift
    return pl.select(as_datetime(local.cast(pl.Int64))).to_series()


def _to_twin_year(at: pl.Expr) -> pl.Expr:
    """How far back a year lies that has the same calendar, and known clock changes."""
    year = at.dt.year()
    twin = (year % _CALENDAR_CYCLE).replace_strict(_twin_years(), default=None)
    apart = pl.date(year, 1, 1) - pl.date(twin, 1, 1)
    return pl.when(year > _LAST_RULED_YEAR).then(apart).otherwise(pl.duration(days=0))


@cache
def _twin_years() -> dict[int, int]:
    def calendar(year: int) -> tuple[int, bool]:
        return date(year, 1, 1).weekday(), isleap(year)

    latest = {calendar(year): year for year in range(2000, _LAST_RULED_YEAR + 1)}
    return {year: latest[calendar(2000 + year)] for year in range(_CALENDAR_CYCLE)}
