"""`stage_results`: what each stage made of each sheet, with the fingerprint that it rests on."""

from typing import NamedTuple

import sqlalchemy as sa

from timetiles_dagster.domain.status import Stage
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.tables import stage_results

column = stage_results.c


class StoredResult(NamedTuple):
    fingerprint: str
    json: str


class StageResults:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, job_id: int, stage: Stage) -> StoredResult | None:
        query = sa.select(column.fingerprint, column.result).filter_by(job_id=job_id, stage=stage)
        row = self._db.execute(query).first()
        return StoredResult(*row) if row else None

    def of_job(self, job_id: int) -> dict[Stage, StoredResult]:
        query = sa.select(column.stage, column.fingerprint, column.result).filter_by(job_id=job_id)
        return {Stage(stage): StoredResult(*rest) for stage, *rest in self._db.execute(query)}

    def put(self, job_id: int, stage: Stage, result: StoredResult) -> None:
        key = {"job_id": job_id, "stage": stage}
        values = {"fingerprint": result.fingerprint, "result": result.json}
        if not self._db.execute(stage_results.update().filter_by(**key).values(values)).rowcount:
            self._db.execute(stage_results.insert().values(key | values))

    def restamp(self, job_id: int, old: str, new: str, *stages: Stage) -> None:
        """Of these stages or, with none named, of all."""
        update = stage_results.update().filter_by(job_id=job_id, fingerprint=old)
        chosen = update.where(column.stage.in_(stages or list(Stage)))
        self._db.execute(chosen.values(fingerprint=new))

    def delete(self, job_id: int) -> None:
        self._db.execute(stage_results.delete().filter_by(job_id=job_id))
