"""Look back on a dataset's schema versions, and go back to one."""

from typing import Any

from timetiles_dagster.domain.columns.schema import NO_SCHEMA
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.wording import ask_its_members
from timetiles_dagster.project import Project
from timetiles_dagster.stages.schema.versions import schema_lock
from timetiles_dagster.store.datasets import Dataset
from timetiles_dagster.store.schemas import SchemaVersion


def schema_history(project: Project, name: str) -> list[dict[str, Any]]:
    dataset = _with_versions(project, name)
    in_force, history = project.schemas.in_force(dataset.id), []
    before = NO_SCHEMA
    for version in project.schemas.of_dataset(dataset.id):
        job = project.jobs.find(version.job_id or 0)
        history.append(
            {
                "version": version.version,
                "in_force": version == in_force,
                "created_at": version.created_at,
                "file_key": job and job.file_key,
                "job_id": version.job_id,
                "approved_by": version.approved_by,
                "is_rollback": version.rolled_back_after_file_id is not None,
                "changes": before.differences(version.definition),
                **version.definition.model_dump(),
                "statistics": version.statistics,
            }
        )
        before = version.definition
    return history


def _with_versions(project: Project, name: str) -> Dataset:
    dataset = project.datasets.by_name(name)
    if dataset.combining:
        raise UsageError(ask_its_members(dataset.name, "columns", dataset.combining.combine))
    return dataset


def find_version(project: Project, name: str, number: int) -> SchemaVersion:
    versions = project.schemas.of_dataset(_with_versions(project, name).id)
    if found := next((version for version in versions if version.version == number), None):
        return found
    raise UsageError(f"There is no version {number}. See: timetiles schema history {name}")


def roll_back(project: Project, name: str, number: int, by: str) -> SchemaVersion:
    """Hold the files that come from now on against an earlier version. No event changes."""
    earlier = find_version(project, name, number)
    with project.locks.held(schema_lock(earlier.dataset_id)):
        return project.schemas.add_version(
            earlier.dataset_id,
            definition=earlier.definition,
            statistics=earlier.statistics,
            approved_by=by,
            rolled_back_after_file_id=project.files.last_id(),
        )
