"""Put on PYTHONPATH, this gives every process the faults that a test asks for.

A sheet with a column named `throw`, `kill` or `hang` does that. KILL_AT names a file of numbers:
each load takes the first off, and dies at that statement.
"""

import importlib.abc
import importlib.util
import os
import signal
import sys
import time
from pathlib import Path

TARGET = "timetiles_dagster.pipeline.stages"


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def die_at_statement(count):
    import sqlalchemy as sa

    left = [count]

    @sa.event.listens_for(sa.Engine, "before_cursor_execute")
    def _count(*_):
        left[0] -= 1
        if left[0] <= 0:
            die()


def install(stages):
    run = stages.SheetWork.run

    def faulty_run(self, stage, job):
        names = {column["name"] for column in job.columns}
        if stage == "sheet_duplicates" and (fault := names & {"throw", "kill", "hang"}):
            with Path(os.environ["TIMETILES_HOME"], "faults.log").open("a") as log:
                print(*fault, file=log)
            if "kill" in fault:
                die()
            time.sleep(3600 if "hang" in fault else 0)
            raise RuntimeError("malformed account id")
        if stage == "sheet_events" and (plan := os.environ.get("KILL_AT")):
            first, _, rest = Path(plan).read_text().partition(" ")
            Path(plan).write_text(rest)
            if first:
                die_at_statement(int(first))
        return run(self, stage, job)

    stages.SheetWork.run = faulty_run


class AfterImport(importlib.abc.MetaPathFinder):
    def find_spec(self, name, path, target=None):
        if name != TARGET:
            return None
        sys.meta_path.remove(self)
        spec = importlib.util.find_spec(name)
        execute = spec.loader.exec_module
        spec.loader.exec_module = lambda module: (execute(module), install(module))
        return spec


sys.meta_path.insert(0, AfterImport())
