"""`ingest_jobs`: one for each sheet."""

import json
from collections.abc import Iterable
from datetime import datetime
from typing import Any, TypedDict, Unpack

import sqlalchemy as sa

from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.status import WITHDRAWN, Stage, Status
from timetiles_dagster.store.records import Records
from timetiles_dagster.store.tables import datasets, ingest_files, ingest_jobs

column = ingest_jobs.c
_FILE = (
    ingest_files.c[name].label(f"file_{name}") for name in ("key", "name", "sha256", "dataset")
)
_HAS_WRITTEN = column.landed | column.rows_written.is_not(None)
_JOBS = (
    sa.select(ingest_jobs, *_FILE, datasets.c.name.label("dataset"))
    .select_from(ingest_jobs.join(ingest_files).outerjoin(datasets))
    .order_by(column.file_id, column.position)
)


class StageRun(Model):
    stage: Stage
    run_id: str
    outcome: str
    started_at: datetime
    seconds: float
    rows_per_second: float
    peak_memory_mb: int


class IngestJob(Model):
    id: int
    file_id: int
    file_key: str
    file_name: str
    file_sha256: str
    file_dataset: str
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
    rests_on: dict[str, Any] | None
    """The remembered answers without which it would have been read otherwise."""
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
    rows_removed: int
    rerun_counts: RowCounts | None
    """What the latest run did, if the sheet had landed before it."""
    figures: dict[str, int]
    """Further counts, such as events without a date."""
    unresolved_places: list[dict[str, Any]]
    """The most frequent ones, with their rows and candidates."""
    landed: bool
    """Whether its rows count in the dataset."""
    fingerprint: str | None
    """That of the results from which its events were made. None if that is in doubt."""
    code_version: str | None
    """That of the code which made its events, or has last checked their ids."""
    timed_columns: list[str] | None
    """Its columns of dates that have times of day. None if its events have no `typed_dates`."""
    rows_written: int | None
    """Set while only some of its batches are in."""
    stage: Stage | None
    stage_rows_done: int
    stage_history: list[StageRun]
    started_at: datetime | None
    finished_at: datetime | None
    seconds: float | None
    rows_per_second: float | None
    peak_memory_mb: int | None
    crashes: int
    """How many runs died at work on it."""

    @property
    def order(self) -> tuple[int, int]:
        return self.file_id, self.position

    @property
    def counts(self) -> RowCounts:
        return RowCounts(**{name: getattr(self, f"rows_{name}") for name in RowCounts.model_fields})

    @property
    def has_written(self) -> bool:
        return self.landed or self.rows_written is not None


class AssignedJob(IngestJob):
    """One whose sheet has been read, and so has a dataset."""

    dataset_id: int
    dataset: str


class JobState(TypedDict, total=False):
    status: Status
    reason: str | None
    message: str | None
    question: Question | None
    finished_at: datetime
    crashes: int


def count_columns(counts: RowCounts) -> dict[str, int]:
    return {f"rows_{name}": value for name, value in counts}


def assigned(jobs: Iterable[IngestJob]) -> list[AssignedJob]:
    return [job for job in jobs if isinstance(job, AssignedJob)]


class IngestJobs(Records[IngestJob]):
    table = ingest_jobs
    record = IngestJob
    state_columns = JobState.__optional_keys__

    def select(self) -> sa.Select[Any]:
        return _JOBS

    def fetch(self, query: sa.Select[Any]) -> list[IngestJob]:
        rows = self.db.execute(query).mappings()
        return [(AssignedJob if row["dataset"] else IngestJob)(**row) for row in rows]

    def of_file(self, file_id: int) -> list[IngestJob]:
        return self.where(column.file_id == file_id)

    def of_dataset(self, dataset_id: int) -> list[AssignedJob]:
        return assigned(self.where(column.dataset_id == dataset_id))

    def assigned(self, job_id: int) -> AssignedJob:
        [job] = assigned(self.where(column.id == job_id))
        return job

    def set_state(self, job_id: int, **state: Unpack[JobState]) -> None:
        self._write(job_id, state)

    def half_loaded(self, dataset_id: int) -> list[AssignedJob]:
        is_half_in = column.rows_written.is_not(None)
        return assigned(self.where(column.dataset_id == dataset_id, is_half_in))

    def written_by_other_code(self, dataset_id: int, version: str) -> list[AssignedJob]:
        is_other = column.code_version.is_distinct_from(version)
        return assigned(self.where(column.dataset_id == dataset_id, _HAS_WRITTEN, is_other))

    def in_doubt(self, dataset_id: int) -> list[int]:
        """The ids of the landed ones whose events may not be what their rows give today."""
        own = column.dataset_id == dataset_id, column.landed, column.fingerprint.is_(None)
        return list(self.db.execute(sa.select(column.id).where(*own)).scalars())

    def any_landing(self, dataset_id: int) -> bool:
        """Whether a sheet is half in, or a run that has landed one may land more."""
        is_in_run = ingest_files.c.run_id.is_not(None) & column.landed
        is_landing = is_in_run | column.rows_written.is_not(None)
        return self.first(column.dataset_id == dataset_id, is_landing) is not None

    def other_datasets_fed(self) -> list[tuple[str, str]]:
        """Each dataset that files were sent to, with each other that a sheet of them joined."""
        names = ingest_files.c.dataset, datasets.c.name
        query = sa.select(*names).select_from(ingest_jobs.join(ingest_files).join(datasets))
        return list(map(tuple, self.db.execute(query.where(names[0] != names[1]).distinct())))

    def readings(self, dataset_id: int) -> list[tuple[dict[str, Any], dict[str, Any]]]:
        """Each distinct pair of settings and answers that a sheet has landed with."""
        query = sa.select(column.settings.cast(sa.Text), column.answers.cast(sa.Text)).distinct()
        landed = query.where(column.dataset_id == dataset_id, column.landed)
        return [(json.loads(a or "{}"), json.loads(b)) for a, b in self.db.execute(landed)]

    def timed_columns(self, dataset_id: int) -> set[str] | None:
        """The landed sheets' columns with times of day. None if some lack `typed_dates`."""
        query = sa.select(column.timed_columns.cast(sa.Text)).distinct()
        found = self.db.execute(query.where(column.dataset_id == dataset_id, column.landed))
        lists = found.scalars().all()
        return None if None in lists else {name for each in lists for name in json.loads(each)}

    def first_read(self, dataset_id: int) -> IngestJob | None:
        """The dataset's first sheet that nobody has taken out."""
        return self.first(column.dataset_id == dataset_id, column.status.not_in(WITHDRAWN))

    def finished_since(self, moment: datetime) -> list[IngestJob]:
        return self.where(column.finished_at > moment, column.status != Status.PENDING)

    def paused(self) -> list[IngestJob]:
        return self.where(column.status == Status.NEEDS_REVIEW)

    def any_written(self, dataset_id: int, after: IngestJob | None = None) -> bool:
        later = [sa.tuple_(column.file_id, column.position) > after.order] if after else []
        return self.db.has_rows(ingest_jobs, column.dataset_id == dataset_id, _HAS_WRITTEN, *later)
