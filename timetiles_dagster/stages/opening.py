"""Open a job's sheet from the stored file, under the settings that hold for it."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from uuid import uuid4

from timetiles_dagster.domain.columns.schema import Schema
from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.geocoders.gazetteer import Gazetteer
from timetiles_dagster.project import Project
from timetiles_dagster.settings.dataset import DatasetSettings, dataset_level, merge, sheet_level
from timetiles_dagster.stages.answers import answers_for
from timetiles_dagster.stages.geocoding.providers import Providers
from timetiles_dagster.stages.read.cells import SheetSource, file_options
from timetiles_dagster.stages.read.references import HomeReferences
from timetiles_dagster.stages.results import ReadResult
from timetiles_dagster.stages.sheet import Sheet
from timetiles_dagster.stages.stored import StoredResults, fingerprint
from timetiles_dagster.stages.workspace import Workspace
from timetiles_dagster.store.files import File
from timetiles_dagster.store.jobs import AssignedJob, IngestJob
from timetiles_dagster.store.schemas import SchemaVersion


@contextmanager
def open_workspace(project: Project, name: str) -> Iterator[Workspace]:
    """The caller holds a lock that makes `name` its own, so what a crash left there can go."""
    folder, settings = project.home.cache / name, project.settings
    shutil.rmtree(folder, ignore_errors=True)
    clear_dead_scratch(project)
    try:
        with closing(Gazetteer()) as gazetteer:
            references = HomeReferences(project.home, offline=False)
            providers = Providers(project) if settings.geocoding.providers else None
            yield Workspace(folder, settings.batch_size, gazetteer, references, providers=providers)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def scratch(project: Project) -> Iterator[Workspace]:
    """A workspace for work that changes nothing. Its lock only says that the folder is in use."""
    name = f"scratch.{uuid4().hex}"
    with project.locks.held(name), open_workspace(project, name) as workspace:
        yield workspace


def clear_dead_scratch(project: Project) -> int:
    """Gives how many folders a crash had left."""
    dead = [
        each for each in project.home.cache.glob("scratch.*") if project.locks.is_free(each.name)
    ]
    for folder in dead:
        shutil.rmtree(folder, ignore_errors=True)
    return len(dead)


def settings_for(project: Project, job: AssignedJob) -> DatasetSettings:
    return project.settings.of_dataset(job.dataset, answers_for(project, job))


def landed_settings(project: Project, job: AssignedJob) -> DatasetSettings:
    """Today's settings for the dataset, but reading the sheet as it was read when it landed."""
    today, then = settings_for(project, job).as_stated(), settings_then(job).as_stated()
    return DatasetSettings.model_validate(
        dataset_level(today) | sheet_level(today if job.settings is None else then)
    )


def settings_then(job: IngestJob) -> DatasetSettings:
    """All those that the sheet landed with, and the renames that were accepted for it."""
    renames = {"renames": job.answers["renames"]} if "renames" in job.answers else {}
    return DatasetSettings.model_validate(merge(renames, job.settings or {}))


def base_options(project: Project, file: File) -> FileOptions:
    """How to parse a file, by the dataset that it was sent to, before its sheets have their own."""
    found = project.datasets.named(file.dataset)
    settings = project.settings.of_dataset(file.dataset, found.answers if found else {})
    return file_options(settings).for_receipt(file.received_at.date())


def known_schema(project: Project, job: AssignedJob) -> Schema | None:
    return schema_for(project, job, project.schemas.in_force(job.dataset_id, job.order))


def schema_for(project: Project, job: IngestJob, before: SchemaVersion | None) -> Schema | None:
    """What the sheets before it leave, with the roles that it needs of those that have gone.

    Partial rows have no date or title to find, and would take a stamp or a remark for one.
    """
    known = before.definition if before else None
    merges = (job.settings or {}).get("on_existing") == "merge"
    if not (job.landed and job.schema_id and (merges or not known)):
        return known
    held = known.roles if known else {}
    needed = {
        role: names
        for role, names in project.schemas.get(job.schema_id).definition.roles.items()
        if names != held.get(role, job.roles.get(role)) and (merges or role == "occurred_at")
    }
    return Schema(columns=known.columns if known else [], roles=held | needed) if needed else known


def open_source(project: Project, job: AssignedJob, workspace: Workspace) -> SheetSource:
    file = project.files.get(job.file_id)
    of_file = None if job.dataset == file.dataset else base_options(project, file)
    path = partial(project.blobs.path, file.sha256)
    return SheetSource(path, job.sheet, of_file, workspace, file.received_at.date())


def open_sheet(
    project: Project,
    job: AssignedJob,
    source: SheetSource,
    settings: DatasetSettings,
    known: Schema | None,
    *,
    afresh: bool = False,
) -> Sheet:
    """The sheet with its stored results. The caller holds the file's lock or the dataset's."""
    rests_on = fingerprint(project, job, source, settings, known)
    store = StoredResults(project, job, rests_on, source.workspace, afresh=afresh)
    return Sheet(source, settings, known, store, suggest_renames=not job.landed)


def open_as_landed(
    project: Project, job: AssignedJob, source: SheetSource, known: Schema | None
) -> Sheet | None:
    """The sheet with the results that it landed with. None if lost, or of another schema."""
    store = StoredResults(project, job, job.fingerprint or "", source.workspace)
    sheet = Sheet(source, settings_then(job), known, store, suggest_renames=False)
    read = store.load(ReadResult)
    return sheet if read and read.schema_before == known else None
