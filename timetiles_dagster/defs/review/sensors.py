"""The sensors that route what needs a person to `dead_letters`, and send alerts."""

import dagster as dg

from timetiles_dagster.defs.maintenance.ownership import is_ours
from timetiles_dagster.defs.resources import PipelineResource
from timetiles_dagster.defs.review.assets import outdated
from timetiles_dagster.defs.review.jobs import list_dead_letters
from timetiles_dagster.defs.sensing import TICK_SECONDS, running_sensor
from timetiles_dagster.domain.status import Status
from timetiles_dagster.orchestration.runs import PARTITION_TAG, SOURCE_TAG, UNFINISHED
from timetiles_dagster.review.alert_delivery import deliver_alerts
from timetiles_dagster.review.alerts import announce
from timetiles_dagster.state import attempts
from timetiles_dagster.store.tables import now

LAUNCHER_TAGS = {"dagster/sensor_name", "dagster/schedule_name"}


@dg.run_failure_sensor(
    request_job=list_dead_letters,
    minimum_interval_seconds=10,
    default_status=dg.DefaultSensorStatus.RUNNING,
    description="Routes a file whose last attempt or blocking check failed to `dead_letters`.",
)
def failed_runs(
    context: dg.RunFailureSensorContext, timetiles: PipelineResource
) -> dg.SensorResult:
    project, run = timetiles.project, context.dagster_run
    if not is_ours(context.instance, run.job_snapshot_id):
        return dg.SensorResult()
    if file := project.files.with_key(run.tags.get(PARTITION_TAG, "")):
        attempts.record_crash_if_dead(project, file.id)
        if project.files.get(file.id).status is Status.PENDING:
            return dg.SensorResult()
    elif SOURCE_TAG not in run.tags and run.tags.keys() & LAUNCHER_TAGS:
        # Nobody is watching a run that no person launched. A source raises its own alert.
        body = f"See the run {run.run_id} in the Dagster UI."
        key = f"job {run.job_name} {now():%F}"
        project.alerts.raise_once(key, f"The job {run.job_name} failed", body)
    return _refresh_dead_letters(timetiles, context.instance)


@running_sensor(list_dead_letters, seconds=10)
def alerts(context: dg.SensorEvaluationContext, timetiles: PipelineResource) -> dg.SensorResult:
    """Sends alerts, tries undelivered ones again, and keeps `dead_letters` up to date."""
    result = _refresh_dead_letters(timetiles, context.instance)
    deliver_alerts(timetiles.project, TICK_SECONDS)
    return result


def _refresh_dead_letters(
    timetiles: PipelineResource, instance: dg.DagsterInstance
) -> dg.SensorResult:
    with timetiles.plain_failures():
        announce(timetiles.project)
    under_way = dg.RunsFilter(job_name=list_dead_letters.name, statuses=UNFINISHED)
    run_key = None if instance.get_runs_count(under_way) else outdated(timetiles.project, instance)
    return dg.SensorResult([dg.RunRequest(run_key)] if run_key else [])
