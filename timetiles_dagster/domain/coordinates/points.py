"""A batch's coordinates, read as planned."""

import polars as pl

from timetiles_dagster.domain.coordinates.degrees import LetterO, has_letter, read_degrees
from timetiles_dagster.domain.coordinates.pairs import split_pairs
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.values.cells import blank, flags, patch
from timetiles_dagster.domain.values.markers import is_missing

_PLACEHOLDERS = [(0, 0), (-1, -1), (90, 180), (-90, -180)]
"""What systems store for "unknown". Others, such as -999, are out of range anyway."""

Signs = tuple[int | None, int | None]
"""The factor for positive values, and that for negative ones. None gives no point."""
_AS_WRITTEN: Signs = (1, 1)


class PointReading(Model):
    """How coordinates are read: from one `pair`, or from the fields of each axis."""

    latitude: list[str]
    longitude: list[str]
    pair: str | None = None
    longitude_first: bool = False
    """In a pair that does not say itself."""
    to_360: bool = False
    """Whether longitudes run from 0 to 360."""
    letter_o: LetterO | None = None
    latitude_signs: Signs = _AS_WRITTEN
    longitude_signs: Signs = _AS_WRITTEN

    @property
    def fields(self) -> list[str]:
        return [self.pair] if self.pair else [*self.latitude, *self.longitude]


def axis_cells(batch: pl.DataFrame, reading: PointReading) -> pl.DataFrame:
    """`lat` and `lon` as text, and `fixed` where a pair says itself which is which."""
    if reading.pair is None:
        return batch.select(
            lat=_joined(reading.latitude), lon=_joined(reading.longitude), fixed=False
        )
    lat, lon = ("second", "first") if reading.longitude_first else ("first", "second")
    return split_pairs(batch[reading.pair]).select(
        lat=pl.coalesce("lat", lat), lon=pl.coalesce("lon", lon), fixed=pl.col("lat").is_not_null()
    )


def _joined(fields: list[str]) -> pl.Expr:
    if len(fields) == 1:
        return pl.col(fields[0])
    # Without the degrees, the minutes would pass for them.
    parts = pl.concat_str(fields, separator=" ", ignore_nulls=True)
    return pl.when(pl.col(fields[0]).is_not_null()).then(parts)


def _signed(degrees: pl.Expr, cells: pl.Series, signs: Signs) -> pl.Expr:
    """The degrees with the sign of their column's name, unless a cell has its own letter."""
    if signs == _AS_WRITTEN:
        return degrees
    written = pl.col(cells.name)
    factor = pl.when(written > 0).then(signs[0]).otherwise(signs[1])
    return pl.when((written == 0) | has_letter(cells)).then(degrees).otherwise(degrees * factor)


def is_placeholder(lat: pl.Expr, lon: pl.Expr) -> pl.Expr:
    return pl.any_horizontal(
        ((lat - north).abs() < 1e-6) & ((lon - east).abs() < 1e-6) for north, east in _PLACEHOLDERS
    )


def read_points(batch: pl.DataFrame, reading: PointReading | None) -> pl.DataFrame:
    """`latitude` and `longitude`, both or neither, and `bad_coordinates`."""
    if reading is None:
        nothing = blank(batch.height, pl.Float64)
        frame = pl.DataFrame({"latitude": nothing, "longitude": nothing})
        return frame.with_columns(bad_coordinates=pl.lit(False))
    cells = axis_cells(batch, reading)
    degrees = pl.DataFrame(
        {
            "lat": read_degrees(cells["lat"], "latitude", reading.letter_o),
            "lon": read_degrees(cells["lon"], "longitude", reading.letter_o),
        }
    )
    lat, lon = pl.col("lat"), pl.col("lon")
    if reading.to_360:
        # Rounding removes the noise of the subtraction, far below a millimetre.
        lon = pl.when((lon > 180) & (lon <= 360)).then((lon - 360).round(10)).otherwise(lon)
    usable = (lat.abs() <= 90) & (lon.abs() <= 180) & ~is_placeholder(lat, lon)
    lat = _signed(lat, cells["lat"], reading.latitude_signs)
    lon = _signed(lon, cells["lon"], reading.longitude_signs)
    usable &= lat.is_not_null() & lon.is_not_null()
    points = degrees.select(latitude=pl.when(usable).then(lat), longitude=pl.when(usable).then(lon))

    bad = flags(batch.height)
    unplaced = points["latitude"].is_null()
    for field in [reading.pair] if reading.pair else [reading.latitude[0], reading.longitude[0]]:
        written = unplaced & batch[field].is_not_null()
        bad = patch(bad, written & ~bad, batch[field], lambda s: ~is_missing(s.str.strip_chars()))
    return points.with_columns(bad_coordinates=bad)
