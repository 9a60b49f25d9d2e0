"""What a Parquet file unpacks to. Its declared size counts a repeated value once."""

from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from timetiles_dagster.domain.files.file_options import Limits
from timetiles_dagster.readers.unpacking import check_unpacked

_WIDTHS = {"BOOLEAN": 1, "INT32": 4, "FLOAT": 4, "INT64": 8, "DOUBLE": 8, "INT96": 12}
_OFFSET_BYTES = 4
_ROWS_AT_ONCE, _FEW_ROWS = 8_192, 64


def row_bytes(path: Path, facts: pq.FileMetaData, limits: Limits) -> int:
    """The size of a row where rows are widest. Refuses the file as soon as it is past a limit."""
    groups = [facts.row_group(at) for at in range(facts.num_row_groups)]
    packed, declared = path.stat().st_size, sum(group.total_byte_size for group in groups)
    check_unpacked(limits, packed, declared)
    leaves = [facts.schema.column(at) for at in range(facts.num_columns)]
    total = sum(_fixed_bytes(leaf, g.column(at)) for g in groups for at, leaf in enumerate(leaves))
    check_unpacked(limits, packed, total)
    texts = [at for at, leaf in enumerate(leaves) if leaf.physical_type == "BYTE_ARRAY"]
    # Arrow cannot read the encodings by difference into a dictionary.
    by_difference = {
        at
        for at in texts
        if any("DELTA" in name for group in groups for name in group.column(at).encodings)
    }
    fixed, widest = total, 0
    with pq.ParquetFile(
        path, metadata=facts, read_dictionary=[at for at in texts if at not in by_difference]
    ) as file:
        rows = _FEW_ROWS if by_difference else _ROWS_AT_ONCE
        batches = (
            file.reader.iter_batches(rows, range(len(groups)), texts) if texts and groups else ()
        )
        for batch in batches:
            size = sum(map(_text_bytes, batch.columns))
            total, widest = total + size, max(widest, size // max(batch.num_rows, 1))
            check_unpacked(limits, packed, total)
    pa.default_memory_pool().release_unused()
    rows = max(facts.num_rows, 1)
    return int(max(widest + fixed // rows, declared // rows, 8 * len(leaves), 1))


def _fixed_bytes(leaf: pq.ColumnSchema, chunk: pq.ColumnChunkMetaData) -> int:
    width = _WIDTHS.get(leaf.physical_type) or leaf.length or _OFFSET_BYTES
    facts = None if leaf.max_repetition_level else chunk.statistics
    empty = facts.null_count if facts and facts.has_null_count and width <= 32 else 0
    return int(width * max(0, chunk.num_values - empty))


def _text_bytes(values: "pa.Array[Any]") -> int:
    kind = values.type
    if isinstance(kind, pa.BaseExtensionType):
        return _text_bytes(values.storage)
    if pa.types.is_dictionary(kind):
        return int(pc.sum(pc.binary_length(values.dictionary).take(values.indices)).as_py() or 0)
    if pa.types.is_struct(kind):
        return sum(map(_text_bytes, values.flatten()))
    return _text_bytes(values.values) if pa.types.is_nested(kind) else int(values.nbytes)
