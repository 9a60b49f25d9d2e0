"""Run files to their end in this process, with no daemon."""

import time
from collections.abc import Collection
from contextlib import suppress

import dagster as dg

from timetiles_dagster.domain.errors import BadInputError, DiskFullError, SettingsError, UsageError
from timetiles_dagster.domain.status import Status
from timetiles_dagster.orchestration.dead_letters import outdated
from timetiles_dagster.orchestration.instance import open_instance
from timetiles_dagster.orchestration.jobs import ingest, list_dead_letters
from timetiles_dagster.orchestration.launching import run_tags
from timetiles_dagster.orchestration.partitions import FILES
from timetiles_dagster.pipeline import attempts
from timetiles_dagster.pipeline.alert_delivery import deliver_alerts
from timetiles_dagster.pipeline.alerts import announce
from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.pipeline.receive import LAUNCH_GRACE
from timetiles_dagster.pipeline.withdrawal import repair
from timetiles_dagster.store.disk import full_disk_in_words, is_nearly_full
from timetiles_dagster.store.files import File
from timetiles_dagster.store.tables import now

DELIVERY_SECONDS = 20
QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def run_files(defs: dg.Definitions, keys: Collection[str]) -> None:
    with Project() as project, open_instance(project) as instance:
        instance.add_dynamic_partitions(FILES, list(keys))
        job = defs.resolve_job_def(ingest.name)
        while pending := _pending(project, keys):
            for file in sorted(pending, key=attempts.is_retry):
                if _take_turn(project, file):
                    _run(project, instance, job, file)
            time.sleep(0.1 * any(map(attempts.is_retry, pending)))
        # A dataset that cannot be repaired says why when its next file comes.
        with suppress(BadInputError, SettingsError):
            repair(project)
        announce(project)
        if outdated(project, instance):
            defs.resolve_job_def(list_dead_letters.name).execute_in_process(QUIET, instance)
        deliver_alerts(project, DELIVERY_SECONDS)


def _pending(project: Project, keys: Collection[str]) -> list[File]:
    """A command gives up on a database that keeps failing. The daemon does not."""
    patience = attempts.ATTEMPTS
    ours = (file for file in project.files.pending() if file.key in keys)
    return [
        file for file in ours if file.outages < patience and not attempts.is_held(project, file)
    ]


def _take_turn(project: Project, file: File) -> bool:
    """A daemon may be at work on the same files."""
    attempts.settle_if_dead(project, file.id)
    file = project.files.get(file.id)
    if file.status is not Status.PENDING:
        return False
    return not attempts.is_retry(file) or project.files.claim(file, now() + LAUNCH_GRACE)


def _run(project: Project, instance: dg.DagsterInstance, job: dg.JobDefinition, file: File) -> None:
    before = project.files.get(file.id)
    result = job.execute_in_process(
        QUIET, instance, partition_key=file.key, tags=run_tags(file), raise_on_error=False
    )
    if not result.success and project.files.get(file.id) == before:
        # The run never got to the file, so trying again would change nothing.
        errors = (getattr(event.event_specific_data, "error", None) for event in result.all_events)
        error = next(filter(None, errors), None)
        if is_nearly_full(project.home.root):
            raise DiskFullError(full_disk_in_words(project.home.root))
        raise UsageError(
            f"The run could not start: {(error.cause or error).message if error else ''}"
        )
