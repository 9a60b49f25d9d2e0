"""The record of a sheet whose events are all in. The caller holds the lock and a transaction."""

from collections.abc import Iterable

import polars as pl

from timetiles_dagster.domain.counts import RowCounts
from timetiles_dagster.domain.table import ROW
from timetiles_dagster.pipeline.description import describe, figures
from timetiles_dagster.pipeline.opening import answers_for
from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.pipeline.sheet import Sheet
from timetiles_dagster.settings.dataset import merge, sheet_level
from timetiles_dagster.store.jobs import Job, count_columns
from timetiles_dagster.store.rejected_rows import RejectedRows


def record_landing(
    project: Project, job: Job, sheet: Sheet, schema_id: int | None, *, is_attempt: bool
) -> None:
    renames = {"renames": sheet.fit.renames} if sheet.fit.renames else {}
    project.jobs.update(
        job.id,
        landed=True,
        resume_after_row=None,
        outcome_digest=sheet.digest,
        schema_id=schema_id,
        answers=merge(sheet_level(answers_for(project, job)), renames),
        settings=sheet.settings.as_stated(),
        figures=figures(sheet),
        **describe(sheet),
    )
    letters = RejectedRows(project.db, job.owner)
    letters.record(job, sheet.prepared.rejected.frames(), is_attempt=is_attempt)


def close_mended_rows(project: Project, job: Job, ledgers: Iterable[pl.DataFrame]) -> None:
    """A rejected row's letter closes when a later row with its id lands."""
    letters = RejectedRows(project.db, job.owner)
    waiting = letters.waiting_for_id(job)
    for ledger in ledgers if waiting.height else ():
        is_later = (pl.col("owner") != job.id) | (pl.col(ROW) > pl.col("bad_row"))
        letters.close(waiting.join(ledger, on="id").filter(is_later)["letter"].to_list(), job)


def forget_progress(project: Project, job: Job) -> None:
    """For a job whose batches were taken out again."""
    counts = count_columns(RowCounts(read=job.rows_read))
    project.jobs.update(job.id, resume_after_row=None, outcome_digest=None, **counts)
