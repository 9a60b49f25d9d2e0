"""All of a file's rejected rows, with their values, as a workbook."""

import io

import polars as pl

from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.outputs.row_listing import sheets_read_again
from timetiles_dagster.outputs.spreadsheets import add_sheet, new_workbook
from timetiles_dagster.project import Project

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
    for job, sheet in sheets_read_again(project, key):
        if frames := [frame.select(*WHY.values()) for frame in sheet.rejected_rows()]:
            found = pl.concat(frames).sort(ROW, maintain_order=True)
            values = sheet.source.parse(sheet.settings).values_of(found[ROW].to_list())
            names = list(dict.fromkeys(name for cells in values.values() for name in cells))
            rows = ([*why, *map(values[why[0]].get, names)] for why in found.iter_rows())
            add_sheet(book, job.sheet or TITLE, [*WHY, *names], rows)
    if not book.sheetnames:
        add_sheet(book, TITLE, list(WHY), [])
    book.save(saved)
    return saved.getvalue()
