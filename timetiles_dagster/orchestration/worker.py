"""A Celery worker that runs files, with a Dagster instance in its own home."""

import os
import socket

from dagster_celery.tasks import create_execute_job_task

from timetiles_dagster.orchestration.broker import QUEUE, celery_app


def work(broker: str, concurrency: int) -> int:
    """Returns the exit status, once the worker is stopped."""
    app = celery_app(broker)
    create_execute_job_task(app)
    worker = app.Worker(
        hostname=f"timetiles-{os.getpid()}@{socket.gethostname()}",
        queues=[QUEUE],
        concurrency=concurrency,
        loglevel="WARNING",
        quiet=True,
        without_mingle=True,
        without_gossip=True,
    )
    worker.start()
    return int(worker.exitcode or 0)
