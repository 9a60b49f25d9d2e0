"""Bring a sheet's events into its dataset. The caller holds the dataset's lock."""

from functools import partial

import polars as pl

from timetiles_dagster.domain.counts import RowCounts
from timetiles_dagster.domain.identity import POSITION
from timetiles_dagster.domain.table import ROW
from timetiles_dagster.pipeline.duplicates import Matches
from timetiles_dagster.pipeline.landing import close_mended_rows, record_landing
from timetiles_dagster.pipeline.outcomes import complete
from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.pipeline.rework import rework
from timetiles_dagster.pipeline.rework.rereading import Arrival
from timetiles_dagster.pipeline.schema_versions import register_schema
from timetiles_dagster.pipeline.sheet import Sheet
from timetiles_dagster.store.database import Database
from timetiles_dagster.store.datasets import Datasets
from timetiles_dagster.store.events import Events
from timetiles_dagster.store.jobs import Job, Jobs, count_columns
from timetiles_dagster.store.lanes import Lanes
from timetiles_dagster.store.rejected_rows import RejectedRows


def load(project: Project, job: Job, sheet: Sheet, matches: Matches) -> None:
    previous = project.schemas.in_force(job.owner, job.order)
    version = register_schema(project, job, sheet, previous)
    schema_id = version.id if version else None
    is_sound = not project.datasets.get(job.owner).rework_pending
    is_as_before = job.outcome_digest == sheet.digest
    can_resume = is_as_before or job.resume_after_row is None
    settings = sheet.settings
    project.datasets.update(
        job.owner,
        identity=settings.identity,
        settings=settings.as_stated(),
    )
    if job.landed:
        is_whole = matches.rows.height == sheet.kept and job.schema_id == schema_id
        if is_sound and is_as_before and is_whole:
            _finish(project, job, sheet, schema_id, sheet.counts + RowCounts(unchanged=sheet.kept))
            return
    elif is_sound and can_resume and not project.jobs.any_written(job.owner, after=job):
        _append(project, job, sheet, matches, schema_id or 0)
        _finish(project, job, sheet, schema_id, None)
        return
    rework(project, job.owner, Arrival(job, sheet), on_progress=sheet.bench.on_progress)


def _append(project: Project, job: Job, sheet: Sheet, matches: Matches, schema_id: int) -> None:
    """The ordinary path: the newest file, applied to the events as they stand."""
    counts = sheet.counts if job.resume_after_row is None else job.counts
    project.jobs.update(job.id, **count_columns(counts))
    digest = sheet.digest

    def write(db: Database, rows: pl.DataFrame, changed: pl.Series) -> None:
        events = Events(db, job.owner)
        if sheet.settings.on_existing == "version":
            events.keep_as_versions(changed)
        events.delete(changed)
        events.insert(rows, job_id=job.id, file_id=job.file_id, schema_id=schema_id)

    def conclude(db: Database, revision: int, last_row: int, so_far: RowCounts) -> None:
        Datasets(db).note_write(job.owner, revision)
        cursor = {"resume_after_row": last_row, "outcome_digest": digest}
        Jobs(db).update(job.id, **cursor, **count_columns(so_far))

    batches = sheet.events(after_row=job.resume_after_row or 0)
    with Lanes(project.db, has_several=sheet.kept > sheet.bench.batch_size) as lanes:
        for revision, batch in enumerate(batches, matches.revision):
            position = pl.col(POSITION)
            held = matches.rows.filter(position.is_between(batch[POSITION][0], batch[POSITION][-1]))
            changed = batch.filter(position.is_in(held.filter("changes")[POSITION].implode()))["id"]
            rows = batch.remove(position.is_in(held.remove("changes")[POSITION].implode()))
            counts += RowCounts(
                created=batch.height - held.height,
                updated=len(changed),
                unchanged=batch.height - rows.height,
            )
            lanes.submit(
                partial(write, rows=rows, changed=changed),
                partial(conclude, revision=revision, last_row=batch[ROW][-1], so_far=counts),
            )


def _finish(
    project: Project, job: Job, sheet: Sheet, schema_id: int | None, rerun: RowCounts | None
) -> None:
    with project.db.transaction():
        record_landing(project, job, sheet, schema_id, is_attempt=True)
        close_mended_rows(project, job, sheet.ledgers(job.id))
        RejectedRows(project.db, job.owner).mark_repeats(reopen=False)
        complete(project, job, rerun)
