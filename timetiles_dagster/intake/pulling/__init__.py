"""Fetch a source now. Whatever is new ends in a receipt."""

import time
from typing import NamedTuple

from timetiles_dagster.domain.errors import SourceError
from timetiles_dagster.domain.files.names import printable
from timetiles_dagster.intake.receive import Receipt
from timetiles_dagster.intake.uploads import take_uploads
from timetiles_dagster.project import Project, source_lock
from timetiles_dagster.settings.sources import UPLOADS, SftpSource, WebhookSource
from timetiles_dagster.store.connection.outages import in_words, is_outage
from timetiles_dagster.store.disk import is_full_disk
from timetiles_dagster.store.files import File
from timetiles_dagster.store.sources import SourceRecord
from timetiles_dagster.store.tables import now


class Pulled(NamedTuple):
    receipts: list[Receipt]
    """What came before a failure is kept."""
    error: str | None

    @property
    def new_files(self) -> list[File]:
        return [receipt.file for receipt in self.receipts if receipt.is_new]

    @property
    def new_keys(self) -> list[str]:
        return [file.key for file in self.new_files]


def pull(project: Project, name: str) -> Pulled:
    project.settings.check_source(name)
    record, receipts, failure = SourceRecord(project.db, name), list[Receipt](), None
    has_own_alert = False
    with project.locks.held(source_lock(name)):
        try:
            _fetch(project, name, receipts)
        except Exception as error:
            if is_outage(error) and not is_full_disk(error):
                raise
            # Each upload that cannot be taken has raised one.
            has_own_alert = name == UPLOADS and isinstance(error, SourceError)
            cause = in_words(error, project.home) or repr(error)
            cause = project.settings.mask(name, cause).replace("\0", "")
            failure = f'The source "{name}" failed: {printable(cause)[:1000]}'
        since = (record.state().failing_since or now()) if failure else None
        record.update(pulled_at=now(), failing_since=since, error=failure)
        if failure and not has_own_alert:
            # One alert a day for as long as it keeps failing.
            key = f"source {name} {since} {now():%F}"
            advice = f"It is tried again at its next turn, or now with: timetiles pull {name}"
            project.alerts.raise_once(key, f"The source {name} failed", f"{failure}\n{advice}")
    return Pulled(receipts, failure)


def unusable(project: Project, name: str) -> str | None:
    """Why a source cannot even be tried. A webhook's secret is for the collector alone."""
    return None if name in project.settings.webhooks else project.settings.unset_variable(name)


def has_work(project: Project, name: str) -> bool:
    """Whether a source that is watched has something ready."""
    match source := project.settings.sources.get(name):
        case SftpSource():
            from timetiles_dagster.intake.pulling import sftp

            return sftp.has_work(project, name, source)
        case WebhookSource():
            from timetiles_dagster.intake.pulling import webhook

            return webhook.has_work(project, name, source)
    return False


def _fetch(project: Project, name: str, receipts: list[Receipt]) -> None:
    if name == UPLOADS:
        receipts += (look := take_uploads(project)).receipts
        if look.is_waiting:
            time.sleep(project.settings.settle_time)
            receipts += (look := take_uploads(project)).receipts
        if look.troubles:
            raise SourceError(" ".join(look.troubles))
        return
    if problem := unusable(project, name):
        raise SourceError(problem)
    # Each kind has a library of its own, which the others need not import.
    match source := project.settings.sources[name]:
        case SftpSource():
            from timetiles_dagster.intake.pulling.sftp import pull_sftp

            pull_sftp(project, name, source, receipts)
        case WebhookSource():
            from timetiles_dagster.intake.pulling.webhook import pull_webhook

            pull_webhook(project, name, source, receipts)
        case _:
            from timetiles_dagster.intake.pulling.feed import pull_feed

            pull_feed(project, name, source, receipts)
