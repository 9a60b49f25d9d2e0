"""GeoJSON features as records."""

import msgspec
from msgspec import Raw

from timetiles_dagster.readers.typed.geometry import in_degrees
from timetiles_dagster.readers.typed.json_texts import Record
from timetiles_dagster.readers.typed.repeated_keys import whole_record
from timetiles_dagster.readers.typed.writer import Writer

_FEATURE = Raw(b'"Feature"')
_NULL = Raw(b"null")


def is_feature(record: Record) -> bool:
    return record.get("type") == _FEATURE and ("geometry" in record or "properties" in record)


def flatten_feature(record: Record, writer: Writer) -> Record:
    """A feature's properties are its columns, beside its id and its geometry."""
    properties = record.get("properties", _NULL)
    if not is_feature(record) or not (properties == _NULL or memoryview(properties)[0] == ord("{")):
        return record
    heed_crs(record.get("crs"), writer)
    columns = {} if properties == _NULL else whole_record(properties)
    if "geometry" in columns:
        columns["properties.geometry"] = columns.pop("geometry")
    for key, value in record.items():
        if key not in ("type", "properties", "crs") and columns.setdefault(key, value) != value:
            columns[f"feature.{key}"] = value
    return columns


def heed_crs(crs: Raw | None, writer: Writer) -> None:
    if crs is not None and not in_degrees(declared := bytes(crs).decode()):
        writer.declare_projection(msgspec.json.format(declared, indent=0))
