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
def towns() -> pl.DataFrame:
    """`name`, `longitude` and `latitude` of the towns of over 15,000 people, largest first."""
    return _read(TOWNS)


def _read(path: Path) -> pl.DataFrame:
    degrees = pl.col("longitude", "latitude") / UNITS_PER_DEGREE
    return pl.read_parquet(path.read_bytes()).with_columns(degrees)
