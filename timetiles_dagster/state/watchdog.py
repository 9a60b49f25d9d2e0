"""End a process that has stopped making progress, so that it counts as a failed attempt."""

import faulthandler
import re
from pathlib import Path

from timetiles_dagster.settings.home import Home
from timetiles_dagster.store.files import File


class Watchdog:
    """Python's own timer runs outside the interpreter, so it fires in a hung library call too."""

    def __init__(self, home: Home, file: File, seconds: float) -> None:
        self._seconds = seconds
        self._path = _trace_path(home, file)
        self._trace = self._path.open("w")
        self.feed()

    def feed(self) -> None:
        if self._seconds:
            faulthandler.dump_traceback_later(self._seconds, exit=True, file=self._trace)

    def stop(self) -> None:
        faulthandler.cancel_dump_traceback_later()
        self._trace.close()
        self._path.unlink(missing_ok=True)


def stall_report(home: Home, file: File) -> str | None:
    """The cause of a run's death, if it was the watchdog."""
    path = _trace_path(home, file)
    trace = path.read_text(errors="replace") if path.exists() else ""
    path.unlink(missing_ok=True)
    waited = re.match(r"Timeout \((.*)\)", trace)
    return f"it made no progress for {waited[1]} (`stall_timeout`)" if waited else None


def _trace_path(home: Home, file: File) -> Path:
    return home.cache / f"stall.{file.id}"
