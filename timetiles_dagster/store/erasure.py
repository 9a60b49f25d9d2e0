"""Take files, sheets and datasets out of the tables for good.

A file's or a sheet's row is emptied first and deleted last. In between, it tells whoever finishes
a removal that was cut off what is left to do.
"""

import re
from collections.abc import Collection, Sequence
from secrets import token_hex

import sqlalchemy as sa

from timetiles_dagster.store import tables
from timetiles_dagster.store.connection.compaction import compact, empty_journal
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.files import File
from timetiles_dagster.store.records import in_parts
from timetiles_dagster.store.tables import alerts, datasets, ingest_files, ingest_jobs, moved_ids

RECORDS = (tables.dead_letters, tables.decisions)


class Erasure:
    def __init__(self, db: Database) -> None:
        self._db = db

    def empty_sheet(self, job_id: int) -> None:
        for table in (*RECORDS, tables.stage_results):
            self._delete(table, table.c.job_id == job_id)
        # Other sheets' rows may rest on a pair whose event is still there.
        has_event = (
            sa.exists().where(
                each.c.dataset_id == moved_ids.c.dataset_id, each.c.id == moved_ids.c.stored_id
            )
            for each in (tables.events, tables.event_originals)
        )
        self._delete(moved_ids, moved_ids.c.job_id == job_id, ~sa.or_(*has_event))
        self._empty(ingest_jobs, job_id)

    def empty_file(self, file_id: int) -> None:
        for table in RECORDS:
            self._delete(table, table.c.file_id == file_id)
        self._empty(ingest_files, file_id)

    def empty_dataset(self, dataset_id: int) -> None:
        """Delete its rows from every table that names a dataset. No sheet counts in it any more."""
        for table in reversed(tables.metadata.sorted_tables):
            if "dataset_id" in table.c and table is not ingest_jobs:
                self._delete(table, table.c.dataset_id == dataset_id)
        # Should it outlive a crash, its asset and its feed must not pass for up to date.
        anew = {"revision": datasets.c.revision + 1, "feed_key": token_hex(16)}
        self._empty(datasets, dataset_id, **anew)

    def delete_alerts_on(self, files: Collection[File]) -> None:
        """Delete the alerts that name one of these files' keys."""
        keys = {file.key for file in files}
        since = alerts.c.raised_at >= min(file.received_at for file in files)
        found = self._db.execute(sa.select(alerts.c.id, alerts.c.key, alerts.c.body).where(since))
        ids = [n for n, *texts in found if keys & set(re.findall(r"[\w-]+", " ".join(texts)))]
        for part in in_parts(ids):
            self._delete(alerts, alerts.c.id.in_(part))

    def finish(self, file_ids: Sequence[int], dataset_id: int | None) -> None:
        """Rid the database's files of all that was deleted, and then delete the empty rows."""
        db, arrivals = self._db, tables.arrivals
        compact(db.connection, tables.metadata.tables)
        if not db.is_postgresql:
            db.connection.exec_driver_sql("PRAGMA secure_delete = ON")
        with db.transaction():
            for part in in_parts(file_ids):
                # That something arrived still counts for its source's deadline.
                nameless = arrivals.update().values(file_id=None, name="")
                db.execute(nameless.where(arrivals.c.file_id.in_(part)))
                for table in (*RECORDS, ingest_jobs):
                    self._delete(table, table.c.file_id.in_(part))
                self._delete(ingest_files, ingest_files.c.id.in_(part))
            if dataset_id:
                left = ingest_jobs.update().where(ingest_jobs.c.dataset_id == dataset_id)
                db.execute(left.values(dataset_id=None))
                self.empty_dataset(dataset_id)
                self._delete(datasets, datasets.c.id == dataset_id)
        empty_journal(db.connection)

    def _empty(self, table: sa.Table, number: int, **values: object) -> None:
        """Whatever a row says of content is in its JSON columns, but for a status's message."""
        for column in table.c:
            if isinstance(column.type, sa.JSON) and column is not datasets.c.view:
                default = column.default
                values[column.name] = default.arg(None) if default else None  # type: ignore[attr-defined]
        self._db.execute(table.update().where(table.c.id == number).values(values))

    def _delete(self, table: sa.Table, *conditions: sa.ColumnElement[bool]) -> None:
        self._db.execute(table.delete().where(*conditions))
