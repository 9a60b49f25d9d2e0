"""Delete a dataset, and purge the files that feed no other. No file is read for it."""

from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.domain.status import Status
from timetiles_dagster.project import Project, dataset_lock
from timetiles_dagster.review.removal import scope
from timetiles_dagster.review.removal.erasing import REMOVAL_LOCK, EraseHistory, empty_file, erase
from timetiles_dagster.state import attempts, transitions
from timetiles_dagster.store.datasets import Dataset
from timetiles_dagster.store.erasure import Erasure
from timetiles_dagster.store.files import File
from timetiles_dagster.store.jobs import count_columns
from timetiles_dagster.store.views import drop_views


def delete_dataset(project: Project, name: str, history: EraseHistory) -> list[str]:
    """Returns notes for people. One that was cut off is finished by calling it again."""
    project.check_settings()
    with project.locks.held(REMOVAL_LOCK):
        dataset = project.datasets.by_name(name)
        scope.check_reach(project, scope.of_dataset(project, dataset))
        # Files that come meanwhile wait for this lock, and then start a new dataset.
        with project.locks.held(dataset_lock(dataset.id)):
            used = drop_views(project.db, dataset.id)
            removal = _take_files_out(project, dataset)
            with project.db.transaction():
                Erasure(project.db).empty_dataset(dataset.id)
                project.datasets.update(dataset.id, rework_pending=True)
            notes = erase(project, removal, history)
    return notes + [
        f"The view {each} stays, empty, as a view of yours rests on it." for each in used
    ]


def _take_files_out(project: Project, dataset: Dataset) -> scope.Removal:
    done: set[int] = set()
    while True:
        removal = scope.of_dataset(project, dataset)
        if not (left := [file for file in removal.touched if file.id not in done]):
            return removal
        for file in left:
            with attempts.taking_over_beside(project, file.id, dataset.id) as now:
                # A run has been at work on it, so it may feed other datasets by now.
                if (now.revision, now.listed) != (file.revision, file.listed):
                    break
                _take_out(project, file, dataset, is_shared=file in removal.shared)
                done.add(file.id)


def _take_out(project: Project, file: File, dataset: Dataset, *, is_shared: bool) -> None:
    jobs = project.jobs.of_file(file.id)
    jobs = [job for job in jobs if not is_shared or (job.dataset or file.dataset) == dataset.name]
    with project.db.transaction():
        # After a crash, the events of the sheets that have left come out as after any other.
        project.datasets.update(dataset.id, rework_pending=True)
        for job in jobs:
            if job.status is not Status.UNDONE:
                transitions.lose_dataset(project, job)
            out = {"landed": False, "schema_id": None, "rows_written": None}
            project.jobs.update(job.id, **out, **count_columns(RowCounts(read=job.rows_read)))
            Erasure(project.db).empty_sheet(job.id)
        if not is_shared:
            transitions.undo_file(project, file.id)
            empty_file(project, file)
    for job in jobs:
        project.blobs.delete_row_keys(job.id)
