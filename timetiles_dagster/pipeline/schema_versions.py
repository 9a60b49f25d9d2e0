"""Give each change of a dataset's columns a version."""

from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.pipeline.questions import SCHEMA_CHANGE
from timetiles_dagster.pipeline.sheet import Sheet
from timetiles_dagster.store.jobs import Job
from timetiles_dagster.store.schemas import SchemaVersion


def schema_lock(dataset_id: int) -> str:
    return f"schemas {dataset_id}"


def register_schema(
    project: Project, job: Job, sheet: Sheet, previous: SchemaVersion | None
) -> SchemaVersion | None:
    if sheet.schema is None:
        return None
    if previous and previous.definition == sheet.schema:
        return previous
    statistics = sheet.statistics
    with project.locks.held(schema_lock(job.owner)):
        if found := project.schemas.matching(job.owner, sheet.schema, previous):
            return found
        return project.schemas.add_version(
            job.owner,
            definition=sheet.schema,
            statistics=statistics,
            job_id=job.id,
            approved_by=project.decisions.approver(job.id, SCHEMA_CHANGE),
        )
