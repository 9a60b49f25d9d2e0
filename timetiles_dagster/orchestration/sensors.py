"""The sensors. All are on by default."""

import dagster as dg

from timetiles_dagster.orchestration.jobs import ingest
from timetiles_dagster.orchestration.launching import run_requests
from timetiles_dagster.orchestration.orphans import UNFINISHED, fail_orphans
from timetiles_dagster.orchestration.resources import PipelineResource, plain_failures
from timetiles_dagster.pipeline.attempts import claim_due
from timetiles_dagster.pipeline.uploads import take_uploads

RUNNING = dg.DefaultSensorStatus.RUNNING
TICK_SECONDS = 20
"""Dagster gives a tick a minute."""


@dg.sensor(job=ingest, minimum_interval_seconds=1, default_status=RUNNING)
def uploads(context: dg.SensorEvaluationContext, timetiles: PipelineResource) -> dg.SensorResult:
    """Takes each new or changed file in `uploads/` once it has stopped growing."""
    with plain_failures():
        receipts = take_uploads(timetiles.project, TICK_SECONDS)
    files = [receipt.file for receipt in receipts if receipt.is_new]
    return dg.SensorResult(run_requests(context.instance, files))


@dg.sensor(job=ingest, minimum_interval_seconds=1, default_status=RUNNING)
def pending_files(
    context: dg.SensorEvaluationContext, timetiles: PipelineResource
) -> dg.SensorResult:
    """Launches each file that has work left and no run: a retry, or one that a crash cut off."""
    instance, project = context.instance, timetiles.project
    fail_orphans(project, instance)
    if not project.files.any_pending():
        return dg.SensorResult()
    unfinished = instance.get_runs(dg.RunsFilter(statuses=UNFINISHED))
    busy = {run.tags.get("dagster/partition") for run in unfinished}
    with plain_failures():
        return dg.SensorResult(run_requests(instance, claim_due(project, busy)))
