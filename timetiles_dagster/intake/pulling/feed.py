"""A URL or a command: each fetch gives one file."""

import hashlib
import json
import tempfile
from contextlib import closing
from pathlib import Path

from pydantic import SecretStr

from timetiles_dagster.domain.errors import SourceError
from timetiles_dagster.domain.incremental.watermark import Greatest
from timetiles_dagster.intake.receive import RECEIPTS_LOCK, Receipt, record_receipt
from timetiles_dagster.project import Project
from timetiles_dagster.settings.incremental import WITH_SNAPSHOT
from timetiles_dagster.settings.sources import CommandSource, UrlSource
from timetiles_dagster.sources.command import run_command
from timetiles_dagster.sources.echoes import mask_reply
from timetiles_dagster.sources.retrying import with_retries
from timetiles_dagster.sources.web import Fetch, Validators
from timetiles_dagster.sources.web.asking import asking
from timetiles_dagster.sources.web.client import Client
from timetiles_dagster.store.blobs import DRAFT
from timetiles_dagster.store.sources import SourceRecord
from timetiles_dagster.store.tables import now


def pull_feed(
    project: Project, name: str, source: UrlSource | CommandSource, receipts: list[Receipt]
) -> None:
    settings, record = project.settings, SourceRecord(project.db, name)
    dataset = source.feeds(name)
    options, secrets = settings.for_intake(dataset), settings.secrets_of(name)
    most_bytes, delay = options.limits.file_bytes, settings.retry_delay
    may_be_hollow = False
    if isinstance(source, UrlSource):
        landed = _landed(project, name, source, dataset)
        source, _, may_be_hollow = asking(settings, name, source, landed)
    state, digest = record.state(), _digest(source)
    known = Validators(state.validators, state.validators_are_enough)

    with tempfile.TemporaryDirectory(dir=project.home.files, prefix=DRAFT) as folder:
        if isinstance(source, CommandSource):
            with (output := Path(folder, "output")).open("wb") as target:
                with_retries(lambda: run_command(source, target, most_bytes), delay)
            fetched, known = output if output.stat().st_size else None, Validators()
        else:
            with closing(Client(source, secrets, most_bytes)) as client:
                fetch = Fetch(
                    source, options, client, Path(folder), delay, may_be_hollow=may_be_hollow
                )
                # After an undo the same request is made again, and must get its records again.
                may_reuse = state.request_digest == digest and not source.watermark
                fetched, known = fetch.run(known if may_reuse else Validators())
        blob = None
        if fetched:
            mask_reply(fetched, options, settings.credentials_of(name), settings.keys_of(name))
            with fetched.open("rb") as content:
                blob = project.blobs.put(content)
    with project.locks.held(RECEIPTS_LOCK), project.db.transaction():
        record.update(
            request_digest=digest, validators=known.values, validators_are_enough=known.are_enough
        )
        if blob:
            receipts.append(record_receipt(project, blob, f"{name}_{now():%F}", name, dataset))
        else:
            record.note_quiet_arrival()


def _landed(project: Project, name: str, source: UrlSource, dataset: str) -> Greatest:
    if source.watermark is None:
        return Greatest()
    # This loads the stages, which other sources do without.
    from timetiles_dagster.stages.watermarks import landed_greatest

    # The settings cannot know of a `snapshot` that was given as an answer.
    if (found := project.datasets.named(dataset)) and found.answers.get("snapshot"):
        raise SourceError(f"It is stopped, as {WITH_SNAPSHOT.format(dataset)}.")
    return landed_greatest(project, name, dataset, source.watermark.column)


def _digest(source: UrlSource | CommandSource) -> str:
    """A source that is set up differently must not be told that nothing has changed."""
    values = source.model_dump(exclude={"schedule", "timezone", "expect", "auth", "watermark"})
    plain = json.dumps(values, default=_revealed).encode()
    # Slow on purpose, as a URL may hold a weak password.
    return hashlib.pbkdf2_hmac("sha256", plain, b"timetiles source", 20_000).hex()[:8]


def _revealed(value: object) -> str:
    """Pydantic would write each secret as stars, and so every URL alike."""
    return value.get_secret_value() if isinstance(value, SecretStr) else str(value)
