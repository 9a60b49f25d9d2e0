"""The time zone at each event's location, offline."""

import polars as pl

from timetiles_dagster.domain.dates import localize
from timetiles_dagster.domain.dates.moments import NO_OFFSET
from timetiles_dagster.domain.dates.zones import local_times
from timetiles_dagster.domain.events.event import MOMENTS

# A region or a country may span several zones.
EXACT_ENOUGH = ["point", "address", "city"]
PARTS = ("at", "precision", "utc")


def lacks_zone(moment: str) -> pl.Expr:
    return _has_time(moment) & ~pl.col(f"{moment}_utc")


def in_local_zones(events: pl.DataFrame) -> pl.DataFrame:
    """Times that name no zone become UTC, by the zone where their event is, and get that zone."""
    from tzfpy import get_tz

    wanted = pl.any_horizontal(map(_has_no_named_zone, MOMENTS))
    wanted &= pl.col("location_precision").is_in(EXACT_ENOUGH)
    points = events.filter(wanted).select("longitude", "latitude").unique()
    if points.is_empty():
        return events
    zones = pl.Series([get_tz(*point) or None for point in points.iter_rows()], dtype=pl.String)
    placed = events.with_row_index("order").join(
        points.with_columns(zone=zones), ["longitude", "latitude"], how="left"
    )
    placed = placed.with_columns(zone=pl.when(wanted).then("zone"))
    groups = (
        _localized(group, zone) if zone else group for (zone,), group in placed.group_by("zone")
    )
    return pl.concat(groups).sort("order").drop("order", "zone")


def _has_time(moment: str) -> pl.Expr:
    return pl.col(f"{moment}_precision").is_in(["minute", "second"])


def _has_no_named_zone(moment: str) -> pl.Expr:
    return _has_time(moment) & pl.col(f"{moment}_zone").str.contains("^[-+]").fill_null(True)


def _localized(events: pl.DataFrame, zone: str) -> pl.DataFrame:
    for moment in MOMENTS:
        moved = localize(events.select(**{part: f"{moment}_{part}" for part in PARTS}), zone)
        takes = pl.when(_has_no_named_zone(moment))
        events = events.with_columns(
            *(moved[part].alias(f"{moment}_{part}") for part in PARTS),
            *(
                takes.then(new).otherwise(f"{moment}_{new.name}").alias(f"{moment}_{new.name}")
                for new in local_times(moved.with_columns(offset=NO_OFFSET))
            ),
            clock_change=pl.col("clock_change") | moved["clock_change"],
        )
    return events
