"""Turn a webhook source's sealed spool files into receipts, each delivery once."""

import hashlib
import tempfile
from pathlib import Path

from timetiles_dagster.domain.arrivals.deliveries import read_delivery
from timetiles_dagster.intake.receive import RECEIPTS_LOCK, Receipt, record_receipt
from timetiles_dagster.project import Project
from timetiles_dagster.settings.sources import WebhookSource
from timetiles_dagster.sources.spool import DeliverySpool
from timetiles_dagster.store.sources import SourceRecord
from timetiles_dagster.store.tables import now

BYTES_PER_LOOK_UP = 1 << 20


def has_work(project: Project, name: str, source: WebhookSource) -> bool:
    spool = DeliverySpool(project.home.spool / name)
    spool.seal(older_than=source.seal_after)
    return bool(spool.sealed())


def pull_webhook(
    project: Project, name: str, source: WebhookSource, receipts: list[Receipt]
) -> None:
    spool, record = DeliverySpool(project.home.spool / name), SourceRecord(project.db, name)
    spool.seal()
    for segment in spool.sealed():
        if segment.name != record.state().last_segment:
            receipts += _take(project, name, source.feeds(name), segment)
        segment.unlink()


def _take(project: Project, name: str, dataset: str, segment: Path) -> list[Receipt]:
    record = SourceRecord(project.db, name)
    fresh: set[str] = set()
    with segment.open("rb") as spooled, tempfile.TemporaryFile(dir=project.home.files) as kept:
        while lines := spooled.readlines(BYTES_PER_LOOK_UP):
            digests = list(map(_redelivery_digest, lines))
            known = record.known_deliveries(list(filter(None, digests)))
            for line, digest in zip(lines, digests, strict=True):
                if digest is None or not (digest in known or digest in fresh):
                    kept.write(line)
                    fresh.update([digest] if digest else [])
        is_empty = not kept.tell()
        kept.seek(0)
        blob = None if is_empty else project.blobs.put(kept)
    with project.locks.held(RECEIPTS_LOCK), project.db.transaction():
        record.update(last_segment=segment.name)
        record.add_deliveries(fresh)
        if blob is None:
            return []
        return [record_receipt(project, blob, f"{name}_{now():%F_%H%M}", name, dataset)]


def _redelivery_digest(line: bytes) -> str | None:
    """The same id with another body is kept: it may mend a payload that was refused."""
    delivery = read_delivery(line)
    if delivery is None or not delivery.id_is_senders:
        return None
    return hashlib.blake2b(f"{delivery.id}\n{delivery.body}".encode(), digest_size=16).hexdigest()
