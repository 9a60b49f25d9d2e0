"""The outlines and the town names that the page's map is drawn on."""

from typing import Any

import polars as pl

from timetiles_dagster.outputs.html_report.packing import pack_integers, pack_json
from timetiles_dagster.pictures.basemap import UNITS_PER_DEGREE, outlines, towns

TOWNS_EVERYWHERE = 1500


def backdrop(places: pl.DataFrame) -> dict[str, Any]:
    """The whole world, with smaller towns only around these `latitude` and `longitude`."""
    lines = outlines().group_by("line", maintain_order=True).agg(pl.len(), pl.first("is_coast"))
    named = _towns_for(places)
    return {
        "unitsPerDegree": UNITS_PER_DEGREE,
        "lineEnds": pack_integers(lines["len"].cum_sum()),
        "isCoast": pack_integers(lines["is_coast"]),
        "outlines": _points(outlines()),
        "towns": _points(named),
        "townNames": pack_json(named["name"].to_list()),
    }


def _towns_for(places: pl.DataFrame) -> pl.DataFrame:
    square = (pl.col("latitude").floor() * 1000 + pl.col("longitude").floor()).cast(pl.Int64)
    taken = places.select(square.unique()).to_series()
    near = pl.concat(taken + north * 1000 + east for north in (-1, 0, 1) for east in (-1, 0, 1))
    is_large = pl.int_range(pl.len()) < TOWNS_EVERYWHERE
    return towns().filter(is_large | square.is_in(near.implode()))


def _points(frame: pl.DataFrame) -> dict[str, Any]:
    return {
        name: pack_integers((frame[name] * UNITS_PER_DEGREE).round())
        for name in ("longitude", "latitude")
    }
