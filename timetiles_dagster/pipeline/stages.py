"""Each stage's work on one sheet. It gives counts, or a question that pauses the sheet."""

from collections.abc import Callable

from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.status import Stage, Status
from timetiles_dagster.pipeline.attempts import reopen
from timetiles_dagster.pipeline.cells import Cells
from timetiles_dagster.pipeline.changed_tables import changed_table
from timetiles_dagster.pipeline.description import describe, figures
from timetiles_dagster.pipeline.duplicates import Matches, match_dataset
from timetiles_dagster.pipeline.load import load
from timetiles_dagster.pipeline.moved_ids import would_double
from timetiles_dagster.pipeline.opening import known_schema, open_sheet, settings_for
from timetiles_dagster.pipeline.project import Project, dataset_lock
from timetiles_dagster.pipeline.questions import TABLE_CHANGED, first_question, identity_changed
from timetiles_dagster.pipeline.schema_versions import register_schema
from timetiles_dagster.pipeline.sheet import Sheet
from timetiles_dagster.pipeline.spool import Bench
from timetiles_dagster.store.jobs import Job, count_columns

Figures = dict[str, int]


def duplicate_figures(sheet: Sheet, new: int, known: int, changed: int) -> Figures:
    return {
        "rows_rejected": sheet.counts.rejected,
        "rows_duplicate": sheet.counts.duplicate,
        "rows_new": new,
        "rows_known": known,
        "rows_changed": changed,
    }


def schema_figures(sheet: Sheet) -> Figures:
    return {"columns": len(sheet.statistics), "changes": len(sheet.fit.changes)}


class SheetWork:
    """Carries one stage's work to the next. A stage that runs alone redoes what it needs."""

    def __init__(self, project: Project, bench: Bench) -> None:
        self._project = project
        self._bench = bench
        self._matches: Matches | None = None
        self._checked: Sheet | None = None
        self.cells: Cells | None = None
        self.sheet: Sheet | None = None

    def run(self, stage: Stage, job: Job) -> Figures | Question:
        if stage is not Stage.EVENTS:
            return self._run(stage, job)
        # Another file may land while this one waits, so all is checked again under the lock.
        with self._project.locks.held(dataset_lock(job.owner), lambda: self._bench.on_progress(0)):
            return self._run(stage, self._project.jobs.get(job.id))

    def _run(self, stage: Stage, job: Job) -> Figures | Question:
        sheet = self._current_sheet(job)
        dataset = self._project.datasets.get(job.owner)
        if dataset.identity != sheet.settings.identity and self._project.jobs.any_written(
            job.owner
        ):
            return identity_changed(dataset.name)
        if question := first_question(
            sheet, stage, job.accepted, job.counts if job.landed else None
        ):
            return question
        if stage is not Stage.READ and not job.landed and self._checked is not sheet:
            if would_double(self._project, job, sheet):
                return identity_changed(dataset.name)
            self._checked = sheet
        steps: dict[Stage, Callable[[Job, Sheet], Figures | Question]] = {
            Stage.READ: self._read,
            Stage.DUPLICATES: self._duplicates,
            Stage.SCHEMA: self._schema,
            Stage.GEOCODING: self._geocoding,
            Stage.EVENTS: self._events,
        }
        return steps[stage](job, sheet)

    def _current_sheet(self, job: Job) -> Sheet:
        settings, known = settings_for(self._project, job), known_schema(self._project, job)
        if self.sheet is None or (self.sheet.settings, self.sheet.known) != (settings, known):
            self.sheet = open_sheet(self._project, job, settings, known, self._bench, self.cells)
            self.cells = self.sheet.parsed
            if not job.has_written:
                self._project.jobs.update(
                    job.id,
                    rows_read=self.sheet.cells.layout.rows,
                    settings=self.sheet.settings.as_stated(),
                    **describe(self.sheet),
                )
        return self.sheet

    def _read(self, _job: Job, sheet: Sheet) -> Figures:
        return {"rows_read": sheet.cells.layout.rows, "columns": len(sheet.reading.columns)}

    def _duplicates(self, job: Job, sheet: Sheet) -> Figures:
        self._matches = match_dataset(self._project, job, sheet, self._matches)
        held = self._matches.rows
        changed = int(held["changes"].sum())
        return duplicate_figures(sheet, sheet.kept - held.height, held.height, changed)

    def _schema(self, job: Job, sheet: Sheet) -> Figures:
        previous = self._project.schemas.in_force(job.owner, job.order)
        register_schema(self._project, job, sheet, previous)
        return schema_figures(sheet)

    def _geocoding(self, job: Job, sheet: Sheet) -> Figures:
        if job.status is Status.COMPLETED:
            if sheet.digest == job.outcome_digest:
                self._project.jobs.update(job.id, figures=figures(sheet))
            else:
                # This run does not load, so the sensor is left to land what has changed.
                reopen(self._project, self._project.files.get(job.file_id), [job.sheet])
        return sheet.places.figures

    def _events(self, job: Job, sheet: Sheet) -> Figures | Question:
        matches = match_dataset(self._project, job, sheet, self._matches)
        is_settled = job.has_written or TABLE_CHANGED in job.accepted
        if not is_settled and (question := changed_table(self._project, job, sheet, matches)):
            return question
        load(self._project, job, sheet, matches)
        job = self._project.jobs.get(job.id)
        return count_columns(job.rerun_counts or job.counts) | {"undated": job.figures["undated"]}
