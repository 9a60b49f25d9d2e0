"""Open a job's sheet from the stored file, under the settings that hold for it."""

import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from typing import Any
from uuid import uuid4

from timetiles_dagster.domain.file_options import FileOptions
from timetiles_dagster.domain.schema import Schema
from timetiles_dagster.geocoders.gazetteer import Gazetteer
from timetiles_dagster.pipeline.cells import Cells, file_options, read_table
from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.pipeline.providers import Providers
from timetiles_dagster.pipeline.references import HomeReferences
from timetiles_dagster.pipeline.sheet import Sheet
from timetiles_dagster.pipeline.spool import Bench
from timetiles_dagster.settings.dataset import DatasetSettings, dataset_level, merge, sheet_level
from timetiles_dagster.store.files import File
from timetiles_dagster.store.jobs import Job


@contextmanager
def workbench(project: Project, name: str, *, may_ask: bool = False) -> Iterator[Bench]:
    """The caller holds a lock that makes `name` its own, so what a crash left there can go."""
    folder = project.home.cache / name
    shutil.rmtree(folder, ignore_errors=True)
    try:
        with closing(Gazetteer()) as gazetteer:
            references = HomeReferences(project.home, offline=False)
            is_online = bool(project.settings.geocoding.providers)
            providers = Providers(project, may_ask=may_ask) if is_online else None
            yield Bench(
                folder, project.settings.batch_size, gazetteer, references, providers=providers
            )
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def scratch(project: Project) -> AbstractContextManager[Bench]:
    """A bench for work that changes nothing, and so holds no lock."""
    return workbench(project, f"scratch.{uuid4().hex}")


def answers_for(project: Project, job: Job) -> dict[str, Any]:
    """A sheet that has landed keeps the answers it was read by: later ones are for later files."""
    remembered = project.datasets.get(job.owner).answers
    inherited = {} if job.landed else sheet_level(remembered)
    return merge(dataset_level(remembered), inherited, job.answers)


def settings_for(project: Project, job: Job) -> DatasetSettings:
    assert job.dataset is not None
    return project.settings.of_dataset(job.dataset, answers_for(project, job))


def landed_settings(project: Project, job: Job) -> DatasetSettings:
    """Today's settings for the dataset, but reading the sheet as it was read when it landed."""
    today = settings_for(project, job).as_stated()
    return DatasetSettings.model_validate(dataset_level(today) | sheet_level(job.settings or today))


def base_options(project: Project, file: File) -> FileOptions:
    """How to parse a file before its sheets have datasets of their own."""
    dataset = project.datasets.named(file.dataset)
    return file_options(
        project.settings.of_dataset(file.dataset, dataset.answers if dataset else {})
    )


def known_schema(project: Project, job: Job) -> Schema | None:
    version = project.schemas.in_force(job.owner, job.order)
    return version.definition if version else None


def open_sheet(
    project: Project,
    job: Job,
    settings: DatasetSettings,
    known: Schema | None,
    bench: Bench,
    parsed: Cells | None = None,
) -> Sheet:
    file = project.files.get(job.file_id)
    inherited = [] if job.dataset == file.dataset else [base_options(project, file)]
    options = file_options(*inherited, settings)
    if parsed is None or parsed.options != options:
        parsed = read_table(project.blobs.path(file.sha256), job.sheet, options, bench)
    return Sheet(parsed, settings, known, bench, suggest_renames=not job.landed)
