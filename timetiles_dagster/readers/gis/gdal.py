"""Layers that GDAL reads, in a child process: on a damaged file it may crash or never end."""

import errno
import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl
import pyarrow as pa
import pyogrio

from timetiles_dagster.domain.files.file_options import Limits
from timetiles_dagster.domain.files.limits import check_limit
from timetiles_dagster.domain.files.table import BatchSink, Layout
from timetiles_dagster.readers.formats import damaged
from timetiles_dagster.readers.gis.layer import GEOMETRY, any_like_a_date
from timetiles_dagster.readers.parquet import add_column
from timetiles_dagster.readers.shape.names import unique_names
from timetiles_dagster.readers.typed.writer import Writer

_DRIVERS = {".shp": "ESRI Shapefile", ".gpkg": "GPKG"}
_CHILD = Path(__file__).with_name("gdal_child.py")
_BASE_SECONDS = 30
_SLOWEST_BYTES_A_SECOND = 200_000
_BATCH_ROWS = 20_000
_STYLES = ("layer_styles", "qgis_projects")
_UNDEFINED = re.compile(r'\w+\["Undefined')
"""How a GeoPackage says that a layer has no coordinate system."""
_NO_SYSTEM = (
    "The layer names no coordinate system, as a .prj file would, so its coordinates are taken "
    "for degrees of WGS 84. If they are not, export it again with its system."
)


@dataclass
class GdalLayer:
    table: pa.Table
    encoding: str | None
    """If set, its texts are the file's bytes, given as Latin-1."""
    name: str
    crs: str | None
    geometry: str | None
    """The name of the column that holds the shapes."""
    warnings: list[str]
    error: str | None

    @property
    def rows(self) -> int:
        """How many it has. A layer that cannot be read counts one, so as not to pass for empty."""
        return 1 if self.error else int(self.table.num_rows)

    def may_hold_dates(self) -> bool:
        plain = (values for values in self.table.columns if not pa.types.is_binary(values.type))
        texts = (pl.Series(_readable(values, None)).cast(pl.String) for values in plain)
        return self.name not in _STYLES and (bool(self.error) or any_like_a_date(texts))

    def write(self, limits: Limits, sink: BatchSink) -> Layout:
        if self.error:
            cause = "the shapes, columns or coordinate system of the layer cannot be read"
            raise damaged(cause) from RuntimeError(self.error)
        check_limit(limits, "rows", self.rows)
        writer, shapes = Writer(limits, sink), [self.geometry] if self.geometry else []
        fields = self.table.drop_columns(shapes)
        written = [GEOMETRY for _ in shapes]
        written += [_decoded(name.encode(), self.encoding) for name in fields.column_names]
        names, notes = unique_names(dict(enumerate(written)), list(range(len(written))))
        notes += [f"GDAL, which reads this format, says: {each}" for each in self.warnings]
        if self.crs and not _UNDEFINED.match(self.crs):
            writer.declare_projection(self.crs)
        elif shapes:
            notes.append(_NO_SYSTEM)
        writer.notes |= dict.fromkeys(notes)
        for at in range(0, max(self.rows, 1), _BATCH_ROWS):
            for name, column in zip(names[len(shapes) :], fields.columns, strict=True):
                values = _readable(column.slice(at, _BATCH_ROWS), self.encoding)
                if pa.types.is_string(values.type) and "\ufffd" in pl.Series(values).str.join()[0]:
                    writer.note("Some characters could not be read, and became \ufffd.")
                add_column(writer, name, values, is_geometry=False)
            for column in self.table.select(shapes).columns:
                add_column(writer, GEOMETRY, column.slice(at, _BATCH_ROWS), is_geometry=True)
            writer.flush(min(self.rows - at, _BATCH_ROWS))
        return writer.layout(keys_are_optional=False, features=True)


def read_layers(
    parts: dict[str, Path], limits: Limits, encoding: str | None = None
) -> dict[str, GdalLayer]:
    """The layers in `parts`: the files by suffix, the main one first. GDAL sees no others."""
    with TemporaryDirectory(prefix="timetiles-") as folder:
        for suffix, part in parts.items():
            shutil.copyfile(part, Path(folder, f"map{suffix}"))
        report = _run_child(folder, parts, limits, encoding)
        check_limit(limits, "unpacked_bytes", report["bytes"])
        return {
            each["name"]: GdalLayer(
                pa.table({}) if each["error"] else _mapped(Path(folder, str(at))), encoding, **each
            )
            for at, each in enumerate(report["layers"])
        }


def _run_child(folder: str, parts: dict[str, Path], limits: Limits, encoding: str | None) -> Any:
    suffix, size = next(iter(parts)), sum(part.stat().st_size for part in parts.values())
    options = {
        # Other drivers, and virtual tables, open the files and addresses that a file names.
        "GDAL_SKIP": ",".join(name for name in pyogrio.list_drivers() if name != _DRIVERS[suffix]),
        "OGR_SQLITE_STATIC_VIRTUAL_OGR": "NO",
        "PROJ_NETWORK": "OFF",
        "SHAPE_RESTORE_SHX": str(".shx" not in parts),
    }
    bounds = map(str, (limits.rows, limits.unpacked_bytes))
    try:
        child = subprocess.run(
            [sys.executable, "-P", _CHILD, f"map{suffix}", encoding or "", *bounds],
            cwd=folder,
            env=os.environ | options,
            capture_output=True,
            timeout=_BASE_SECONDS + size / _SLOWEST_BYTES_A_SECOND,
        )
    except subprocess.TimeoutExpired:
        raise damaged("reading it does not end") from None
    if child.returncode == errno.ENOSPC:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    if child.returncode:
        cause = "its layers cannot be opened"
        raise damaged(cause) from RuntimeError(child.stderr.decode(errors="replace"))
    return json.loads(child.stdout)


def _mapped(path: Path) -> pa.Table:
    """An Arrow file's table, mapped so that it takes no memory and outlasts the file's name."""
    return pa.ipc.open_stream(pa.memory_map(str(path))).read_all()


def _readable(column: "pa.ChunkedArray[Any]", encoding: str | None) -> "pa.Array[Any]":
    """The column with its texts decoded, as GDAL hands on their bytes unchecked."""
    if not pa.types.is_string(column.type):
        return column.combine_chunks()
    cells = column.cast(pa.binary()).to_pylist()
    return pa.array([_decoded(cell, encoding) if cell else None for cell in cells], pa.string())


def _decoded(written: bytes, encoding: str | None) -> str:
    text = written.decode(errors="replace")
    return text.encode("latin-1", "replace").decode(encoding, "replace") if encoding else text
