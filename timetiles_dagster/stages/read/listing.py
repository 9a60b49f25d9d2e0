"""Find a file's sheets, and give each a job and a dataset."""

from collections.abc import Mapping

from timetiles_dagster.domain.files.sheet_datasets import assign_datasets
from timetiles_dagster.domain.status import WITHDRAWN
from timetiles_dagster.project import Project
from timetiles_dagster.readers import list_sheets
from timetiles_dagster.stages.combining.standing import refuse_files
from timetiles_dagster.stages.events.withdrawal import withdraw
from timetiles_dagster.stages.opening import base_options
from timetiles_dagster.stages.read.cells import Cells, no_table_note
from timetiles_dagster.state import transitions
from timetiles_dagster.store.files import File
from timetiles_dagster.store.jobs import IngestJob


def list_jobs(project: Project, file: File) -> None:
    listing = list_sheets(project.blobs.path(file.sha256), base_options(project, file))
    jobs = {job.sheet: job for job in project.jobs.of_file(file.id)}
    counting = (job for job in jobs.values() if job.status not in WITHDRAWN)
    if dropped := [job for job in counting if job.sheet not in listing.sheets]:
        # The `sheets` setting has changed since.
        withdraw(project, dropped, transitions.REJECT)
    first = max((job.position for job in jobs.values()), default=-1) + 1
    fresh = [sheet for sheet in listing.sheets if sheet not in jobs]
    with project.db.transaction():
        transitions.add_sheets(project, file, fresh, first)
        project.files.update(file.id, notes=listing.notes)


def assign_jobs(project: Project, file: File, tables: Mapping[int, Cells]) -> None:
    """`tables` are the cells of the jobs that have no dataset yet, by job id."""
    jobs = project.jobs.of_file(file.id)
    homeless = [job for job in jobs if job.id in tables]
    columns = {job.sheet: _names(job) for job in jobs if job.dataset}
    columns |= {job.sheet: tables[job.id].names for job in homeless}
    with project.locks.held("datasets"), project.db.transaction():
        chosen = assign_datasets(
            file.dataset,
            columns,
            _columns_of(project, file.dataset),
            exists=lambda name: _columns_of(project, name) is not None,
            layers=[job.sheet for job in homeless if tables[job.id].layout.of_features],
        )
        for job in homeless:
            refuse_files(project, name := chosen[job.sheet])
            dataset = project.datasets.named(name) or project.datasets.add(name=name)
            untyped = [{"name": column, "type": "text"} for column in tables[job.id].names]
            project.jobs.update(job.id, dataset_id=dataset.id, columns=untyped)


def drop_job(project: Project, job: IngestJob) -> None:
    """Delete the job of a sheet that holds no table, and note that on its file."""
    with project.db.transaction():
        project.letters.resolve(job.file_id, job.id)
        project.jobs.delete(job.id)
        notes = [*project.files.get(job.file_id).notes, no_table_note(job.sheet)]
        project.files.update(job.file_id, notes=notes)


def _columns_of(project: Project, name: str) -> list[str] | None:
    """The dataset's column names. None if no sheet counts in it, or is on its way there."""
    dataset = project.datasets.named(name)
    if not (dataset and (first := project.jobs.first_read(dataset.id))):
        return None
    version = project.schemas.in_force(dataset.id)
    return version.definition.names if version else _names(first)


def _names(job: IngestJob) -> list[str]:
    return [column["name"] for column in job.columns]
