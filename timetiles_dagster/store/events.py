"""`events` and `event_versions`. Whoever writes holds the dataset's lock."""

import operator
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any

import polars as pl
import sqlalchemy as sa

from timetiles_dagster.domain.events.event import EVENT
from timetiles_dagster.domain.events.event_filter import ALL_EVENTS, EventFilter
from timetiles_dagster.domain.events.history import ROW_KEYS
from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.store.connection.bulk import bulk
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.records import in_parts
from timetiles_dagster.store.tables import EVENT_TIME, event_versions, events, ingest_files

STORED_NAMES = {ROW: "row_number", "rank": "version_rank"}
ROWS_PER_FETCH = 20_000
AS_READ = pl.Schema({**EVENT, "file": pl.String()})

# Polars reads times from text far quicker than from Python's objects.
_AS_TEXT = dict.fromkeys(["occurred_at", "ended_at", "data"], pl.String())
_PARSED_TIMES = pl.col("occurred_at", "ended_at").str.to_datetime(EVENT_TIME, time_unit="us")

Condition = sa.ColumnElement[bool]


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
        """The row keys of those that have these ids."""
        columns = ", ".join(f"stored.{STORED_NAMES.get(name, name)}" for name in ROW_KEYS)
        return bulk(self._db).select_by_id(
            self._table.name, columns, self._dataset_id, ids, ROW_KEYS
        )

    def row_keys(self) -> Iterator[pl.DataFrame]:
        columns = [self._table.c[STORED_NAMES.get(name, name)] for name in ROW_KEYS]
        return self._frames(sa.select(*columns), ROW_KEYS, ALL_EVENTS, ROWS_PER_FETCH)

    def written_by(self, job_id: int, ids: pl.Series) -> pl.DataFrame:
        """The whole events with these ids, as far as they are this sheet's."""
        own = self._table.c
        query = sa.select(*self._event_columns()).where(self._in_dataset, own.job_id == job_id)
        parts = (query.where(own.id.in_(part)) for part in in_parts(ids.sort().to_list()))
        rows = [row for part in parts for row in self._db.execute(part)]
        frame = pl.DataFrame(list(map(tuple, rows)), {**EVENT, **_AS_TEXT}, orient="row")
        return frame.with_columns(_PARSED_TIMES)

    def count(self, chosen: EventFilter) -> int:
        query = sa.select(sa.func.count()).where(self._in_dataset, *_passing(self._table, chosen))
        return int(self._db.execute(query).scalar_one())

    def read(
        self, chosen: EventFilter = ALL_EVENTS, batch_rows: int = ROWS_PER_FETCH
    ) -> Iterator[pl.DataFrame]:
        """The events in order of arrival, each with the name of its `file`."""
        own = self._table.c
        query = (
            sa.select(*self._event_columns(), ingest_files.c.name)
            .join_from(self._table, ingest_files, ingest_files.c.id == own.file_id)
            .order_by(own.file_id, own.job_id, own.row_number)
        )
        frames = self._frames(query, pl.Schema({**AS_READ, **_AS_TEXT}), chosen, batch_rows)
        return (frame.with_columns(_PARSED_TIMES) for frame in frames)

    def insert(self, rows: pl.DataFrame, **links: int) -> None:
        """`links` are the `job_id`, `file_id`, `schema_id` and `revision` of all."""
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

    def _event_columns(self) -> list[sa.ColumnElement[Any]]:
        own = self._table.c
        return [
            sa.cast(own[name], sa.Text) if name in _AS_TEXT else own[STORED_NAMES.get(name, name)]
            for name in EVENT
        ]

    def _execute(self, statement: str, ids: pl.Series) -> None:
        if len(ids):
            bulk(self._db).execute_with_ids(statement, ids)

    def _frames(
        self,
        query: sa.Select[*tuple[Any, ...]],
        schema: pl.Schema,
        chosen: EventFilter,
        batch_rows: int,
    ) -> Iterator[pl.DataFrame]:
        wanted = [self._in_dataset, *_passing(self._table, chosen)]
        if not self._db.is_postgresql:
            # This visits the rows in the order of the file on disk, and not of an index.
            rowid = sa.literal_column(f"{self._table.name}.rowid", sa.Integer)
            wanted = [rowid.in_(sa.select(rowid).where(*wanted).correlate(None))]
        for rows in self._db.stream(query.where(*wanted), batch_rows):
            yield pl.DataFrame(list(zip(*rows, strict=True)), schema=schema, orient="col")


def points_from(db: Database, source: str) -> list[tuple[int, float, float]]:
    """Each job's points of one `location_source`, in all datasets and in earlier versions too."""
    queries = (
        sa.select(own.job_id, own.latitude, own.longitude).where(own.location_source == source)
        for own in (events.c, event_versions.c)
    )
    return list(map(tuple, db.execute(sa.union(*queries))))


def _passing(table: sa.Table, chosen: EventFilter) -> Iterator[Condition]:
    # SQLite compares times as text, and a stored one has 0, 3 or 6 decimals. So the lower bound
    # is written as short as it can be, and the upper one as long.
    if chosen.since:
        first = [_in_full(time).rstrip("0").removesuffix(".") for time in chosen.since]
        yield from _starts(table, operator.ge, min(first), *first)
    if chosen.until:
        last = [_in_full(time) for time in chosen.until]
        yield from _starts(table, operator.le, max(last), *last)
    if box := chosen.box:
        yield table.c.latitude.between(box.south, box.north)
        sides = table.c.longitude >= box.west, table.c.longitude <= box.east
        yield sa.and_(*sides) if box.west <= box.east else sa.or_(*sides)


def _starts(
    table: sa.Table, compare: Callable[[Any, Any], Condition], widest: str, utc: str, clock: str
) -> Iterator[Condition]:
    start = sa.type_coerce(table.c.occurred_at, sa.Text)
    # The index serves this condition, and the next one sifts what it finds.
    yield compare(start, widest)
    if utc != clock:
        yield sa.case((table.c.occurred_utc, compare(start, utc)), else_=compare(start, clock))


def _in_full(time: datetime) -> str:
    return time.isoformat(" ", "microseconds")
