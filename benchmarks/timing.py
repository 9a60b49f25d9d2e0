"""Time a whole process, and watch the memory of its tree."""

import os
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import psutil

MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass
class Timing:
    seconds: float
    largest_mb: float = 0
    summed_mb: float = 0
    timed_out: bool = False
    fault: str = ""
    processor_seconds: float = 0
    runs: tuple[float, ...] = ()
    """The seconds of each run, if this is their median."""

    def expect(self, what: str, find: Callable[[], object], wanted: object) -> Self:
        """Check the result of a run that has come to its end."""
        if not (self.fault or self.timed_out) and (found := find()) != wanted:
            self.fault = f"{found} {what} in place of {wanted}"
        return self


def median(timings: list[Timing]) -> Timing:
    """With the highest memory, and the first fault, of any run."""
    runs = tuple(each.seconds for each in timings)
    return Timing(
        statistics.median(runs),
        max(each.largest_mb for each in timings),
        max(each.summed_mb for each in timings),
        any(each.timed_out for each in timings),
        next((each.fault for each in timings if each.fault), ""),
        runs=runs,
    )


def tree(pid: int) -> list[psutil.Process]:
    with suppress(psutil.Error):
        return [root := psutil.Process(pid), *root.children(recursive=True)]
    return []


def kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


def timed(command: list[object], folder: Path, env: dict[str, str], limit: float) -> Timing:
    timing, ended, log = Timing(0), threading.Event(), folder / "output.log"

    def watch() -> None:
        while not ended.wait(0.1):
            processes = tree(child.pid)
            with suppress(psutil.Error):
                sizes = [process.memory_info().rss / 1e6 for process in processes]
                timing.largest_mb = max([timing.largest_mb, *sizes])
                timing.summed_mb = max(timing.summed_mb, sum(sizes))
            if time.perf_counter() - start > limit:
                timing.timed_out = True
                kill(processes)

    os.sync()  # Nobody pays for what the one before left unwritten.
    with log.open("w") as output:
        start = time.perf_counter()
        words = list(map(str, command))
        child = subprocess.Popen(words, cwd=folder, env=env, stdout=output, stderr=output)
    threading.Thread(target=watch, daemon=True).start()
    try:
        _, status, usage = os.wait4(child.pid, 0)
    except KeyboardInterrupt:
        kill(tree(child.pid))
        raise
    timing.seconds = time.perf_counter() - start
    timing.processor_seconds = usage.ru_utime + usage.ru_stime
    ended.set()
    child.returncode = os.waitstatus_to_exitcode(status)
    # The kernel's own figure catches a peak between two samples.
    timing.largest_mb = max(timing.largest_mb, usage.ru_maxrss * MAXRSS_UNIT / 1e6)
    timing.summed_mb = max(timing.summed_mb, timing.largest_mb)
    if child.returncode and not timing.timed_out:
        timing.fault = f"exit status {child.returncode}, see {log}"
    return timing
