"""A file's duplicate and rejected rows, with their values read from the stored copy."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from timetiles_dagster.domain.status import Stage
from timetiles_dagster.domain.table import ROW
from timetiles_dagster.pipeline.opening import known_schema, landed_settings, open_sheet, scratch
from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.pipeline.questions import first_question


def list_rows(
    project: Project, key: str, *, duplicate: bool, rejected: bool
) -> Iterator[dict[str, Any]]:
    for job in project.jobs.of_file(project.files.by_key(key).id):
        if job.dataset is None:
            continue
        with scratch(project) as bench:
            settings = landed_settings(project, job)
            sheet = open_sheet(project, job, settings, known_schema(project, job), bench)
            if first_question(sheet, Stage.READ, job.accepted):
                continue
            repeats = sheet.duplicates.select(
                ROW,
                outcome=pl.lit("duplicate"),
                message=pl.format("Row {} is kept in its place.", "kept_row"),
            )
            refused = (
                frame.select(ROW, outcome=pl.lit("rejected"), message="reject_message")
                for frame in (sheet.prepared.rejected.frames() if rejected else ())
            )
            found = pl.concat([repeats if duplicate else repeats.clear(), *refused]).sort(ROW)
            values = sheet.parsed.values_of(found[ROW].to_list())
            for row in found.iter_rows(named=True):
                yield {"sheet": job.sheet, **row, "values": values[row[ROW]]}
