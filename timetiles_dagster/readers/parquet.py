"""Parquet and GeoParquet, read batch by batch."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
import polars as pl

from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.files.limits import check_limit
from timetiles_dagster.domain.files.table import BatchSink, Layout
from timetiles_dagster.domain.values.cells import flags
from timetiles_dagster.readers.formats import damaged
from timetiles_dagster.readers.reader import one_table
from timetiles_dagster.readers.shape.names import unique_names
from timetiles_dagster.readers.shape.notes import REPLACED_CHARACTERS
from timetiles_dagster.readers.typed.json_texts import signed_exponents
from timetiles_dagster.readers.typed.projection import in_degrees
from timetiles_dagster.readers.typed.writer import Writer

if TYPE_CHECKING:
    import pyarrow as pa

_BATCH_ROWS = 50_000
_BATCH_BYTES = 32_000_000
_ESCAPED_NUL = r"((?:^|[^\\])(?:\\\\)*)\\u0000"
_encode = msgspec.json.Encoder(decimal_format="number", enc_hook=str).encode


list_sheets = one_table


def read_sheet(path: Path, sheet: str | None, options: FileOptions, sink: BatchSink) -> Layout:
    import pyarrow as pa
    import pyarrow.parquet as pq

    from timetiles_dagster.readers.parquet_size import row_bytes

    writer = Writer(options.limits, sink)
    try:
        with pq.ParquetFile(path) as file:
            facts, schema = file.metadata, file.schema_arrow
            check_limit(options.limits, "rows", facts.num_rows)
            check_limit(options.limits, "columns", len(schema))
            written = {at: name for at, name in enumerate(schema.names) if name.strip()}
            names, notes = unique_names(written, list(range(len(schema))))
            writer.notes |= dict.fromkeys(notes)
            geometries = _geometry_columns(schema.metadata or {}, writer)
            rows = min(_BATCH_ROWS, max(1, _BATCH_BYTES // row_bytes(path, facts, options.limits)))
            # Building an array from Python values would import pandas.
            empty = [pa.record_batch([pa.nulls(0, kind) for kind in schema.types], schema=schema)]
            for batch in file.iter_batches(rows) if facts.num_rows else empty:
                batch.validate(full=True)
                for name, values in zip(names, batch.columns, strict=True):
                    add_column(writer, name.replace("\0", "\ufffd"), values, name in geometries)
                writer.flush(batch.num_rows)
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise damaged(error) from error
    return writer.layout(keys_are_optional=False)


class _GeoColumn(msgspec.Struct):
    encoding: str = "WKB"
    crs: dict[str, Any] | str | None = None


class _Geo(msgspec.Struct):
    columns: dict[str, _GeoColumn] = {}


def _geometry_columns(metadata: dict[bytes, bytes], writer: Writer) -> set[str]:
    columns = msgspec.json.decode(metadata.get(b"geo", b"{}"), type=_Geo).columns
    for column in columns.values():
        if isinstance(column.crs, dict) and column.crs.get("type") != "GeographicCRS":
            writer.declare_projection(str(column.crs.get("name", "another system")))
        elif isinstance(column.crs, str) and not in_degrees(column.crs):
            writer.declare_projection(column.crs)
    return {name for name, column in columns.items() if column.encoding == "WKB"}


def add_column(writer: Writer, name: str, values: "pa.Array[Any]", is_geometry: bool) -> None:
    import pyarrow as pa

    if is_geometry:
        import shapely

        shapes = shapely.from_wkb(values.to_pylist(), on_invalid="fix")
        if shapely.is_missing(shapes).sum() > values.null_count:
            writer.note(f'Some geometries in "{name}" are broken, and were left empty.')
        writer.add_json((name,), pl.Series(shapely.to_geojson(shapes).tolist(), dtype=pl.String))
    elif pa.types.is_decimal(values.type):
        digits = [None if value is None else f"{value:f}" for value in values.to_pylist()]
        writer.add_json((name,), pl.Series(digits, dtype=pl.String))
    elif pa.types.is_nested(values.type) or isinstance(values.type, pa.BaseExtensionType):
        items = values.to_pylist(maps_as_pydicts="strict")
        texts = pl.Series(list(map(_encode, items)), dtype=pl.Binary).cast(pl.String)
        while texts.str.contains(_ESCAPED_NUL).any():
            texts = texts.str.replace_all(_ESCAPED_NUL, "${1}\ufffd")
            writer.note(REPLACED_CHARACTERS)
        writer.add_json((name,), texts.set(texts == "null", None))
    else:
        if pa.types.is_timestamp(values.type) and values.type.tz:
            values = values.cast(pa.timestamp(values.type.unit, "UTC"))
        column = pl.Series(values)
        is_literal = column.dtype.is_numeric() or column.dtype == pl.Boolean
        writer.add_cells((name,), _as_text(column, name, writer), flags(len(column), is_literal))


def _as_text(column: pl.Series, name: str, writer: Writer) -> pl.Series:
    kind = column.dtype
    if kind.is_float():
        finite = column.set(column.is_finite().not_().fill_null(False), None)
        return signed_exponents(finite.cast(pl.String))
    if isinstance(kind, pl.Datetime):
        return column.dt.to_string("%Y-%m-%dT%H:%M:%S%.f" + ("Z" if kind.time_zone else ""))
    if kind == pl.Time:
        return column.dt.to_string("%H:%M:%S%.f")
    if kind == pl.Duration:
        return column.dt.to_string("iso")
    if kind == pl.Binary:
        writer.note(f'The column "{name}" holds bytes, which are kept as base64.')
        return column.bin.encode("base64")
    texts = column.cast(pl.String)
    if texts.str.contains("\0", literal=True).any():
        writer.note(REPLACED_CHARACTERS)
        return texts.str.replace_all("\0", "\ufffd", literal=True)
    return texts
