"""An event's `data`. Only the rows that are written need it, so it is put together on demand."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from json import dumps

import polars as pl

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.reading.decisions import Reading
from timetiles_dagster.domain.values.columns import ReadColumn

_JSON, _TEXT = "json {}", "text {}"


def document_parts(
    batch: pl.DataFrame, columns: Mapping[str, ReadColumn], reading: Reading
) -> Iterator[pl.Series]:
    """What `with_data` needs beside the values, which for plain text are the cells as written."""
    for column in reading.columns:
        read, written = columns[column.field], batch[column.field]
        if read.json is not None:
            yield read.json.alias(_JSON.format(column.field))
        elif column.type is ColumnType.DATE:
            given = written.set(read.cells.is_null(), None) if column.has_missing else written
            yield given.alias(_TEXT.format(column.field))


def with_data(rows: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """The rows with their `data`. Numbers go in as their own digits, which no float would keep."""
    present, names = set(rows.columns), reading.names
    pieces: list[pl.Expr] = []
    for is_json, fields in groupby(names, lambda field: _JSON.format(field) in present):
        if is_json:
            for field in fields:
                key = dumps(names[field], ensure_ascii=False)
                cell = pl.col(_JSON.format(field)).fill_null("null")
                pieces += [pl.lit(f"{',' if pieces else ''}{key}:"), cell]
            continue
        texts = {own if (own := _TEXT.format(f)) in present else f: names[f] for f in fields}
        encoded = pl.struct(*texts).struct.rename_fields([*texts.values()]).struct.json_encode()
        members = encoded.str.strip_prefix("{").str.strip_suffix("}")
        pieces += [pl.lit(","), members] if pieces else [members]
    return rows.with_columns(data=pl.concat_str(pl.lit("{"), *pieces, pl.lit("}")))
