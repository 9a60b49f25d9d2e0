"""Work a dataset out again under today's settings and code."""

from collections.abc import Callable
from typing import NamedTuple

from timetiles_dagster.domain.errors import BadInputError, UsageError
from timetiles_dagster.domain.files.names import slug
from timetiles_dagster.domain.status import Status
from timetiles_dagster.project import Project, dataset_lock
from timetiles_dagster.stages.combining.following import combined_dataset, follow_members
from timetiles_dagster.stages.combining.standing import recipe_of
from timetiles_dagster.stages.events.change import change_events
from timetiles_dagster.stages.questions import IDENTITY_CHANGED, REPEATED_EXPORT, TABLE_CHANGED
from timetiles_dagster.stages.upgrade.rereading import new_sheets
from timetiles_dagster.state import attempts, transitions
from timetiles_dagster.store.jobs import IngestJob


class Rebuilt(NamedTuple):
    events_before: int
    events_after: int
    notes: list[str]
    keys_to_run: list[str]
    """Files that waited for the rebuild, or that now have other sheets."""


def rebuild(
    project: Project, name: str, on_progress: Callable[[int], None] | None = None
) -> Rebuilt:
    project.settings.check("datasets", slug(name))
    recipe = recipe_of(project, slug(name))
    dataset = combined_dataset(project, recipe) if recipe else project.datasets.by_name(name)
    with project.locks.held(dataset_lock(dataset.id)):
        before, jobs = (
            project.datasets.count_events(dataset.id),
            project.jobs.of_dataset(dataset.id),
        )
        try:
            notes = change_events(project, dataset.id, afresh=True, on_progress=on_progress)
        except BadInputError as error:
            raise UsageError(str(error)) from error
        after = project.datasets.count_events(dataset.id)
    notes += follow_members(project, [dataset.id])
    sheets = project.settings.of_dataset(dataset.name, dataset.answers).sheets
    landed = {job.file_id for job in jobs if job.landed}
    relisted = {file_id for file_id in landed if new_sheets(project, file_id)} | {
        job.file_id
        for job in jobs
        if job.sheet and job.settings is not None and job.settings.get("sheets") != sheets
    }
    waiting = [
        job
        for job in project.jobs.paused()
        if dataset.name in (job.dataset, job.file_dataset)
        and job.reason in (IDENTITY_CHANGED, TABLE_CHANGED, REPEATED_EXPORT)
    ]
    for job in waiting:
        with attempts.taking_over(project, job.file_id) as file, project.db.transaction():
            # Its dataset was chosen by columns that the rebuild may have changed.
            if job.file_dataset == dataset.name and _is_movable(project.jobs.get(job.id)):
                project.jobs.update(job.id, dataset_id=None)
            transitions.reopen(project, file, [job.sheet])
    for file_id in sorted(relisted):
        attempts.run_again(project, file_id)
    again = sorted(relisted | {job.file_id for job in waiting})
    return Rebuilt(before, after, notes, [project.files.get(each).key for each in again])


def _is_movable(job: IngestJob) -> bool:
    return job.sheet is not None and job.status is Status.NEEDS_REVIEW and not job.has_written
