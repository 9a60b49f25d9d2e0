"""Esri JSON, as ArcGIS answers with `f=json`."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from typing import Any

import msgspec
from msgspec import Raw

from timetiles_dagster.domain.files.json_cells import Record, decode_record
from timetiles_dagster.readers.typed.json_texts import as_json, is_object, members_of

_MEMBERS = {"attributes", "geometry", "centroid", "symbol", "popupInfo", "crs"}
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class _Field(msgspec.Struct):
    name: str
    type: str = ""


def is_esri_feature(record: Record) -> bool:
    return "attributes" in record and record.keys() <= _MEMBERS and is_object(record["attributes"])


def as_geojson(record: Record) -> Record:
    """Its members under GeoJSON's names. A geometry of no known kind stays as it is."""
    feature = {"properties": record["attributes"]}
    feature |= {key: value for key, value in record.items() if key != "attributes"}
    with suppress(LookupError, TypeError, ValueError, AttributeError, OverflowError):
        geometry = msgspec.json.decode(record["geometry"])
        feature["geometry"] = as_json(_geometry(geometry))
        if own := geometry.get("spatialReference"):
            feature["crs"] = as_json(own)
    return feature


def with_dates(features: list[Raw], fields: Raw | None) -> list[Raw]:
    """The features with ISO moments in place of the numbers that `fields` declares as dates."""
    try:
        declared = msgspec.json.decode(fields or b"[]", type=list[_Field])
    except msgspec.DecodeError:
        return features
    names = [field.name for field in declared if field.type == "esriFieldTypeDate"]
    return [_with_dates(each, names) for each in features] if names else features


def _with_dates(feature: Raw, names: list[str]) -> Raw:
    if not is_esri_feature(record := members_of(feature)):
        return feature
    attributes = decode_record(record["attributes"])
    for name in names:
        with suppress(KeyError, ValueError, OverflowError):
            moment = _EPOCH + timedelta(milliseconds=int(bytes(attributes[name])))
            attributes[name] = as_json(moment)
    return as_json(record | {"attributes": as_json(attributes)})


def _geometry(esri: dict[str, Any]) -> dict[str, Any] | None:
    if "x" in esri:
        if esri["x"] in (None, "NaN"):
            return None
        return {"type": "Point", "coordinates": [esri[axis] for axis in "xyz" if axis in esri]}
    if "points" in esri:
        return {"type": "MultiPoint", "coordinates": _positions(esri["points"])}
    if "paths" in esri:
        return {"type": "MultiLineString", "coordinates": list(map(_positions, esri["paths"]))}
    if "rings" not in esri:
        west, south, east, north = (esri[key] for key in ("xmin", "ymin", "xmax", "ymax"))
        ring = [[west, south], [east, south], [east, north], [west, north], [west, south]]
        return {"type": "Polygon", "coordinates": [ring]}
    polygons: list[list[list[list[float]]]] = []
    for ring in map(_positions, esri["rings"]):
        # An outline runs clockwise, and its holes follow it the other way round.
        turn = sum((b[0] - a[0]) * (b[1] + a[1]) for a, b in pairwise(ring))
        if turn > 0 or not polygons:
            polygons.append([])
        polygons[-1].append(ring)
    return {"type": "MultiPolygon", "coordinates": polygons}


def _positions(written: list[list[float]]) -> list[list[float]]:
    """Each one's x and y. A third number may be a height or a measure, and may be null."""
    return [position[:2] for position in written]
