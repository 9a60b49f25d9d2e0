"""Put on PYTHONPATH, this gives every process the faults that a test asks for.

A sheet with a column named `throw`, `kill` or `hang` does that. KILL_AT names a file of moments:
each attempt takes the first off, and dies then. See MOMENTS.
"""

import importlib.abc
import importlib.util
import os
import signal
import sys
import time
from functools import reduce
from pathlib import Path

TARGET = "timetiles_dagster.stages.file_run"

MOMENTS = {
    "listing": ("stages.file_run", "list_jobs"),
    "reading": ("stages.sheet", "plan_sheet"),
    "between": ("stages.progress", "Progress.record"),
    "insert": ("store.events", "EventTable.insert"),
    "commit": ("store.datasets", "Datasets.next_revision"),
    "landing": ("store.schemas", "Schemas.tidy"),
}
"""`insert:2` is just after the second call of that function."""


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def die_after(moment):
    name, _, calls = moment.partition(":")
    module, path = MOMENTS[name]
    *outer, attribute = path.split(".")
    owner = reduce(getattr, outer, sys.modules[f"timetiles_dagster.{module}"])
    function, left = getattr(owner, attribute), [int(calls or 1)]

    def dying(*args, **options):
        result = function(*args, **options)
        left[0] -= 1
        return result if left[0] else die()

    setattr(owner, attribute, dying)


def install(stages):
    run, begin = stages.SheetWork.run, stages.attempts.begin

    def doomed_begin(*args):
        plan = Path(os.environ["KILL_AT"])
        first, _, rest = plan.read_text().partition(" ")
        plan.write_text(rest)
        if first:
            die_after(first)
        begin(*args)

    def faulty_run(self, stage, job):
        names = {column["name"] for column in job.columns}
        if stage == "sheet_duplicates" and (fault := names & {"throw", "kill", "hang"}):
            with Path(os.environ["TIMETILES_HOME"], "faults.log").open("a") as log:
                print(*fault, file=log)
            if "kill" in fault:
                die()
            time.sleep(3600 if "hang" in fault else 0)
            raise RuntimeError("malformed account id")
        return run(self, stage, job)

    stages.SheetWork.run, stages.attempts.begin = faulty_run, doomed_begin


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
