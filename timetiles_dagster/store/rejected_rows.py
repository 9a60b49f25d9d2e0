"""The dead letters of single rows. Whoever writes holds the dataset's lock."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import polars as pl
import sqlalchemy as sa

from timetiles_dagster.domain.receipts import INVALID_PAYLOAD
from timetiles_dagster.domain.table import ROW
from timetiles_dagster.store.database import Database
from timetiles_dagster.store.dead_letters import LetterStatus
from timetiles_dagster.store.jobs import Job
from timetiles_dagster.store.records import in_parts
from timetiles_dagster.store.tables import dead_letters, ingest_jobs, now

column = dead_letters.c
UNSETTLED = column.status.in_([LetterStatus.OPEN, LetterStatus.REPEAT])


class RejectedRows:
    def __init__(self, db: Database, dataset_id: int) -> None:
        self._db = db
        self._rows = (column.dataset_id == dataset_id) & column.row_number.is_not(None)

    def record(self, job: Job, rejects: Iterable[pl.DataFrame], *, is_attempt: bool) -> None:
        """Make the job's letters match the rows it rejects now. A row keeps its letter's id."""
        of_job = (column.file_id == job.file_id) & (column.job_id == job.id) & self._rows
        # After an unpivot, one row of the file may have several.
        letters: dict[int, list[int]] = defaultdict(list)
        known = sa.select(column.row_number, column.id).where(of_job).order_by(column.id.desc())
        for row, letter in self._db.execute(known):
            letters[row].append(letter)
        this_one = dead_letters.update().where(column.id == sa.bindparam("letter"))
        again = this_one.values(attempts=column.attempts + int(is_attempt))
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

    def waiting_for_id(self, job: Job) -> pl.DataFrame:
        """Letters of this job and earlier ones that close when their `id` lands."""
        owner = ingest_jobs.c
        query = (
            sa.select(column.id, column.event_id, column.job_id, column.row_number)
            .join_from(dead_letters, ingest_jobs, owner.id == column.job_id)
            .where(self._rows, UNSETTLED, column.event_id.is_not(None))
            .where(sa.tuple_(owner.file_id, owner.position) <= job.order)
        )
        schema = {"letter": pl.Int64, "id": pl.String, "owner": pl.Int64, "bad_row": pl.Int64}
        return pl.DataFrame(list(map(tuple, self._db.execute(query))), schema, orient="row")

    def close(self, letters: Sequence[int], job: Job) -> None:
        closed = {"status": LetterStatus.RESOLVED, "closed_at": now(), "closed_by_job_id": job.id}
        for part in in_parts(letters):
            self._db.execute(dead_letters.update().where(column.id.in_(part)).values(closed))

    def forget(self, job: Job) -> None:
        """Drop the job's letters, and reopen those that it closed."""
        self._db.execute(dead_letters.delete().where(self._rows, column.job_id == job.id))
        closed = dead_letters.update().where(self._rows, column.closed_by_job_id == job.id)
        reopened = {"status": LetterStatus.OPEN, "closed_at": None, "closed_by_job_id": None}
        self._db.execute(closed.values(reopened))

    def mark_repeats(self, *, reopen: bool) -> None:
        """Of the same bad row in several files, only the first file's letter is open."""
        earlier = dead_letters.alias().c
        seen_before = sa.exists().where(
            earlier.dataset_id == column.dataset_id,
            earlier.row_hash == column.row_hash,
            earlier.file_id < column.file_id,
        )
        update = dead_letters.update().where(self._rows)
        repeats = update.where(column.status == LetterStatus.OPEN, seen_before)
        self._db.execute(repeats.values(status=LetterStatus.REPEAT))
        if reopen:
            firsts = update.where(column.status == LetterStatus.REPEAT, ~seen_before)
            self._db.execute(firsts.values(status=LetterStatus.OPEN))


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
