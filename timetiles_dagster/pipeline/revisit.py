"""A look at sheets that a run does not work on, so that its pages can show the whole file."""

from timetiles_dagster.domain.status import Stage, Status
from timetiles_dagster.pipeline.cells import Cells
from timetiles_dagster.pipeline.opening import known_schema, open_sheet
from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.pipeline.questions import MANY_IDENTICAL, SCHEMA_CHANGE, TOO_MANY_REJECTED
from timetiles_dagster.pipeline.sheet import Sheet
from timetiles_dagster.pipeline.spool import Bench
from timetiles_dagster.pipeline.stages import Figures, duplicate_figures, schema_figures
from timetiles_dagster.settings.dataset import DatasetSettings
from timetiles_dagster.store.jobs import Job

PAUSES_AFTER_READING = (TOO_MANY_REJECTED, MANY_IDENTICAL, SCHEMA_CHANGE)


class Revisits:
    def __init__(self, project: Project, bench: Bench) -> None:
        self._project, self._bench = project, bench
        self._sheets: dict[int, Sheet] = {}

    def sheet(self, job: Job, parsed: Cells | None) -> Sheet | None:
        """As it was last read. None if it is not settled how to read it."""
        if job.status is not Status.COMPLETED and job.reason not in PAUSES_AFTER_READING:
            return None
        if job.id not in self._sheets:
            settings = DatasetSettings.model_validate(job.settings or {})
            known = known_schema(self._project, job)
            sheet = open_sheet(self._project, job, settings, known, self._bench, parsed)
            self._sheets[job.id] = sheet
        return self._sheets[job.id]


def recorded_figures(stage: Stage, job: Job, sheet: Sheet | None) -> Figures:
    """What a stage before the last would have counted."""
    if stage is Stage.READ:
        return {"rows_read": job.rows_read, "columns": len(job.columns)}
    if sheet is None:
        return {}
    if stage is Stage.SCHEMA:
        return schema_figures(sheet)
    if stage is Stage.GEOCODING:
        return sheet.places.figures
    known = job.rows_updated + job.rows_unchanged
    return duplicate_figures(sheet, job.rows_created, known, job.rows_updated)
