"""A Celery worker that runs files, with a Dagster instance in its own home."""

import logging
import os
import socket
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from celery import bootsteps  # type: ignore[import-untyped]
from dagster_celery.tasks import create_execute_job_task

from timetiles_dagster.orchestration.broker import QUEUE, celery_app
from timetiles_dagster.orchestration.run_process import PRELOADED
from timetiles_dagster.project import Project
from timetiles_dagster.settings.workers import WorkerSettings

READY = "Waiting for files. Press Ctrl-C to stop once those under way are done."
SETTING = "worker_cancel_long_running_tasks_on_connection_loss"
CONNECTION_FAULTS = ("Cannot connect to", "Connection to broker lost")


class _QuickReplacement(bootsteps.StartStopStep):  # type: ignore[misc]
    """Celery often misses that a run's process has ended, and looks again only after 5 s."""

    def register_with_event_loop(self, worker: Any, hub: Any) -> None:
        hub.call_repeatedly(0.2, worker.pool.maintain_pool)


def work(settings: WorkerSettings, concurrency: int, tell: Callable[[str], None]) -> int:
    """Returns the exit status, once the worker is stopped."""
    # Each run is a fork of this process.
    for module in PRELOADED:
        import_module(module)
    app = celery_app(settings.broker.get_secret_value())
    create_execute_job_task(app)
    app.steps["worker"].add(_QuickReplacement)
    news = _BrokerNews(settings, tell)
    logging.getLogger("celery.worker.consumer.consumer").addFilter(news.of_consumer)
    connections = logging.getLogger("celery.worker.consumer.connection")
    connections.setLevel(logging.INFO)
    connections.addFilter(news.of_connection)
    # After each lost connection, it warns of a setting that we have made on purpose.
    logging.getLogger("py.warnings").addFilter(lambda record: SETTING not in record.getMessage())
    worker = app.Worker(
        hostname=f"timetiles-{os.getpid()}@{socket.gethostname()}",
        queues=[QUEUE],
        concurrency=concurrency,
        loglevel="WARNING",
        quiet=True,
        without_mingle=True,
        without_gossip=True,
        # Nothing listens to it, and it waits in silence for a Redis that has gone.
        without_heartbeat=True,
    )
    worker.start()
    return int(worker.exitcode or 0)


def main() -> None:
    """`timetiles worker` becomes this process, with the variables that Dagster needs."""
    with Project() as project:
        settings = project.workers
    sys.exit(work(settings, int(sys.argv[1]), partial(print, flush=True)))


class _BrokerNews:
    """A plain line for each change, in place of Celery's log of every attempt to connect."""

    def __init__(self, settings: WorkerSettings, tell: Callable[[str], None]) -> None:
        self._settings, self._tell, self._last = settings, tell, ""

    def of_connection(self, record: logging.LogRecord) -> bool:
        if str(record.msg).startswith("Connected"):
            self._note(READY)
        return record.levelno > logging.INFO

    def of_consumer(self, record: logging.LogRecord) -> bool:
        if not any(words in record.getMessage() for words in CONNECTION_FAULTS):
            return True
        for error in record.args or ():
            if isinstance(error, Exception):
                self._note(f"{self._settings.broker_trouble(error)} The worker keeps trying.")
        return False

    def _note(self, line: str) -> None:
        if line != self._last:
            self._tell(line)
        self._last = line


if __name__ == "__main__":
    main()
