"""All of a file's rejected rows, with their values, as a workbook."""

import io

import polars as pl

from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.domain.status import Stage, Status
from timetiles_dagster.outputs.spreadsheets import add_sheet, new_workbook
from timetiles_dagster.project import Project
from timetiles_dagster.stages.opening import known_schema, landed_settings, open_source, scratch
from timetiles_dagster.stages.questions import first_question
from timetiles_dagster.stages.sheet import Sheet
from timetiles_dagster.store.jobs import AssignedJob, assigned

TITLE = "Rejected rows"
WHY = {
    "row": ROW,
    "column": "reject_column",
    "reason": "reject_reason",
    "message": "reject_message",
}


def rejected_workbook(project: Project, key: str) -> bytes:
    """A sheet for each of the file's that has such rows.

    They come from the file, as a sheet that waits for a review has no dead letters yet.
    """
    book, saved = new_workbook(), io.BytesIO()
    for job in assigned(project.jobs.of_file(project.files.by_key(key).id)):
        is_unreadable = job.status is Status.DEAD_LETTERED and not job.landed
        if not is_unreadable and (found := _rejected(project, job)):
            names = list(dict.fromkeys(name for _, values in found for name in values))
            rows = ([*why, *map(values.get, names)] for why, values in found)
            add_sheet(book, job.sheet or TITLE, [*WHY, *names], rows)
    if not book.sheetnames:
        add_sheet(book, TITLE, list(WHY), [])
    book.save(saved)
    return saved.getvalue()


def _rejected(
    project: Project, job: AssignedJob
) -> list[tuple[tuple[object, ...], dict[str, str | None]]]:
    with scratch(project) as workspace:
        source, settings = open_source(project, job, workspace), landed_settings(project, job)
        sheet = Sheet(source, settings, known_schema(project, job), suggest_renames=not job.landed)
        if first_question(sheet, Stage.READ, job.accepted):
            return []
        if not (frames := [frame.select(*WHY.values()) for frame in sheet.rejected_rows()]):
            return []
        found = pl.concat(frames).sort(ROW, maintain_order=True)
        values = source.parse(settings).values_of(found[ROW].to_list())
    return [(why, values[why[0]]) for why in found.iter_rows()]
