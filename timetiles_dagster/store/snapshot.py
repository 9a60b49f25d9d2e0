"""What a report asks about one dataset, all answered as of one moment."""

from collections.abc import Collection, Generator, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import polars as pl
import sqlalchemy as sa

from timetiles_dagster.domain.dates.iso import iso_text
from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.domain.events.event import EVENT, MOMENTS, PLACE_FIELDS
from timetiles_dagster.domain.status import Status
from timetiles_dagster.store.connection import postgresql_scan, sqlite_scan
from timetiles_dagster.store.connection.bulk import as_fetched, with_times
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.datasets import Dataset
from timetiles_dagster.store.dead_letters import IS_OPEN
from timetiles_dagster.store.records import in_parts
from timetiles_dagster.store.tables import (
    dataset_schemas,
    dead_letters,
    events,
    ingest_files,
    ingest_jobs,
)

event, file, job, letter = events.c, ingest_files.c, ingest_jobs.c, dead_letters.c
Rows = Sequence[sa.Row[Any]]
Frames = Generator[pl.DataFrame, None, None]
"""Until they end or are closed, nothing else may use the connection."""

ROWS_PER_FETCH = 20_000
ROW_KINDS = ("row", "payload")
"""The letters that stand for one row each."""
NEIGHBOURS = 5
"""A sample takes so many rows at a time, as they share a page."""
_START, _END = ([f"{moment}_{part}" for part in ("at", "precision", "utc")] for moment in MOMENTS)
WHEN_AND_WHERE = pl.Schema({name: EVENT[name] for name in (*_START, *PLACE_FIELDS)})
WHOLE_ROWS = pl.Schema(
    {name: EVENT[name] for name in (*WHEN_AND_WHERE, *_END, "title", "data")}
    | dict.fromkeys(("job_id", "row_number"), pl.Int64())
)
_STATUS = sa.func.coalesce(job.status, file.status).label("status")
_FATES = [job[f"rows_{name}"].label(name) for name in RowCounts.model_fields]


@contextmanager
def frozen(db: Database) -> Iterator[None]:
    """Meanwhile, this connection sees no other's writes, and holds up none."""
    connection = db.connection
    connection.rollback()
    if db.is_postgresql:
        connection.execution_options(isolation_level="REPEATABLE READ")
    else:
        connection.exec_driver_sql("BEGIN")
    try:
        yield
    finally:
        connection.rollback()
        connection.execution_options(isolation_level="AUTOCOMMIT")


class Snapshot:
    """For use while the database is `frozen`."""

    def __init__(self, db: Database, dataset: Dataset) -> None:
        self._db = db
        self._dataset = dataset

    def when_and_where(self, one_in: int = 1) -> Frames:
        """Of every event or a sample, in no order. There is always a frame, if an empty one."""
        yield WHEN_AND_WHERE.to_frame()
        yield from self._frames(WHEN_AND_WHERE, one_in, ROWS_PER_FETCH)

    def whole_rows(self, one_in: int, batch_rows: int) -> Frames:
        """Of every event or a sample, in no order."""
        return self._frames(WHOLE_ROWS, one_in, batch_rows)

    def period(self) -> list[str]:
        """The first and the last start, as exact as they are known. Empty if none has a date."""
        dated = event.dataset_id == self._dataset.id, event.occurred_at.is_not(None)
        query = sa.select(*event[tuple(_START)]).where(*dated).limit(1)
        ends = (query.order_by(order) for order in (event.occurred_at, event.occurred_at.desc()))
        rows = [tuple(row) for end in ends for row in self._db.execute(end)]
        found = pl.DataFrame(rows, {name: EVENT[name] for name in _START}, orient="row")
        return found.select(iso_text(*map(pl.col, _START))).to_series().to_list()

    def sheet_names(self, job_ids: Collection[int]) -> dict[int, tuple[str, str | None]]:
        """The file and the sheet of each job."""
        query = sa.select(job.id, file.name, job.sheet).join_from(ingest_jobs, ingest_files)
        parts = (self._db.execute(query.where(job.id.in_(p))) for p in in_parts(sorted(job_ids)))
        return {job_id: (name, sheet) for part in parts for job_id, name, sheet in part}

    def newest_sheets(self, limit: int, statuses: Sequence[Status] = tuple(Status)) -> Rows:
        query = self._of_sheets(
            file.id.label("file_id"),
            sa.func.coalesce(job.position, 0).label("position"),
            file.name.label("file"),
            file.received_at,
            job.sheet,
            _STATUS,
            sa.case((job.id.is_(None), file.message), else_=job.message).label("message"),
            job.landed,
            dataset_schemas.c.version,
            *_FATES,
        )
        newest_first = query.order_by(file.id.desc(), job.position.desc())
        return self._db.execute(newest_first.where(_STATUS.in_(statuses)).limit(limit)).all()

    def sheets_by_status(self) -> dict[Status, int]:
        found = self._db.execute(self._of_sheets(_STATUS, sa.func.count()).group_by(_STATUS))
        return {Status(status): count for status, count in found}

    def landed_rows(self) -> RowCounts:
        query = self._of_sheets(*map(sa.func.sum, _FATES)).where(job.landed)
        sums = (int(total or 0) for total in self._db.execute(query).one())
        return RowCounts(**dict(zip(RowCounts.model_fields, sums, strict=True)))

    def unresolved_places(self) -> Iterator[dict[str, Any]]:
        """The most frequent ones of each sheet that has landed."""
        query = self._of_sheets(job.unresolved_places).where(job.landed)
        for places in self._db.execute(query).scalars():
            yield from places

    def open_letters(self) -> Rows:
        """How many `letters` each `kind` and `reason` has, with the `message` of its oldest."""
        count, oldest = sa.func.count().label("letters"), sa.func.min(letter.id).label("oldest")
        groups = (
            sa.select(letter.kind, letter.reason, count, oldest)
            .join_from(dead_letters, ingest_files)
            .where(IS_OPEN, self._belongs(letter.dataset_id))
            .group_by(letter.kind, letter.reason)
            .subquery()
        )
        query = sa.select(groups, letter.message).where(letter.id == groups.c.oldest)
        return self._db.execute(query.order_by(groups.c.letters.desc(), groups.c.oldest)).all()

    def rejected_rows(self, limit: int) -> Rows:
        """Those with an open letter, from the newest file on."""
        origin = file.name.label("file"), file.key, job.sheet, letter.row_number
        query = sa.select(*origin, letter.message).join_from(dead_letters, ingest_files)
        query = query.join(ingest_jobs, job.id == letter.job_id)
        query = query.where(IS_OPEN, self._belongs(letter.dataset_id), letter.kind.in_(ROW_KINDS))
        in_order = query.order_by(file.id.desc(), job.position, letter.row_number, letter.id)
        return self._db.execute(in_order.limit(limit)).all()

    def _frames(self, schema: pl.Schema, one_in: int, batch_rows: int) -> Frames:
        if one_in > 1:
            yield from self._sampled(schema, one_in, batch_rows)
            return
        scan = postgresql_scan.scan if self._db.is_postgresql else sqlite_scan.scan
        columns, in_dataset = [event[name] for name in schema], event.dataset_id == self._dataset.id
        # The scan shrinks SQLite's cache, and this connection has other work to do afterwards.
        with self._db.pragmas(cache_size=0):
            yield from scan(self._db, columns, schema, [in_dataset], batch_rows)

    def _sampled(self, schema: pl.Schema, one_in: int, batch_rows: int) -> Frames:
        """Row by row, as a scan would visit the rows between them too."""
        fetched = as_fetched(schema.to_frame()).schema
        columns = (
            sa.cast(event[name], sa.Text) if kind == pl.String else event[name]
            for name, kind in fetched.items()
        )
        query = sa.select(*columns).where(self._sample(one_in))
        for rows in self._db.execute(query.execution_options(yield_per=batch_rows)).partitions():
            yield with_times(pl.DataFrame(list(map(tuple, rows)), fetched, orient="row"), schema)

    def _sample(self, one_in: int) -> sa.ColumnElement[bool]:
        """Chosen without a visit to each row: by PostgreSQL's pages, or from SQLite's index."""
        if self._db.is_postgresql:
            pool = sa.tablesample(events, 100 / one_in, name="pool", seed=sa.literal_column("0"))
            address: sa.ColumnClause[Any] = sa.literal_column("pool.ctid")
            some = sa.select(address).where(pool.c.dataset_id == self._dataset.id)
            array = sa.func.array(some.scalar_subquery())
            return sa.literal_column("events.ctid") == sa.any_(array)
        rowid = sa.column("rowid", sa.Integer)
        # Scattered, as each nth row of a file may well have the same place.
        is_drawn = rowid // NEIGHBOURS * 2_654_435_761 % 2**32 < 2**32 // one_in
        some = sa.select(rowid).where(event.dataset_id == self._dataset.id, is_drawn)
        return rowid.in_(some.correlate(None))

    def _of_sheets(self, *columns: sa.ColumnElement[Any]) -> sa.Select[Any]:
        """A file whose sheets are not known, as it is unread or unreadable, stands for one."""
        sheets = ingest_files.outerjoin(ingest_jobs).outerjoin(
            dataset_schemas, dataset_schemas.c.id == job.schema_id
        )
        return sa.select(*columns).select_from(sheets).where(self._belongs(job.dataset_id))

    def _belongs(self, dataset_id: sa.ColumnElement[int]) -> sa.ColumnElement[bool]:
        """The files of a combined dataset are those of its members."""
        own = self._dataset
        fed = {own.name: own.id} | own.members
        was_meant_for_it = dataset_id.is_(None) & file.dataset.in_(fed)
        return dataset_id.in_(fed.values()) | was_meant_for_it
