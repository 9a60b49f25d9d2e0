"""Dagster's daemon, which starts the next run when one ends, and not up to a second later."""

from timetiles_dagster.orchestration.forking import RUN_ENDED
from timetiles_dagster.orchestration.internals import run_daemon

if __name__ == "__main__":
    run_daemon(RUN_ENDED)
