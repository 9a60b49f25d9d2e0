"""A file's duplicate and rejected rows, with their values read from the stored copy."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.domain.status import Stage, Status
from timetiles_dagster.project import Project
from timetiles_dagster.stages.opening import known_schema, landed_settings, open_source, scratch
from timetiles_dagster.stages.questions import first_question
from timetiles_dagster.stages.sheet import Sheet
from timetiles_dagster.store.jobs import AssignedJob, assigned


def sheets_read_again(project: Project, key: str) -> Iterator[tuple[AssignedJob, Sheet]]:
    """Those of the file's sheets that have rows to tell of. Each lasts until the next is taken."""
    for job in assigned(project.jobs.of_file(project.files.by_key(key).id)):
        if job.status is Status.DEAD_LETTERED and not job.landed:
            continue
        with scratch(project) as workspace:
            source, settings = open_source(project, job, workspace), landed_settings(project, job)
            known = known_schema(project, job)
            sheet = Sheet(source, settings, known, suggest_renames=not job.landed)
            if not first_question(sheet, Stage.READ, job.accepted):
                yield job, sheet


def list_rows(
    project: Project, key: str, *, duplicate: bool, rejected: bool
) -> Iterator[dict[str, Any]]:
    for job, sheet in sheets_read_again(project, key):
        rows = sheet.prepare()
        repeats = rows.duplicates.select(
            ROW,
            outcome=pl.lit("duplicate"),
            message=pl.format("Row {} is kept in its place.", "kept_row"),
        )
        refused = (
            frame.select(ROW, outcome=pl.lit("rejected"), message="reject_message")
            for frame in (rows.rejected.frames() if rejected else ())
        )
        found = pl.concat([repeats if duplicate else repeats.clear(), *refused]).sort(ROW)
        values = sheet.source.parse(sheet.settings).values_of(found[ROW].to_list())
        for row in found.iter_rows(named=True):
            yield {"sheet": job.sheet, **row, "values": values[row[ROW]]}
