"""An event's fields, and how they are written for people and programs."""

import polars as pl

from timetiles_dagster.domain.dates import iso_text
from timetiles_dagster.domain.files.table import ROW

EVENT = pl.Schema(
    {
        ROW: pl.Int64(),
        "id": pl.String(),
        "content_hash": pl.Int64(),
        "rank": pl.Float64(),
        "title": pl.String(),
        "occurred_at": pl.Datetime("us"),
        "occurred_precision": pl.String(),
        "occurred_utc": pl.Boolean(),
        "ended_at": pl.Datetime("us"),
        "ended_precision": pl.String(),
        "ended_utc": pl.Boolean(),
        "latitude": pl.Float64(),
        "longitude": pl.Float64(),
        "location_source": pl.String(),
        "location_precision": pl.String(),
        "data": pl.String(),
        "occurred_local": pl.Datetime("us"),
        "occurred_zone": pl.String(),
        "ended_local": pl.Datetime("us"),
        "ended_zone": pl.String(),
        "typed_dates": pl.String(),
    }
)
MEMBERS = "members"
"""Only an event of a combined dataset has them, as JSON text."""
MEMBER_LIST = pl.List(pl.Struct({"dataset": pl.String, "id": pl.String}))
RESPELT = ("occurred_local", "occurred_zone", "ended_local", "ended_zone", "typed_dates")
"""What the other fields say, in another form. Each is null where that form would be the same."""
MOMENTS = ("occurred", "ended")
MOMENT_PARTS = ("at", "precision", "utc", "local", "zone")
PLACE_FIELDS = ("latitude", "longitude", "location_source", "location_precision")
PUBLIC_FIELDS = ("id", "title", "occurred_at", "ended_at", *PLACE_FIELDS, "file", ROW)
TYPED_FIELDS = (
    *("id", "title"),
    *(f"{moment}_{part}" for moment in MOMENTS for part in MOMENT_PARTS),
    *(*PLACE_FIELDS, "file", ROW),
)
"""A timestamp does not say how exact it is or whether its zone is known, as ISO text does."""


def public_fields(events: pl.DataFrame) -> pl.DataFrame:
    """The PUBLIC_FIELDS, with times as ISO text. The events must have a `file` column."""
    return events.with_columns(map(_moment, MOMENTS)).select(PUBLIC_FIELDS)


def typed_fields(events: pl.DataFrame) -> pl.DataFrame:
    """The TYPED_FIELDS, with local times and zones filled in. The events need a `file` column."""
    local = (pl.coalesce(f"{moment}_local", f"{moment}_at") for moment in MOMENTS)
    zones = (pl.when(f"{m}_utc").then(pl.col(f"{m}_zone").fill_null("UTC")) for m in MOMENTS)
    return events.with_columns(*local, *zones).select(TYPED_FIELDS)


def published(events: pl.DataFrame) -> pl.DataFrame:
    """The public fields, and `data` as JSON text."""
    return public_fields(events).with_columns(events["data"])


def json_lines(events: pl.DataFrame) -> pl.Series:
    # `data` is spliced in as it is, so that no number loses a digit.
    fields = pl.struct(pl.exclude("data")).struct.json_encode().str.strip_suffix("}")
    members = events.get_column(MEMBERS, default=pl.Series([None], dtype=pl.String))
    listed = (f',"{MEMBERS}":' + pl.lit(members)).fill_null("") if members.count() else pl.lit("")
    line = pl.concat_str(fields, listed, pl.lit(',"data":'), pl.col("data"), pl.lit("}"))
    return published(events).select(line).to_series()


def _moment(name: str) -> pl.Expr:
    parts = (pl.col(f"{name}_{part}") for part in ("at", "precision", "utc"))
    return iso_text(*parts).alias(f"{name}_at")
