"""Start our runs in forks of a process that has the libraries loaded."""

import os
import signal
import threading
from contextlib import suppress

import dagster as dg

from timetiles_dagster.orchestration.internals import LaunchRunContext
from timetiles_dagster.orchestration.run_process import RunProcess
from timetiles_dagster.orchestration.runs import LANE_TAG
from timetiles_dagster.project import Project, run_lock
from timetiles_dagster.settings.home import Home

PID_TAG = "timetiles/pid"
OUR_MODULE = "timetiles_dagster.definitions"
RUN_ENDED = threading.Event()


class ForkingLauncher(dg.DefaultRunLauncher):
    def launch_run(self, context: LaunchRunContext) -> None:
        run, origin = context.dagster_run, context.job_code_origin
        pointer = origin.repository_origin.code_pointer if origin else None
        if getattr(pointer, "module", None) != OUR_MODULE:
            super().launch_run(context)
            return
        # What a person launches may be anything, so it gets a process of its own.
        basis = _settings_text() if LANE_TAG in run.tags else None
        process = RunProcess.take(self._instance.get_ref(), basis)
        process.begin(run.run_id)
        threading.Thread(target=self._watch, args=(process, run.run_id), daemon=True).start()
        self._instance.add_run_tags(run.run_id, {PID_TAG: str(process.pid)})

    def terminate(self, run_id: str) -> bool:
        run = self._instance.get_run_by_id(run_id)
        if run is None or run.is_finished or PID_TAG not in run.tags:
            return bool(super().terminate(run_id))  # type: ignore[no-untyped-call]
        self._instance.report_run_canceling(run)
        with Project() as project, suppress(ProcessLookupError):
            # Without its lock the run is dead, and the number may be another process's by now.
            if not project.locks.is_free(run_lock(run_id)):
                os.kill(int(run.tags[PID_TAG]), signal.SIGINT)
        return True

    def _watch(self, process: RunProcess, run_id: str) -> None:
        """If this fails too, as in an outage, `fail_orphans` finds the run later."""
        if (status := process.wait()) is not None:
            run = self._instance.get_run_by_id(run_id)
            if run and not run.is_finished:
                message = f"The run's process ended with status {status}."
                self._instance.report_run_failed(run, message)
        RUN_ENDED.set()


def _settings_text() -> bytes:
    """A process builds its definitions from the settings only once."""
    with suppress(OSError):
        return Home.from_environment().settings_file.read_bytes()
    return b""
