"""Parquet, with a type for each column."""

from typing import BinaryIO

import pyarrow.parquet as pq

from timetiles_dagster.outputs.export.flat import flatten
from timetiles_dagster.outputs.export.selection import Selection


def write(selection: Selection, output: BinaryIO) -> None:
    with flatten(selection) as table:
        schema = table.typed_without_rows().to_arrow().schema
        with pq.ParquetWriter(output, schema, compression="zstd") as writer:
            for rows in table.map(lambda batch: table.typed(batch).to_arrow()):
                writer.write_table(rows)
