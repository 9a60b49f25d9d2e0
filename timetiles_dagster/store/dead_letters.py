"""`dead_letters`: files, sheets and rows that were set aside."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from timetiles_dagster.domain.model import Model
from timetiles_dagster.store.records import Records, in_parts
from timetiles_dagster.store.tables import datasets, dead_letters, ingest_files, ingest_jobs, now

column = dead_letters.c


class LetterStatus(StrEnum):
    OPEN = "open"
    REPEAT = "repeat"
    """The same bad row as in an earlier file, whose letter speaks for both."""
    DISMISSED = "dismissed"
    RESOLVED = "resolved"


class DeadLetter(Model):
    id: int
    kind: Literal["file", "sheet", "row", "payload"]
    status: LetterStatus
    file_id: int
    file: str
    file_key: str
    job_id: int | None
    sheet: str | None
    dataset_id: int | None
    dataset: str
    row_number: int | None
    column_name: str | None
    reason: str
    message: str
    attempts: int
    event_id: str | None
    row_hash: str | None
    opened_at: datetime
    closed_at: datetime | None
    closed_by: str | None
    closed_by_job_id: int | None


class LetterGroup(NamedTuple):
    dataset: str
    file: str
    file_key: str
    kind: str
    reason: str
    letters: int
    first_id: int
    opened_at: datetime


IS_OPEN = column.status == LetterStatus.OPEN
_DATASET = sa.func.coalesce(datasets.c.name, ingest_files.c.dataset).label("dataset")
_FILE = ingest_files.c.name.label("file"), ingest_files.c.key.label("file_key")
_JOINED = (
    dead_letters.join(ingest_files)
    .outerjoin(ingest_jobs, ingest_jobs.c.id == column.job_id)
    .outerjoin(datasets, datasets.c.id == column.dataset_id)
)


class DeadLetters(Records[DeadLetter]):
    table = dead_letters
    record = DeadLetter

    def select(self) -> sa.Select[Any]:
        fields = dead_letters, *_FILE, ingest_jobs.c.sheet, _DATASET
        return sa.select(*fields).select_from(_JOINED).order_by(column.id)

    def open(
        self, file_id: int | None = None, reason: str | None = None, limit: int | None = None
    ) -> list[DeadLetter]:
        return self.fetch(self.select().where(*_chosen(file_id, reason)).limit(limit))

    def of_whole_files(self, opened_after: datetime) -> list[DeadLetter]:
        return self.where(IS_OPEN, column.job_id.is_(None), column.opened_at > opened_after)

    def groups(self, file_id: int | None = None, reason: str | None = None) -> list[LetterGroup]:
        """What is open, by file and reason, oldest first."""
        keys = _DATASET, *_FILE, column.kind, column.reason
        first = sa.func.min(column.id)
        query = sa.select(*keys, sa.func.count(), first, sa.func.min(column.opened_at))
        query = query.select_from(_JOINED).where(*_chosen(file_id, reason)).group_by(*keys)
        return [LetterGroup(*row) for row in self.db.execute(query.order_by(first))]

    def open_count_and_sum(self) -> tuple[int, ...]:
        """A cheap sign of change. Empty when none is open."""
        figures = sa.func.count(), sa.func.sum(column.id), sa.func.sum(column.attempts)
        found = self.db.execute(sa.select(*figures).where(IS_OPEN)).one()
        return tuple(found) if found[0] else ()

    def set_aside(self, file_id: int, job_id: int | None, attempts: int, **values: Any) -> None:
        """Open the letter of a file or a sheet. Failing again reopens the same one."""
        letter = self.first(*_whole(file_id, job_id))
        # A backfill that meets a fault which somebody has dismissed is no news.
        if not letter or (letter.status, letter.reason) != (
            LetterStatus.DISMISSED,
            values["reason"],
        ):
            values |= {"status": LetterStatus.OPEN, "closed_at": None, "closed_by": None}
        if letter:
            self.update(letter.id, attempts=letter.attempts + attempts, **values)
        else:
            self.add(file_id=file_id, job_id=job_id, attempts=attempts, **values)

    def is_set_aside(self, file_id: int) -> bool:
        """Whether the file as a whole has an open letter."""
        return self.first(IS_OPEN, *_whole(file_id, None)) is not None

    def resolve(self, file_id: int, job_id: int | None) -> None:
        self._close(LetterStatus.RESOLVED, None, IS_OPEN, *_whole(file_id, job_id))

    def close_file(self, file_id: int) -> None:
        self._close(LetterStatus.RESOLVED, None, IS_OPEN, column.file_id == file_id)

    def dismiss(self, ids: Sequence[int], by: str) -> int:
        chosen = (column.id.in_(part) for part in in_parts(ids))
        return sum(self._close(LetterStatus.DISMISSED, by, IS_OPEN, some) for some in chosen)

    def _close(self, status: str, by: str | None, *conditions: sa.ColumnElement[bool]) -> int:
        update = dead_letters.update().where(*conditions)
        return self.db.execute(update.values(status=status, closed_at=now(), closed_by=by)).rowcount


def _whole(file_id: int, job_id: int | None) -> list[sa.ColumnElement[bool]]:
    return [column.file_id == file_id, column.job_id == job_id, column.row_number.is_(None)]


def _chosen(file_id: int | None, reason: str | None) -> list[sa.ColumnElement[bool]]:
    of_file = [] if file_id is None else [column.file_id == file_id]
    return [IS_OPEN, *of_file, *([column.reason == reason] if reason else [])]
