"""Each landed sheet's greatest value of a column. It is a stage result, and goes with those."""

import sqlalchemy as sa

from timetiles_dagster.domain.incremental.watermark import Greatest
from timetiles_dagster.domain.status import WITHDRAWN
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.results import StageResults, parsed
from timetiles_dagster.store.tables import ingest_files, ingest_jobs, stage_results

IN_DOUBT = "in doubt"
"""In place of the fingerprint of a landed sheet that has lost its own."""


class Watermarks:
    def __init__(self, db: Database, column: str) -> None:
        self._db, self._stage = db, f"watermark {column}"

    def of_source(self, source: str, dataset: str) -> dict[int, Greatest | None]:
        """Each job's greatest value, the newest first. None where it has yet to be worked out.

        A file counts once each of its sheets has landed or been left out by a person.
        """
        job, file, result = ingest_jobs.c, ingest_files.c, stage_results.c
        other = ingest_jobs.alias().c
        is_held_up = sa.exists().where(
            other.file_id == file.id, ~other.landed, other.status.not_in(WITHDRAWN)
        )
        is_its_own = sa.and_(
            result.job_id == job.id,
            result.fingerprint == sa.func.coalesce(job.fingerprint, IN_DOUBT),
            result.stage == self._stage,
        )
        query = (
            sa.select(job.id, result.result)
            .select_from(ingest_jobs.join(ingest_files).outerjoin(stage_results, is_its_own))
            .where(file.source == source, file.dataset == dataset, ~is_held_up)
            .where(job.landed, job.status.not_in(WITHDRAWN), job.rows_read > 0)
            .order_by(job.file_id.desc(), job.position)
        )
        return {job_id: parsed(Greatest, text) for job_id, text in self._db.execute(query)}

    def has(self, job_id: int, fingerprint: str) -> bool:
        return bool(StageResults(self._db).find(job_id, fingerprint=fingerprint, stage=self._stage))

    def put(self, job_id: int, fingerprint: str | None, greatest: Greatest) -> None:
        key = {"fingerprint": fingerprint or IN_DOUBT, "stage": self._stage}
        StageResults(self._db).put(job_id, greatest.model_dump_json(), **key)
