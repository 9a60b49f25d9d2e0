"""What a report asks about one dataset, all answered as of one moment."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import polars as pl
import sqlalchemy as sa

from timetiles_dagster.domain.dates.iso import iso_text
from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.domain.events.event import EVENT
from timetiles_dagster.domain.status import Status
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.datasets import Dataset
from timetiles_dagster.store.dead_letters import IS_OPEN
from timetiles_dagster.store.tables import (
    EVENT_TIME,
    dataset_schemas,
    dead_letters,
    events,
    ingest_files,
    ingest_jobs,
)

event, file, job, letter = events.c, ingest_files.c, ingest_jobs.c, dead_letters.c
Rows = Sequence[sa.Row[Any]]

ROWS_PER_FETCH = 20_000
IDS_PER_FETCH = 500
NEIGHBOURS = 5
"""A sample takes so many rows at a time, as they share a page."""
SHARE_WORTH_A_SCAN = 0.05
WHEN_AND_WHERE = pl.Schema(
    {
        "id": pl.String(),
        "occurred_at": pl.String(),
        "occurred_precision": pl.String(),
        "occurred_utc": pl.Boolean(),
        "latitude": pl.Float64(),
        "longitude": pl.Float64(),
        "location_source": pl.String(),
        "location_precision": pl.String(),
    }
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

    def when_and_where(self, one_in: int = 1) -> Iterator[pl.DataFrame]:
        """Of every event or a sample, in no order. There is always a frame, if an empty one."""
        as_text = {"occurred_at": sa.cast(event.occurred_at, sa.Text)}
        query = sa.select(*(as_text.get(name, event[name]) for name in WHEN_AND_WHERE))
        parsed = pl.col("occurred_at").str.to_datetime(EVENT_TIME, time_unit="us")
        yield WHEN_AND_WHERE.to_frame().with_columns(parsed)
        chosen = self._all_events() if one_in == 1 else self._sample(one_in)
        query = query.where(chosen).execution_options(yield_per=ROWS_PER_FETCH)
        for rows in self._db.execute(query).partitions():
            columns = list(zip(*rows, strict=True))
            yield pl.DataFrame(columns, WHEN_AND_WHERE, orient="col").with_columns(parsed)

    def period(self) -> list[str]:
        """The first and the last start, as exact as they are known. Empty if none has a date."""
        parts = {name: event[f"occurred_{name}"] for name in ("at", "precision", "utc")}
        dated = event.dataset_id == self._dataset.id, event.occurred_at.is_not(None)
        query = sa.select(*parts.values()).where(*dated).limit(1)
        ends = (query.order_by(order) for order in (event.occurred_at, event.occurred_at.desc()))
        rows = [tuple(row) for end in ends for row in self._db.execute(end)]
        schema = {name: EVENT[f"occurred_{name}"] for name in parts}
        found = pl.DataFrame(rows, schema, orient="row").select(iso_text(*map(pl.col, parts)))
        return found.to_series().to_list()

    def contents(self, ids: Sequence[str]) -> Iterator[sa.Row[Any]]:
        """The `id`, `title`, `data`, `job_id`, `row_number`, `file` and `sheet` of these events."""
        data = sa.cast(event.data, sa.Text).label("data")
        origin = event.job_id, event.row_number, file.name.label("file"), job.sheet
        query = sa.select(event.id, event.title, data, *origin)
        query = query.join_from(events, ingest_files, file.id == event.file_id)
        query = query.join(ingest_jobs, job.id == event.job_id)
        for at in range(0, len(ids), IDS_PER_FETCH):
            some = event.id.in_(ids[at : at + IDS_PER_FETCH])
            yield from self._db.execute(query.where(event.dataset_id == self._dataset.id, some))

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

    def _all_events(self) -> sa.ColumnElement[bool]:
        """SQLite would follow an index even to most of the table, which takes many times longer."""
        by_index = event.dataset_id == self._dataset.id
        if self._db.is_postgresql:
            return by_index
        rowid = sa.column("rowid", sa.Integer)
        extent = sa.select(sa.func.count(), sa.func.min(rowid), sa.func.max(rowid)).where(by_index)
        count, first, last = self._db.execute(extent).one()
        if not count or count < (last - first) * SHARE_WORTH_A_SCAN:
            return by_index
        return rowid.between(first, last) & (event.dataset_id + 0 == self._dataset.id)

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
