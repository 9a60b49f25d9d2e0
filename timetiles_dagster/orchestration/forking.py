"""Start each of our runs as a fork of a process that has the libraries loaded.

A fresh interpreter spends two seconds on imports, which is most of a small file's run.
"""

import multiprocessing
import os
import signal
import threading
from contextlib import suppress
from multiprocessing.process import BaseProcess

import dagster as dg

from timetiles_dagster.orchestration.internals import RUN_MODULES, LaunchRunContext, execute_run
from timetiles_dagster.project import Project, run_lock

PID_TAG = "timetiles/pid"
OUR_MODULE = "timetiles_dagster.definitions"
# Not the definitions, which read the settings. Nor polars, which starts threads on import.
PRELOADED = [
    __name__,
    *RUN_MODULES,
    "dagster_postgres",
    "timetiles_dagster.state.attempts",
]


class ForkingLauncher(dg.DefaultRunLauncher):
    def launch_run(self, context: LaunchRunContext) -> None:
        run, origin = context.dagster_run, context.job_code_origin
        pointer = origin.repository_origin.code_pointer if origin else None
        if getattr(pointer, "module", None) != OUR_MODULE:
            super().launch_run(context)
            return
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload(PRELOADED)
        process = forks.Process(target=execute_run, args=(self._instance.get_ref(), run.run_id))
        process.daemon = True
        process.start()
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

    def _watch(self, process: BaseProcess, run_id: str) -> None:
        """If this fails too, as in an outage, `fail_orphans` finds the run later."""
        process.join()
        run = self._instance.get_run_by_id(run_id)
        if run and not run.is_finished:
            message = f"The run's process ended with status {process.exitcode}."
            self._instance.report_run_failed(run, message)
