"""A moment is three columns: `at`, its `precision`, and whether it is in `utc`."""

import polars as pl

MOMENT = pl.Schema({"at": pl.Datetime("us"), "precision": pl.String(), "utc": pl.Boolean()})

NO_OFFSET = pl.lit(None, pl.Int64)
"""As parsed, it also has the `offset` that it was written with, in minutes east of Greenwich."""

HAS_DAY = ~pl.col("precision").is_in(["year", "month"])
HAS_TIME = pl.col("precision").is_in(["minute", "second"])
LACKS_ZONE = (~pl.col("utc") & HAS_TIME).fill_null(False)
"""A time of day that names no zone."""


def wall_clock(zone: str) -> pl.Expr:
    """As the clocks of this zone show it. A moment with no zone stays as written."""
    local = pl.col("at").dt.replace_time_zone("UTC").dt.convert_time_zone(zone)
    return pl.when("utc").then(local.dt.replace_time_zone(None)).otherwise("at")
