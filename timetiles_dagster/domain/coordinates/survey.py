"""How well a table's cells fit a way of reading its coordinates, over all rows."""

from collections import Counter
from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.coordinates.degrees import read_degrees
from timetiles_dagster.domain.coordinates.points import PointReading, axis_cells, is_placeholder
from timetiles_dagster.domain.files.table import Table, sound_rows

_NINES = [99.0, 99.9, 99.99, 99.999, 99.9999, 999.0, 999.9, 999.99, 9999.0, 99999.0, 999999.0]
"""Stand-ins for a missing number, with either sign."""


class Survey(NamedTuple):
    """Counts of rows. "Turned" is with latitude and longitude changing places."""

    points: int = 0
    """Two angles, and no placeholder."""
    unordered: int = 0
    """Points that do not say themselves which half is which, and are in range either way round."""
    only_straight: int = 0
    only_turned: int = 0
    out_of_range: int = 0
    """Either way round."""
    west_straight: int = 0
    """In range, with a negative longitude."""
    west_turned: int = 0
    beyond_180: int = 0
    """In range only with longitudes up to 360."""
    letter_o: int = 0
    letter_w: int = 0
    letter_e: int = 0


def survey_points(table: Table, reading: PointReading) -> Survey:
    counts: Counter[str] = Counter()
    for batch in table.batches(reading.fields):
        counts.update(_count(axis_cells(sound_rows(batch), reading)))
    return Survey(**counts)


def _count(cells: pl.DataFrame) -> dict[str, int]:
    angles = {"fixed": cells["fixed"]}
    letters: Counter[str] = Counter()
    for half in ("lat", "lon"):
        written = cells[half]
        angles[half] = written.cast(pl.Float64, strict=False)
        if angles[half].count() == written.count():
            continue
        # Only a letter keeps an angle from reading on both axes.
        angles[f"{half}_as_lat"] = read_degrees(written, "latitude", None)
        angles[f"{half}_as_lon"] = read_degrees(written, "longitude", "east")
        lettered = written.filter(
            angles[f"{half}_as_lat"].is_null() & angles[f"{half}_as_lon"].is_not_null()
        )
        for name, pattern in (("letter_o", "[Oo]"), ("letter_w", "[Ww]"), ("letter_e", "[EL]")):
            letters[name] += int(lettered.str.contains(pattern).sum())

    def angle(half: str, axis: str) -> pl.Expr:
        return pl.col(f"{half}_as_{axis}" if f"{half}_as_{axis}" in angles else half)

    def fits(lat: pl.Expr, lon: pl.Expr) -> pl.Expr:
        return ((lat.abs() <= 90) & lon.is_between(-180, 360)).fill_null(False)

    first, second = (pl.coalesce(angle(h, "lat"), angle(h, "lon")) for h in ("lat", "lon"))
    straight = fits(angle("lat", "lat"), angle("lon", "lon"))
    turned = fits(angle("lon", "lat"), angle("lat", "lon")) & ~pl.col("fixed")
    stand_in = first.abs().is_in(_NINES) | (second.abs().is_in(_NINES) & (second.abs() > 360))
    point = first.is_finite() & second.is_finite() & ~is_placeholder(first, second) & ~stand_in
    counts = (
        pl.LazyFrame(angles)
        .filter(point)
        .select(straight=straight, turned=turned, first=first, second=second)
        .select(
            points=pl.len(),
            unordered=(pl.col("straight") & pl.col("turned")).sum(),
            only_straight=(pl.col("straight") & ~pl.col("turned")).sum(),
            only_turned=(pl.col("turned") & ~pl.col("straight")).sum(),
            out_of_range=(~pl.col("turned") & ~pl.col("straight")).sum(),
            west_straight=(pl.col("straight") & (pl.col("second") < 0)).sum(),
            west_turned=(pl.col("turned") & (pl.col("first") < 0)).sum(),
            beyond_180=(
                (pl.col("straight") | pl.col("turned"))
                & (pl.max_horizontal("first", "second") > 180)
            ).sum(),
        )
        .collect(engine="in-memory")
    )
    return {**counts.row(0, named=True), **letters}
