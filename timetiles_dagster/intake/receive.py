"""Every source ends here: the bytes are stored, and the file gets its place in the order."""

import os
from pathlib import Path
from typing import NamedTuple

from timetiles_dagster.domain.files.limits import check_limit
from timetiles_dagster.domain.files.names import file_key, printable, slug
from timetiles_dagster.project import Project
from timetiles_dagster.state import transitions
from timetiles_dagster.store.blobs import Blob
from timetiles_dagster.store.disk import check_room
from timetiles_dagster.store.files import File

RECEIPTS_LOCK = "receipts"


class Receipt(NamedTuple):
    file: File
    is_new: bool


def receive_path(project: Project, path: Path, source: str, dataset: str | None) -> Receipt:
    with path.open("rb") as content:
        check_fits(project, path.name, dataset, os.fstat(content.fileno()).st_size)
        blob = project.blobs.put(content)
    with project.locks.held(RECEIPTS_LOCK), project.db.transaction():
        return record_receipt(project, blob, path.name, source, dataset)


def receive_again(project: Project, key: str, source: str) -> Receipt:
    """A new receipt for the stored copy of an earlier file."""
    # Under the lock, so that no purge deletes the copy meanwhile.
    with project.locks.held(RECEIPTS_LOCK), project.db.transaction():
        file = project.files.by_key(key)
        project.blobs.path(file.sha256)
        return record_receipt(
            project, Blob(file.sha256, file.size), file.name, source, file.dataset
        )


def dataset_of(project: Project, name: str, chosen: str | None) -> str:
    return slug(printable(chosen)) if chosen else project.settings.dataset_for(printable(name))


def check_fits(project: Project, name: str, dataset: str | None, size: int) -> None:
    """Refuse a file that is over its limit or too large for the disk, before a byte is copied."""
    limits = project.settings.for_intake(dataset_of(project, name, dataset)).limits
    check_limit(limits, "file_bytes", size)
    check_room(project.home.files, size)


def record_receipt(
    project: Project, blob: Blob, name: str, source: str, dataset: str | None
) -> Receipt:
    """The caller holds RECEIPTS_LOCK and a transaction, and launches the run of a new file."""
    name, dataset = printable(name), dataset_of(project, name, dataset)
    newest = project.files.newest_of(dataset)
    if newest and newest.sha256 == blob.sha256:
        receipt = Receipt(newest, is_new=False)
    else:
        file = transitions.receive(
            project,
            key=project.files.free_key(file_key(name, blob.sha256)),
            name=name,
            sha256=blob.sha256,
            size=blob.size,
            source=source,
            dataset=dataset,
        )
        receipt = Receipt(file, is_new=True)
    project.files.note_arrival(receipt.file, source, name)
    return receipt
