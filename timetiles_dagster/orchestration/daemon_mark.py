"""A file that tells at once what became of the daemon of `up`. Heartbeats take minutes."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto

from timetiles_dagster.settings.home import Home, private

NAME = "daemon"


class Fate(Enum):
    NEVER_STARTED = auto()
    RUNNING = auto()
    STOPPED = auto()
    """On purpose."""
    DIED = auto()


@contextmanager
def marked_as_running(home: Home) -> Iterator[None]:
    """The lock ends with the process, however that dies. The text stays."""
    with open(home.locks / NAME, "wb", buffering=0, opener=private) as mark:
        fcntl.flock(mark, fcntl.LOCK_EX)
        # A full disk must not keep the daemon from starting.
        with suppress(OSError):
            mark.write(b"started\n")
        yield


def mark_as_stopped(home: Home) -> None:
    with suppress(FileNotFoundError):
        os.truncate(home.locks / NAME, 0)


def fate_of_daemon(home: Home) -> Fate:
    try:
        with (home.locks / NAME).open("rb") as mark:
            fcntl.flock(mark, fcntl.LOCK_SH | fcntl.LOCK_NB)
            return Fate.DIED if mark.read() else Fate.STOPPED
    except (FileNotFoundError, NotADirectoryError):
        return Fate.NEVER_STARTED
    except BlockingIOError:
        return Fate.RUNNING
