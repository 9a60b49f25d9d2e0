"""Dagster's daemon, which starts the next run when one ends, and not up to a second later."""

from timetiles_dagster.orchestration.daemon_mark import marked_as_running
from timetiles_dagster.orchestration.forking import RUN_ENDED
from timetiles_dagster.orchestration.internals import run_daemon
from timetiles_dagster.settings.home import Home

if __name__ == "__main__":
    with marked_as_running(Home.from_environment()):
        run_daemon(RUN_ENDED)
