"""Run pending files to their end in a child process, which may crash without ending the command."""

import json
import signal
import subprocess
import tempfile
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import Self

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.runner.children import FIRST_START, start_child, stop_child
from timetiles_dagster.settings.home import Home

MOST_BLAMELESS_CRASHES = 5

Watch = Callable[[subprocess.Popen[bytes], Collection[str]], None]
"""Follows the child, given the keys of its files."""


class Runner:
    """Starts the child at once, so that it imports Dagster while the files are being received.

    For that, nothing slow is imported here before it is needed.
    """

    def __init__(self, home: Home, watch: Watch | None = None) -> None:
        self.home, self._watch = home, watch

    def __enter__(self) -> Self:
        self._log = tempfile.TemporaryFile()
        self._start(FIRST_START)
        return self

    def __exit__(self, *_error: object) -> None:
        stop_child(self._child, patience=5)
        self._log.close()

    def run(self, keys: Sequence[str] = ()) -> None:
        """With or without files, it also tells Dagster what has changed."""
        from timetiles_dagster.runner.crashes import blame_files
        from timetiles_dagster.store.disk import refuse_if_full

        blameless = 0
        while (status := self._follow(keys)) != 0:
            self._log.seek(0)
            _, refused, message = self._log.read().decode(errors="replace").rpartition("\0")
            if refused:
                raise UsageError(message.strip())
            blameless = 0 if blame_files(self.home, _cause(status)) else blameless + 1
            if blameless == MOST_BLAMELESS_CRASHES:
                refuse_if_full(self.home.root)
                last_line = message.strip().rpartition("\n")[2]
                raise UsageError(f"Dagster cannot run here: {last_line or _cause(status)}")
            stop_child(self._child, patience=0)
            self._start()

    def _start(self, *args: str) -> None:
        self._log.seek(0)
        self._log.truncate()
        env = self.home.environment()
        self._child = start_child(
            "timetiles_dagster.runner.child", *args, output=self._log, env=env
        )

    def _follow(self, keys: Sequence[str]) -> int:
        from timetiles_dagster.store.connection.outages import is_outage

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
