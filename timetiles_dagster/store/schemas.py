"""`dataset_schemas`: a version for each change of a dataset's columns."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa

from timetiles_dagster.domain.columns.schema import Schema
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.status import Status
from timetiles_dagster.store.records import Records
from timetiles_dagster.store.tables import dataset_schemas, datasets, ingest_jobs

column = dataset_schemas.c
job = ingest_jobs.c
END = (2**31 - 1, 0)


class SchemaVersion(Model):
    id: int
    dataset_id: int
    version: int
    definition: Schema
    statistics: dict[str, Any]
    job_id: int | None
    """The import that brought it."""
    approved_by: str | None
    rolled_back_after_file_id: int | None
    """Set on a rollback, which holds for the files received after this one."""
    created_at: datetime


class Schemas(Records[SchemaVersion]):
    table = dataset_schemas
    record = SchemaVersion

    def of_dataset(self, dataset_id: int) -> list[SchemaVersion]:
        return self.where(column.dataset_id == dataset_id)

    def rollbacks(self, dataset_id: int) -> list[SchemaVersion]:
        is_rollback = column.rolled_back_after_file_id.is_not(None)
        return self.where(column.dataset_id == dataset_id, is_rollback)

    def in_force(self, dataset_id: int, before: tuple[int, int] = END) -> SchemaVersion | None:
        """The version that a sheet at this place in the order of arrival is held against."""
        previous = self.db.execute(
            sa.select(job.file_id, job.schema_id)
            .where(job.dataset_id == dataset_id, job.landed, job.schema_id.is_not(None))
            .where(sa.tuple_(job.file_id, job.position) < before)
            .order_by(job.file_id.desc(), job.position.desc())
            .limit(1)
        ).first()
        since = previous.file_id if previous else 0
        if rollback := rollback_between(self.rollbacks(dataset_id), since, before[0]):
            return rollback
        if previous:
            return self.get(previous.schema_id)
        is_combined = sa.exists().where(
            datasets.c.id == dataset_id, datasets.c.combining.is_not(None)
        )
        return self.first(column.dataset_id == dataset_id, is_combined)

    def set_only_version(self, dataset_id: int, definition: Schema) -> int:
        """A combined dataset has just one, which follows its members. Returns its id."""
        if not (version := self.first(column.dataset_id == dataset_id)):
            return self.add_version(dataset_id, definition=definition, statistics={}).id
        if version.definition != definition:
            self.update(version.id, definition=definition, version=version.version + 1)
        return version.id

    def matching(
        self, dataset_id: int, definition: Schema, since: SchemaVersion | None
    ) -> SchemaVersion | None:
        """This definition's version after `since`, as a later file may have brought it first."""
        newer = self.where(column.dataset_id == dataset_id, column.id > (since.id if since else 0))
        return next((found for found in newer if found.definition == definition), None)

    def add_version(self, dataset_id: int, **values: Any) -> SchemaVersion:
        newest = self.latest(1, column.dataset_id == dataset_id)
        number = newest[0].version + 1 if newest else 1
        return self.add(dataset_id=dataset_id, version=number, **values)

    def tidy(self, dataset_id: int, paused_job_id: int = 0) -> None:
        """Drop the versions that no import stands on, and credit each other to its first import."""
        imported = column.dataset_id == dataset_id, column.rolled_back_after_file_id.is_(None)
        stands_on_it = job.dataset_id == dataset_id, job.schema_id == column.id
        is_running = (job.status == Status.PENDING) & (job.id != paused_job_id)
        on_its_way = job.id == column.job_id, is_running, ~job.landed
        unused = ~sa.exists().where(*stands_on_it), ~sa.exists().where(*on_its_way)
        self.db.execute(dataset_schemas.delete().where(*imported, *unused))
        first = sa.select(job.id).where(*stands_on_it).order_by(job.file_id, job.position).limit(1)
        credited = sa.func.coalesce(first.scalar_subquery(), column.job_id)
        self.db.execute(dataset_schemas.update().where(*imported).values(job_id=credited))


def rollback_between(
    rollbacks: list[SchemaVersion], earlier_file_id: int, later_file_id: int
) -> SchemaVersion | None:
    for rollback in reversed(rollbacks):
        if earlier_file_id <= (rollback.rolled_back_after_file_id or 0) < later_file_id:
            return rollback
    return None
