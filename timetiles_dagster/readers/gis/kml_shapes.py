"""A placemark's geometry, as GeoJSON."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from timetiles_dagster.readers.gis.features import Geometry, Values, position, text_at
from timetiles_dagster.readers.xml.tree import Element, children, local, text_of


def shape_of(placemark: Element) -> Geometry | None:
    """Its geometry, if it has one. Raises ValueError for coordinates that are no numbers."""
    shapes = []
    for each in placemark.iter(
        "{*}Point", "{*}LineString", "{*}LinearRing", "{*}Polygon", "{*}Location"
    ):
        kind = local(each.tag)
        lines = list(filter(None, map(_positions, each.iter("{*}coordinates"))))
        if kind == "Location":
            axes = (text_at(each, f"{{*}}{axis}") for axis in ("longitude", "latitude"))
            shapes.append({"type": "Point", "coordinates": position(*axes)})
        elif lines and kind == "Point":
            shapes.append({"type": kind, "coordinates": lines[0][0]})
        elif lines and kind == "Polygon":
            shapes.append({"type": kind, "coordinates": lines})
        elif lines and next(each.iterancestors("{*}Polygon"), None) is None:
            shapes.append({"type": "LineString", "coordinates": lines[0]})
    if len(shapes) > 1:
        return {"type": "GeometryCollection", "geometries": shapes}
    return next(iter(shapes), None)


def track_points(placemark: Element) -> Iterator[tuple[str | None, Values, Geometry | None]]:
    """The time, the readings and the position at each point of its gx:Tracks."""
    # Files forget to declare the prefix.
    for track in placemark.iter("{*}Track", "gx:Track"):
        arrays = {
            each.get("name") or "data": iter(map(text_of, each.findall("{*}value")))
            for each in track.iter("{*}SimpleArrayData")
        }
        times, places = (map(text_of, children(track, name)) for name in ("when", "coord"))
        for time, coordinates in zip_longest(times, places, fillvalue=""):
            try:
                at = position(*re.split(r"[\s,]+", coordinates))
            except ValueError:
                at = []
            readings = {name: next(values, None) for name, values in arrays.items()}
            yield time, readings, {"type": "Point", "coordinates": at} if at else None


def _positions(coordinates: Element) -> list[list[float]]:
    text = " ".join(text_of(coordinates).split()).replace(" ,", ",").replace(", ", ",")
    found = [position(*each.split(",")) for each in text.split()]
    # A height may be left out anywhere, and GeoJSON wants it everywhere or nowhere.
    size = max(map(len, found), default=0)
    return [[*each, 0][:size] for each in found]
