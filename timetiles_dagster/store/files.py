"""`ingest_files`: the receipts, numbered in order of arrival."""

from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import datetime
from itertools import count
from typing import NamedTuple, TypedDict, Unpack

import sqlalchemy as sa

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.files.names import printable
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.status import DATASET_DELETED, WITHDRAWN, Status
from timetiles_dagster.store.dead_letters import IS_OPEN
from timetiles_dagster.store.records import Records, in_parts
from timetiles_dagster.store.tables import (
    arrivals,
    datasets,
    dead_letters,
    ingest_files,
    ingest_jobs,
    now,
)

column = ingest_files.c
PAGE = 50
_AT_REST = column.status != Status.PENDING, column.run_id.is_(None)


class File(Model):
    id: int
    key: str
    name: str
    sha256: str
    size: int
    source: str
    dataset: str
    received_at: datetime
    status: Status
    reason: str | None
    message: str | None
    notes: list[str]
    listed: bool
    """Whether each of its sheets has a job."""
    announced: bool
    """Whether its outcome has been looked at for an alert."""
    attempts: int
    """How many have failed."""
    outages: int
    due_at: datetime | None
    """When a pending file gets its next run."""
    run_id: str | None
    """The run at work on it. One that died leaves its id behind."""
    working_job_id: int | None
    """The sheet to blame, should that run die."""
    restored_at: datetime | None
    """When a person last asked for its partition back."""
    pages_are_stale: bool
    """Whether it has changed since its pages in the UI were last held against it."""
    revision: int
    """Rises with each such change."""

    @property
    def awaits_listing(self) -> bool:
        return self.status is Status.PENDING and not self.listed


class Backlog(NamedTuple):
    pending_files: int
    paused_sheets: int
    open_letters: int


class FileState(TypedDict, total=False):
    status: Status
    reason: str | None
    message: str | None
    listed: bool
    attempts: int
    outages: int
    due_at: datetime | None
    run_id: str | None
    working_job_id: int | None


class Files(Records[File]):
    table = ingest_files
    record = File
    state_columns = FileState.__optional_keys__

    def set_state(self, file_id: int, **state: Unpack[FileState]) -> None:
        self._write(file_id, state)

    def with_key(self, key: str) -> File | None:
        return self.first(column.key == key)

    def by_key(self, key: str) -> File:
        if found := self.with_key(key := printable(key)):
            return found
        raise UsageError(f'No file has the key "{key}". `timetiles status` lists recent keys.')

    def free_key(self, wanted: str) -> str:
        like_it = column.key.startswith(wanted, autoescape=True)
        if not self.with_key(wanted):
            return wanted
        taken = self.db.execute(sa.select(sa.func.count()).where(like_it)).scalar_one()
        # A purge leaves gaps among the numbers.
        keys = (f"{wanted}-{number}" for number in count(taken + 1))
        return next(key for key in keys if not self.with_key(key))

    def with_bytes_of(self, files: Iterable[File]) -> list[File]:
        parts = in_parts(sorted({file.sha256 for file in files}))
        return [file for part in parts for file in self.where(column.sha256.in_(part))]

    def of_dataset(self, dataset_id: int, name: str) -> list[File]:
        """Those that were sent to it, and those with a sheet in it."""
        return self.where(_of_dataset(dataset_id, name))

    def sign_of_change(self, dataset_id: int, name: str) -> list[int]:
        """It differs once one of the dataset's files has come, gone or changed."""
        figures = sa.func.count(), sa.func.sum(column.id), sa.func.sum(column.revision)
        found = self.db.execute(sa.select(*figures).where(_of_dataset(dataset_id, name))).one()
        return [int(figure or 0) for figure in found]

    def redirect(self, old: str, new: str) -> None:
        """For a dataset that gets another name."""
        self.db.execute(ingest_files.update().where(column.dataset == old).values(dataset=new))

    def newest_of(self, dataset: str) -> File | None:
        """The dataset's newest file that still counts, unless a dataset it feeds has a newer."""
        counts = column.status.not_in(WITHDRAWN)
        for file in self.latest(1, column.dataset == dataset, counts):
            job = ingest_jobs.c
            fed = sa.select(job.dataset_id).where(job.file_id == file.id)
            fed_names = sa.select(datasets.c.name).where(datasets.c.id.in_(fed))
            others = ingest_jobs.alias().c
            feeding = sa.select(others.file_id).where(others.dataset_id.in_(fed))
            rival = column.dataset.in_(fed_names) | column.id.in_(feeding)
            # The same bytes again are to bring a deleted dataset back.
            has_lost_one = self.db.execute(fed.where(job.reason == DATASET_DELETED)).first()
            return None if has_lost_one or self.first(column.id > file.id, counts, rival) else file
        return None

    def note_arrival(self, file: File, source: str, name: str) -> None:
        self.db.execute(arrivals.insert().values(source=source, name=name, file_id=file.id))

    def pending(self) -> list[File]:
        return self.where(column.status == Status.PENDING)

    def pending_before(self, file: File, datasets: Collection[str]) -> Iterator[File]:
        """In order, and fetched only as far as the caller goes."""
        return self._pending(lambda: (column.id < file.id) & column.dataset.in_(datasets))

    def pending_outside(self, datasets: Collection[str]) -> Iterator[File]:
        """As `pending_before`. The caller may add to `datasets` on the way."""
        found = self._pending(lambda: column.dataset.not_in(sorted(datasets)))
        return (file for file in found if file.dataset not in datasets)

    def _pending(self, chosen: Callable[[], sa.ColumnElement[bool]]) -> Iterator[File]:
        query, after = self.select().where(column.status == Status.PENDING).limit(PAGE), 0
        while page := self.fetch(query.where(column.id > after, chosen())):
            yield from page
            after = page[-1].id

    def backlog(self) -> Backlog:
        is_paused = ingest_jobs.c.status == Status.NEEDS_REVIEW
        kinds = column.status == Status.PENDING, is_paused, IS_OPEN
        counts = (sa.select(sa.func.count()).where(each) for each in kinds)
        return Backlog(*(self.db.execute(query).scalar_one() for query in counts))

    def any_pending(self) -> bool:
        return bool(self.first((column.status == Status.PENDING) | column.run_id.is_not(None)))

    def in_runs(self) -> list[File]:
        return self.where(column.run_id.is_not(None))

    def keys_in_use(self, restored_since: datetime) -> set[str]:
        """Of files that have work left, wait for a person, or were lately restored."""
        unfinished, job = (Status.PENDING, Status.NEEDS_REVIEW), ingest_jobs.c
        in_use = sa.or_(
            column.status.in_(unfinished),
            column.run_id.is_not(None),
            column.restored_at > restored_since,
            column.id.in_(sa.select(job.file_id).where(job.status.in_(unfinished))),
            column.id.in_(sa.select(dead_letters.c.file_id).where(IS_OPEN).distinct()),
        )
        return set(self.db.execute(sa.select(column.key).where(in_use)).scalars())

    def claim(self, file: File, until: datetime) -> bool:
        """Take the right to launch a due file's next run. Of two who ask at once, one gets it."""
        due = ingest_files.update().where(column.id == file.id, column.due_at <= now())
        return bool(self.db.execute(due.values(due_at=until)).rowcount)

    def make_due(self, keys: Iterable[str]) -> None:
        """Hand pending files over to the sensor."""
        for part in in_parts(list(keys)):
            pending = column.key.in_(part), column.status == Status.PENDING
            self.db.execute(ingest_files.update().where(*pending).values(due_at=now()))

    def unannounced(self) -> list[File]:
        return self.where(column.announced == sa.false(), *_AT_REST)

    def mark_announced(self, file: File) -> None:
        same = column.id == file.id, column.status == file.status, *_AT_REST
        self.db.execute(ingest_files.update().where(*same).values(announced=True))

    def outdate_pages(self, file_ids: Iterable[int]) -> None:
        stale = ingest_files.update().values(pages_are_stale=True, revision=column.revision + 1)
        for file_id in sorted(set(file_ids)):
            self.db.execute(stale.where(column.id == file_id))

    def with_stale_pages(self, most: int) -> list[File]:
        """The newest first."""
        return self.latest(most, column.pages_are_stale == sa.true(), *_AT_REST)

    def mark_pages_written(self, file: File) -> None:
        """Unless it has changed again since it was read."""
        same = column.id == file.id, column.revision == file.revision
        self.db.execute(ingest_files.update().where(*same).values(pages_are_stale=False))

    def half_undone(self) -> list[File]:
        job = ingest_jobs.c
        undone = sa.select(job.file_id).where(job.status == Status.UNDONE)
        return self.where(column.id.in_(undone), column.status != Status.UNDONE)

    def last_id(self) -> int:
        return self.db.execute(sa.select(sa.func.max(column.id))).scalar() or 0


def _of_dataset(dataset_id: int, name: str) -> sa.ColumnElement[bool]:
    feeding = sa.select(ingest_jobs.c.file_id).where(ingest_jobs.c.dataset_id == dataset_id)
    return (column.dataset == name) | column.id.in_(feeding)
