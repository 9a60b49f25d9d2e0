"""Fold row keys in order of arrival, and hold the answer against the table."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.events.history import ROW_KEYS, Effects, History, Removal
from timetiles_dagster.domain.events.identity import POSITION
from timetiles_dagster.domain.files.reading_options import FROM_LOCATION
from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.project import Project
from timetiles_dagster.stages.events.members import Member, with_job
from timetiles_dagster.stages.events.removals import Removals
from timetiles_dagster.stages.upgrade.outdated import as_changed, outdated_ids
from timetiles_dagster.store.events import Events

SAME_ROW = ["id", "job_id", ROW, "content_hash"]
WRITES = pl.Schema(
    {
        "job_id": pl.Int32,
        POSITION: pl.UInt32,
        "is_version": pl.Boolean,
        "is_held": pl.Boolean,
        "displaces": pl.Boolean,
    }
)
"""A row to write. It `is_held` if its id has an event, which it `displaces` into the versions."""


class Stored(NamedTuple):
    """The row keys of what the database holds."""

    current: pl.DataFrame
    earlier: pl.DataFrame


NOTHING = Stored(ROW_KEYS.to_frame(), ROW_KEYS.to_frame())


class Difference(NamedTuple):
    writes: pl.DataFrame
    strays: Stored
    """What must go. An event that goes `displaces` itself if it stays as a version."""


NO_DIFFERENCE = Difference(WRITES.to_frame(), NOTHING)


def compare(history: History, stored: Stored, stale: Collection[int] = ()) -> Difference:
    """What a `stale` job has written counts as different, whatever its keys say."""
    current, earlier = (keys.remove(pl.col("job_id").is_in(list(stale))) for keys in stored)
    lacking = history.earlier.join(earlier, SAME_ROW, how="anti")
    displaces = pl.col("id").is_in(lacking.join(current, SAME_ROW, how="semi")["id"].implode())
    events = history.current.join(current, SAME_ROW, how="anti").with_columns(
        is_version=False,
        is_held=pl.col("id").is_in(stored.current["id"].implode()),
        displaces=displaces,
    )
    versions = lacking.join(current, SAME_ROW, how="anti").with_columns(
        is_version=True, is_held=True, displaces=False
    )
    strays = Stored(
        stored.current.join(history.current, "id", how="anti").with_columns(displaces=displaces),
        stored.earlier.join(history.earlier, ["id", "job_id"], how="anti"),
    )
    return Difference(pl.concat([events, versions]).select(*WRITES).cast(WRITES), strays)


def compare_newest(
    project: Project, member: Member, on_existing: str, removals: Sequence[Removal]
) -> tuple[Difference, Effects]:
    """The quick case: the table is the fold of all sheets before it, so it stands in for them."""
    events = Events(project.db, member.job.dataset_id)
    is_first, writes, effects = events.is_empty(), [WRITES.to_frame()], Effects()
    is_ahead = pl.col(ROW) > (member.job.resume_after_row or 0)
    outdated = outdated_ids(events, member.sheet, project.jobs.in_doubt(member.job.dataset_id))
    for keys in in_batches(project, member):
        keys = keys.filter(is_ahead)
        held = NOTHING.current if is_first else as_changed(events.look_up(keys["id"]), outdated)
        history = History([keys], on_existing, held, effects)
        writes.append(compare(history, NOTHING._replace(current=held)).writes)
    strays = NOTHING
    if removals:
        stored = NOTHING._replace(current=events.row_keys())
        strays = compare(History(removals, on_existing, stored.current, effects), stored).strays
    return Difference(pl.concat(writes), strays), effects


def in_batches(project: Project, member: Member) -> Iterator[pl.DataFrame]:
    size = project.settings.batch_size
    for start in range(0, member.sheet.identify().kept, size):
        yield member.keys().slice(start, size).collect()


def fold(sheets: Iterable[pl.LazyFrame], ids: pl.DataFrame, on_existing: str) -> History:
    """Of these ids alone, for sheets that remove nothing."""
    own = (keys.join(ids.lazy(), "id", how="semi").collect() for keys in sheets)
    return History(own, on_existing)


def fold_all(members: Sequence[Member], on_existing: str, removals: Removals) -> History:
    needs_starts = any(member.sheet.settings.snapshot == "upcoming" for member in members)

    def steps() -> Iterator[pl.DataFrame | Removal]:
        for member in members:
            yield from removals.get(member.job.id, ())
            if needs_starts and member.sheet.settings.timezone == FROM_LOCATION:
                # Row keys are made before the places, which give the zones.
                yield from (with_job(b.lazy(), member.job).collect() for b in member.events())
            else:
                yield member.keys().collect()

    return History(steps(), on_existing)


def read_stored(project: Project, dataset_id: int, ids: pl.DataFrame | None) -> Stored:
    events, versions = (Events(project.db, dataset_id, earlier=kind) for kind in (False, True))
    if ids is None:
        found = [[events.row_keys()], [versions.row_keys()]]
    else:
        batches = [batch["id"] for batch in ids.iter_slices(project.settings.batch_size)]
        found = [list(map(table.look_up, batches)) for table in (events, versions)]
    return Stored(*(pl.concat([ROW_KEYS.to_frame(), *frames]) for frames in found))
