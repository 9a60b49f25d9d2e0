"""`stage_results`: what each stage made of each sheet, with the fingerprint that it rests on."""

from collections.abc import Collection

import sqlalchemy as sa

from timetiles_dagster.domain.status import Stage
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.records import R
from timetiles_dagster.store.tables import stage_results

column = stage_results.c


class StageResults:
    """A result is JSON text."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def find(self, job_id: int, **key: str) -> list[tuple[str, str, str]]:
        """The fingerprint, stage and result of each that matches."""
        query = sa.select(column.fingerprint, column.stage, column.result)
        return list(map(tuple, self._db.execute(query.filter_by(job_id=job_id, **key))))

    def jobs_with(self, text: str, stage: Stage) -> list[int]:
        """The ids of the jobs with a result of this stage in which the text occurs."""
        query = sa.select(column.job_id).distinct().filter_by(stage=stage)
        return list(self._db.execute(query.where(column.result.contains(text))).scalars())

    def put(self, job_id: int, result: str, **key: str) -> None:
        self._db.upsert(stage_results, {"job_id": job_id, "result": result, **key})

    def delete(self, job_id: int, **key: str) -> None:
        self._db.execute(stage_results.delete().filter_by(job_id=job_id, **key))

    def keep_only(self, job_id: int, fingerprints: Collection[str], *but: Stage) -> None:
        others = column.fingerprint.not_in(fingerprints), column.stage.not_in(but)
        self._db.execute(stage_results.delete().filter_by(job_id=job_id).where(*others))


def parsed(kind: type[R], text: str | None) -> R | None:
    """A stored result as its model. None too if another release wrote it in another shape."""
    try:
        return kind.model_validate_json(text) if text else None
    except ValueError:
        return None
