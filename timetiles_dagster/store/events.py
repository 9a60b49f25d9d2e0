"""`events` and `event_versions`. Whoever writes holds the dataset's lock."""

from collections.abc import Iterator
from typing import Any

import polars as pl
import sqlalchemy as sa

from timetiles_dagster.domain.event import EVENT
from timetiles_dagster.domain.history import LEDGER
from timetiles_dagster.domain.table import ROW
from timetiles_dagster.store.bulk import bulk
from timetiles_dagster.store.database import Database
from timetiles_dagster.store.tables import event_versions, events, ingest_files

STORED_NAMES = {ROW: "row_number", "rank": "version_rank"}
ROWS_PER_FETCH = 20_000


class Events:
    """One dataset's events or, with `earlier`, their earlier versions."""

    def __init__(self, db: Database, dataset_id: int, *, earlier: bool = False) -> None:
        self._db = db
        self._dataset_id = dataset_id
        self._table = event_versions if earlier else events
        self._in_dataset = self._table.c.dataset_id == dataset_id
        self._where_ids = f"WHERE dataset_id = {dataset_id:d} AND id IN {{ids}}"

    def is_empty(self) -> bool:
        return not self._db.execute(sa.select(sa.exists().where(self._in_dataset))).scalar()

    def look_up(self, ids: pl.Series) -> pl.DataFrame:
        """The ledger of the current events that have these ids."""
        columns = ", ".join(f"events.{STORED_NAMES.get(name, name)}" for name in LEDGER)
        return bulk(self._db).select_by_id(columns, self._dataset_id, ids, LEDGER)

    def ledgers(self) -> Iterator[pl.DataFrame]:
        columns = [self._table.c[STORED_NAMES.get(name, name)] for name in LEDGER]
        return self._frames(sa.select(*columns), LEDGER)

    def read(self) -> Iterator[pl.DataFrame]:
        """The events in order of arrival, each with the name of its `file`."""
        own = self._table.c
        # Polars reads times from text far quicker than from Python's objects.
        times = ["occurred_at", "ended_at"]
        as_text = dict.fromkeys([*times, "data"], pl.String())
        columns = [
            sa.cast(own[name], sa.Text) if name in as_text else own[STORED_NAMES.get(name, name)]
            for name in EVENT
        ]
        query = (
            sa.select(*columns, ingest_files.c.name)
            .join_from(self._table, ingest_files, ingest_files.c.id == own.file_id)
            .order_by(own.file_id, own.job_id, own.row_number)
        )
        parsed = pl.col(times).str.to_datetime("%Y-%m-%d %H:%M:%S%.f", time_unit="us")
        frames = self._frames(query, pl.Schema({**EVENT, **as_text, "file": pl.String()}))
        return (frame.with_columns(parsed) for frame in frames)

    def insert(self, rows: pl.DataFrame, *, job_id: int, file_id: int, schema_id: int) -> None:
        links = {"job_id": job_id, "file_id": file_id, "schema_id": schema_id}
        if rows.height:
            # In order of id, the rows walk the index once.
            stored = rows.select(*EVENT).sort("id").rename(STORED_NAMES)
            bulk(self._db).insert(
                self._table.name, stored, {"dataset_id": self._dataset_id, **links}
            )

    def delete(self, ids: pl.Series, job_id: int | None = None) -> None:
        of_job = "" if job_id is None else f" AND job_id = {job_id:d}"
        self._execute(f"DELETE FROM {self._table.name} {self._where_ids}{of_job}", ids)

    def relink(self, job_id: int, schema_id: int) -> None:
        own = self._table.c
        stale = self._in_dataset, own.job_id == job_id, own.schema_id != schema_id
        self._db.execute(self._table.update().where(*stale).values(schema_id=schema_id))

    def keep_as_versions(self, ids: pl.Series) -> None:
        names = ", ".join(events.c.keys())
        copy = f"INSERT INTO event_versions ({names}) SELECT {names} FROM events {self._where_ids}"
        self._execute(copy, ids)

    def _execute(self, statement: str, ids: pl.Series) -> None:
        if len(ids):
            bulk(self._db).execute_with_ids(statement, ids)

    def _frames(
        self, query: sa.Select[*tuple[Any, ...]], schema: pl.Schema
    ) -> Iterator[pl.DataFrame]:
        chosen: sa.ColumnElement[bool] | sa.TextClause = self._in_dataset
        if not self._db.is_postgresql:
            # This visits the rows in the order of the file on disk, and not of an index.
            name = self._table.name
            in_dataset = f"SELECT rowid FROM {name} WHERE dataset_id = {self._dataset_id:d}"
            chosen = sa.text(f"{name}.rowid IN ({in_dataset})")
        for rows in self._db.stream(query.where(chosen), ROWS_PER_FETCH):
            yield pl.DataFrame(list(zip(*rows, strict=True)), schema=schema, orient="col")
