"""One attempt at one file: the stages, sheet by sheet, so that a bad sheet costs that sheet."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from timetiles_dagster.domain.errors import BadInputError, SettingsError, UsageError
from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.status import WITHDRAWN, WRONG_SETTINGS, Stage, Status
from timetiles_dagster.domain.wording import place_of
from timetiles_dagster.pipeline import attempts
from timetiles_dagster.pipeline.cells import no_table_error, no_table_note, read_cells
from timetiles_dagster.pipeline.listing import assign_jobs, list_jobs
from timetiles_dagster.pipeline.opening import base_options, scratch, workbench
from timetiles_dagster.pipeline.outcomes import pause, set_file_aside, set_job_aside
from timetiles_dagster.pipeline.progress import Progress
from timetiles_dagster.pipeline.project import Project, file_lock
from timetiles_dagster.pipeline.revisit import Revisits
from timetiles_dagster.pipeline.sheet import Sheet
from timetiles_dagster.pipeline.stages import Figures, SheetWork
from timetiles_dagster.pipeline.watchdog import Watchdog
from timetiles_dagster.store.files import File
from timetiles_dagster.store.jobs import Job
from timetiles_dagster.store.outages import is_outage


@dataclass(frozen=True)
class RunPlan:
    run_id: str
    is_rerun: bool
    """Whether a person asked for finished sheets too. Otherwise only pending ones are run."""
    loads: bool
    """Whether the run goes as far as the events."""
    sheets_to_load: Collection[str] = ()


@dataclass
class SheetResult:
    job: Job
    sheet: Sheet | None
    figures: Figures


class FileRun:
    def __init__(self, project: Project, key: str, plan: RunPlan, log: logging.Logger) -> None:
        self.project, self._plan = project, plan
        self.file_id = project.files.by_key(key).id
        self._stack = ExitStack()
        self._file_failed = False
        settings = project.settings
        if plan.is_rerun:
            settings.check("datasets", self.file.dataset)
        self._stack.enter_context(project.locks.held(file_lock(self.file_id)))
        if self.file.run_id != plan.run_id:
            attempts.settle(project, self.file)
            if plan.is_rerun and plan.loads:
                attempts.reopen(project, self.file, plan.sheets_to_load)
            attempts.begin(project, self.file, plan.run_id)
        watchdog = Watchdog(project.home, self.file, settings.stall_timeout)
        self._stack.callback(watchdog.stop)
        self._progress = Progress(project, plan.run_id, watchdog.feed, log)
        bench = workbench(project, f"file.{self.file_id}", may_ask=True)
        self._bench = self._stack.enter_context(bench)
        self._bench.on_progress = self._progress.report
        self._revisits = Revisits(project, self._stack.enter_context(scratch(project)))
        self._work: dict[int, SheetWork] = defaultdict(lambda: SheetWork(project, self._bench))

    @property
    def file(self) -> File:
        return self.project.files.get(self.file_id)

    def log_to(self, log: logging.Logger) -> None:
        self._progress.log = log

    def run(self, stage: Stage, sheets: Collection[str] = ()) -> list[SheetResult]:
        if self.file.status not in WITHDRAWN:
            with self._guard(None):
                self._find_tables(sheets)
        known = [job.sheet for job in self.project.jobs.of_file(self.file_id)]
        if unknown := [sheet for sheet in sheets if sheet not in known]:
            self.finish()
            names = ", ".join(f'"{sheet}"' for sheet in known if sheet) or "none"
            raise UsageError(f'{self.file.name} has no sheet "{unknown[0]}". Its sheets: {names}.')
        jobs = [job for job in self._jobs(sheets) if job.dataset_id and not self._file_failed]
        return [self._run_sheet(stage, job) for job in jobs]

    def revisit(self, job: Job) -> Sheet | None:
        """For a sheet that a stage has left out, or has paused."""
        return self._revisits.sheet(job, self._work[job.id].cells)

    def failures(self) -> list[str]:
        """What went wrong in this run, be it to try again or for good."""
        file = self.file
        jobs = self.project.jobs.of_file(file.id)
        failed = [job for job in jobs if job.benched_in_run == self._plan.run_id]
        own = [file.message] if self._file_failed else []
        if self.is_dismissed():
            return []
        return [message for message in (*own, *(job.message for job in failed)) if message]

    def is_dismissed(self) -> bool:
        """Whether it is set aside, and somebody has said that nothing more is needed."""
        jobs, letters = self.project.jobs.of_file(self.file_id), self.project.letters
        worst = Status.worst(job.status for job in jobs) if jobs else self.file.status
        return worst is Status.DEAD_LETTERED and not any(
            group.kind in ("file", "sheet") for group in letters.groups(self.file_id)
        )

    def has_outcome(self) -> bool:
        """Whether no attempt is to come, and some sheet has landed or waits for review."""
        statuses = {job.status for job in self.project.jobs.of_file(self.file_id)}
        return Status.PENDING not in statuses and bool(statuses - {Status.DEAD_LETTERED})

    def can_go_on(self) -> bool:
        return not self._file_failed and bool(self._jobs(()))

    def finish(self) -> File:
        return attempts.end(self.project, self.file_id)

    def close(self) -> None:
        self._stack.close()

    def _jobs(self, sheets: Collection[str]) -> list[Job]:
        revisits = self._plan.is_rerun and not self._plan.loads
        return [
            job
            for job in self.project.jobs.of_file(self.file_id)
            if job.status is Status.PENDING or (revisits and job.status not in WITHDRAWN)
            if job.benched_in_run != self._plan.run_id and (not sheets or job.sheet in sheets)
        ]

    def _find_tables(self, sheets: Collection[str]) -> None:
        project, file = self.project, self.file
        if file.awaits_listing:
            list_jobs(project, file)
        tables = {}
        for job in self._jobs(sheets):
            if job.dataset_id is None and job.status is Status.PENDING:
                with self._guard(job), self._progress.of(job, Stage.READ):
                    path, options = project.blobs.path(file.sha256), base_options(project, file)
                    if cells := read_cells(path, job.sheet, options, self._bench):
                        tables[job.id] = self._work[job.id].cells = cells
                    else:
                        self._drop(job)
        if tables:
            assign_jobs(project, file, tables)
        file = self.file
        if file.listed and file.status is Status.PENDING and not project.jobs.of_file(file.id):
            raise no_table_error()

    def _drop(self, job: Job) -> None:
        with self.project.db.transaction():
            self.project.letters.resolve(job.file_id, job.id)
            self.project.jobs.delete(job.id)
            notes = [*self.file.notes, no_table_note(job.sheet)]
            self.project.files.update(job.file_id, notes=notes)

    def _run_sheet(self, stage: Stage, job: Job) -> SheetResult:
        work, figures = self._work[job.id], None
        with self._guard(job), self._progress.of(job, stage):
            outcome = work.run(stage, job)
            if not isinstance(outcome, Question):
                figures = outcome
            elif job.status is Status.PENDING:
                pause(self.project, job, outcome)
        self._progress.record(job, stage)
        sheet = None if figures is None else work.sheet
        return SheetResult(self.project.jobs.get(job.id), sheet, figures or {})

    @contextmanager
    def _guard(self, job: Job | None) -> Iterator[None]:
        """Blame a fault, or the death of the process, on this sheet or else on the file."""
        project = self.project
        project.files.update(self.file_id, working_job_id=job.id if job else None)
        try:
            yield
        except Exception as error:
            if is_outage(error):
                raise
            self._blame(job, error)
            if job:
                project.jobs.update(job.id, benched_in_run=self._plan.run_id)
            self._file_failed |= job is None
        project.files.update(self.file_id, working_job_id=None)

    def _blame(self, job: Job | None, error: Exception) -> None:
        project, file = self.project, self.file
        where = place_of(file.name, job.sheet if job else None)
        if isinstance(error, SettingsError):
            attempts.wait_for_settings(project, file, job, f"{where}: {error}")
        elif isinstance(error, BadInputError | UsageError):
            reason = error.reason if isinstance(error, BadInputError) else WRONG_SETTINGS
            if job:
                set_job_aside(project, job, reason, str(error), job.attempts + 1)
            else:
                set_file_aside(project, file, reason, str(error), file.attempts + 1)
        else:
            self._progress.log.exception("%s failed.", where)
            cause = f"{type(error).__name__}: {error}".partition("\n")[0].replace("\0", "")[:500]
            attempts.count_failure(project, file, job, cause)
