"""The dead letters of single rows. Whoever writes holds the dataset's lock."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import polars as pl
import sqlalchemy as sa

from timetiles_dagster.domain.arrivals.receipts import INVALID_PAYLOAD
from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.dead_letters import LetterStatus
from timetiles_dagster.store.files import Files
from timetiles_dagster.store.jobs import IngestJob
from timetiles_dagster.store.records import in_parts
from timetiles_dagster.store.tables import dead_letters, ingest_files, ingest_jobs, now

column = dead_letters.c
UNMENDED = column.closed_by_job_id.is_(None) & (column.status != LetterStatus.RESOLVED)
IS_DISMISSED = column.status == LetterStatus.DISMISSED


class RejectedRows:
    def __init__(self, db: Database, dataset_id: int) -> None:
        self._db = db
        self._rows = (column.dataset_id == dataset_id) & column.row_number.is_not(None)

    def record(self, job: IngestJob, rejects: Iterable[pl.DataFrame]) -> None:
        """Make the job's letters match the rows it rejects now. A row keeps its letter's id."""
        of_job = (column.file_id == job.file_id) & (column.job_id == job.id) & self._rows
        # After an unpivot, one row of the file may have several.
        letters: dict[int, list[int]] = defaultdict(list)
        known = sa.select(column.row_number, column.id).where(of_job).order_by(column.id.desc())
        for row, letter in self._db.execute(known):
            letters[row].append(letter)
        again = dead_letters.update().where(column.id == sa.bindparam("letter"))
        fresh = dead_letters.insert().values(
            status=LetterStatus.OPEN,
            attempts=1,
            file_id=job.file_id,
            job_id=job.id,
            dataset_id=job.dataset_id,
        )
        for frame in rejects:
            new: list[dict[str, Any]] = []
            old: list[dict[str, Any]] = []
            for values in _letter_values(frame).iter_rows(named=True):
                if of_row := letters.get(values["row_number"]):
                    old.append(values | {"letter": of_row.pop()})
                else:
                    new.append(values)
            for statement, parameters in ((fresh, new), (again, old)):
                if parameters:
                    self._db.execute(statement, parameters)
        for part in in_parts([letter for left in letters.values() for letter in left]):
            self._db.execute(dead_letters.delete().where(column.id.in_(part)))

    def count_attempt(self, job: IngestJob) -> None:
        of_job = dead_letters.update().where(column.file_id == job.file_id, self._rows)
        again = of_job.where(column.job_id == job.id).values(attempts=column.attempts + 1)
        self._db.execute(again)

    def waiting_for_id(self, job: IngestJob) -> pl.DataFrame:
        """Letters of this job and earlier ones that close when their `id` lands."""
        owner = ingest_jobs.c
        query = (
            sa.select(column.id, column.event_id, column.job_id, column.row_number)
            .join_from(dead_letters, ingest_jobs, owner.id == column.job_id)
            .where(self._rows, UNMENDED, column.event_id.is_not(None))
            .where(sa.tuple_(owner.file_id, owner.position) <= job.order)
        )
        schema = {"letter": pl.Int64, "id": pl.String, "owner": pl.Int64, "bad_row": pl.Int64}
        return pl.DataFrame(list(map(tuple, self._db.execute(query))), schema, orient="row")

    def close(self, letters: Sequence[int], job: IngestJob) -> None:
        """The job has mended their rows. One that was dismissed stays so."""
        for chosen in map(column.id.in_, in_parts(letters)):
            self._change(chosen, closed_by_job_id=job.id)
            self._change(chosen & ~IS_DISMISSED, status=LetterStatus.RESOLVED, closed_at=now())

    def forget(self, job: IngestJob) -> None:
        """Drop the job's letters, and reopen those that it closed."""
        self._db.execute(dead_letters.delete().where(self._rows, column.job_id == job.id))
        self.reopen_mended_by(job)

    def reopen_mended_by(self, job: IngestJob) -> None:
        mended = column.closed_by_job_id == job.id
        self._change(mended & ~IS_DISMISSED, status=LetterStatus.OPEN, closed_at=None)
        self._change(mended, closed_by_job_id=None)

    def mark_repeats(self, since_file_id: int) -> None:
        """A letter speaks for the same bad row in later files, up to one that mends it.

        With no id, that is any file of the same source that lacks the row. Nothing has changed
        for the repeats before `since_file_id`.
        """
        if not self._db.execute(sa.select(sa.exists().where(self._rows))).scalar():
            return
        earlier, job = dead_letters.alias().c, ingest_jobs.c
        its_file, own_file = ingest_files.alias().c, ingest_files.alias().c
        mended = sa.exists().where(
            job.id == earlier.closed_by_job_id, job.file_id <= column.file_id
        )
        left_out = sa.exists().where(
            job.file_id > earlier.file_id,
            job.file_id < column.file_id,
            job.dataset_id == column.dataset_id,
            job.landed & (job.rows_read > 0),
            (its_file.id == job.file_id) & (own_file.id == column.file_id),
            its_file.source == own_file.source,
        )
        letters = dead_letters, earlier.id.table
        is_spoken_for = sa.exists().where(
            earlier.dataset_id == column.dataset_id,
            earlier.row_hash == column.row_hash,
            earlier.file_id < column.file_id,
            ~mended.correlate(*letters),
            earlier.event_id.is_not(None) | ~left_out.correlate(*letters),
        )
        opened, repeat = LetterStatus.OPEN, LetterStatus.REPEAT
        self._change((column.status == opened) & is_spoken_for, status=repeat)
        in_doubt = (column.status == repeat) & (column.file_id >= since_file_id)
        self._change(in_doubt & ~is_spoken_for, status=opened)

    def _change(self, chosen: sa.ColumnElement[bool], **values: object) -> None:
        update = dead_letters.update().where(self._rows, chosen).values(values)
        changed = self._db.execute(update.returning(column.file_id)).scalars()
        Files(self._db).outdate_pages(changed.all())


def _letter_values(rejects: pl.DataFrame) -> pl.DataFrame:
    is_payload = pl.col("reject_reason") == INVALID_PAYLOAD
    return rejects.select(
        "row_hash",
        kind=pl.when(is_payload).then(pl.lit("payload")).otherwise(pl.lit("row")),
        row_number=ROW,
        column_name="reject_column",
        reason="reject_reason",
        message="reject_message",
        event_id="id",
    )
