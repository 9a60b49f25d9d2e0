"""A process for runs. After a small file that went well, it waits a little for the next one.

A fresh interpreter spends two seconds on imports. A fork still spends one, on polars and all that
uses it, and on compiling statements: twice as long as the run itself.
"""

import gc
import multiprocessing
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import ClassVar

from timetiles_dagster.orchestration.internals import RUN_MODULES, InstanceRef, execute_run
from timetiles_dagster.stages.progress import peak_memory_mb

# Not the definitions, which read the settings. Nor polars, which starts threads on import.
PRELOADED = [
    __name__,
    *RUN_MODULES,
    "timetiles_dagster.orchestration.forking",
    "timetiles_dagster.orchestration.storage.postgresql",
    "timetiles_dagster.orchestration.storage.sqlite",
    "timetiles_dagster.state.attempts",
]
IDLE_SECONDS = 15
MOST_RUNS = 200
MOST_MB = 400
"""A process that has ever held more ends with its run, which gives the memory back."""


class RunProcess:
    _idle: ClassVar[list["RunProcess"]] = []
    _lock: ClassVar = threading.Lock()

    def __init__(self, instance: InstanceRef, basis: bytes | None) -> None:
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload(PRELOADED)
        self._pipe, other_end = forks.Pipe()
        with other_end:
            runs = 1 if basis is None else MOST_RUNS
            self._process = forks.Process(target=_serve, args=(instance, other_end, runs))
            self._process.daemon = True
            self._process.start()
        self.pid = self._process.pid
        self._made_for = instance, basis
        self._dismissal: threading.Timer | None = None

    @classmethod
    def take(cls, instance: InstanceRef, basis: bytes | None) -> "RunProcess":
        """Runs with the same `basis` may share a process. With None, the run has its own."""
        with cls._lock:
            for each in reversed(cls._idle):
                # An idle one says nothing, so there is something to read only if it has died.
                if each._made_for == (instance, basis) and not each._pipe.poll():
                    cls._idle.remove(each)
                    return each
        return cls(instance, basis)

    def begin(self, run_id: str) -> None:
        if self._dismissal:
            self._dismissal.cancel()
        # If it has just died, `wait` says so.
        with suppress(OSError):
            self._pipe.send(run_id)

    def wait(self) -> int | None:
        """Until the run is over. Gives the exit status, if the process has ended with it."""
        try:
            self._pipe.recv()
        except (EOFError, OSError):
            return self._end()
        with self._lock:
            self._idle.append(self)
            self._dismissal = threading.Timer(IDLE_SECONDS, self._dismiss)
            self._dismissal.daemon = True
            self._dismissal.start()
        return None

    def _dismiss(self) -> None:
        with self._lock:
            if self not in self._idle:
                return
            self._idle.remove(self)
        self._end()

    def _end(self) -> int | None:
        self._pipe.close()
        self._process.join()
        return self._process.exitcode


def _serve(instance: InstanceRef, launcher: Connection, runs: int) -> None:
    # Most objects are the libraries', and searching them for garbage would copy all their pages.
    gc.freeze()
    with suppress(EOFError, ConnectionError, KeyboardInterrupt):
        for left in reversed(range(runs)):
            if not (execute_run(instance, launcher.recv()) and left and peak_memory_mb() < MOST_MB):
                return
            launcher.send(None)
