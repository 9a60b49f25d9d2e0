"""Every source ends here: the bytes are stored, and the file gets its place in the order."""

from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from timetiles_dagster.domain.names import file_key, printable, slug
from timetiles_dagster.domain.status import Status
from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.store.blobs import Blob
from timetiles_dagster.store.files import File
from timetiles_dagster.store.tables import now

RECEIPTS_LOCK = "receipts"
LAUNCH_GRACE = timedelta(seconds=30)
"""How long whoever has claimed a file has to start its run, before a sensor does."""


class Receipt(NamedTuple):
    file: File
    is_new: bool


def receive_path(project: Project, path: Path, source: str, dataset: str | None) -> Receipt:
    with path.open("rb") as content:
        blob = project.blobs.put(content)
    with project.locks.held(RECEIPTS_LOCK), project.db.transaction():
        return record_receipt(project, blob, path.name, source, dataset)


def record_receipt(
    project: Project, blob: Blob, name: str, source: str, dataset: str | None
) -> Receipt:
    """The caller holds RECEIPTS_LOCK and a transaction, and launches the run of a new file."""
    name = printable(name)
    dataset = slug(printable(dataset)) if dataset else project.settings.dataset_for(name)
    newest = project.files.newest_of(dataset)
    if newest and newest.sha256 == blob.sha256:
        receipt = Receipt(newest, is_new=False)
    else:
        file = project.files.add(
            key=project.files.free_key(file_key(name, blob.sha256)),
            name=name,
            sha256=blob.sha256,
            size=blob.size,
            source=source,
            dataset=dataset,
            status=Status.PENDING,
            due_at=now() + LAUNCH_GRACE,
        )
        receipt = Receipt(file, is_new=True)
    project.files.note_arrival(receipt.file, source, name)
    return receipt
