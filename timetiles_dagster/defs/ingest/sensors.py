"""The sensors that start files' runs, and that keep the UI up to date."""

import dagster as dg

from timetiles_dagster.defs.datasets.reporting import report_changed
from timetiles_dagster.defs.ingest.jobs import ingest, run_requests
from timetiles_dagster.defs.ingest.pages import report_stale_pages
from timetiles_dagster.defs.maintenance.orphans import fail_orphans
from timetiles_dagster.defs.resources import PipelineResource
from timetiles_dagster.defs.review import actions
from timetiles_dagster.defs.sensing import TICK_SECONDS, running_sensor
from timetiles_dagster.defs.sources.reporting import report_sources
from timetiles_dagster.intake.uploads import take_uploads
from timetiles_dagster.project import file_lock
from timetiles_dagster.stages.combining.following import lagging
from timetiles_dagster.stages.events.withdrawal import needing_repair
from timetiles_dagster.store.tables import now

MOST_UPLOADS = 200

Context = dg.SensorEvaluationContext


@running_sensor(ingest, seconds=1)
def uploads(context: Context, timetiles: PipelineResource) -> dg.SensorResult:
    """Takes each new or changed file in `uploads/` once it has stopped growing."""
    project = timetiles.project
    with timetiles.plain_failures():
        look = take_uploads(project, TICK_SECONDS, MOST_UPLOADS)
        new = [receipt.file for receipt in look.receipts if receipt.is_new]
        project.files.make_due(file.key for file in new)
        report_sources(project, context.instance, new)
        return dg.SensorResult(run_requests(project, context.instance) if new else [])


@running_sensor(ingest, actions.repair, seconds=1)
def pending_files(context: Context, timetiles: PipelineResource) -> dg.SensorResult:
    """Launches work that has no run: a file whose turn has come, a retry, what a crash cut off."""
    project = timetiles.project
    fail_orphans(project, context.instance)
    cut_off = [f"dataset {each.id} {each.revision}" for each in needing_repair(project)]
    cut_off += [f"combined {each.name} {each.version}" for each in lagging(project)]
    undone = project.files.half_undone()
    cut_off += [f"file {each.id}" for each in undone if project.locks.is_free(file_lock(each.id))]
    repairs = [
        dg.RunRequest(f"{what} {now():%F %H}", job_name=actions.repair.name) for what in cut_off
    ]
    with timetiles.plain_failures():
        return dg.SensorResult([*repairs, *run_requests(project, context.instance)])


@running_sensor(seconds=5)
def stale_pages(context: Context, timetiles: PipelineResource) -> None:
    """Reports what changed outside a file's run: its pages, and datasets' new versions."""
    project = timetiles.project
    with timetiles.plain_failures():
        cursor = report_changed(project, context.instance, context.cursor, TICK_SECONDS)
        if cursor != context.cursor:
            context.update_cursor(cursor)
        report_stale_pages(project, context.instance, TICK_SECONDS)
