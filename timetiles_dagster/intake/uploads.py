"""Take each new or changed file in the upload folder once, when it has settled."""

import fcntl
import hashlib
import os
import signal
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from timetiles_dagster.domain.errors import BadInputError, DiskFullError
from timetiles_dagster.domain.files.names import printable
from timetiles_dagster.intake.receive import RECEIPTS_LOCK, Receipt, check_fits, record_receipt
from timetiles_dagster.intake.upload_folder import Upload, stamp_of, walk
from timetiles_dagster.project import Project, source_lock
from timetiles_dagster.settings.home import Home
from timetiles_dagster.settings.sources import UPLOADS
from timetiles_dagster.store.alerts import short_digest
from timetiles_dagster.store.connection.outages import in_words
from timetiles_dagster.store.disk import is_full_disk
from timetiles_dagster.store.seen import SeenFiles, Sighting
from timetiles_dagster.store.sources import SourceRecord
from timetiles_dagster.store.tables import now

EXTRA_PATIENCE = 15
"""A file that is empty, or still open for writing, must settle this many times longer."""
MOST_ALERTS = 10
BACK_OFF = 10
"""A copy that failed is not tried again for this many times as long as it took."""


class Look(NamedTuple):
    receipts: list[Receipt]
    troubles: list[str]
    """Why each file or folder that could not be taken was not."""
    is_waiting: bool
    """Whether some file has yet to settle."""


def take_uploads(project: Project, seconds: float = inf, most: float = inf) -> Look:
    """Look once. Files beyond `seconds`, or the `most` receipts, are left for the next look."""
    project.settings.check("settle_time")
    deadline, seen = time.monotonic() + seconds, SeenFiles(project.db, UPLOADS)
    receipts, is_waiting = list[Receipt](), False
    with project.locks.held(source_lock(UPLOADS)):
        found, faults = walk(project.home.uploads)
        waiting = seen.look({name: stamp_of(upload.stat) for name, upload in found.items()})
        for name in sorted(waiting, key=lambda name: (found[name].stat.st_mtime_ns, name)):
            if not _has_settled(found[name], waiting[name], project.settings.settle_time):
                is_waiting = True
                continue
            began = now()
            try:
                receipts += _take(project, seen, name, found[name])
            except (OSError, BadInputError, DiskFullError) as error:
                faults[name] = error
                if (lost := now() - began).total_seconds() > 1:
                    seen.postpone(name, now() + BACK_OFF * lost)
            if time.monotonic() > deadline or len(receipts) >= most:
                break
    lasting = {name: e for name, e in faults.items() if not isinstance(e, FileNotFoundError)}
    troubles, record = _report(project, lasting), SourceRecord(project.db, UPLOADS)
    if (first := next(iter(troubles), None)) != record.state().error:
        record.update(error=first, failing_since=now() if first else None)
    return Look(receipts, troubles, is_waiting)


def uploads_like(home: Home, sizes: Mapping[str, int]) -> dict[str, Path]:
    """The files in the upload folder that have one of these hashes, which come with their sizes."""
    alike, wanted = {}, set(sizes.values())
    for name, upload in walk(home.uploads)[0].items():
        if upload.stat.st_size in wanted:
            with suppress(OSError), (path := Path(upload.path)).open("rb") as content:
                if hashlib.file_digest(content, "sha256").hexdigest() in sizes:
                    alike[name] = path
    return alike


def _has_settled(upload: Upload, sighting: Sighting, settle_time: float) -> bool:
    still = (now() - sighting.stamped_at).total_seconds()
    return still >= EXTRA_PATIENCE * settle_time or (
        still >= settle_time and upload.stat.st_size > 0 and not _has_writer(upload.path)
    )


def _take(project: Project, seen: SeenFiles, name: str, upload: Upload) -> list[Receipt]:
    path, stamp = Path(upload.path), stamp_of(upload.stat)
    subfolder, *rest = path.relative_to(project.home.uploads).parts
    dataset = subfolder if rest else None
    check_fits(project, path.name, dataset, upload.stat.st_size)
    with path.open("rb") as content:
        blob = project.blobs.put(content)
        if stamp_of(os.fstat(content.fileno())) != stamp:
            return []
    with project.locks.held(RECEIPTS_LOCK), project.db.transaction():
        is_new = seen.mark_taken(name, stamp, blob.sha256)
        return [record_receipt(project, blob, path.name, UPLOADS, dataset)] if is_new else []


def _report(project: Project, faults: dict[str, Exception]) -> list[str]:
    """One alert a day for each."""
    troubles = []
    for name, error in faults.items():
        shown = printable(unquote(name))
        shown = shown if len(shown) <= 200 else f"{shown[:100]}…{shown[-100:]}"
        cause = in_words(error, project.home)
        if isinstance(error, OSError) and error.strerror and not is_full_disk(error):
            cause = f"{error.strerror}."
        troubles.append(f"uploads/{shown} cannot be taken: {cause}")
        body = f"{troubles[-1]}\nIt stays where it is, and is taken once that is mended."
        key = f"upload {short_digest(name)} {now():%F}"
        if len(troubles) <= MOST_ALERTS:
            project.alerts.raise_once(key, "An upload cannot be taken", body)
    return troubles


def _has_writer(path: str) -> bool:
    """Linux refuses a read lease on a file that is open for writing. Elsewhere, nobody can tell."""
    if sys.platform != "linux":
        return False
    try:
        with Path(path).open("rb") as file:
            # A writer that turns up during the lease sends a signal, so choose a harmless one.
            fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)
            fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_RDLCK)
    except OSError as error:
        # A network file system may refuse every lease, which only makes its files wait longer.
        return isinstance(error, BlockingIOError)
    return False
