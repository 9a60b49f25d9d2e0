"""`ingest_jobs`: one for each sheet."""

import json
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from timetiles_dagster.domain.counts import RowCounts
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.status import Stage, Status
from timetiles_dagster.store.records import Records
from timetiles_dagster.store.tables import datasets, ingest_files, ingest_jobs

column = ingest_jobs.c


class StageRun(Model):
    stage: Stage
    run_id: str
    outcome: str
    started_at: datetime
    seconds: float
    rows_per_second: float
    peak_memory_mb: int


class Job(Model):
    id: int
    file_id: int
    file_key: str
    file_name: str
    position: int
    sheet: str | None
    dataset_id: int | None
    dataset: str | None
    schema_id: int | None
    status: Status
    reason: str | None
    message: str | None
    question: Question | None
    accepted: list[str]
    """The review reasons that a person has waved through for this sheet."""
    answers: dict[str, Any]
    """The answers that it was read by, so that later ones do not change its meaning."""
    settings: dict[str, Any] | None
    """All the settings that it landed with or, until then, was last read with."""
    columns: list[dict[str, Any]]
    roles: dict[str, list[str]]
    notes: list[str]
    rows_read: int
    rows_created: int
    rows_updated: int
    rows_unchanged: int
    rows_duplicate: int
    rows_filtered: int
    rows_rejected: int
    rerun_counts: RowCounts | None
    """What the latest run did, if the sheet had landed before it."""
    figures: dict[str, int]
    """Further counts, such as events without a date."""
    unresolved_places: list[dict[str, Any]]
    """The most frequent ones, with their rows and candidates."""
    landed: bool
    """Whether its rows count in the dataset."""
    outcome_digest: str | None
    """A digest of the events made from it, to tell whether running again changes anything."""
    resume_after_row: int | None
    """Set while only some of its batches are in."""
    stage: Stage | None
    stage_rows_done: int
    stage_history: list[StageRun]
    started_at: datetime | None
    finished_at: datetime | None
    seconds: float | None
    rows_per_second: float | None
    peak_memory_mb: int | None
    attempts: int
    crashes: int
    benched_in_run: str | None
    """The run that leaves this sheet out, so that the file's other sheets can land."""

    @property
    def owner(self) -> int:
        """The dataset's id, which a job has once its sheet has been read."""
        assert self.dataset_id is not None
        return self.dataset_id

    @property
    def order(self) -> tuple[int, int]:
        return self.file_id, self.position

    @property
    def counts(self) -> RowCounts:
        return RowCounts(**{name: getattr(self, f"rows_{name}") for name in RowCounts.model_fields})

    @property
    def has_written(self) -> bool:
        return self.landed or self.resume_after_row is not None


def count_columns(counts: RowCounts) -> dict[str, int]:
    return {f"rows_{name}": value for name, value in counts}


class Jobs(Records[Job]):
    table = ingest_jobs
    record = Job

    def select(self) -> sa.Select[Any]:
        file = ingest_files.c
        names = file.key.label("file_key"), file.name.label("file_name")
        return (
            sa.select(ingest_jobs, *names, datasets.c.name.label("dataset"))
            .select_from(ingest_jobs.join(ingest_files).outerjoin(datasets))
            .order_by(column.file_id, column.position)
        )

    def of_file(self, file_id: int) -> list[Job]:
        return self.where(column.file_id == file_id)

    def of_dataset(self, dataset_id: int) -> list[Job]:
        return self.where(column.dataset_id == dataset_id)

    def readings(self, dataset_id: int) -> list[tuple[dict[str, Any], dict[str, Any]]]:
        """Each distinct pair of settings and answers that a sheet has landed with."""
        query = sa.select(column.settings.cast(sa.Text), column.answers.cast(sa.Text)).distinct()
        landed = query.where(column.dataset_id == dataset_id, column.landed)
        return [(json.loads(a or "{}"), json.loads(b)) for a, b in self.db.execute(landed)]

    def first_read(self, dataset_id: int) -> Job | None:
        return self.first(column.dataset_id == dataset_id)

    def finished_since(self, moment: datetime) -> list[Job]:
        return self.where(column.finished_at > moment, column.status != Status.PENDING)

    def paused(self) -> list[Job]:
        return self.where(column.status == Status.NEEDS_REVIEW)

    def any_written(self, dataset_id: int, after: Job | None = None) -> bool:
        written = column.landed | column.resume_after_row.is_not(None)
        later = [sa.tuple_(column.file_id, column.position) > after.order] if after else []
        query = sa.select(sa.exists().where(column.dataset_id == dataset_id, written, *later))
        return bool(self.db.execute(query).scalar())
