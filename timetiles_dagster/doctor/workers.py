"""What workers share: the broker and the file store."""

import re
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from uuid import uuid4

from timetiles_dagster.doctor.findings import Check, SkippedError
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.settings.home import Home
from timetiles_dagster.settings.model import Settings
from timetiles_dagster.settings.workers import WorkerSettings

STORE_ADVICE = (
    "Check `workers.files` and `workers.storage_options`, that the bucket exists, "
    "and that these credentials may write, read and delete there."
)


def worker_checks(home: Home, settings: Settings) -> Iterator[Check]:
    if workers := settings.workers:
        yield Check("workers", partial(_check_needs, home, workers))
        yield Check("workers.broker", partial(check_broker, workers))
        yield Check("workers.files", partial(_check_store, workers), advice=STORE_ADVICE)


def _check_needs(home: Home, workers: WorkerSettings) -> str:
    workers.check_needs(home)
    return "The database is PostgreSQL, and the extra is installed."


def check_broker(workers: WorkerSettings) -> str:
    _require("redis")
    import redis

    # Celery also takes CERT_REQUIRED for `required`, which the Redis client does not.
    url = workers.broker.get_secret_value()
    url = re.sub(r"(?<=ssl_cert_reqs=)CERT_(\w+)", lambda found: found[1].lower(), url)
    try:
        with redis.Redis.from_url(url) as client:
            client.ping()
    except redis.RedisError as error:
        raise UsageError(workers.broker_trouble(error)) from None
    return f"Redis at {workers.broker_address} answers."


def _check_store(workers: WorkerSettings) -> str:
    _require("fsspec")
    import fsspec

    try:
        store, root = fsspec.url_to_fs(workers.files.get_secret_value(), **workers.storage_options)
    except ImportError:
        raise UsageError(
            "The fsspec package for this kind of URL is missing. Install it, such as gcsfs for gs://"
        ) from None
    # Making a folder in S3 would make a bucket.
    if "s3" not in store.protocol:
        store.makedirs(root, exist_ok=True)
    probe = f"{root.rstrip('/')}/.doctor-{uuid4().hex}"
    store.pipe_file(probe, b"probe")
    try:
        store.cat_file(probe)
    finally:
        store.rm_file(probe)
    return "A small file was written, read and deleted."


def _require(module: str) -> None:
    if not find_spec(module):
        raise SkippedError("Not checked. In your clone, run: pip install '.[celery]'")
