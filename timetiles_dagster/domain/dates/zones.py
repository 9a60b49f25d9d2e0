"""Place times that name no zone in the zone that the user gave."""

from datetime import timedelta
from typing import Literal

import polars as pl

from timetiles_dagster.domain.dates.gregorian import as_datetime
from timetiles_dagster.domain.errors import UsageError

_LONGEST_GAP = timedelta(days=1)


def localize(parsed: pl.DataFrame, timezone: str) -> pl.DataFrame:
    """Zoneless times become UTC. A date with no time keeps its day and stays zoneless.

    A time that a clock change skips or repeats takes the offset from before the change, as in
    RFC 5545, and is flagged in `clock_change`.
    """

    def to_utc(at: pl.Expr, repeated: Literal["earliest", "null"]) -> pl.Expr:
        zoned = at.dt.replace_time_zone(timezone, ambiguous=repeated, non_existent="null")
        return zoned.dt.convert_time_zone("UTC").dt.replace_time_zone(None)

    at = pl.col("at")
    local = (~pl.col("utc") & pl.col("precision").is_in(["minute", "second"])).fill_null(False)
    try:
        plain = parsed.select(to_utc(at, "null")).to_series()
    except pl.exceptions.PolarsError as error:
        raise UsageError(
            f'"{timezone}" is not a known time zone. Use a name such as Europe/Berlin.'
        ) from error
    changing = pl.when(local & plain.is_null()).then(at)
    skipped = to_utc(changing - _LONGEST_GAP, "earliest") + _LONGEST_GAP
    moved = as_datetime(pl.coalesce(plain, to_utc(changing, "earliest"), skipped).cast(pl.Int64))
    return parsed.with_columns(
        at=pl.when(local).then(moved).fill_null(at),
        utc=pl.col("utc") | (local & moved.is_not_null()),
        clock_change=changing.is_not_null(),
    )
