"""Events from before there were views lack local times and typed dates, which only files tell."""

import polars as pl

from timetiles_dagster.domain.events.event import EVENT, RESPELT
from timetiles_dagster.domain.status import Stage
from timetiles_dagster.project import Project
from timetiles_dagster.stages.questions import first_question
from timetiles_dagster.stages.schema.survey import timed_columns
from timetiles_dagster.stages.sheet import Sheet
from timetiles_dagster.store.events import LINKED, all_tables
from timetiles_dagster.store.jobs import AssignedJob

_SAME = ["id", "data", "occurred_at", "ended_at"]


def respell_events(project: Project, job: AssignedJob, sheet: Sheet) -> None:
    """Add the typed dates. If an event now reads otherwise, they stay text until a rebuild."""
    if job.timed_columns is not None or first_question(sheet, Stage.READ, job.accepted):
        return
    is_whole = True
    for batch in sheet.events():
        lacking = batch.filter(pl.any_horizontal(pl.col(RESPELT).is_not_null())).select(*EVENT)
        with project.db.transaction():
            for table in all_tables(project.db, job.dataset_id):
                own = table.look_up(lacking["id"], LINKED).filter(job_id=job.id)
                same = lacking.join(own, _SAME, how="semi", nulls_equal=True)
                table.respell(job.id, same)
                is_whole &= same.height == own.height
    if is_whole:
        project.jobs.update(job.id, timed_columns=timed_columns(sheet.prepare(), sheet.read()))
        project.datasets.update(job.dataset_id, view_is_stale=True)
