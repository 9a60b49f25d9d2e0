"""The script that `gdal` runs, which copies each layer to an Arrow file.

It imports nothing of this package, so that it starts quickly.
"""

import errno
import json
import sys
import warnings
from typing import Any

import pyarrow as pa
from pyogrio import list_layers, raw, read_info

_BATCH_ROWS = 20_000
_MOST_WARNINGS = 3
_ROW_COUNTERS = ("", "fid", "ogc_fid")
"""A key of any other name is the author's own, and is kept."""
_CURVES = range(8, 18)
"""The kinds of WKB that GeoJSON lacks."""


class Copier:
    def __init__(self, path: str, encoding: str, most_rows: str, most_bytes: str) -> None:
        self.path, self.bytes = path, 0
        self._encoding = "ISO-8859-1" if encoding else None
        self._most_rows, self._most_bytes = int(most_rows), int(most_bytes)

    def copy(self, name: str, target: str) -> dict[str, Any]:
        layer = {"name": name, "crs": None, "geometry": None, "error": None}
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                layer |= self._copy(name, target)
            except Exception as error:
                if isinstance(error, OSError) and error.errno == errno.ENOSPC:
                    sys.exit(errno.ENOSPC)
                layer["error"] = str(error) or "unreadable"
        said = (str(each.message)[:200] for each in caught if each.category is RuntimeWarning)
        return {**layer, "warnings": list(dict.fromkeys(said))[:_MOST_WARNINGS]}

    def _copy(self, name: str, target: str) -> dict[str, str | None]:
        key = read_info(self.path, layer=name, encoding=self._encoding)["fid_column"]
        with (
            raw.open_arrow(
                self.path,
                layer=name,
                encoding=self._encoding,
                return_fids=key.lower() not in _ROW_COUNTERS,
                batch_size=_BATCH_ROWS,
                use_pyarrow=True,
                datetime_as_string=True,
            ) as (facts, batches),
            pa.ipc.new_stream(target, batches.schema) as copy,
        ):
            geometry = facts["geometry_type"] and (facts["geometry_name"] or "wkb_geometry")
            rows = 0
            for batch in batches:
                copy.write(self._straightened(batch, name, geometry, rows) if geometry else batch)
                rows += batch.num_rows
                self.bytes += batch.nbytes
                if rows > self._most_rows or self.bytes > self._most_bytes:
                    break
        return {"crs": facts["crs"], "geometry": geometry}

    def _straightened(self, batch: pa.RecordBatch, layer: str, column: str, start: int) -> Any:
        """The batch with its curves as lines, which only pyogrio's slower way of reading gives."""
        shapes = filter(None, batch[column].to_pylist())
        kinds = (int.from_bytes(each[1:5], "little" if each[0] else "big") for each in shapes)
        if not any(kind % 1000 in _CURVES for kind in kinds):
            return batch
        span = {"skip_features": start, "max_features": batch.num_rows}
        _, _, straight, _ = raw.read(self.path, layer=layer, columns=[], **span)
        at = batch.schema.get_field_index(column)
        return batch.set_column(at, batch.schema.field(at), pa.array(straight, pa.binary()))


if __name__ == "__main__":
    copier = Copier(*sys.argv[1:])
    names = [name for name, _ in list_layers(copier.path)]
    layers = [copier.copy(name, str(at)) for at, name in enumerate(names)]
    print(json.dumps({"layers": layers, "bytes": copier.bytes}))
