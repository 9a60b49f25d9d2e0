"""Work a dataset out again under today's settings."""

from collections.abc import Callable
from typing import NamedTuple

from timetiles_dagster.domain.errors import BadInputError, UsageError
from timetiles_dagster.domain.status import Status
from timetiles_dagster.project import Project, dataset_lock
from timetiles_dagster.stages.events.change import change_events
from timetiles_dagster.stages.questions import IDENTITY_CHANGED, TABLE_CHANGED
from timetiles_dagster.state import attempts


class Rebuilt(NamedTuple):
    events_before: int
    events_after: int
    notes: list[str]
    keys_to_run: list[str]
    """Files that waited for the rebuild, or whose choice of sheets has changed."""


def rebuild(
    project: Project, name: str, on_progress: Callable[[int], None] | None = None
) -> Rebuilt:
    dataset = project.datasets.by_name(name)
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
    sheets = project.settings.of_dataset(dataset.name, dataset.answers).sheets
    keys = []
    for job in jobs:
        waited = job.status is Status.NEEDS_REVIEW and job.reason in (
            IDENTITY_CHANGED,
            TABLE_CHANGED,
        )
        relist = bool(
            job.sheet and job.settings is not None and job.settings.get("sheets") != sheets
        )
        if waited or relist:
            attempts.run_again(project, job.file_id, () if relist else [job.sheet])
            keys.append(job.file_key)
    return Rebuilt(before, after, notes, list(dict.fromkeys(keys)))
