"""Delete our old runs, but for those from which the UI reads an asset's status.

Deleting a run deletes its materializations. Dagster works a partition's status out from them afresh
whenever a key is added, and would then show a loaded file as missing.
"""

import time
from collections.abc import Iterator
from datetime import timedelta
from functools import cache, partial

import dagster as dg

from timetiles_dagster.defs.ingest.pages import latest_page
from timetiles_dagster.defs.ingest.partitions import FILES
from timetiles_dagster.defs.maintenance.ownership import is_ours
from timetiles_dagster.domain.status import Stage
from timetiles_dagster.orchestration.event_log import EventLog
from timetiles_dagster.orchestration.runs import PARTITION_TAG
from timetiles_dagster.project import Project
from timetiles_dagster.store.tables import now

FINISHED = [dg.DagsterRunStatus.SUCCESS, dg.DagsterRunStatus.FAILURE, dg.DagsterRunStatus.CANCELED]
PAGE = 500
SWEEP_SECONDS = 1800
"""Runs that do not fit into it wait for the next sweep."""


def delete_old_runs(project: Project, instance: dg.DagsterInstance) -> int:
    spare = list(_spare_runs(instance, project.settings.housekeeping.keep_runs))
    deadline = time.monotonic() + SWEEP_SECONDS
    deleted = 0
    while spare and time.monotonic() < deadline:
        EventLog(instance).delete_run(spare.pop())
        deleted += 1
    return deleted


def _spare_runs(instance: dg.DagsterInstance, keep_seconds: float) -> Iterator[str]:
    """Newest first."""
    is_our_job = cache(partial(is_ours, instance))
    partitions, met = set(instance.get_dynamic_partitions(FILES)), set()
    latest = _latest_of_assets(instance)
    for run in _finished_runs(instance, keep_seconds):
        if not is_our_job(run.job_snapshot_id):
            continue
        key = run.tags.get(PARTITION_TAG, "")
        # Most files have one run, which is kept without a query.
        is_shown = key in partitions and (key not in met or run.run_id in _latest_of(instance, key))
        met.add(key)
        if not is_shown and run.run_id not in latest:
            yield run.run_id


def _finished_runs(instance: dg.DagsterInstance, age_seconds: float) -> Iterator[dg.DagsterRun]:
    before = now() - timedelta(seconds=min(age_seconds, time.time()))
    old, cursor = dg.RunsFilter(statuses=FINISHED, updated_before=before), None
    while page := instance.get_runs(old, cursor=cursor, limit=PAGE):
        yield from page
        cursor = page[-1].run_id


def _latest_of_assets(instance: dg.DagsterInstance) -> set[str | None]:
    entries = [record.asset_entry for record in instance.get_asset_records()]
    made = (entry.last_materialization for entry in entries)
    return {entry.last_run_id for entry in entries} | {event.run_id for event in made if event}


def _latest_of(instance: dg.DagsterInstance, key: str) -> set[str]:
    """For each stage, the last run that made it, and the last that tried to."""
    made = {page.run_id for stage in Stage if (page := latest_page(instance, stage, key))}
    tried = (
        instance.get_latest_planned_materialization_info(dg.AssetKey(stage.value), key)
        for stage in Stage
    )
    return made | {plan.run_id for plan in tried if plan}
