"""CSV in UTF-8, in which no text becomes a formula when a spreadsheet opens it."""

import io
from typing import BinaryIO

import polars as pl

from timetiles_dagster.domain.events.event import PUBLIC_FIELDS, public_fields
from timetiles_dagster.domain.files.json_cells import as_text
from timetiles_dagster.outputs.export.flat import FlatBatch, flatten
from timetiles_dagster.outputs.export.formulas import defused
from timetiles_dagster.outputs.export.selection import Selection


def write(selection: Selection, output: BinaryIO) -> None:
    with flatten(selection) as table:
        output.write(_lines([pl.Series([name]) for name in (*PUBLIC_FIELDS, *table.names)]))
        output.writelines(table.map(_rows))


def _rows(batch: FlatBatch) -> bytes:
    return _lines([*public_fields(batch.fields), *map(as_text, batch.cells)])


def _lines(columns: list[pl.Series]) -> bytes:
    text = io.BytesIO()
    frame = pl.DataFrame(
        {
            str(at): defused(cells, starts_line=at == 0) if cells.dtype == pl.String else cells
            for at, cells in enumerate(columns)
        }
    )
    frame.write_csv(text, include_header=False)
    return text.getvalue()
