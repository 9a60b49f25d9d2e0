"""Find a file's sheets, and give each a job and a dataset."""

from collections.abc import Mapping

from timetiles_dagster.domain.sheet_datasets import assign_datasets
from timetiles_dagster.domain.status import Status
from timetiles_dagster.pipeline.cells import Cells
from timetiles_dagster.pipeline.opening import base_options
from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.pipeline.withdrawal import withdraw
from timetiles_dagster.readers import list_sheets
from timetiles_dagster.store.files import File
from timetiles_dagster.store.jobs import Job


def list_jobs(project: Project, file: File) -> None:
    listing = list_sheets(project.blobs.path(file.sha256), base_options(project, file))
    jobs = {job.sheet: job for job in project.jobs.of_file(file.id)}
    if dropped := [job for sheet, job in jobs.items() if sheet not in listing.sheets]:
        # The `sheets` setting has changed since.
        withdraw(project, dropped, Status.REJECTED)
    first = max((job.position for job in jobs.values()), default=-1) + 1
    fresh = [sheet for sheet in listing.sheets if sheet not in jobs]
    with project.db.transaction():
        for position, sheet in enumerate(fresh, first):
            project.jobs.add(file_id=file.id, position=position, sheet=sheet, status=Status.PENDING)
        project.files.update(file.id, notes=listing.notes, listed=True)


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
            exists=lambda name: project.datasets.named(name) is not None,
        )
        for job in homeless:
            name = chosen[job.sheet]
            dataset = project.datasets.named(name) or project.datasets.add(name=name)
            untyped = [{"name": column, "type": "text"} for column in tables[job.id].names]
            project.jobs.update(job.id, dataset_id=dataset.id, columns=untyped)


def _columns_of(project: Project, name: str) -> list[str] | None:
    dataset = project.datasets.named(name)
    if dataset is None:
        return None
    if version := project.schemas.in_force(dataset.id):
        return version.definition.names
    first = project.jobs.first_read(dataset.id)
    return _names(first) if first else None


def _names(job: Job) -> list[str]:
    return [column["name"] for column in job.columns]
