"""Runs whose process is gone. Dagster would leave them started for ever, holding their slots."""

import time

import dagster as dg

from timetiles_dagster.orchestration.resources import RESOURCE_KEY
from timetiles_dagster.pipeline.project import Project, run_lock

Status = dg.DagsterRunStatus
UNDER_WAY = [Status.STARTING, Status.STARTED, Status.CANCELING]
UNFINISHED = [Status.QUEUED, Status.NOT_STARTED, *UNDER_WAY]
QUIET_SECONDS = 30
"""A live run holds its lock but for the moments in which it starts and ends."""


def fail_orphans(project: Project, instance: dg.DagsterInstance, *, at_start: bool = False) -> None:
    """`at_start`: no daemon is running, so nothing can be about to start a run."""
    for record in instance.get_run_records(dg.RunsFilter(statuses=UNDER_WAY)):
        run = record.dagster_run
        if not project.locks.is_free(run_lock(run.run_id)) or not _is_ours(instance, run):
            continue
        newest = instance.get_records_for_run(run.run_id, limit=1, ascending=False).records
        quiet = time.time() - max((event.timestamp for event in newest), default=0)
        if run.status is Status.STARTING:
            is_orphan = at_start
        else:
            is_orphan = quiet > QUIET_SECONDS or (at_start and run.remote_job_origin is not None)
        if is_orphan:
            instance.report_run_failed(run, "The run's process is gone.")


def _is_ours(instance: dg.DagsterInstance, run: dg.DagsterRun) -> bool:
    """The instance may also serve the user's own jobs, which take no lock."""
    if run.job_snapshot_id is None:
        return False
    nodes = instance.get_job_snapshot(run.job_snapshot_id).node_defs_snapshot.op_def_snaps
    return any(RESOURCE_KEY in node.required_resource_keys for node in nodes)
