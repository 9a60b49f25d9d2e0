"""Give each change of a dataset's columns a version."""

from timetiles_dagster.project import Project
from timetiles_dagster.stages.questions import SCHEMA_CHANGE
from timetiles_dagster.stages.sheet import Sheet
from timetiles_dagster.store.jobs import AssignedJob
from timetiles_dagster.store.schemas import SchemaVersion


def schema_lock(dataset_id: int) -> str:
    return f"schemas {dataset_id}"


def register_schema(
    project: Project, job: AssignedJob, sheet: Sheet, previous: SchemaVersion | None
) -> SchemaVersion | None:
    """The version that the sheet lands with. The caller holds the dataset's lock."""
    if (schema := sheet.read().schema_after) is None:
        return None
    if previous and previous.definition == schema:
        return previous
    statistics = sheet.survey().statistics
    with project.locks.held(schema_lock(job.dataset_id)):
        if not (found := project.schemas.matching(job.dataset_id, schema, previous)):
            return project.schemas.add_version(
                job.dataset_id,
                definition=schema,
                statistics=statistics,
                job_id=job.id,
                approved_by=project.decisions.approver(job.id, SCHEMA_CHANGE),
            )
        if found.job_id != job.id:
            # It is this sheet's now, as after an undo of the one that brought it.
            project.schemas.update(found.id, statistics=statistics)
        return found
