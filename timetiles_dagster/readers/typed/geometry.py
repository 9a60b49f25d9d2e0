"""The point that stands for a GeoJSON geometry."""

from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
import polars as pl

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.values.cells import blank, patch
from timetiles_dagster.readers.typed.projection import in_degrees, name_of, reprojected

_MOST_SYSTEMS = 200
_KIND = r'"type"\s*:\s*"(?:(?:Multi)?(?:Point|LineString|Polygon)|GeometryCollection)"'
# Its own members, and not those of a geometry further down in an object.
_OWN_MEMBERS = r'^\{[^{]*"(?:coordinates|geometries)"\s*:|^\{[^{]*"crs"\s*:'
_POINT = r'^\{[^{]*"type"\s*:\s*"Point"[^{]*$'
_POSITION = r'"coordinates"\s*:\s*\[\s*"?([-+.0-9eE]+)"?\s*,\s*"?([-+.0-9eE]+)'


class Points:
    """Gives geometries their points in degrees, and notes what it has converted."""

    def __init__(self, note: Callable[[str], None]) -> None:
        self.crs: str | None = None
        self.own_crs: pl.Series | None = None
        """Of each row in the open batch. Empty for one that names none."""
        self._note = note
        self._systems: set[str] = set()

    def on(self, geometries: pl.Series) -> pl.Series:
        points = _points_on(geometries)
        if self.crs is None and self.own_crs is None:
            return points
        declared = blank(len(points)) if self.own_crs is None else self.own_crs.replace("", None)
        declared = declared.fill_null(self.crs or "null")
        # A geometry that names its own system has been converted by it.
        is_open = points.is_not_null() & ~geometries.str.contains(r'"crs"\s*:\s*\{')
        for crs in declared.filter(is_open).unique(maintain_order=True):
            if not in_degrees(crs):
                points = patch(
                    points, is_open & (declared == crs), points, partial(self._moved, crs)
                )
        return points

    def _moved(self, crs: str, points: pl.Series) -> pl.Series:
        self._systems.add(crs)
        if len(self._systems) > _MOST_SYSTEMS:
            raise BadInputError(
                "unsupported_format",
                f"The file has over {_MOST_SYSTEMS} coordinate systems. Export it in EPSG:4326.",
            )
        moved = reprojected(points, crs)
        if (name := name_of(crs)) is None:
            self._note(
                f"The geometries are in {crs[:120]}, which is no known system, so they give no "
                "coordinates. Export the file in EPSG:4326 to use them."
            )
        else:
            self._note(f"Converted the points from {name[:120]} to degrees of WGS 84.")
            if moved.has_nulls():
                self._note(f"Some geometries do not fit {name[:120]}, and give no coordinates.")
        return moved


def are_geometries(objects: pl.Series) -> pl.Series:
    return objects.str.contains(_KIND) & objects.str.contains(_OWN_MEMBERS)


def _points_on(geometries: pl.Series) -> pl.Series:
    """A WKT point on each geometry, or null where it is empty or broken."""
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
        point = shape(geometry).representative_point()
    except (ShapelyError, ValueError, TypeError, LookupError, AttributeError, OverflowError):
        return None
    if point.is_empty:
        return None
    written = f"POINT ({point.x!r} {point.y!r})"
    if not (crs := geometry.get("crs")):
        return written
    moved: str | None = reprojected(pl.Series([written]), msgspec.json.encode(crs).decode())[0]
    return moved
