"""What each sheet of a feed adds to its source's watermark.

No cursor is kept. The watermark is the greatest of the sheets that count now, so an undo or a
purge takes it back, and neither a correction nor another source can move it.
"""

from difflib import get_close_matches

import polars as pl

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.files.table import ROW, column_named
from timetiles_dagster.domain.incremental.greatest import greatest_in
from timetiles_dagster.domain.incremental.watermark import Greatest, greatest_of_all
from timetiles_dagster.domain.values.columns import ColumnReading
from timetiles_dagster.project import Project
from timetiles_dagster.settings.sources import UrlSource
from timetiles_dagster.stages.opening import known_schema, open_source, scratch, settings_then
from timetiles_dagster.stages.read.plan import FEATURE_PREFIX
from timetiles_dagster.stages.sheet import Sheet
from timetiles_dagster.store.jobs import AssignedJob
from timetiles_dagster.store.watermarks import Watermarks

MOST_SHEETS_REREAD = 20
"""In one fetch, the newest first. A watermark that is too low only asks for more."""


def note_greatest(project: Project, job: AssignedJob, sheet: Sheet) -> None:
    """Store the sheet's greatest value while its rows are at hand. It counts once they land."""
    source = project.settings.sources.get(project.files.get(job.file_id).source)
    if isinstance(source, UrlSource) and source.watermark:
        marks = Watermarks(project.db, source.watermark.column)
        fingerprint = sheet.store.fingerprint
        if not marks.has(job.id, fingerprint):
            marks.put(job.id, fingerprint, _greatest(sheet, source.watermark.column))


def landed_greatest(project: Project, source: str, dataset: str, column: str) -> Greatest:
    """Sheets that landed before the watermark was set, or were rebuilt since, are read again."""
    marks = Watermarks(project.db, column)
    sheets = marks.of_source(source, dataset)
    for job_id in [each for each in sheets if sheets[each] is None][:MOST_SHEETS_REREAD]:
        job = project.jobs.assigned(job_id)
        if found := _reread(project, job, column):
            marks.put(job.id, job.fingerprint, found)
            sheets[job.id] = found
    return greatest_of_all(filter(None, sheets.values()))


def _reread(project: Project, job: AssignedJob, column: str) -> Greatest | None:
    """A landed sheet's greatest value. None if its copy or a table that it consults is gone."""
    with scratch(project) as workspace:
        source, known = open_source(project, job, workspace), known_schema(project, job)
        sheet = Sheet(source, settings_then(job), known, suggest_renames=False)
        try:
            return None if sheet.table().question else _greatest(sheet, column)
        except BadInputError:
            return None


def _greatest(sheet: Sheet, name: str) -> Greatest:
    """The column's greatest value in the rows that were neither filtered nor rejected."""
    reading, good = sheet.read().reading, sheet.prepare().good
    if not good.height:
        return Greatest()
    if (column := _column(sheet, name)) is None:
        names = [each.name for each in reading.columns_and_paths]
        return Greatest(other_columns=get_close_matches(name, names, cutoff=0))
    rejected = [frame[ROW] for frame in sheet.prepare().rejected.frames([ROW])]
    is_good = ~pl.col(ROW).is_in(pl.concat(rejected).implode()) if rejected else pl.lit(True)
    zone = reading.timezone
    batches = (batch.filter(is_good) for batch in sheet.table().cells.batches())
    return greatest_of_all(greatest_in(batch, column, zone) for batch in batches if batch.height)


def _column(sheet: Sheet, name: str) -> ColumnReading | None:
    """The column by the dataset's name or the file's. A feature's `properties.time` is `time`."""
    read, names = sheet.read(), [name]
    if sheet.table().cells.layout.of_features:
        names.append(FEATURE_PREFIX.sub("", name))
    names += [read.renames[each] for each in names if each in read.renames]
    columns = (column_named(read.reading.columns_and_paths, each) for each in names)
    return next(filter(None, columns), None)
