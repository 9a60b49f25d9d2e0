"""Do what the sensors would, with no daemon: run files to their end, and report."""

import time
from collections.abc import Collection
from contextlib import suppress

import dagster as dg

from timetiles_dagster.defs.datasets.reporting import report_datasets
from timetiles_dagster.defs.ingest.jobs import ingest, run_tags
from timetiles_dagster.defs.ingest.pages import report_stale_pages
from timetiles_dagster.defs.ingest.partitions import FILES
from timetiles_dagster.defs.review.assets import outdated
from timetiles_dagster.defs.review.jobs import list_dead_letters
from timetiles_dagster.defs.sensing import CATCH_UP_SECONDS
from timetiles_dagster.defs.sources.reporting import report_sources
from timetiles_dagster.domain.errors import BadInputError, SettingsError, UsageError
from timetiles_dagster.domain.status import ASKED_AGAIN, Status
from timetiles_dagster.orchestration.instance import open_instance
from timetiles_dagster.project import Project
from timetiles_dagster.review.alert_delivery import deliver_alerts
from timetiles_dagster.review.alerts import announce
from timetiles_dagster.review.decisions import finish_undos
from timetiles_dagster.stages.events.withdrawal import repair
from timetiles_dagster.stages.geocoding.expiry import expire_answers
from timetiles_dagster.state import attempts, turns
from timetiles_dagster.store.disk import refuse_if_full
from timetiles_dagster.store.files import File

QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def run_files(defs: dg.Definitions, keys: Collection[str]) -> None:
    with Project() as project, open_instance(project) as instance:
        report_sources(project, instance, filter(None, map(project.files.with_key, keys)))
        while pending := _pending(project, keys):
            job = defs.resolve_job_def(ingest.name)
            ran = [
                _run(project, instance, job, file) for file in pending if _take_turn(project, file)
            ]
            time.sleep(0 if ran else 0.1)
        # A dataset that cannot be repaired says why when its next file comes.
        for finish in (repair, finish_undos):
            with suppress(BadInputError, SettingsError):
                finish(project)
        # With no daemon there is no housekeeping, and the providers' terms hold all the same.
        if keys and any(each.terms.keep_days for each in project.settings.geocoding.providers):
            expire_answers(project)
        report_datasets(project, instance)
        report_stale_pages(project, instance, CATCH_UP_SECONDS)
        announce(project)
        if outdated(project, instance):
            defs.resolve_job_def(list_dead_letters.name).execute_in_process(QUIET, instance)
        deliver_alerts(project, CATCH_UP_SECONDS)


def _pending(project: Project, keys: Collection[str]) -> list[File]:
    """A command gives up on a database that keeps failing. The daemon does not."""
    asked_again = (file.key for file in project.files.pending() if file.reason == ASKED_AGAIN)
    files = turns.with_those_ahead(project, {*keys, *asked_again})
    return [file for file in files if not turns.is_stalled(project, file)]


def _take_turn(project: Project, file: File) -> bool:
    """A daemon may be at work on the same files."""
    attempts.record_crash_if_dead(project, file.id)
    file = project.files.get(file.id)
    if file.status is not Status.PENDING or file.run_id or turns.must_wait(project, file):
        return False
    return not attempts.is_retry(file) or turns.claim(project, file)


def _run(project: Project, instance: dg.DagsterInstance, job: dg.JobDefinition, file: File) -> str:
    before = project.files.get(file.id)
    instance.add_dynamic_partitions(FILES, [file.key])
    result = job.execute_in_process(
        QUIET, instance, partition_key=file.key, tags=run_tags(file), raise_on_error=False
    )
    if not result.success and project.files.get(file.id) == before:
        # The run never got to the file, so trying again would change nothing.
        errors = (getattr(event.event_specific_data, "error", None) for event in result.all_events)
        error = next(filter(None, errors), None)
        refuse_if_full(project.home.root)
        raise UsageError(
            f"The run could not start: {(error.cause or error).message if error else ''}"
        )
    return result.run_id
