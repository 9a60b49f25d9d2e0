"""The sensors. All are on by default."""

from collections.abc import Callable
from typing import Any

import dagster as dg

from timetiles_dagster.domain.status import Status
from timetiles_dagster.orchestration import actions, jobs, sources
from timetiles_dagster.orchestration.dead_letters import outdated
from timetiles_dagster.orchestration.launching import run_requests, run_tags
from timetiles_dagster.orchestration.orphans import UNFINISHED, fail_orphans
from timetiles_dagster.orchestration.ownership import is_ours
from timetiles_dagster.orchestration.partitions import FILES, PARTITION_TAG
from timetiles_dagster.orchestration.resources import LANE_TAG, PipelineResource, plain_failures
from timetiles_dagster.pipeline.alert_delivery import deliver_alerts
from timetiles_dagster.pipeline.alerts import announce
from timetiles_dagster.pipeline.attempts import claim_due, is_held, settle_if_dead
from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.pipeline.uploads import take_uploads
from timetiles_dagster.pipeline.withdrawal import needing_repair
from timetiles_dagster.store.tables import now

Context = dg.SensorEvaluationContext

RUNNING = dg.DefaultSensorStatus.RUNNING
LAUNCHER_TAGS = {"dagster/sensor_name", "dagster/schedule_name"}
BACKFILL_TAG = "dagster/backfill"
PAGES = "pages"
"""The lane of runs that have no work but their pages."""
PAGES_AT_ONCE = 10
TICK_SECONDS = 20
"""Dagster gives a tick a minute."""


def _sensor(*targets: Any, seconds: int) -> Callable[[Callable[..., Any]], dg.SensorDefinition]:
    """Dagster does not take a sensor's docstring for its description, as it does an asset's."""
    return lambda tick: dg.sensor(
        jobs=targets,
        minimum_interval_seconds=seconds,
        default_status=RUNNING,
        description=tick.__doc__,
    )(tick)


@_sensor(jobs.ingest, seconds=1)
def uploads(context: Context, timetiles: PipelineResource) -> dg.SensorResult:
    """Takes each new or changed file in `uploads/` once it has stopped growing."""
    with plain_failures():
        receipts = take_uploads(timetiles.project, TICK_SECONDS).receipts
    files = [r.file for r in receipts if r.is_new and not is_held(timetiles.project, r.file)]
    return dg.SensorResult(run_requests(context.instance, files))


@_sensor(jobs.ingest, actions.repair, seconds=1)
def pending_files(context: Context, timetiles: PipelineResource) -> dg.SensorResult:
    """Launches work that has no run: a retry, an approved sheet, or what a crash cut off."""
    instance, project = context.instance, timetiles.project
    fail_orphans(project, instance)
    requests = [
        dg.RunRequest(
            f"{dataset.id} {dataset.revision} {now():%F %H}", job_name=actions.repair.name
        )
        for dataset in needing_repair(project)
    ]
    if project.files.any_pending():
        unfinished = instance.get_runs(dg.RunsFilter(statuses=UNFINISHED))
        busy = {run.tags.get(PARTITION_TAG) for run in unfinished}
        with plain_failures():
            requests += run_requests(instance, claim_due(project, busy))
    return dg.SensorResult(requests)


@dg.run_failure_sensor(
    request_job=jobs.list_dead_letters,
    minimum_interval_seconds=10,
    default_status=RUNNING,
    description="Routes a file whose last attempt or blocking check failed to `dead_letters`.",
)
def failed_runs(
    context: dg.RunFailureSensorContext, timetiles: PipelineResource
) -> dg.SensorResult:
    project, run = timetiles.project, context.dagster_run
    if not is_ours(context.instance, run.job_snapshot_id):
        return dg.SensorResult()
    if file := project.files.with_key(run.tags.get(PARTITION_TAG, "")):
        settle_if_dead(project, file.id)
        if project.files.get(file.id).status is Status.PENDING:
            return dg.SensorResult()
    elif run.job_name != sources.JOB and run.tags.keys() & LAUNCHER_TAGS:
        # Nobody is watching a run that no person launched. A source raises its own alert.
        body = f"See the run {run.run_id} in the Dagster UI."
        key = f"job {run.job_name} {now():%F}"
        project.alerts.raise_once(key, f"The job {run.job_name} failed", body)
    return _refresh_dead_letters(project, context.instance)


@_sensor(jobs.list_dead_letters, seconds=10)
def alerts(context: Context, timetiles: PipelineResource) -> dg.SensorResult:
    """Sends alerts, tries undelivered ones again, and keeps `dead_letters` up to date."""
    result = _refresh_dead_letters(timetiles.project, context.instance)
    deliver_alerts(timetiles.project, TICK_SECONDS)
    return result


@_sensor(jobs.ingest, seconds=10)
def stale_pages(context: Context, timetiles: PipelineResource) -> dg.SensorResult:
    """Writes a file's pages again after an undo, a rebuild, a rejection or a dismissal."""
    instance = context.instance
    unfinished = instance.get_runs(dg.RunsFilter(statuses=UNFINISHED))
    # A backfill may be about to write them anyway.
    if any(BACKFILL_TAG in run.tags or run.tags.get(LANE_TAG) == PAGES for run in unfinished):
        return dg.SensorResult()
    return dg.SensorResult(
        [
            dg.RunRequest(partition_key=file.key, tags=run_tags(file) | {LANE_TAG: PAGES})
            for file in timetiles.project.files.take_stale(PAGES_AT_ONCE)
            if instance.has_dynamic_partition(FILES, file.key)
        ]
    )


def _refresh_dead_letters(project: Project, instance: dg.DagsterInstance) -> dg.SensorResult:
    with plain_failures():
        announce(project)
    under_way = dg.RunsFilter(job_name=jobs.list_dead_letters.name, statuses=UNFINISHED)
    run_key = None if instance.get_runs_count(under_way) else outdated(project, instance)
    return dg.SensorResult([dg.RunRequest(run_key)] if run_key else [])


SENSORS = [uploads, pending_files, failed_runs, alerts, stale_pages]
