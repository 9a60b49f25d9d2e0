"""Fold row keys in order of arrival, and hold the answer against the table."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.events.history import ROW_KEYS, Effects, History, Removal
from timetiles_dagster.domain.events.identity import POSITION
from timetiles_dagster.domain.files.reading_options import FROM_LOCATION
from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.domain.threads import map_ahead
from timetiles_dagster.project import Project
from timetiles_dagster.stages.events.members import Member, with_job
from timetiles_dagster.stages.events.removals import Removals
from timetiles_dagster.stages.events.unchanged import SAME_CLAIM, SAME_CONTENT, KnownRows
from timetiles_dagster.stages.scratch_batches import rebatch
from timetiles_dagster.stages.upgrade.outdated import as_changed, outdated_ids
from timetiles_dagster.store.events import Events
from timetiles_dagster.store.jobs import AssignedJob

SCANNED_PER_PROBE = 5
"""Reading this many events' keys in one go costs as much as looking one up."""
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
    effects = Effects()
    if events.is_empty():
        created = _as_created(member.keys().select(POSITION).collect().rechunk(), member, effects)
        return Difference(created, NOTHING), effects
    scanned: Iterable[pl.DataFrame] = ()
    strays = NOTHING
    if removals:
        scanned = [held := events.row_keys(_with_scopes(removals))]
        left = History(removals, on_existing, held, effects).current
        if left.height < held.height:
            gone = _row_keys(project, events, held.join(left, "id", how="anti"))
            strays = NOTHING._replace(current=gone.with_columns(displaces=on_existing == "version"))
    elif not events.has_more_than(SCANNED_PER_PROBE * member.sheet.identify().kept):
        scanned = events.key_frames(SAME_CONTENT)
    return Difference(_writes(project, member, on_existing, scanned, effects), strays), effects


def _writes(
    project: Project, member: Member, rule: str, scanned: Iterable[pl.DataFrame], effects: Effects
) -> pl.DataFrame:
    """The newest sheet's rows to write. Those that are among the `scanned` need no look-up."""
    events, writes = Events(project.db, member.job.dataset_id), [WRITES.to_frame()]
    outdated = outdated_ids(events, member.sheet, project.jobs.in_doubt(member.job.dataset_id))
    is_outdated = pl.col("id").is_in(outdated.implode())
    stored = KnownRows((frame.remove(is_outdated) for frame in scanned), SAME_CONTENT)
    # A row with the content of its event changes nothing, under any rule.
    news = map_ahead(stored.unknown, in_batches(project, member))
    for keys in rebatch(news, project.settings.batch_size):
        held = as_changed(events.look_up(keys["id"]), outdated)
        is_held = keys["id"].is_in(held["id"].implode())
        writes.append(_as_created(keys.filter(~is_held), member, effects))
        history = History([keys.filter(is_held)], rule, held, effects)
        writes.append(compare(history, NOTHING._replace(current=held)).writes)
    return pl.concat(writes)


def _as_created(keys: pl.DataFrame, member: Member, effects: Effects) -> pl.DataFrame:
    effects.created[member.job.id] += keys.height
    job_id = pl.lit(member.job.id, WRITES["job_id"]).alias("job_id")
    return keys.select(job_id, POSITION, is_version=False, is_held=False, displaces=False)


def _with_scopes(removals: Sequence[Removal]) -> pl.Schema:
    scopes = (each.scope for each in removals if each.scope is not None)
    names = [*SAME_CONTENT, *(name for scope in scopes for name in scope.meta.root_names())]
    return pl.Schema({name: ROW_KEYS[name] for name in names})


def in_batches(project: Project, member: Member) -> Iterator[pl.DataFrame]:
    size = project.settings.batch_size
    for start in range(0, member.sheet.identify().kept, size):
        yield member.keys().slice(start, size).collect()


def ids_at_stake(
    project: Project, job: AssignedJob, sheets: Mapping[tuple[int, int], pl.LazyFrame]
) -> pl.LazyFrame:
    """The ids that may end otherwise without this sheet. `sheets` has all row keys, by `order`.

    A row that says just what the sheet before it said has changed nothing.
    """
    size, earlier = project.settings.batch_size, [each for each in sheets if each < job.order]
    before = sheets[max(earlier)].select(*SAME_CLAIM).collect_batches() if earlier else ()
    said = KnownRows(before, SAME_CLAIM)
    found = [
        said.unknown(keys)
        for keys in sheets[job.order].select(*SAME_CLAIM).collect_batches(chunk_size=size)
    ]
    for is_earlier in (False, True):
        table = Events(project.db, job.dataset_id, earlier=is_earlier)
        found += table.key_frames(SAME_CONTENT, job.id)
    return pl.concat(each.select("id") for each in [NOTHING.current, *found]).lazy()


def fold(sheets: Iterable[pl.LazyFrame], ids: pl.DataFrame, on_existing: str) -> History:
    """The history of these ids alone, for sheets that remove nothing."""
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
    tables = (Events(project.db, dataset_id, earlier=kind) for kind in (False, True))
    return Stored(*(t.row_keys() if ids is None else _row_keys(project, t, ids) for t in tables))


def _row_keys(project: Project, table: Events, ids: pl.DataFrame) -> pl.DataFrame:
    batches = ids.iter_slices(project.settings.batch_size)
    return pl.concat([ROW_KEYS.to_frame(), *(table.look_up(batch["id"]) for batch in batches)])
