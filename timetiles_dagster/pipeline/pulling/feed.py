"""A URL or a command: each fetch gives one file."""

import hashlib
import os
import tempfile
from contextlib import closing

import pydantic_core
from pydantic import SecretStr

from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.pipeline.receive import RECEIPTS_LOCK, Receipt, record_receipt
from timetiles_dagster.settings.sources import CommandSource, UrlSource
from timetiles_dagster.sources import web
from timetiles_dagster.sources.command import run_command
from timetiles_dagster.sources.retrying import with_retries
from timetiles_dagster.sources.web.client import Client
from timetiles_dagster.store.sources import SourceRecord
from timetiles_dagster.store.tables import now


def pull_feed(
    project: Project, name: str, source: UrlSource | CommandSource, receipts: list[Receipt]
) -> None:
    settings, record = project.settings, SourceRecord(project.db, name)
    dataset = source.dataset or name
    most_bytes = settings.of_dataset(dataset).limits.file_bytes
    state, digest = record.state(), _digest(source)
    known = state.validators if state.request_digest == digest else {}

    with tempfile.TemporaryFile(dir=project.home.files) as fetched:
        if isinstance(source, CommandSource):
            with_retries(lambda: run_command(source, fetched, most_bytes), settings.retry_delay)
            validators = {}
        else:
            client = Client(source, settings.secrets_of(name), most_bytes, settings.retry_delay)
            with closing(client):
                validators = web.fetch(source, client, fetched, known)
        is_empty = not fetched.seek(0, os.SEEK_END)
        fetched.seek(0)
        blob = None if is_empty else project.blobs.put(fetched)
    with project.locks.held(RECEIPTS_LOCK), project.db.transaction():
        record.update(request_digest=digest, validators=validators)
        if blob:
            receipts.append(record_receipt(project, blob, f"{name}_{now():%F}", name, dataset))
        else:
            record.note_quiet_arrival()


def _digest(source: UrlSource | CommandSource) -> str:
    """A source that is set up differently must not be told that nothing has changed."""
    values = source.model_dump(exclude={"schedule", "timezone", "expect", "auth"})
    plain = pydantic_core.to_json(values, fallback=SecretStr.get_secret_value)
    # Slow on purpose, as a URL may hold a weak password.
    return hashlib.pbkdf2_hmac("sha256", plain, b"timetiles source", 20_000).hex()[:8]
