"""What each stage does for a sheet in a run: ask its questions, and then get its result."""

import time
from contextlib import AbstractContextManager

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.question import Question, QuestionError
from timetiles_dagster.domain.status import Stage
from timetiles_dagster.project import Project, dataset_lock
from timetiles_dagster.settings.dataset import sheet_level
from timetiles_dagster.stages.answers import Answers, answers_for, answers_used
from timetiles_dagster.stages.description import describe
from timetiles_dagster.stages.duplicates.changed_settings import would_double
from timetiles_dagster.stages.duplicates.changed_tables import changed_table
from timetiles_dagster.stages.duplicates.repeated_exports import repeated_export
from timetiles_dagster.stages.events.change import change_events
from timetiles_dagster.stages.events.members import Arrival
from timetiles_dagster.stages.opening import known_schema, open_sheet, scratch, settings_for
from timetiles_dagster.stages.questions import (
    IDENTITY_CHANGED,
    MANY_IDENTICAL,
    REPEATED_EXPORT,
    SCHEMA_CHANGE,
    TABLE_CHANGED,
    TOO_MANY_REJECTED,
    cannot_rebuild,
    first_question,
    identity_changed,
)
from timetiles_dagster.stages.read.cells import SheetSource
from timetiles_dagster.stages.sheet import Sheet
from timetiles_dagster.stages.upgrade.guards import (
    concerned_datasets,
    doubles_old_rows,
    starts_dataset_too_soon,
)
from timetiles_dagster.stages.upgrade.survey import survey_old_sheets, unsurveyed
from timetiles_dagster.stages.watermarks import note_greatest
from timetiles_dagster.store.disk import is_full_disk
from timetiles_dagster.store.jobs import AssignedJob, IngestJob
from timetiles_dagster.store.moved_ids import MovedIds

LOCK_PATIENCE_SECONDS = 3
PAUSES_AFTER_READING = (TOO_MANY_REJECTED, MANY_IDENTICAL, SCHEMA_CHANGE)
DOUBLINGS = {TABLE_CHANGED: changed_table, REPEATED_EXPORT: repeated_export}


class DatasetBusyError(Exception):
    """Another process is writing to the dataset, so the sheet waits outside any run."""


class SheetWork:
    """Carries a sheet's parsed rows from one stage of a run to the next."""

    def __init__(self, project: Project, source: SheetSource, *, may_wait: bool) -> None:
        self._project, self._source, self._may_wait = project, source, may_wait
        self._sheet: Sheet | None = None
        self._basis: object = None
        self._answers: Answers = {}
        self._checked: Sheet | None = None

    def run(self, stage: Stage, job: AssignedJob) -> Question | None:
        if self._sheet is None:
            job = self._after_an_upgrade(job)
            if question := self._rebuild_if_approved(job):
                return question
        if stage is not Stage.EVENTS:
            return self._run(stage, job)
        # Whatever can take long is done before the lock. All is checked again under it.
        if question := self._run(Stage.GEOCODING, job):
            return question
        with self._locked(job.dataset_id):
            return self._run(stage, self._project.jobs.assigned(job.id))

    def is_as_landed(self, job: IngestJob) -> bool:
        return self._sheet is not None and job.fingerprint == self._sheet.store.fingerprint

    def _after_an_upgrade(self, job: AssignedJob) -> AssignedJob:
        project = self._project
        for dataset_id in concerned_datasets(project, job):
            if unsurveyed(project, dataset_id):
                with self._locked(dataset_id), scratch(project) as workspace:
                    workspace.on_progress = self._source.workspace.on_progress
                    survey_old_sheets(project, dataset_id, workspace)
        return project.jobs.assigned(job.id)

    def _rebuild_if_approved(self, job: AssignedJob) -> Question | None:
        """An answer that changes which rows are the same must reach the stored events first."""
        project, on_progress = self._project, self._source.workspace.on_progress
        if IDENTITY_CHANGED not in job.accepted or job.has_written:
            return None
        with self._locked(job.dataset_id):
            if project.datasets.get(job.dataset_id).identity == settings_for(project, job).identity:
                return None
            try:
                change_events(project, job.dataset_id, afresh=True, on_progress=on_progress)
            except BadInputError as error:
                if is_full_disk(error):
                    raise
                return cannot_rebuild(str(error))
        return None

    def _locked(self, dataset_id: int) -> AbstractContextManager[None]:
        began = time.monotonic()

        def while_waiting() -> None:
            self._source.workspace.on_progress(0)
            if not self._may_wait and time.monotonic() - began > LOCK_PATIENCE_SECONDS:
                raise DatasetBusyError

        return self._project.locks.held(dataset_lock(dataset_id), while_waiting)

    def _run(self, stage: Stage, job: AssignedJob) -> Question | None:
        sheet = self._current_sheet(job)
        if question := self._question(stage, job, sheet):
            if question.reason in PAUSES_AFTER_READING:
                # Its page shows what would come of it.
                sheet.survey()
                sheet.sum_up()
            return question
        if stage is Stage.DUPLICATES:
            sheet.keys()
        elif stage is Stage.SCHEMA:
            sheet.survey()
        elif stage in (Stage.GEOCODING, Stage.EVENTS):
            sheet.geocode(may_ask=True)
        return self._land(job, sheet) if stage is Stage.EVENTS else None

    def _current_sheet(self, job: AssignedJob) -> Sheet:
        project = self._project
        self._answers, known = answers_for(project, job), known_schema(project, job)
        settings = project.settings.of_dataset(job.dataset, self._answers)
        # A rebuild between two stages gives the old rows today's ids.
        basis = settings, known, MovedIds(project.db, job.dataset_id).count_pairs()
        if self._sheet is None or self._basis != basis:
            self._basis = basis
            self._sheet = open_sheet(project, job, self._source, settings, known)
            read = self._sheet.read()
            kept = [self._sheet.store.fingerprint, job.fingerprint or ""]
            project.results.keep_only(job.id, kept, Stage.GEOCODING)
            if not job.has_written:
                stated = settings.as_stated()
                project.jobs.update(job.id, rows_read=read.rows, settings=stated, **describe(read))
        return self._sheet

    def _question(self, stage: Stage, job: AssignedJob, sheet: Sheet) -> Question | None:
        project = self._project
        if _has_other_identity(project, job, sheet):
            return identity_changed(job.dataset)
        if question := starts_dataset_too_soon(project, job):
            return question
        landed = job.counts if job.landed else None
        if question := first_question(sheet, stage, job.accepted, landed):
            return question
        if stage is not Stage.READ and not job.landed and self._checked is not sheet:
            if would_double(project, job, sheet):
                return identity_changed(job.dataset)
            if question := doubles_old_rows(project, job, sheet):
                return question
            self._checked = sheet
        return None

    def _land(self, job: AssignedJob, sheet: Sheet) -> Question | None:
        project = self._project
        if not job.has_written:
            for reason, check in DOUBLINGS.items():
                if reason not in job.accepted and (asked := check(project, job, sheet)):
                    return asked
            # From here on they are its own, whatever somebody answers while it loads.
            used = answers_used(project, job, sheet, self._answers)
            project.jobs.update(job.id, answers=sheet_level(self._answers), rests_on=used)
        note_greatest(project, job, sheet)
        on_progress = self._source.workspace.on_progress
        try:
            change_events(project, job.dataset_id, Arrival(job, sheet), on_progress=on_progress)
        except QuestionError as error:
            return error.question
        return None


def _has_other_identity(project: Project, job: AssignedJob, sheet: Sheet) -> bool:
    stored, settings = project.datasets.get(job.dataset_id).identity, sheet.settings
    if stored == settings.identity or not project.jobs.any_written(job.dataset_id):
        return False
    # Two spellings, such as `properties.code` and `code`, may name one column.
    columns, newest_by, _ = sheet.read().identity
    as_read = {"id": list(columns) or settings.id, "newest_by": newest_by}
    return stored != settings.model_copy(update=as_read).identity
