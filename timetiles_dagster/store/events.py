"""The tables of events. Whoever writes holds the dataset's lock."""

from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from itertools import chain
from typing import Any

import polars as pl
import sqlalchemy as sa

from timetiles_dagster.domain.events.event import EVENT, MEMBERS, RESPELT
from timetiles_dagster.domain.events.event_filter import ALL_EVENTS, EventFilter
from timetiles_dagster.domain.events.history import ROW_KEYS
from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.domain.threads import map_ahead
from timetiles_dagster.store.connection import postgresql_scan, sqlite_scan
from timetiles_dagster.store.connection.bulk import as_fetched, bulk, having_ids, with_times
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.filtering import Condition, passing
from timetiles_dagster.store.sorted_runs import SortedRuns, scratch_file, sorted_by
from timetiles_dagster.store.tables import event_originals, event_versions, events, ingest_files

STORED_NAMES = {ROW: "row_number", "rank": "version_rank"}
ROWS_PER_FETCH = 20_000
_STORED = {**EVENT, MEMBERS: pl.String()}
AS_READ = pl.Schema({**_STORED, "file": pl.String()})
LINKED = pl.Schema({**_STORED, **dict.fromkeys(("job_id", "file_id", "schema_id"), pl.Int64())})
ARRIVAL = "arrival"
"""A number that rises with an event's file, sheet and row."""
_SCANNED = pl.Schema({**_STORED, "job_id": pl.Int64(), "file_id": pl.Int64()})
_FILES = pl.Schema({"file_id": pl.Int64(), "file": pl.String()})
_DOCUMENTS = ("data", "typed_dates", MEMBERS)


class EventTable:
    """One dataset's rows in one of the tables that have the columns of `events`."""

    def __init__(self, db: Database, dataset_id: int, table: sa.Table) -> None:
        self._db, self._dataset_id, self._table = db, dataset_id, table
        self._in_dataset = table.c.dataset_id == dataset_id
        self._where_ids = f"WHERE {having_ids(dataset_id)}"

    def is_empty(self) -> bool:
        return not self.has_more_than(0)

    def look_up(self, ids: pl.Series, schema: pl.Schema = ROW_KEYS) -> pl.DataFrame:
        """The events that have these ids: by default, their row keys."""
        columns = ", ".join(f"stored.{STORED_NAMES.get(name, name)}" for name in schema)
        return bulk(self._db).select_by_id(self._table.name, columns, self._dataset_id, ids, schema)

    def row_keys(self, schema: pl.Schema = ROW_KEYS) -> pl.DataFrame:
        return pl.concat([schema.to_frame(), *self.key_frames(schema)])

    def key_frames(self, schema: pl.Schema, job_id: int | None = None) -> Iterator[pl.DataFrame]:
        """These columns of all events, or of those that this sheet wrote, in batches."""
        of_job = [] if job_id is None else [self._table.c.job_id == job_id]
        with _reader(self._db) as db:
            yield from self._frames(db, schema, *of_job)

    def has_more_than(self, count: int) -> bool:
        return self._db.has_rows(self._table, self._in_dataset, beyond=count)

    def count(self, chosen: EventFilter) -> int:
        query = sa.select(sa.func.count()).where(self._in_dataset, *passing(self._table, chosen))
        return int(self._db.execute(query).scalar_one())

    def read(
        self, chosen: EventFilter = ALL_EVENTS, batch_rows: int = ROWS_PER_FETCH
    ) -> Iterator[pl.DataFrame]:
        """The events in order of arrival, each with the name of its `file`."""
        with scratch_file(self._db.home) as file:
            runs = SortedRuns(file, ARRIVAL, batch_rows)
            for packed in map_ahead(runs.pack, self.scan(chosen, batch_rows)):
                runs.add(packed)
            yield from (events.select(*AS_READ) for events in runs.batches())

    def scan(
        self, chosen: EventFilter = ALL_EVENTS, batch_rows: int = ROWS_PER_FETCH
    ) -> Iterator[pl.DataFrame]:
        """As `read`, but in no order, and with their `ARRIVAL`."""
        file, job, row = (pl.col(name).cast(pl.Int128) for name in ("file_id", "job_id", ROW))
        arrival = (file * 2**31 + job) * pl.lit(2**64, pl.Int128) + row
        with _reader(self._db) as db:
            listed = db.execute(sa.select(ingest_files.c.id, ingest_files.c.name)).all()
            files = pl.DataFrame(list(map(tuple, listed)), _FILES, orient="row")
            conditions = passing(self._table, chosen)
            with closing(self._frames(db, _SCANNED, *conditions, batch_rows=batch_rows)) as frames:
                for found in frames:
                    if (named := found.join(files, "file_id")).height:
                        yield named.select(*AS_READ, arrival.alias(ARRIVAL))

    def linked_after(self, revision: int) -> Iterator[pl.DataFrame]:
        """The events that were written since that revision, in no order."""
        with _reader(self._db) as db:
            yield from self._frames(db, LINKED, self._table.c.revision > revision)

    def revised_after(self, revision: int) -> Iterator[pl.DataFrame]:
        """As `read`, but in order of their `revision`, and within this connection's transaction."""
        own, schema = self._table.c.revision, pl.Schema({**AS_READ, "revision": pl.Int64()})
        query = sa.select(*map(self._for_polars, _STORED), ingest_files.c.name, own)
        of_file = ingest_files.c.id == self._table.c.file_id
        query = query.join_from(self._table, ingest_files, of_file)
        query = query.where(self._in_dataset, own > revision)
        found = self._db.execute(query.order_by(own).execution_options(yield_per=ROWS_PER_FETCH))
        return (_frame(rows, schema) for rows in found.partitions())

    def insert(self, rows: pl.DataFrame, revisions_after: int, **links: int) -> None:
        """`links` are the `job_id`, `file_id` and `schema_id` of all, unless each has its own."""
        if rows.height:
            # In order of id, the rows walk the index once.
            stored = sorted_by("id", rows.select(n for n in LINKED if n in rows and n not in links))
            stored = stored.with_columns(revision=pl.int_range(pl.len()) + revisions_after + 1)
            constants = {"dataset_id": self._dataset_id, **links}
            bulk(self._db).insert(self._table.name, stored.rename(STORED_NAMES), constants)

    def delete(self, ids: pl.Series, job_id: int | None = None) -> None:
        of_job = "" if job_id is None else f" AND job_id = {job_id:d}"
        self._execute(f"DELETE FROM {self._table.name} {self._where_ids}{of_job}", ids)

    def copy_to(self, other: "EventTable", ids: pl.Series) -> None:
        names = ", ".join(events.c.keys())
        copy = f"INSERT INTO {other._table.name} ({names}) SELECT {names} FROM {self._table.name}"
        self._execute(f"{copy} {self._where_ids}", ids)

    def relink(self, job_id: int, schema_id: int) -> None:
        own = self._table.c
        stale = self._in_dataset, own.job_id == job_id, own.schema_id != schema_id
        self._db.execute(self._table.update().where(*stale).values(schema_id=schema_id))

    def respell(self, job_id: int, rows: pl.DataFrame) -> None:
        """Fill in what these events lack if an older release wrote them. That changes none."""
        if rows.height:
            values = ", ".join(f"{name} = :{name}" for name in RESPELT)
            own = f"dataset_id = {self._dataset_id:d} AND job_id = {job_id:d} AND id = :id"
            update = sa.text(f"UPDATE {self._table.name} SET {values} WHERE {own}")
            self._db.execute(update, as_fetched(rows.select("id", *RESPELT)).to_dicts())

    def _for_polars(self, name: str) -> sa.ColumnElement[Any]:
        # Polars reads times from text far quicker than from Python's objects.
        column, is_text = self._table.c[STORED_NAMES.get(name, name)], name in _DOCUMENTS
        return sa.cast(column, sa.Text) if is_text or _STORED[name].is_temporal() else column

    def _execute(self, statement: str, ids: pl.Series) -> None:
        if len(ids):
            bulk(self._db).execute_with_ids(statement, ids)

    def _frames(
        self,
        db: Database,
        schema: pl.Schema,
        *conditions: Condition,
        batch_rows: int = ROWS_PER_FETCH,
    ) -> Generator[pl.DataFrame, None, None]:
        columns = [self._table.c[STORED_NAMES.get(name, name)] for name in schema]
        scan = postgresql_scan.scan if db.is_postgresql else sqlite_scan.scan
        yield from scan(db, columns, schema, [self._in_dataset, *conditions], batch_rows)


class Events(EventTable):
    """One dataset's events or, with `earlier`, their earlier versions.

    `read` gives them as people see them. What is held against files comes without corrections.
    """

    def __init__(self, db: Database, dataset_id: int, *, earlier: bool = False) -> None:
        super().__init__(db, dataset_id, event_versions if earlier else events)
        self._originals = None if earlier else EventTable(db, dataset_id, event_originals)

    def is_empty(self) -> bool:
        return super().is_empty() and not self._has_originals()

    def look_up(self, ids: pl.Series, schema: pl.Schema = ROW_KEYS) -> pl.DataFrame:
        shown = super().look_up(ids, schema)
        if not (self._originals and self._has_originals()):
            return shown
        originals = self._originals.look_up(ids, schema)
        return pl.concat([shown.join(originals, "id", how="anti"), originals])

    def key_frames(self, schema: pl.Schema, job_id: int | None = None) -> Iterator[pl.DataFrame]:
        shown = super().key_frames(schema, job_id)
        if not (self._originals and self._has_originals()):
            return shown
        corrected = self._originals.row_keys(schema)
        others = (frame.join(corrected, "id", how="anti") for frame in shown)
        return chain(others, self._originals.key_frames(schema, job_id))

    def written_by(self, job_id: int, ids: pl.Series) -> pl.DataFrame:
        """The whole events with these ids, as far as they are this sheet's."""
        return self.look_up(ids, LINKED).filter(job_id=job_id).select(*EVENT)

    def _has_originals(self) -> bool:
        return self._originals is not None and not self._originals.is_empty()


def all_tables(db: Database, dataset_id: int) -> list[EventTable]:
    return [EventTable(db, dataset_id, each) for each in (events, event_versions, event_originals)]


def points_from(db: Database, source: str) -> list[tuple[int, float, float]]:
    """Each job's points of one `location_source`, in all datasets and all tables."""
    queries = (
        sa.select(own.job_id, own.latitude, own.longitude).where(
            own.location_source == source, own.members.is_(None)
        )
        for own in (events.c, event_versions.c, event_originals.c)
    )
    return list(map(tuple, db.execute(sa.union(*queries))))


@contextmanager
def _reader(db: Database) -> Iterator[Database]:
    """Another connection, which sees one snapshot of what is committed."""
    with closing(Database(db.home)) as reader:
        level = " ISOLATION LEVEL REPEATABLE READ" if db.is_postgresql else ""
        reader.connection.exec_driver_sql(f"BEGIN{level}")
        yield reader


def _frame(rows: Any, schema: pl.Schema) -> pl.DataFrame:
    fetched = as_fetched(schema.to_frame()).schema
    return with_times(pl.DataFrame(list(zip(*rows, strict=True)), fetched, orient="col"), schema)
