"""Run pending files to their end in a child process, which may crash without ending the command."""

import json
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn, Self

from timetiles_dagster.cli.children import start_child, stop_child
from timetiles_dagster.cli.options import check_readable
from timetiles_dagster.cli.output import errors, say
from timetiles_dagster.cli.progress import progress_bar
from timetiles_dagster.cli.summary import conclude
from timetiles_dagster.domain.errors import (
    BadInputError,
    DatabaseUnreachableError,
    DiskFullError,
    SettingsError,
    UsageError,
)
from timetiles_dagster.domain.names import printable
from timetiles_dagster.domain.status import DISK_FULL, WRONG_SETTINGS, Status
from timetiles_dagster.domain.wording import place_of
from timetiles_dagster.pipeline import attempts
from timetiles_dagster.pipeline.overview import file_report
from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.pipeline.receive import dataset_of, receive_path
from timetiles_dagster.pipeline.report import FileReport
from timetiles_dagster.settings.home import Home
from timetiles_dagster.store.disk import full_disk_in_words, is_full_disk, is_nearly_full
from timetiles_dagster.store.outages import in_words, is_outage

OUTAGE_WAIT_SECONDS = 60
MOST_BLAMELESS_CRASHES = 5
INTERRUPTED = (
    "Stopped. A file may be partly loaded: `timetiles up`, or ingesting it again, "
    "goes on from the last batch."
)


class Runner:
    """Starts the child at once, so that it imports Dagster while the files are being received."""

    def __init__(self, home: Home | None = None, *, quiet: bool = False) -> None:
        self._home = home or Home.from_environment()
        self._quiet = quiet

    def __enter__(self) -> Self:
        self._log = tempfile.TemporaryFile()
        self._start()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_error: object) -> None:
        stop_child(self._child, patience=5)
        self._log.close()
        if kind is KeyboardInterrupt and not self._quiet:
            say(INTERRUPTED, "yellow", errors)

    def run(self, keys: Sequence[str]) -> None:
        blameless = 0
        while (status := self._follow(keys)) != 0:
            self._log.seek(0)
            _, refused, message = self._log.read().decode(errors="replace").rpartition("\0")
            if refused:
                raise UsageError(message.strip())
            with _when_reachable(self._home) as project:
                died_on = [file for file in project.files.in_runs() if file.key in keys]
                blamed = [
                    attempts.settle_if_dead(project, file.id, _cause(status)) for file in died_on
                ]
            blameless = 0 if any(blamed) else blameless + 1
            if blameless == MOST_BLAMELESS_CRASHES:
                if is_nearly_full(self._home.root):
                    raise DiskFullError(full_disk_in_words(self._home.root))
                last_line = message.strip().rpartition("\n")[2]
                raise UsageError(f"Dagster cannot run here: {last_line or _cause(status)}")
            stop_child(self._child, patience=0)
            self._start()

    def _start(self) -> None:
        self._log.seek(0)
        self._log.truncate()
        env = os.environ | {
            "TIMETILES_HOME": str(self._home.root),
            "TIMETILES_DATABASE_URL": self._home.database_url or "",
        }
        self._child = start_child("timetiles_dagster.cli.child_runs", output=self._log, env=env)

    def _follow(self, keys: Sequence[str]) -> int:
        assert self._child.stdin
        with suppress(BrokenPipeError):
            self._child.stdin.write(json.dumps(list(keys)).encode() + b"\n")
            self._child.stdin.flush()
        try:
            if not self._quiet:
                self._show_progress(set(keys))
        except Exception as error:
            if not is_outage(error):
                raise
        return self._child.wait()

    def _show_progress(self, keys: set[str]) -> None:
        with Project(self._home) as project, progress_bar("Starting") as show:
            while self._child.poll() is None:
                for file in project.files.in_runs():
                    job = project.jobs.find(file.working_job_id or 0)
                    if job and file.key in keys:
                        where = place_of(job.file_name, job.sheet)
                        show(f"{where}: {job.stage}", job.stage_rows_done, job.rows_read or None)
                with suppress(subprocess.TimeoutExpired):
                    self._child.wait(0.25)


def ingest_paths(
    paths: list[Path], dataset: str | None, home: Home | None = None, *, quiet: bool = False
) -> list[FileReport]:
    """Receive the files and run each to its end."""
    check_readable(paths)
    with Runner(home, quiet=quiet) as runner:
        with Project(home) as project:
            taken = [_receive(project, path, dataset) for path in paths]
            mistakes = [mistake.text for mistake in project.settings.mistakes]
        runner.run([each for each in taken if isinstance(each, str)])
    with Project(home) as project:
        reports = [file_report(project, each) if isinstance(each, str) else each for each in taken]
    if all(report.reason == WRONG_SETTINGS and not report.key for report in reports):
        raise SettingsError("\n".join(mistakes))
    for mistake in () if quiet else mistakes:
        say(mistake, "yellow", errors)
    return reports


def _receive(project: Project, path: Path, dataset: str | None) -> str | FileReport:
    """The file's key, or the report on why it was not taken."""
    name, settings = printable(path.name), project.settings
    try:
        settings.check("datasets", dataset_of(project, path.name, dataset))
        receipt = receive_path(project, path, "cli", dataset)
    except SettingsError:
        reason, cause = WRONG_SETTINGS, "Its dataset's settings have a mistake."
    except BadInputError as error:
        reason, cause = error.reason, str(error)
    except (OSError, DiskFullError) as error:
        reason = DISK_FULL if is_full_disk(error) else "unreadable_file"
        cause = in_words(error, project.home) or ""
    else:
        if not receipt.is_new:
            attempts.run_again(project, receipt.file.id)
        return receipt.file.key
    message = f"{name} was not received. {cause}"
    return FileReport(name=name, status=Status.DEAD_LETTERED, reason=reason, message=message)


def run_and_report(keys: Sequence[str], *, as_json: bool = False) -> NoReturn:
    with Runner() as runner:
        runner.run(keys)
    report_on(keys, as_json=as_json)


def report_on(keys: Sequence[str], *, as_json: bool = False, failed: bool = False) -> NoReturn:
    with Project() as project:
        reports = [file_report(project, key) for key in keys]
    conclude(reports, as_json=as_json, failed=failed)


def _cause(status: int) -> str:
    if status < 0:
        return f"its process was killed by {signal.Signals(-status).name}"
    return f"its process ended with status {status}"


def _when_reachable(home: Home) -> Project:
    deadline = time.monotonic() + OUTAGE_WAIT_SECONDS
    while True:
        try:
            return Project(home)
        except DatabaseUnreachableError as error:
            if time.monotonic() > deadline:
                raise DatabaseUnreachableError(
                    f"{error} The files are kept: `timetiles up`, or this command again, goes on."
                ) from None
        time.sleep(1)
