"""Write a difference, one transaction a batch. Each that changes events is a new revision."""

from functools import partial

import polars as pl

from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.domain.events.identity import POSITION
from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.project import Project
from timetiles_dagster.stages.events.difference import Stored
from timetiles_dagster.stages.events.members import Member
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.connection.parallel_writes import ParallelWrites
from timetiles_dagster.store.datasets import Datasets
from timetiles_dagster.store.events import Events
from timetiles_dagster.store.jobs import IngestJobs, count_columns


class Writer:
    def __init__(self, project: Project, dataset_id: int) -> None:
        self._project, self._dataset_id = project, dataset_id
        self._revision = project.datasets.get(dataset_id).revision

    def write(self, member: Member, writes: pl.DataFrame, effect: RowCounts) -> RowCounts:
        """Write these of the sheet's rows, and add what they create and update to `effect`.

        A sheet that has yet to land keeps those counts and its cursor with each batch.
        """
        job, fates = member.job, member.sheet.identify()
        has_several = writes.height > self._project.settings.batch_size
        passed = 0
        with ParallelWrites(self._project.db, has_several=has_several) as transactions:
            for batch in member.sheet.events() if writes.height else ():
                in_batch = pl.col(POSITION).is_between(batch[POSITION][0], batch[POSITION][-1])
                marks = batch.select(POSITION, "id").join(writes.filter(in_batch), POSITION)
                marks = self._differing(member, batch, marks) if member.is_stale else marks
                is_held = marks.remove("is_version")["is_held"]
                effect += RowCounts(created=int((~is_held).sum()), updated=int(is_held.sum()))
                passed += batch.height
                progress: dict[str, int] = {}
                if not job.landed and batch[ROW][-1] > (job.resume_after_row or 0):
                    so_far = with_effect(fates.counts, passed, effect)
                    progress = {"resume_after_row": batch[ROW][-1], **count_columns(so_far)}
                revision = self._next_revision() if marks.height else None
                if revision or progress:
                    transactions.submit(
                        partial(self._write_rows, member, batch, marks, revision or 0),
                        partial(self._conclude, member, revision, progress),
                    )
        return effect

    def delete(self, strays: Stored) -> None:
        db, size = self._project.db, self._project.settings.batch_size
        for earlier, keys in enumerate(strays):
            table = Events(db, self._dataset_id, earlier=bool(earlier))
            for (job_id,), of_job in keys.group_by("job_id"):
                for batch in of_job.iter_slices(size):
                    with db.transaction():
                        table.delete(batch["id"], job_id)
                        Datasets(db).next_revision(self._dataset_id, self._next_revision())

    def _next_revision(self) -> int:
        self._revision += 1
        return self._revision

    def _differing(self, member: Member, batch: pl.DataFrame, marks: pl.DataFrame) -> pl.DataFrame:
        """Most rows of a stale sheet come out as they are stored, and stay untouched."""
        for earlier in (False, True):
            table = Events(self._project.db, self._dataset_id, earlier=earlier)
            stored = table.written_by(
                member.job.id, marks.filter("is_held", is_version=earlier)["id"]
            )
            same = batch.join(stored, stored.columns, how="semi", nulls_equal=True)[POSITION]
            marks = marks.remove(pl.col(POSITION).is_in(same.implode()), is_version=earlier)
        return marks

    def _write_rows(
        self, member: Member, batch: pl.DataFrame, marks: pl.DataFrame, revision: int, db: Database
    ) -> None:
        job = member.job
        links = {"job_id": job.id, "file_id": job.file_id, "schema_id": member.schema_id or 0}
        for (earlier,), own in marks.group_by("is_version"):
            table = Events(db, self._dataset_id, earlier=earlier)
            table.keep_as_versions(own.filter("displaces")["id"])
            table.delete(own.filter("is_held")["id"], job.id if earlier else None)
            # Unlike a join, this copies nothing when all rows are wanted.
            rows = batch.filter(pl.col(POSITION).is_in(own[POSITION].implode()))
            table.insert(rows, **links, revision=revision)

    def _conclude(
        self, member: Member, revision: int | None, progress: dict[str, int], db: Database
    ) -> None:
        if revision:
            Datasets(db).next_revision(self._dataset_id, revision)
        if progress:
            fingerprint = None if member.is_stale else member.sheet.store.fingerprint
            IngestJobs(db).update(member.job.id, fingerprint=fingerprint, **progress)


def with_effect(counts: RowCounts, kept: int, effect: RowCounts) -> RowCounts:
    """Of the `kept` rows, those that create and update nothing are unchanged."""
    created, updated = effect.created, effect.updated
    return counts + RowCounts(created=created, updated=updated, unchanged=kept - created - updated)
