"""Take sheets out of their datasets, and repair a dataset that was left half done."""

from collections.abc import Collection, Sequence
from functools import partial

from timetiles_dagster.domain.counts import RowCounts
from timetiles_dagster.domain.status import Status
from timetiles_dagster.pipeline.outcomes import end_job, sum_up
from timetiles_dagster.pipeline.project import Project, dataset_lock
from timetiles_dagster.pipeline.rework import rework
from timetiles_dagster.pipeline.schema_versions import schema_lock
from timetiles_dagster.store.datasets import Dataset
from timetiles_dagster.store.jobs import Job, count_columns
from timetiles_dagster.store.rejected_rows import RejectedRows


def withdraw(project: Project, jobs: Sequence[Job], status: Status) -> list[str]:
    """Each dataset ends as if these sheets had never come. The caller holds their file's lock."""
    notes = []
    for dataset_id in dict.fromkeys(job.dataset_id for job in jobs):
        leaving = [job for job in jobs if job.dataset_id == dataset_id]
        mark = partial(_mark, project, leaving, status)
        if dataset_id is None:
            mark()
            continue
        with project.locks.held(dataset_lock(dataset_id)):
            if any(project.jobs.get(job.id).has_written for job in leaving):
                notes += rework(project, dataset_id, leaving=leaving, on_read=mark)
                continue
            with project.locks.held(schema_lock(dataset_id)), project.db.transaction():
                mark()
                project.schemas.tidy(dataset_id)
    return notes


def repair(project: Project, only: Collection[int | None] | None = None) -> list[str]:
    """Finish the reworks that were cut off, and take out the batches of sheets that failed."""
    notes = []
    for dataset in needing_repair(project):
        if only is not None and dataset.id not in only:
            continue
        with project.locks.held(dataset_lock(dataset.id)):
            if project.datasets.get(dataset.id).rework_pending:
                notes += rework(project, dataset.id)
    return notes


def needing_repair(project: Project) -> list[Dataset]:
    """Whoever holds a dataset's lock repairs it anyway."""
    half_done = project.datasets.half_reworked()
    half_done = [
        each for each in half_done if not project.sound_settings.mistake_in("datasets", each.name)
    ]
    return [dataset for dataset in half_done if project.locks.is_free(dataset_lock(dataset.id))]


def _mark(project: Project, jobs: Sequence[Job], status: Status) -> None:
    for job in jobs:
        end_job(project, job, status)
        project.letters.resolve(job.file_id, job.id)
        nothing = count_columns(RowCounts(read=job.rows_read))
        project.jobs.update(job.id, landed=False, schema_id=None, rerun_counts=None, **nothing)
        if job.dataset_id:
            RejectedRows(project.db, job.dataset_id).forget(job)
        sum_up(project, job.file_id)
