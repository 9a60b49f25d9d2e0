"""What maps are drawn on: Natural Earth's outlines at 1:50 million, and GeoNames' towns."""

from functools import cache
from pathlib import Path

import polars as pl

OUTLINES = Path(__file__).with_name("outlines.parquet")
TOWNS = Path(__file__).with_name("towns.parquet")
UNITS_PER_DEGREE = 1000
CREDIT = "Natural Earth · GeoNames (CC BY 4.0)"


@cache
def outlines() -> pl.DataFrame:
    """`longitude` and `latitude` along each `line`, which is a border unless it `is_coast`.

    A coast is a ring, and a ring inside another is water. No line crosses the 180th meridian.
    """
    return _read(OUTLINES)


@cache
def extents() -> pl.DataFrame:
    """The outlines, with only the least and the greatest `longitude` and `latitude` of each."""
    ends = (pl.concat_arr(pl.min(a), pl.max(a)) for a in ("longitude", "latitude"))
    return outlines().group_by("line", "is_coast").agg(ends)


@cache
def towns() -> pl.DataFrame:
    """`name`, `longitude` and `latitude` of the towns of over 15,000 people, largest first."""
    return _read(TOWNS)


def _read(path: Path) -> pl.DataFrame:
    degrees = pl.col("longitude", "latitude") / UNITS_PER_DEGREE
    return pl.read_parquet(path.read_bytes()).with_columns(degrees)
