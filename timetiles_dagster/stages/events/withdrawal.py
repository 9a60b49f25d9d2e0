"""Take sheets out of their datasets, and repair a dataset that was left half done."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.project import Project, dataset_lock
from timetiles_dagster.stages.answers import answers_lock, forget_unused_answers
from timetiles_dagster.stages.combining.following import follow_members
from timetiles_dagster.stages.events.change import change_events
from timetiles_dagster.stages.schema.versions import schema_lock
from timetiles_dagster.state import transitions
from timetiles_dagster.state.transitions import Transition
from timetiles_dagster.store.datasets import Dataset
from timetiles_dagster.store.jobs import AssignedJob, IngestJob, assigned, count_columns
from timetiles_dagster.store.rejected_rows import RejectedRows


def withdraw(
    project: Project,
    jobs: Sequence[IngestJob],
    way: Transition,
    record: Callable[[IngestJob], None] = lambda _job: None,
) -> list[str]:
    """Each dataset ends as if these sheets had never come. The caller holds their file's lock.

    `record` runs for each in the transaction that takes it out.
    """

    def mark(leaving: Iterable[IngestJob]) -> None:
        for job in leaving:
            transitions.withdraw(project, job, way)
            nothing = count_columns(RowCounts(read=job.rows_read))
            project.jobs.update(job.id, landed=False, schema_id=None, rerun_counts=None, **nothing)
            project.results.delete(job.id)
            if job.dataset_id:
                RejectedRows(project.db, job.dataset_id).forget(job)
            record(job)

    def mark_in(dataset_id: int, leaving: Sequence[AssignedJob]) -> None:
        mark(leaving)
        forget_unused_answers(project, dataset_id)

    notes = []
    for dataset_id in dict.fromkeys(job.dataset_id for job in assigned(jobs)):
        locks = project.locks
        with locks.held(dataset_lock(dataset_id)), locks.held(answers_lock(dataset_id)):
            leaving = [project.jobs.assigned(j.id) for j in jobs if j.dataset_id == dataset_id]
            on_planned = partial(mark_in, dataset_id, leaving)
            if any(job.has_written for job in leaving):
                notes += change_events(project, dataset_id, leaving=leaving, on_planned=on_planned)
            else:
                with locks.held(schema_lock(dataset_id)), project.db.transaction():
                    on_planned()
                    project.schemas.tidy(dataset_id)
        for job in leaving:
            project.blobs.delete_row_keys(job.id)
    with project.db.transaction():
        mark(job for job in jobs if job.dataset_id is None)
    return notes


def repair(project: Project, only: Collection[int | None] | None = None) -> list[str]:
    """Finish the changes that were cut off, and take out the batches of sheets that failed.

    Combined datasets then follow.
    """
    notes, faults = [], []
    for dataset in needing_repair(project):
        if only is not None and dataset.id not in only:
            continue
        with project.locks.held(dataset_lock(dataset.id)):
            try:
                notes += change_events(project, dataset.id, correcting=[])
            except BadInputError as error:
                faults.append(error)
    notes += follow_members(project, only)
    if faults:
        raise faults[0]
    return notes


def needing_repair(project: Project) -> list[Dataset]:
    """Whoever holds a dataset's lock repairs it anyway."""
    return [
        dataset
        for dataset in project.datasets.half_reworked()
        if not project.sound_settings.mistake_in("datasets", dataset.name)
        and project.locks.is_free(dataset_lock(dataset.id))
    ]
