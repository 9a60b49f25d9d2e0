"""Work a dataset's events out again from its stored files, and write what differs.

This one mechanism serves a late approval, a replay, an undo and new settings. It reads before it
writes, and can be cut off anywhere: `rework_pending` then makes the next writer start it afresh.
The caller holds the dataset's lock.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

import polars as pl

from timetiles_dagster.domain.counts import RowCounts
from timetiles_dagster.domain.history import LEDGER, History
from timetiles_dagster.domain.table import ROW
from timetiles_dagster.pipeline.landing import close_mended_rows, forget_progress, record_landing
from timetiles_dagster.pipeline.opening import workbench
from timetiles_dagster.pipeline.outcomes import complete
from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.pipeline.rework.rereading import Arrival, Reread, read_again
from timetiles_dagster.pipeline.rework.rewriting import Stored, rewrite
from timetiles_dagster.pipeline.schema_versions import schema_lock
from timetiles_dagster.pipeline.spool import Bench
from timetiles_dagster.store.events import Events
from timetiles_dagster.store.jobs import Job, count_columns
from timetiles_dagster.store.rejected_rows import RejectedRows

ALL_ROWS = 2**62
"""As a resume cursor: every row is counted, and may or may not be written."""


def rework(
    project: Project,
    dataset_id: int,
    arrival: Arrival | None = None,
    *,
    leaving: Sequence[Job] = (),
    on_read: Callable[[], None] = lambda: None,
    write_all: bool = False,
    on_progress: Callable[[int], None] | None = None,
) -> list[str]:
    """Returns notes for people.

    `leaving` are jobs that are to count no more. `on_read` runs in the transaction that begins the
    writing, so whatever it records holds only if the rework can be done.
    """
    jobs = project.jobs.of_dataset(dataset_id)
    arriving, gone = arrival.job.id if arrival else None, {job.id for job in leaving}
    counting = [job for job in jobs if (job.landed or job.id == arriving) and job.id not in gone]
    half_in = [job for job in jobs if job.resume_after_row is not None and job.id != arriving]
    dataset = project.datasets.get(dataset_id)
    settings = project.settings.of_dataset(dataset.name, dataset.answers)
    with workbench(project, f"dataset.{dataset_id}") as bench:
        bench.on_progress = on_progress or bench.on_progress
        is_sound = not (dataset.rework_pending or half_in)
        late = _late_arrival(project, counting, arrival, bench) if arrival and is_sound else None
        if late:
            reread, stored, ledgers = late
        else:
            reread = read_again(project, counting, bench, arrival, whole=True, leaving=leaving)
            stored = Stored.read(project, dataset_id)
            ledgers = chain.from_iterable(each.ledger.frames() for each in reread)
        history = History(ledgers, settings.on_existing)
        own = next((each for each in reread if each.job.id == arriving), None)
        effect = _effect(own, stored, history) if own else None
        with project.db.transaction():
            on_read()
            project.datasets.update(dataset_id, rework_pending=True, identity=settings.identity)
            if arrival and effect and not arrival.job.landed:
                progress = {"resume_after_row": ALL_ROWS, "outcome_digest": arrival.sheet.digest}
                project.jobs.update(arrival.job.id, **progress, **count_columns(effect))
        rewrite(project, dataset_id, reread, stored, history, write_all=write_all)
        with project.locks.held(schema_lock(dataset_id)), project.db.transaction():
            for job in half_in:
                forget_progress(project, job)
            _record(project, dataset_id, reread, None if late else history, arriving)
            if arrival:
                complete(project, arrival.job, None if late else effect)
            in_force = settings.as_stated()
            project.datasets.update(dataset_id, rework_pending=False, settings=in_force)
    return [each.note for each in reread if each.note]


def _late_arrival(
    project: Project, counting: list[Job], arrival: Arrival, bench: Bench
) -> tuple[list[Reread], Stored, Iterable[pl.DataFrame]] | None:
    """The short way for a sheet that is merely late: its own ids, and only the files after it."""
    job = arrival.job
    if job.landed or (job.has_written and job.outcome_digest != arrival.sheet.digest):
        return None
    from_here = [each for each in counting if each.order >= job.order]
    reread = read_again(project, from_here, bench, arrival, whole=False)
    if any(each.has_changed for each in reread[1:]):
        return None
    ids = pl.concat([LEDGER.to_frame(), *reread[0].ledger.frames()]).select("id")
    stored = Stored.read(project, job.owner, ids)
    # What a later file overwrote is not needed: had it been equal, nothing would have been written.
    places = {each.id: place for place, each in enumerate(counting) if each.order < job.order}
    before = pl.concat([stored.earlier, stored.current]).filter(
        pl.col("job_id").is_in(list(places))
    )
    start = before.sort(pl.col("job_id").replace_strict(places, return_dtype=pl.Int64))
    frames = (frame for each in reread for frame in each.ledger.frames())
    return reread, stored, chain([start], (frame.join(ids, "id", how="semi") for frame in frames))


def _effect(own: Reread, stored: Stored, history: History) -> RowCounts:
    """Counts of what the sheet does to the dataset as it stands. Landed batches keep theirs."""
    job = own.job
    cursor = job.resume_after_row if own.digest == job.outcome_digest else None
    rows = pl.concat([LEDGER.to_frame(), *own.ledger.frames()]).filter(pl.col(ROW) > (cursor or 0))
    held = rows.join(stored.current, "id", how="semi")
    winning = held.join(history.current, ["job_id", "id"], how="semi")
    updated = winning.join(stored.current, ["id", "outcome_hash"], how="anti").height
    return (own.counts if cursor is None else job.counts) + RowCounts(
        created=rows.height - held.height, updated=updated, unchanged=held.height - updated
    )


def _record(
    project: Project,
    dataset_id: int,
    reread: list[Reread],
    whole: History | None,
    arriving: int | None,
) -> None:
    for each in reread:
        job = each.job
        if each.has_changed or job.id == arriving:
            with each.sheet() as sheet:
                record_landing(project, job, sheet, each.schema_id, is_attempt=job.id == arriving)
        else:
            project.jobs.update(job.id, settings=each.settings)
        if each.schema_id and job.has_written and job.schema_id != each.schema_id:
            for earlier in (False, True):
                Events(project.db, dataset_id, earlier=earlier).relink(job.id, each.schema_id)
        if whole:
            created, updated = whole.created[job.id], whole.updated[job.id]
            unchanged = each.ledger.height - created - updated
            counts = each.counts + RowCounts(created=created, updated=updated, unchanged=unchanged)
            project.jobs.update(job.id, rerun_counts=None, **count_columns(counts))
            if job.landed and (each.has_changed or counts != job.counts):
                project.files.outdate_pages([job.file_id])
        close_mended_rows(project, job, each.ledger.frames())
    RejectedRows(project.db, dataset_id).mark_repeats(reopen=True)
    project.schemas.tidy(dataset_id)
