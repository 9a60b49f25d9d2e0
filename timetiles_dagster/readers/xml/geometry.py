"""The geometry that a record gives in GeoRSS, GML or the W3C's `geo:lat` and `geo:long`."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import msgspec
import polars as pl

from timetiles_dagster.readers.typed.geometry import Points
from timetiles_dagster.readers.typed.projection import is_north_first
from timetiles_dagster.readers.xml.tree import Element, children, local, text_of

_VOCABULARY = re.compile(r"georss|opengis\.net/gml|wgs84_pos|^(?:geo|gml):")
_SHAPES = {
    **dict.fromkeys(("point", "circle", "Point"), "Point"),
    **dict.fromkeys(("line", "LineString", "Curve"), "LineString"),
    **dict.fromkeys(("polygon", "Polygon", "Surface"), "Polygon"),
    **dict.fromkeys(("box", "Envelope"), "Box"),
    "lat": "Point",
}
_RANKS = ("Point", "LineString", "Polygon", "Box")
_POSITIONS = ("pos", "posList", "coordinates", "lowerCorner", "upperCorner")
_IN_OFFICIAL_ORDER = re.compile("urn:|/def/crs/")


def points_of(records: Sequence[Element], note: Callable[[str], None]) -> pl.Series:
    """Each record's point as WKT, in degrees."""
    found = [_geometry(record) for record in records]
    texts = pl.Series([text for text, _ in found], dtype=pl.String)
    points = Points(note)
    points.own_crs = pl.Series([crs for _, crs in found], dtype=pl.String)
    return points.on(texts) if texts.count() else texts


def _geometry(record: Element) -> tuple[str | None, str]:
    """A record's geometry as GeoJSON, with the system that it is in."""
    shapes = [
        e for e in record.iter() if _VOCABULARY.search(str(e.tag)) and local(e.tag) in _SHAPES
    ]
    for shape in sorted(shapes, key=lambda each: _RANKS.index(_SHAPES[local(each.tag)])):
        around = [shape, *shape.iterancestors()]
        crs = next(filter(None, (each.get("srsName") for each in around)), "")
        with suppress(ValueError, IndexError):
            if positions := _positions(shape, around, crs):
                geometry = _shaped(_SHAPES[local(shape.tag)], positions)
                return msgspec.json.encode(geometry).decode(), crs
    return None, ""


def _positions(shape: Element, around: list[Element], crs: str) -> list[tuple[float, float]]:
    """Its positions, east first. Empty for GML that names no system, whose order is unknown."""
    if local(shape.tag) == "lat":
        east = [float(text_of(each)) for each in children(around[1], "long", "lon")]
        return [(east[0], float(text_of(shape)))]
    is_georss = any("georss" in str(each.tag) for each in around)
    if not (is_georss or crs):
        return []
    outline = next(shape.iter("{*}LinearRing"), shape)
    holders = [each for each in outline.iter() if local(each.tag) in _POSITIONS] or [shape]
    rows = [list(map(float, text_of(each).replace(",", " ").split())) for each in holders]
    stated = (each.get("srsDimension") for each in (holders[0], *around))
    size = max(2, int(next(filter(None, stated), text_of(holders[0]).split()[0].count(",") + 1)))
    pairs = [(row[at], row[at + 1]) for row in rows for at in range(0, len(row) - 1, size)]
    is_official = is_georss or _IN_OFFICIAL_ORDER.search(crs)
    is_swapped = not crs or (is_official and is_north_first(crs))
    return [(east, north) for north, east in pairs] if is_swapped else pairs


def _shaped(kind: str, positions: list[tuple[float, float]]) -> dict[str, Any]:
    if kind == "Box":
        (west, south), (east, north) = positions
        return {"type": "Point", "coordinates": [(west + east) / 2, (south + north) / 2]}
    nested = {"Point": positions[0], "LineString": positions, "Polygon": [positions]}
    return {"type": kind, "coordinates": nested[kind]}
