"""One attempt at one file: the stages, sheet by sheet, so that a bad sheet costs that sheet."""

import logging
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from timetiles_dagster.domain.errors import BadInputError, SettingsError, UsageError
from timetiles_dagster.domain.status import WITHDRAWN, WRONG_SETTINGS, Stage, Status
from timetiles_dagster.domain.wording import sheet_label
from timetiles_dagster.project import Project
from timetiles_dagster.readers import discard_unpacked
from timetiles_dagster.stages.answers import without_overruled
from timetiles_dagster.stages.combining.following import follow_members
from timetiles_dagster.stages.opening import base_options, open_source, open_workspace
from timetiles_dagster.stages.progress import Progress
from timetiles_dagster.stages.read.ahead import Ahead
from timetiles_dagster.stages.read.cells import Cells, no_table_error, read_cells
from timetiles_dagster.stages.read.listing import assign_jobs, drop_job, list_jobs
from timetiles_dagster.stages.steps import DatasetBusyError, SheetWork
from timetiles_dagster.state import attempts, transitions, turns
from timetiles_dagster.state.watchdog import Watchdog
from timetiles_dagster.store.connection.outages import is_outage
from timetiles_dagster.store.files import File
from timetiles_dagster.store.jobs import AssignedJob, IngestJob, assigned


@dataclass(frozen=True)
class RunPlan:
    run_id: str
    is_rerun: bool
    """Whether a person asked for finished sheets too. Otherwise only pending ones are run."""
    loads: bool
    """Whether the run goes as far as the events."""
    sheets: Collection[str] = ()
    """Those that a person asked for. None named means all."""


class FileRun:
    def __init__(self, project: Project, key: str, plan: RunPlan, log: logging.Logger) -> None:
        self.project, self._plan = project, plan
        self.file_id = project.files.by_key(key).id
        self._faults: dict[int | None, str] = {}
        self._troubled: set[int | None] = set()
        """The jobs that met a fault of any kind, and None if the file did."""
        self._work: dict[int, SheetWork] = {}
        self._parsed: dict[int, Cells] = {}
        with ExitStack() as stack:
            file = stack.enter_context(attempts.taking_over(project, self.file_id))
            if plan.is_rerun:
                project.settings.check("datasets", file.dataset)
                self._reopen(file)
            file, jobs = self.get_file(), project.jobs.of_file(file.id)
            pending = [job for job in jobs if job.status is Status.PENDING]
            # What has landed has its place in the order, so a backfill need not wait in line.
            has_place = plan.is_rerun and pending and all(job.landed for job in pending)
            self._steps_back = not has_place and turns.must_wait(project, file)
            self._has_tables = file.status in WITHDRAWN
            self._skipped = attempts.sitting_out(jobs)
            attempts.begin(project, file, plan.run_id)
            watchdog = Watchdog(project.home, file, project.settings.stall_timeout)
            stack.callback(watchdog.stop)
            self._progress = Progress(project, plan.run_id, watchdog.feed, log)
            self._workspace = stack.enter_context(open_workspace(project, f"file.{file.id}"))
            self._workspace.on_progress = self._progress.report
            self._stack = stack.pop_all()

    def get_file(self) -> File:
        return self.project.files.get(self.file_id)

    def log_to(self, log: logging.Logger) -> None:
        self._progress.log = log

    def run(self, stage: Stage, sheets: Collection[str] = ()) -> None:
        if self._steps_back:
            return
        if not self._has_tables and None not in self._troubled:
            with self._guard(None):
                self._find_tables(sheets)
                self._has_tables = not sheets
        known = [job.sheet for job in self.project.jobs.of_file(self.file_id)] if sheets else []
        if unknown := [sheet for sheet in sheets if sheet not in known]:
            names = ", ".join(f'"{sheet}"' for sheet in known if sheet) or "none"
            raise UsageError(
                f'{self.finish().name} has no sheet "{unknown[0]}". Its sheets: {names}.'
            )
        for job in assigned(self._jobs(sheets)):
            if not self._steps_back:
                self._run_sheet(stage, job)

    def failures(self) -> list[str]:
        """What went wrong in this run, be it to try again or for good. Ask after `finish`."""
        jobs = self.project.jobs.of_file(self.file_id)
        messages = [job.message for job in jobs if job.id in self._troubled]
        messages += [self.get_file().message] * (None in self._troubled)
        return list(dict.fromkeys(filter(None, messages)))

    def is_stuck(self) -> bool:
        """Whether faults have left no sheet to go on with."""
        return bool(self._troubled) and not self._jobs(())

    def finish(self) -> File:
        for job in [] if self._plan.loads else self._jobs(()):
            # One whose results have changed stays pending, so that a sensor has it land.
            if job.landed and job.id in self._work and self._work[job.id].is_as_landed(job):
                transitions.complete(self.project, job)
        file = attempts.end(self.project, self.file_id, self._faults)
        fed = {job.dataset_id for job in self.project.jobs.of_file(file.id) if job.has_written}
        for note in follow_members(self.project, fed, self._progress.report):
            self._progress.log.warning(note)
        return file

    def close(self) -> None:
        self._stack.close()
        discard_unpacked()

    def _reopen(self, file: File) -> None:
        """A run that does not load leaves questions and dead letters as they are."""
        sheets: Collection[str | None] = self._plan.sheets
        jobs = [j for j in self.project.jobs.of_file(file.id) if not sheets or j.sheet in sheets]
        if not self._plan.loads:
            sheets = [job.sheet for job in jobs if job.status is Status.COMPLETED]
        if sheets or self._plan.loads:
            transitions.reopen(self.project, file, sheets)

    def _jobs(self, sheets: Collection[str]) -> list[IngestJob]:
        left_out = self._skipped | self._troubled
        return [
            job
            for job in ([] if None in left_out else self.project.jobs.of_file(self.file_id))
            if job.status is Status.PENDING and job.id not in left_out
            if not sheets or job.sheet in sheets
        ]

    def _find_tables(self, sheets: Collection[str]) -> None:
        project, file = self.project, self.get_file()
        if file.awaits_listing:
            list_jobs(project, file)
        tables = {}
        for job in (job for job in self._jobs(sheets) if job.dataset_id is None):
            with self._guard(job), self._progress.of(job, Stage.READ):
                path, options = project.blobs.path(file.sha256), base_options(project, file)
                early = not job.sheet and Ahead.take(path, options, self._workspace, self._stack)
                if cells := early or read_cells(path, job.sheet, options, self._workspace):
                    tables[job.id] = self._parsed[job.id] = cells
                else:
                    drop_job(project, job)
        if tables:
            assign_jobs(project, file, tables)
        elif file.status is Status.PENDING and not project.jobs.of_file(file.id):
            raise no_table_error()

    def _run_sheet(self, stage: Stage, job: AssignedJob) -> None:
        with self._guard(job), self._progress.of(job, stage):
            if job.id not in self._work:
                source = open_source(self.project, job, self._workspace)
                if job.id in self._parsed:
                    source.adopt(self._parsed.pop(job.id))
                self._work[job.id] = SheetWork(self.project, source, may_wait=self._plan.is_rerun)
            if question := self._work[job.id].run(stage, job):
                transitions.pause(self.project, job, without_overruled(self.project, job, question))
        self._progress.record(job, stage, has_failed=job.id in self._troubled)

    @contextmanager
    def _guard(self, job: IngestJob | None) -> Iterator[None]:
        """Blame a fault, or the death of the process, on this sheet or else on the file."""
        if job:
            attempts.blame_crashes_on(self.project, self.file_id, job)
        try:
            yield
        except DatasetBusyError:
            self._steps_back = True
        except Exception as error:
            if is_outage(error):
                raise
            self._troubled.add(job.id if job else None)
            self._blame(job, error)
        if job:
            attempts.blame_crashes_on(self.project, self.file_id, None)

    def _blame(self, job: IngestJob | None, error: Exception) -> None:
        project, file = self.project, self.get_file()
        where = sheet_label(file.name, job.sheet if job else None)
        if isinstance(error, SettingsError):
            attempts.wait_for_settings(project, file, job, f"{where}: {error}")
        elif isinstance(error, BadInputError | UsageError):
            reason = error.reason if isinstance(error, BadInputError) else WRONG_SETTINGS
            transitions.set_aside(project, file, job, reason, str(error))
        else:
            self._progress.log.exception("%s failed.", where)
            cause = f"{type(error).__name__}: {error}".partition("\n")[0].replace("\0", "")
            self._faults[job.id if job else None] = cause[:500]
