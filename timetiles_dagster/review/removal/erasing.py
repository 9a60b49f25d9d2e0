"""What a purge and a delete share: the traces of files and sheets that no longer count.

Each step can be done twice, and the receipts go last, so a second call finishes the first.
"""

from collections.abc import Callable
from datetime import datetime

import polars as pl

from timetiles_dagster.project import Project, dataset_lock
from timetiles_dagster.review.alerts import ANNOUNCING_LOCK
from timetiles_dagster.review.removal import scope
from timetiles_dagster.review.removal.folders import clear_byproducts, delete_copies
from timetiles_dagster.stages.combining.index_files import delete_index
from timetiles_dagster.stages.combining.standing import combined_from
from timetiles_dagster.stages.events.change import change_events
from timetiles_dagster.stages.events.withdrawal import repair
from timetiles_dagster.stages.geocoding.expiry import forget_unused_dots
from timetiles_dagster.stages.schema.versions import schema_lock
from timetiles_dagster.stages.stored import landed_keys, stored_results
from timetiles_dagster.store.erasure import Erasure
from timetiles_dagster.store.events import Events
from timetiles_dagster.store.feed import Deletions
from timetiles_dagster.store.files import File

REMOVAL_LOCK = "removal"
NO_VALUES = {"minimum": None, "maximum": None, "categories": None}

EraseHistory = Callable[[scope.Removal, set[int]], None]
"""Dagster's part. It is also given the ids of the datasets that stay and had rows of the files."""


def empty_file(project: Project, file: File) -> None:
    """The caller holds its lock. From here on, no page or alert can quote it."""
    erasure = Erasure(project.db)
    with project.db.transaction():
        for job in project.jobs.of_file(file.id):
            erasure.empty_sheet(job.id)
        erasure.empty_file(file.id)
        project.files.update(file.id, pages_are_stale=False, announced=True)


def erase(project: Project, removal: scope.Removal, history: EraseHistory) -> list[str]:
    """Returns what stays, in words."""
    erasure, deleted = Erasure(project.db), removal.dataset.id if removal.dataset else None
    jobs = [job for file in removal.files for job in project.jobs.of_file(file.id)]
    staying = {job.dataset_id for job in jobs if job.dataset_id and job.dataset_id != deleted}
    notes = [*repair(project, staying), *scope.what_stays(project, removal)]
    for dataset_id in sorted(staying):
        with project.locks.held(dataset_lock(dataset_id)):
            _erase_in_dataset(project, dataset_id)
    losing = staying | ({deleted} if deleted else set())
    _drop_rulings_without_rows(project, losing)
    for combined in combined_from(project, losing):
        with project.locks.held(dataset_lock(combined.id)):
            # Unlike `follow_members`, this raises, so that the removal stays unfinished.
            change_events(project, combined.id, correcting=[])
            with project.db.transaction():
                _drop_corrections_without_rows(project, combined.id)
        staying.add(combined.id)
    for job in jobs:
        project.blobs.delete_row_keys(job.id)
    if deleted:
        delete_index(project, deleted)
    notes += delete_copies(project, removal.files)
    if since := first_receipt(removal):
        with project.locks.held(ANNOUNCING_LOCK):
            erasure.delete_alerts_on(removal.touched)
    # Only now can no run make a new page or workbook that quotes the files.
    history(removal, staying)
    if since:
        forget_unused_dots(project, since)
        clear_byproducts(project, since)
    project.files.outdate_pages(file.id for file in removal.shared)
    erasure.finish([file.id for file in removal.files], deleted)
    return notes


def first_receipt(removal: scope.Removal) -> datetime | None:
    """Nothing that is older can quote the files."""
    return min((file.received_at for file in removal.touched), default=None)


def _erase_in_dataset(project: Project, dataset_id: int) -> None:
    """What a dataset that stays has kept of sheets that have left it. The caller holds its lock."""
    with project.locks.held(schema_lock(dataset_id)), project.db.transaction():
        _renew_statistics(project, dataset_id)
        _drop_corrections_without_rows(project, dataset_id)
        Deletions(project.db, dataset_id).seal()
        landed = [job.settings for job in project.jobs.of_dataset(dataset_id) if job.landed]
        project.datasets.update(dataset_id, settings=(landed[-1] if landed else None) or {})


def _drop_corrections_without_rows(project: Project, dataset_id: int) -> None:
    corrections = project.corrections.of_dataset(dataset_id, cleared_too=True)
    gone = _without_rows(project, dataset_id, [each.event_id for each in corrections])
    for each in (each for each in corrections if each.event_id in gone):
        project.corrections.delete(each.id)


def _drop_rulings_without_rows(project: Project, member_ids: set[int]) -> None:
    for member_id in member_ids:
        named = [
            (each.id, event_id)
            for each in project.rulings.on_member(member_id)
            for member, event_id in each.ends
            if member == member_id
        ]
        gone = _without_rows(project, member_id, [event_id for _, event_id in named])
        for number in (number for number, event_id in named if event_id in gone):
            project.rulings.delete(number)


def _without_rows(project: Project, dataset_id: int, event_ids: list[str]) -> set[str]:
    """An event that a snapshot has removed is none of them, as a file that is left has its id."""
    ids = pl.DataFrame({"id": event_ids}, {"id": pl.String})
    ids = ids.join(Events(project.db, dataset_id).look_up(ids["id"]), "id", how="anti")
    for job in project.jobs.of_dataset(dataset_id):
        if ids.height and (keys := landed_keys(project, job)) is not None:
            ids = ids.lazy().join(keys, "id", how="anti").collect()
    return set(ids["id"])


def _renew_statistics(project: Project, dataset_id: int) -> None:
    """A version, and so a rollback to it, may still have those of the sheet that brought it."""
    sound = []
    for version in project.schemas.of_dataset(dataset_id):
        job, statistics = project.jobs.find(version.job_id or 0), version.statistics
        survey = stored_results(project, job).schema if job else None
        if survey and survey.statistics.keys() >= set(version.definition.names):
            sound.append(statistics := survey.model_dump(mode="json")["statistics"])
        elif statistics not in sound:
            statistics = {name: facts | NO_VALUES for name, facts in statistics.items()}
        project.schemas.update(version.id, statistics=statistics)
