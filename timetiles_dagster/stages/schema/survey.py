"""Each column's statistics, and how the schema differs from the one before."""

from concurrent.futures import ThreadPoolExecutor

import polars as pl

from timetiles_dagster.domain.columns.schema import Schema
from timetiles_dagster.domain.columns.statistics import ColumnTally
from timetiles_dagster.domain.dates.moments import HAS_TIME
from timetiles_dagster.domain.threads import THREADS
from timetiles_dagster.domain.values.cells import HEAD, blank
from timetiles_dagster.stages.duplicates.prepared import PreparedRows
from timetiles_dagster.stages.results import ReadResult, SchemaResult


def survey_columns(rows: PreparedRows, read: ReadResult, known: Schema | None) -> SchemaResult:
    columns, schema = read.reading.columns, read.schema_after
    tallies = {column.field: ColumnTally() for column in columns}
    with ThreadPoolExecutor(THREADS) as pool:
        for frame in rows.good.frames(list(tallies)):
            each = pool.map if frame.height > HEAD else map
            list(each(ColumnTally.add, tallies.values(), frame.select(*tallies)))
    absent = ColumnTally()
    absent.add(blank(rows.good.height))
    of_schema = dict.fromkeys(schema.names if schema else [], absent.result())
    return SchemaResult(
        statistics=of_schema | {column.name: tallies[column.field].result() for column in columns},
        differences=known.differences(schema) if known and schema else None,
        timed_columns=timed_columns(rows, read),
    )


def timed_columns(rows: PreparedRows, read: ReadResult) -> list[str]:
    values = rows.good.scan()
    kinds = values.collect_schema()
    return [
        column.name
        for column in read.reading.columns
        if kinds.get(column.field) == pl.Struct
        and values.select(column.field).unnest(column.field).select(HAS_TIME.any()).collect().item()
    ]
