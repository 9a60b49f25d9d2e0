"""Runs whose process is gone. Dagster would leave them started for ever, holding their slots."""

import time

import dagster as dg

from timetiles_dagster.defs.maintenance.ownership import is_ours
from timetiles_dagster.orchestration.runs import TASK_TAG, UNDER_WAY, RunStatus
from timetiles_dagster.project import Project, run_lock

QUIET_SECONDS = 30
"""A live run holds its lock but for the moments in which it starts and ends."""
START_SECONDS = 180
"""Dagster's own limit, which is lifted where runs wait for workers."""
PICKUP_SECONDS = 60
TAKEN_TAG = "timetiles/left_queue_at"


def fail_orphans(project: Project, instance: dg.DagsterInstance, *, at_start: bool = False) -> None:
    """`at_start`: no daemon is running, so nothing can be about to start a run."""
    for record in instance.get_run_records(
        dg.RunsFilter(statuses=[RunStatus.NOT_STARTED, *UNDER_WAY])
    ):
        run = record.dagster_run
        if not project.locks.is_free(run_lock(run.run_id)) or not is_ours(
            instance, run.job_snapshot_id
        ):
            continue
        newest = instance.get_records_for_run(run.run_id, limit=1, ascending=False).records
        created = record.create_timestamp.timestamp()
        quiet = time.time() - max((event.timestamp for event in newest), default=created)
        if TASK_TAG in run.tags:
            # Workers and their queue outlive a restart of `timetiles up`.
            is_orphan = quiet > QUIET_SECONDS and (
                run.status is not RunStatus.STARTING or _is_task_lost(project, instance, run)
            )
        elif run.status in (RunStatus.NOT_STARTED, RunStatus.STARTING):
            is_orphan = quiet > START_SECONDS or (at_start and run.status is RunStatus.STARTING)
        else:
            is_orphan = quiet > QUIET_SECONDS or (at_start and run.remote_job_origin is not None)
        if is_orphan:
            instance.report_run_failed(run, "The run's process is gone.")


def _is_task_lost(project: Project, instance: dg.DagsterInstance, run: dg.DagsterRun) -> bool:
    """Whether it has been out of the queue for longer than a worker needs to start a run."""
    if project.settings.workers is None:
        return True
    from timetiles_dagster.orchestration.broker import is_waiting

    taken_at = run.tags.get(TAKEN_TAG)
    if is_waiting(project.workers.broker.get_secret_value(), run.tags[TASK_TAG]):
        if taken_at:
            instance.add_run_tags(run.run_id, {TAKEN_TAG: ""})
        return False
    if not taken_at:
        instance.add_run_tags(run.run_id, {TAKEN_TAG: str(int(time.time()))})
        return False
    return time.time() - int(taken_at) > PICKUP_SECONDS
