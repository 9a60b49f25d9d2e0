"""Write a difference, one transaction a batch. Each row that it writes gets the next revision."""

from functools import partial

import polars as pl

from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.domain.events.identity import POSITION
from timetiles_dagster.project import Project
from timetiles_dagster.stages.events.batches import batches_to_write
from timetiles_dagster.stages.events.difference import Stored
from timetiles_dagster.stages.events.members import Member
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.connection.parallel_writes import ParallelWrites
from timetiles_dagster.store.datasets import Datasets
from timetiles_dagster.store.events import LINKED, Events, EventTable, all_tables
from timetiles_dagster.store.feed import Deletions
from timetiles_dagster.store.jobs import IngestJobs, count_columns
from timetiles_dagster.store.originals import Originals


class Writer:
    def __init__(self, project: Project, dataset_id: int) -> None:
        self._project, self._dataset_id = project, dataset_id
        self._revision = project.datasets.get(dataset_id).revision
        corrected = Originals(project.db, dataset_id).ids()
        self._is_corrected = pl.col("id").is_in(corrected.implode())

    def write(self, member: Member, writes: pl.DataFrame, effect: RowCounts) -> RowCounts:
        """Write these of the sheet's rows, and add what they create and update to `effect`.

        A sheet that has yet to land keeps those counts with each batch.
        """
        job, fates = member.job, member.sheet.identify()
        size, passed = self._project.settings.batch_size, fates.kept - writes.height
        if writes.is_empty():
            return effect
        with ParallelWrites(self._project.db, has_several=writes.height > size) as transactions:
            for batch in batches_to_write(member, writes, size):
                passed += batch.height
                rows = self._unlike_stored(member, batch) if member.is_stale else batch
                is_held = rows["is_held"].filter(~rows["is_version"])
                effect += RowCounts(created=int((~is_held).sum()), updated=int(is_held.sum()))
                progress: dict[str, int] = {}
                if not job.landed:
                    so_far = with_effect(fates.counts, passed, effect)
                    progress = {"rows_written": passed, **count_columns(so_far)}
                takes_revision = pl.col("is_version") | ~self._is_corrected
                revisions = self._next_revisions(rows.select(takes_revision.sum()).item())
                if rows.height or progress:
                    transactions.submit(
                        partial(self._write_rows, member, rows, revisions),
                        partial(self._conclude, member, revisions, progress),
                    )
        return effect

    def delete(self, strays: Stored) -> None:
        db, size = self._project.db, self._project.settings.batch_size
        shown, versions, originals = all_tables(db, self._dataset_id)
        for batch in strays.current.iter_slices(size):
            with db.transaction():
                self._keep_as_versions(db, batch)
                seen = batch["id"]
                if (corrected := batch.filter(self._is_corrected)["id"]).len():
                    originals.delete(corrected)
                    seen = shown.look_up(seen)["id"]
                self._take_away(shown, seen)
        for (job_id,), of_job in strays.earlier.group_by("job_id"):
            for batch in of_job.iter_slices(size):
                with db.transaction():
                    versions.delete(batch["id"], job_id)
                    Datasets(db).next_revision(self._dataset_id, self._next_revisions(1))

    def replace(self, ids: pl.Series, wanted: pl.DataFrame) -> None:
        """As `show`, but for whole events that have yet to be corrected."""
        *_, originals = all_tables(self._project.db, self._dataset_id)
        corrected = wanted.filter(self._is_corrected)
        held = originals.look_up(ids.to_frame("id").filter(self._is_corrected)["id"], LINKED)
        originals.delete(_differing(held, corrected)["id"])
        originals.insert(_differing(corrected, held), self._revision)
        self.show(
            ids.filter(~ids.is_in(corrected["id"].implode())), wanted.remove(self._is_corrected)
        )

    def show(self, ids: pl.Series, wanted: pl.DataFrame) -> None:
        """Make `wanted` the events that there are of these ids. The caller holds a transaction."""
        db = self._project.db
        shown, *_ = all_tables(db, self._dataset_id)
        now = shown.look_up(ids, LINKED)
        self._take_away(shown, now.join(wanted, "id", how="anti")["id"])
        differing = _differing(wanted, now)
        revisions = self._next_revisions(differing.height)
        shown.delete(now.join(differing, "id", how="semi")["id"])
        shown.insert(differing, revisions.start)
        Datasets(db).next_revision(self._dataset_id, revisions)

    def _take_away(self, shown: EventTable, ids: pl.Series) -> None:
        db, revisions = self._project.db, self._next_revisions(len(ids))
        shown.delete(ids)
        Deletions(db, self._dataset_id).add(ids, revisions.start)
        Datasets(db).next_revision(self._dataset_id, revisions)

    def _next_revisions(self, count: int) -> range:
        """Reserve revisions. The range goes from the dataset's before them to that after."""
        self._revision += count
        return range(self._revision - count, self._revision)

    def _unlike_stored(self, member: Member, rows: pl.DataFrame) -> pl.DataFrame:
        """Most rows of a stale sheet come out as they are stored, and stay untouched."""
        for earlier in (False, True):
            table = Events(self._project.db, self._dataset_id, earlier=earlier)
            held = rows.filter("is_held", is_version=earlier)
            stored = table.written_by(member.job.id, held["id"])
            same = held.join(stored, stored.columns, how="semi", nulls_equal=True)[POSITION]
            rows = rows.remove(pl.col(POSITION).is_in(same.implode()))
        return rows

    def _write_rows(
        self, member: Member, rows: pl.DataFrame, revisions: range, db: Database
    ) -> None:
        job, revision = member.job, revisions.start
        links = {"job_id": job.id, "file_id": job.file_id, "schema_id": member.schema_id or 0}
        shown, versions, originals = all_tables(db, self._dataset_id)
        self._keep_as_versions(db, rows)
        is_version = pl.col("is_version")
        for table, is_own in (
            (versions, is_version),
            (originals, ~is_version & self._is_corrected),
            (shown, ~is_version & ~self._is_corrected),
        ):
            own = rows.filter(is_own)
            table.delete(own["id"].filter(own["is_held"]), job.id if table is versions else None)
            table.insert(own, revision, **links)
            revision += 0 if table is originals else own.height

    def _keep_as_versions(self, db: Database, marks: pl.DataFrame) -> None:
        shown, versions, originals = all_tables(db, self._dataset_id)
        displaced = marks.filter("displaces")
        shown.copy_to(versions, displaced.remove(self._is_corrected)["id"])
        originals.copy_to(versions, displaced.filter(self._is_corrected)["id"])

    def _conclude(
        self, member: Member, revisions: range, progress: dict[str, int], db: Database
    ) -> None:
        Datasets(db).next_revision(self._dataset_id, revisions)
        if progress:
            fingerprint = None if member.is_stale else member.sheet.store.fingerprint
            IngestJobs(db).update(member.job.id, fingerprint=fingerprint, **progress)


def _differing(events: pl.DataFrame, others: pl.DataFrame) -> pl.DataFrame:
    return events.join(others, LINKED.names(), how="anti", nulls_equal=True)


def with_effect(counts: RowCounts, kept: int, effect: RowCounts) -> RowCounts:
    """`counts` and the effect. The `kept` rows that create and update nothing are unchanged."""
    created, updated = effect.created, effect.updated
    return counts + RowCounts(created=created, updated=updated, unchanged=kept - created - updated)
