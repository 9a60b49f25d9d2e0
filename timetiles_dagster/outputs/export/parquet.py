"""GeoParquet 1.1: a type for each column, and each event's point as WKB."""

import json
from typing import BinaryIO

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from timetiles_dagster.domain.events.typed_columns import geometry_name
from timetiles_dagster.outputs.export.flat import flatten
from timetiles_dagster.outputs.export.selection import Selection

_WKB_POINT = np.dtype([("is_little_endian", "u1"), ("type", "<u4"), ("x", "<f8"), ("y", "<f8")])


def write(selection: Selection, output: BinaryIO) -> None:
    with flatten(selection) as table:
        name = geometry_name(table.names)
        # With no `crs`, the standard means longitude and latitude in WGS84.
        columns = {name: {"encoding": "WKB", "geometry_types": ["Point"]}}
        geo = json.dumps({"version": "1.1.0", "primary_column": name, "columns": columns})
        metadata = {"geo": geo}
        if about := selection.credits.as_json():
            metadata["about"] = json.dumps(about, ensure_ascii=False)
        schema = _with_points(table.typed_without_rows(), name).schema.with_metadata(metadata)
        # With zstd, dictionaries cost time and save no space.
        with pq.ParquetWriter(output, schema, compression="zstd", use_dictionary=False) as writer:
            for rows in table.map(lambda batch: _with_points(table.typed(batch), name)):
                writer.write_table(rows)


def _with_points(events: pl.DataFrame, name: str) -> pa.Table:
    points = np.ones(events.height, _WKB_POINT)
    points["x"], points["y"] = events["longitude"], events["latitude"]
    is_located = np.packbits(events["latitude"].is_not_null().to_numpy(), bitorder="little")
    # `pa.array` would import pandas, which takes half a second.
    buffers = [pa.py_buffer(is_located), pa.py_buffer(points.tobytes())]
    wkb = pa.Array.from_buffers(pa.binary(_WKB_POINT.itemsize), events.height, buffers)
    return events.to_arrow().append_column(name, wkb.cast(pa.binary()))
