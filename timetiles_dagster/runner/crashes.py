"""Find who is to blame for the death of a command's child process."""

import time

from timetiles_dagster.domain.errors import DatabaseUnreachableError
from timetiles_dagster.project import Project
from timetiles_dagster.settings.home import Home
from timetiles_dagster.state import attempts

OUTAGE_WAIT_SECONDS = 60


def blame_files(home: Home, cause: str) -> bool:
    """Whether any was. The child also runs the files that the command's own wait for.

    One that another process is at work on is locked, and so gets no blame.
    """
    with _when_reachable(home) as project:
        files = project.files.in_runs()
        blamed = [attempts.record_crash_if_dead(project, file.id, cause) for file in files]
    return any(blamed)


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
