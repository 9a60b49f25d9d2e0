"""Run pending files to their end in a child process, which may crash without ending the command."""

import json
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import Self

from timetiles_dagster.domain.errors import (
    DatabaseUnreachableError,
    UsageError,
)
from timetiles_dagster.project import Project
from timetiles_dagster.runner.children import FIRST_START, start_child, stop_child
from timetiles_dagster.settings.home import Home
from timetiles_dagster.state import attempts
from timetiles_dagster.store.connection.outages import is_outage
from timetiles_dagster.store.disk import refuse_if_full

OUTAGE_WAIT_SECONDS = 60
MOST_BLAMELESS_CRASHES = 5

Watch = Callable[[subprocess.Popen[bytes], Collection[str]], None]
"""Follows the child, given the keys of its files."""


class Runner:
    """Starts the child at once, so that it imports Dagster while the files are being received."""

    def __init__(self, home: Home, watch: Watch | None = None) -> None:
        self._home, self._watch = home, watch

    def __enter__(self) -> Self:
        self._log = tempfile.TemporaryFile()
        self._start(FIRST_START)
        return self

    def __exit__(self, *_error: object) -> None:
        stop_child(self._child, patience=5)
        self._log.close()

    def run(self, keys: Sequence[str] = ()) -> None:
        """With or without files, it also tells Dagster what has changed."""
        blameless = 0
        while (status := self._follow(keys)) != 0:
            self._log.seek(0)
            _, refused, message = self._log.read().decode(errors="replace").rpartition("\0")
            if refused:
                raise UsageError(message.strip())
            with _when_reachable(self._home) as project:
                # The child also runs the files that these wait for. One that another process is
                # at work on is locked, and so gets no blame.
                blamed = [
                    attempts.record_crash_if_dead(project, file.id, _cause(status))
                    for file in project.files.in_runs()
                ]
            blameless = 0 if any(blamed) else blameless + 1
            if blameless == MOST_BLAMELESS_CRASHES:
                refuse_if_full(self._home.root)
                last_line = message.strip().rpartition("\n")[2]
                raise UsageError(f"Dagster cannot run here: {last_line or _cause(status)}")
            stop_child(self._child, patience=0)
            self._start()

    def _start(self, *args: str) -> None:
        self._log.seek(0)
        self._log.truncate()
        env = self._home.environment()
        self._child = start_child(
            "timetiles_dagster.runner.child", *args, output=self._log, env=env
        )

    def _follow(self, keys: Sequence[str]) -> int:
        assert self._child.stdin
        with suppress(BrokenPipeError):
            self._child.stdin.write(json.dumps(list(keys)).encode() + b"\n")
            self._child.stdin.flush()
        try:
            if self._watch:
                self._watch(self._child, keys)
        except Exception as error:
            if not is_outage(error):
                raise
        return self._child.wait()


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
