"""Write the difference between the events that are stored and those that should be."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import polars as pl

from timetiles_dagster.domain.history import LEDGER, History
from timetiles_dagster.domain.table import ROW
from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.pipeline.rework.rereading import Reread
from timetiles_dagster.store.events import Events

SAME_EVENT = ["id", "job_id", ROW, "outcome_hash"]


class Stored(NamedTuple):
    """The ledgers of what the database holds."""

    current: pl.DataFrame
    earlier: pl.DataFrame

    @classmethod
    def read(cls, project: Project, dataset_id: int, ids: pl.DataFrame | None = None) -> Self:
        events = Events(project.db, dataset_id)
        current: Iterable[pl.DataFrame] = events.ledgers()
        earlier: Iterable[pl.DataFrame] = Events(project.db, dataset_id, earlier=True).ledgers()
        if ids is not None:
            batches = ids.iter_slices(project.settings.batch_size)
            current = (events.look_up(batch["id"]) for batch in batches)
            earlier = (frame.join(ids, "id", how="semi") for frame in earlier)
        return cls(*(pl.concat([LEDGER.to_frame(), *frames]) for frames in (current, earlier)))


def rewrite(
    project: Project,
    dataset_id: int,
    reread: Sequence[Reread],
    stored: Stored,
    history: History,
    *,
    write_all: bool,
) -> None:
    events, versions = (Events(project.db, dataset_id, earlier=kind) for kind in (False, True))
    missing_events, missing_versions = (
        _ids_by_job(wanted if write_all else wanted.join(have, SAME_EVENT, how="anti"))
        for wanted, have in ((history.current, stored.current), (history.earlier, stored.earlier))
    )
    size = project.settings.batch_size
    # An event of a file that was not read again becomes a version by being copied.
    not_read = ~pl.col("job_id").is_in([each.job.id for each in reread])
    displaced = history.earlier.filter(not_read).join(stored.current, SAME_EVENT, how="semi")
    for batch in displaced.iter_slices(size):
        with project.db.transaction():
            events.keep_as_versions(batch["id"])

    for each in reread:
        job = each.job
        if job.id not in missing_events and job.id not in missing_versions:
            continue
        links = {"job_id": job.id, "file_id": job.file_id, "schema_id": each.schema_id or 0}
        with each.sheet() as sheet:
            for batch in sheet.events():
                with project.db.transaction():
                    project.datasets.note_write(dataset_id)
                    if job.id in missing_events:
                        rows = batch.join(missing_events[job.id], "id", how="semi")
                        events.delete(rows["id"])
                        events.insert(rows, **links)
                    if job.id in missing_versions:
                        rows = batch.join(missing_versions[job.id], "id", how="semi")
                        versions.delete(rows["id"], job.id)
                        versions.insert(rows, **links)

    for strays in stored.current.join(history.current, "id", how="anti").iter_slices(size):
        with project.db.transaction():
            project.datasets.note_write(dataset_id)
            events.delete(strays["id"])
    old_strays = stored.earlier.join(history.earlier, ["id", "job_id"], how="anti")
    for (job_id,), of_job in old_strays.group_by("job_id"):
        for strays in of_job.iter_slices(size):
            with project.db.transaction():
                versions.delete(strays["id"], job_id)


def _ids_by_job(ledger: pl.DataFrame) -> dict[int, pl.DataFrame]:
    return {job_id: rows.select("id") for (job_id,), rows in ledger.group_by("job_id")}
