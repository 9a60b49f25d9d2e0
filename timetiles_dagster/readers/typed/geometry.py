"""The point that stands for a GeoJSON geometry."""

import re
from typing import Any

import msgspec
import polars as pl

from timetiles_dagster.domain.values.cells import patch

_KIND = r'"type"\s*:\s*"(?:(?:Multi)?(?:Point|LineString|Polygon)|GeometryCollection)"'
# Its own members, and not those of a geometry further down in an object.
_OWN_MEMBERS = r'^\{[^{]*"(?:coordinates|geometries)"\s*:|^\{[^{]*"crs"\s*:'
_POINT = r'^\{[^{]*"type"\s*:\s*"Point"[^{]*$'
_POSITION = r'"coordinates"\s*:\s*\[\s*"?([-+.0-9eE]+)"?\s*,\s*"?([-+.0-9eE]+)'
# WGS 84, and the national systems in degrees that lie within about two metres of it.
_IN_DEGREES = re.compile(
    r"CRS:?8[34]|\b(?:4326|4979|4258|4937|4269|6318|4617|4283|7844|4167|4674|4171|4612|6668|4490)\b",
    re.IGNORECASE,
)


def are_geometries(objects: pl.Series) -> pl.Series:
    return objects.str.contains(_KIND) & objects.str.contains(_OWN_MEMBERS)


def in_degrees(crs: str) -> bool:
    """Whether a GeoJSON `crs` member declares longitudes and latitudes, or nothing."""
    return crs == "null" or bool(_IN_DEGREES.search(crs))


def points_on(geometries: pl.Series) -> pl.Series:
    """A WKT point on each geometry, or null where it is empty, broken or not in degrees."""
    position = geometries.str.extract_groups(_POSITION).struct.unnest()
    points = "POINT (" + position["1"] + " " + position["2"] + ")"
    shapes = geometries.is_not_null() & ~geometries.str.contains(_POINT)
    return patch(points, shapes, geometries, _points_on_shapes)


def _points_on_shapes(geometries: pl.Series) -> pl.Series:
    return pl.Series(list(map(_point_on, geometries.to_list())), dtype=pl.String)


def _point_on(text: str) -> str | None:
    from shapely.errors import ShapelyError
    from shapely.geometry import shape

    try:
        geometry: dict[str, Any] = msgspec.json.decode(text)
        if not in_degrees(msgspec.json.encode(geometry.get("crs")).decode()):
            return None
        point = shape(geometry).representative_point()
    except (ShapelyError, ValueError, TypeError, LookupError, AttributeError, OverflowError):
        return None
    return None if point.is_empty else f"POINT ({point.x!r} {point.y!r})"
