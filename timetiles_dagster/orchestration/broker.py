"""The Celery app over Redis, as the first machine and the workers both see it."""

import ssl
from functools import cache
from typing import Any

from dagster_celery.launcher import CeleryRunLauncher

QUEUE = "dagster"
CONFIG = {
    # With these two, a worker takes a task only when it has a free slot. The rest stay in sight.
    "task_acks_late": True,
    "worker_prefetch_multiplier": 1,
    # A process for each run, which gives its memory back and builds today's definitions.
    "worker_max_tasks_per_child": 1,
    "worker_redirect_stdouts": False,
    "worker_cancel_long_running_tasks_on_connection_loss": False,
    "broker_connection_retry_on_startup": True,
    "broker_connection_max_retries": None,
    "broker_transport_options": {
        # One priority makes the queue one Redis list.
        "priority_steps": [0],
        "max_retries": 1,
        "socket_connect_timeout": 5,
        "socket_timeout": 10,
        "socket_keepalive": True,
    },
}


def celery_launcher(broker: str) -> CeleryRunLauncher:
    """It has no result backend: PostgreSQL knows how a run is doing."""
    config: dict[str, Any] = dict(CONFIG)
    if broker.startswith("rediss:") and "ssl_cert_reqs" not in broker:
        # Celery would accept any certificate.
        config["broker_use_ssl"] = {"ssl_cert_reqs": ssl.CERT_REQUIRED}
    return CeleryRunLauncher(QUEUE, broker, config_source=config)


@cache
def celery_app(broker: str) -> Any:
    return celery_launcher(broker).celery


def is_waiting(broker: str, task_id: str) -> bool:
    """While Redis is down, a task counts as waiting: a new one could not be sent either."""
    from kombu.exceptions import OperationalError
    from redis import RedisError

    try:
        with celery_app(broker).connection_for_read() as connection:
            messages = connection.default_channel.client.lrange(QUEUE, 0, -1)
    except (OperationalError, RedisError):
        return True
    return any(task_id.encode() in message for message in messages)
