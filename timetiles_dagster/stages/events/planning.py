"""Decide which sheets and which ids a change concerns, and what must be written for them."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.domain.events.event import EVENT
from timetiles_dagster.domain.events.history import Effects
from timetiles_dagster.project import Project
from timetiles_dagster.stages.events.difference import (
    NO_DIFFERENCE,
    Difference,
    compare,
    compare_newest,
    fold,
    fold_all,
    ids_at_stake,
    in_batches,
    read_stored,
)
from timetiles_dagster.stages.events.members import Arrival, Lineup, Member, Rereading, with_job
from timetiles_dagster.stages.events.merging import merge_all, merge_sheet
from timetiles_dagster.stages.events.removals import find_removals, is_snapshot
from timetiles_dagster.stages.events.writing import with_effect
from timetiles_dagster.stages.stored import landed_keys
from timetiles_dagster.store.datasets import Dataset
from timetiles_dagster.store.events import Events
from timetiles_dagster.store.jobs import AssignedJob


class Plan(NamedTuple):
    members: list[Member]
    difference: Difference
    counts: dict[int, RowCounts] | None
    """Where each member's rows go, in order of arrival. None where the writing will show it."""
    effects: Effects
    since_file_id: int
    """Files before this one are not concerned."""
    is_rework: bool = False
    """Whether the dataset is neither as before nor as after while this is being written."""


def plan_change(
    project: Project,
    lineup: Lineup,
    dataset: Dataset,
    on_existing: str,
    arrival: Arrival | None,
    leaving: Sequence[AssignedJob],
) -> Plan:
    arriving = arrival.job.id if arrival else None
    half_loaded = [job for job in project.jobs.half_loaded(dataset.id) if job.id != arriving]
    is_sound = not (dataset.rework_pending or half_loaded or lineup.how is Rereading.AFRESH)
    if arrival and is_sound and (plan := _plan_alone(project, lineup, arrival, on_existing)):
        return plan

    gone = {job.id for job in leaving}
    jobs = (job for job in project.jobs.of_dataset(dataset.id) if job.id not in gone)
    counting = [job for job in jobs if job.landed or job.id == arriving]
    members = lineup.line_up(counting, arrival)
    removals = find_removals(project, members, on_existing)
    if on_existing == "merge":
        members = merge_all(lineup, members, removals)
    stale = [member.job.id for member in members if member.is_stale]

    # While all else stands as it landed, only the ids of the sheets that come or go are in doubt.
    old_keys = {member.job.order: member.keys() for member in members if member.job.landed}
    moving = [member.keys() for member in members if member.job.id == arriving]
    for job in (job for job in leaving if job.landed):
        if (found := landed_keys(project, job)) is None:
            is_sound = False
        else:
            old_keys[job.order] = with_job(found, job)
    landed = (job for job in (*counting, *leaving) if job.landed)
    is_sound &= all(
        (job.settings or {}).get("on_existing", "update") == on_existing for job in landed
    )
    removes = removals or any(job.rows_removed for job in leaving)
    is_moving = moving or any(job.landed for job in leaving)
    is_narrow = is_sound and is_moving and not (stale or removes or on_existing == "merge")
    if is_narrow:
        moving += [ids_at_stake(project, job, old_keys) for job in leaving if job.landed]
        ids = pl.concat(keys.select("id") for keys in moving).unique().collect()
        after = fold((member.keys() for member in members), ids, on_existing)
        before = fold(map(old_keys.__getitem__, sorted(old_keys)), ids, on_existing).effects
    else:
        ids, after, before = None, fold_all(members, on_existing, removals), Effects()
    counts = {}
    for member in members:
        job, fates = member.job, member.sheet.identify()
        rest = job.counts if is_narrow and job.landed else RowCounts()
        effect = RowCounts(
            created=rest.created - before.created[job.id] + after.effects.created[job.id],
            updated=rest.updated - before.updated[job.id] + after.effects.updated[job.id],
        )
        removed = RowCounts(removed=after.effects.removed[job.id])
        counts[job.id] = with_effect(fates.counts, fates.kept, effect) + removed
    difference = compare(after, read_stored(project, dataset.id, ids), stale)
    changed = [*leaving, *([arrival.job] if arrival else [])]
    since = min(job.file_id for job in changed) if is_narrow else 0
    return Plan(members, difference, counts, after.effects, since, is_rework=True)


def _plan_alone(
    project: Project, lineup: Lineup, arrival: Arrival, on_existing: str
) -> Plan | None:
    """The plan for a sheet that needs no other: the newest, or one that is in as it should be."""
    job = project.jobs.assigned(arrival.job.id)
    if job.has_written and job.fingerprint != arrival.sheet.store.fingerprint:
        return None
    if not job.landed and project.jobs.any_written(job.dataset_id, after=job):
        return None
    tail = lineup.line_up([*_just_before(project, job, arrival), job], arrival, is_tail=True)
    if any(member.is_stale for member in tail):
        return None
    member, events = tail[-1], Events(project.db, job.dataset_id)
    if not job.landed:
        removals = find_removals(project, tail, on_existing).get(job.id, [])
        if on_existing == "merge":
            member = merge_sheet(lineup, member, partial(events.look_up, schema=EVENT))
        difference, effects = compare_newest(project, member, on_existing, removals)
        return Plan([member], difference, None, effects, job.file_id)
    if any(events.look_up(keys["id"]).height < keys.height for keys in in_batches(project, member)):
        return None
    return Plan([member], NO_DIFFERENCE, {job.id: job.counts}, Effects(), job.file_id)


def _just_before(project: Project, job: AssignedJob, arrival: Arrival) -> list[AssignedJob]:
    """A snapshot needs its file's other sheets and, beside rows with no id, the file before."""
    if job.landed or not is_snapshot(arrival.sheet):
        return []
    if not (job.sheet or arrival.sheet.identify().nameless):
        return []
    landed = [each for each in project.jobs.of_dataset(job.dataset_id) if each.landed]
    previous = max((each.file_id for each in landed if each.file_id < job.file_id), default=0)
    return [each for each in landed if each.file_id >= previous]
