"""Whole frames into and out of the database, by each one's quickest way."""

import io
from collections.abc import Mapping
from typing import Protocol

import polars as pl

from timetiles_dagster.domain.threads import read_ahead
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.tables import EVENT_TIME

SQLITE_PARAMETERS = 30_000
ROWS_PER_COPY = 10_000
OUR_OWN_WORDS = {
    *("occurred_precision", "occurred_utc", "ended_precision", "ended_utc"),
    *("occurred_zone", "ended_zone", "location_source", "location_precision"),
}


class Bulk(Protocol):
    def insert(self, table: str, rows: pl.DataFrame, constants: Mapping[str, int]) -> None: ...

    def select_by_id(
        self, table: str, columns: str, dataset_id: int, ids: pl.Series, schema: pl.Schema
    ) -> pl.DataFrame: ...

    def execute_with_ids(self, statement: str, ids: pl.Series) -> None:
        """Run a statement in which `{ids}` stands for a query of the ids."""


def having_ids(dataset_id: int) -> str:
    """The condition for `execute_with_ids`."""
    return f"{_in_dataset(dataset_id)} AND id IN {{ids}}"


def _in_dataset(dataset_id: int) -> str:
    # Shown a number that its statistics lack, PostgreSQL expects one row, and so goes through the
    # whole dataset for each id.
    return f"dataset_id = (SELECT {dataset_id:d})"


def bulk(db: Database) -> Bulk:
    return _PostgresqlBulk(db) if db.is_postgresql else _SqliteBulk(db)


def as_fetched(rows: pl.DataFrame) -> pl.DataFrame:
    """The rows with their times as the text that the databases hold or give."""
    return rows.with_columns(pl.col(pl.Datetime).dt.strftime(EVENT_TIME))


def with_times(fetched: pl.DataFrame, schema: pl.Schema) -> pl.DataFrame:
    times = pl.col([name for name, kind in schema.items() if kind.is_temporal()])
    return fetched.with_columns(times.str.to_datetime(EVENT_TIME, time_unit="us", cache=False))


class _SqliteBulk:
    def __init__(self, db: Database) -> None:
        self._cursor = db.cursor()

    def insert(self, table: str, rows: pl.DataFrame, constants: Mapping[str, int]) -> None:
        # Binding a value costs more than storing it, so what all rows share goes into the SQL.
        shared = {col.name: text for col in rows if (text := _sqlite_literal(col)) is not None}
        shared |= {name: str(value) for name, value in constants.items()}
        own = rows.drop(shared, strict=False)
        names = ", ".join([*own.columns, *shared])
        one = f"({', '.join([*'?' * own.width, *shared.values()])})"
        chunks = own.iter_slices(SQLITE_PARAMETERS // own.width)
        for values in read_ahead(map(_sqlite_values, chunks)):
            tuples = ",".join([one] * (len(values) // own.width))
            # Without OR FAIL, each page that a statement touches is first copied to a journal.
            self._cursor.execute(f"INSERT OR FAIL INTO {table} ({names}) VALUES {tuples}", values)

    def select_by_id(
        self, table: str, columns: str, dataset_id: int, ids: pl.Series, schema: pl.Schema
    ) -> pl.DataFrame:
        found = self._cursor.execute(
            f"SELECT {columns} FROM json_each(?) AS wanted CROSS JOIN {table} AS stored"
            " WHERE stored.dataset_id = ? AND stored.id = wanted.value",
            (_json_array(ids), dataset_id),
        )
        fetched = as_fetched(schema.to_frame()).schema
        return with_times(pl.DataFrame(found.fetchall(), fetched, orient="row"), schema)

    def execute_with_ids(self, statement: str, ids: pl.Series) -> None:
        query = statement.format(ids="(SELECT value FROM json_each(?))")
        self._cursor.execute(query, (_json_array(ids),))


def _sqlite_literal(column: pl.Series) -> str | None:
    """The SQL for a column with one value throughout. Users' text is always bound."""
    if column.null_count() == len(column):
        return "NULL"
    if column.name not in OUR_OWN_WORDS or column.has_nulls() or (column != column[0]).any():
        return None
    return f"'{column[0]}'" if column.dtype == pl.String else str(int(column[0]))


def _sqlite_values(rows: pl.DataFrame) -> list[object]:
    rows = as_fetched(rows).with_columns(pl.col(pl.Boolean).cast(pl.Int8))
    values: list[object] = [None] * (rows.height * rows.width)
    for index, column in enumerate(rows):
        values[index :: rows.width] = column.to_list()
    return values


class _PostgresqlBulk:
    IDS = "json_array_elements_text(%s)"

    def __init__(self, db: Database) -> None:
        self._cursor = db.cursor()

    def insert(self, table: str, rows: pl.DataFrame, constants: Mapping[str, int]) -> None:
        rows = rows.with_columns(**{name: pl.lit(value) for name, value in constants.items()})
        copy = f"COPY {table} ({', '.join(rows.columns)}) FROM STDIN (FORMAT csv)"
        for text in read_ahead(map(_as_csv, rows.iter_slices(ROWS_PER_COPY))):
            self._cursor.copy_expert(copy, text, size=1 << 20)

    def select_by_id(
        self, table: str, columns: str, dataset_id: int, ids: pl.Series, schema: pl.Schema
    ) -> pl.DataFrame:
        # The OFFSET forces an index probe for each id.
        query = self._cursor.mogrify(
            f"SELECT found.* FROM {self.IDS} AS wanted, LATERAL (SELECT {columns} FROM {table}"
            f" AS stored WHERE {_in_dataset(dataset_id)} AND id = wanted.value OFFSET 0) AS found",
            (_json_array(ids),),
        )
        text = io.BytesIO()
        self._cursor.copy_expert(b"COPY (%s) TO STDOUT (FORMAT csv, HEADER)" % query, text)
        found = pl.read_csv(text.getvalue(), new_columns=schema.names(), infer_schema=False)
        truths = (pl.col(name) == "t" for name, kind in schema.items() if kind == pl.Boolean)
        return with_times(found.with_columns(truths), schema).cast(schema)

    def execute_with_ids(self, statement: str, ids: pl.Series) -> None:
        self._cursor.execute(statement.format(ids=f"(SELECT {self.IDS})"), (_json_array(ids),))


def _as_csv(rows: pl.DataFrame) -> io.BytesIO:
    text = io.BytesIO()
    rows.write_csv(text, include_header=False)
    text.seek(0)
    return text


def _json_array(ids: pl.Series) -> str:
    # Sorted ids walk the index in order.
    encoded: str = ids.sort().implode().to_frame("a").to_struct().struct.json_encode().item()
    return encoded.removeprefix('{"a":').removesuffix("}")
