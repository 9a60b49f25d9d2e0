"""GeoJSON features and Esri's as records."""

import msgspec
from msgspec import Raw

from timetiles_dagster.domain.files.json_cells import Record
from timetiles_dagster.readers.json.esri import as_geojson, is_esri_feature
from timetiles_dagster.readers.typed.json_texts import as_json, is_object, members_of
from timetiles_dagster.readers.typed.projection import in_degrees
from timetiles_dagster.readers.typed.repeated_keys import whole_record
from timetiles_dagster.readers.typed.writer import OWN_CRS

_FEATURE = Raw(b'"Feature"')
_NULL = Raw(b"null")


def is_feature(record: Record) -> bool:
    is_geojson = record.get("type") == _FEATURE and ("geometry" in record or "properties" in record)
    return is_geojson or is_esri_feature(record)


def flatten_feature(record: Record) -> Record:
    """A feature's properties are its columns, beside its id and its geometry."""
    if is_esri_feature(record):
        record = as_geojson(record)
    elif not is_feature(record):
        return record
    properties = record.get("properties", _NULL)
    if properties != _NULL and not is_object(properties):
        return record
    columns = {} if properties == _NULL else whole_record(properties)
    if "geometry" in columns and ("type" in record or "geometry" in record):
        columns["properties.geometry"] = columns.pop("geometry")
    for key, value in record.items():
        if key not in ("type", "properties", "crs") and columns.setdefault(key, value) != value:
            columns[f"feature.{key}"] = value
    if crs := projection_of(record.get("crs")):
        columns[OWN_CRS] = as_json(crs)
    return columns


def projection_of(crs: Raw | None) -> str | None:
    """What a `crs` or a `spatialReference` declares, unless that is degrees of WGS 84."""
    if crs is None:
        return None
    members = members_of(crs)
    if code := members.get("latestWkid") or members.get("wkid"):
        declared = "EPSG:" + bytes(code).decode().strip('"')
    elif (wkt := members.get("wkt")) and memoryview(wkt)[0] == ord('"'):
        declared = msgspec.json.decode(wkt, type=str)
    else:
        declared = msgspec.json.format(bytes(crs).decode(), indent=0)
    return None if in_degrees(declared) else declared


def with_crs(records: list[Raw], crs: Raw | None) -> list[Raw]:
    """The features, each with its collection's system, or they would pass for being in degrees."""
    if crs is None or not projection_of(crs):
        return records
    return [
        as_json({"crs": crs} | record) if is_feature(record := members_of(each)) else each
        for each in records
    ]
