"""Take each new or changed file in the upload folder once, when it has settled."""

import fcntl
import logging
import os
import signal
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from timetiles_dagster.domain.partial_files import is_ignored
from timetiles_dagster.pipeline.project import Project, source_lock
from timetiles_dagster.pipeline.receive import RECEIPTS_LOCK, Receipt, record_receipt
from timetiles_dagster.settings.sources import UPLOADS
from timetiles_dagster.store.seen import SeenFiles, Sighting
from timetiles_dagster.store.tables import now

EXTRA_PATIENCE = 15
"""A file that is empty, or still open for writing, must settle this many times longer."""

log = logging.getLogger(__name__)


def take_uploads(project: Project, seconds: float = float("inf")) -> list[Receipt]:
    """Look once. Files that do not fit into `seconds` are left for the next look."""
    deadline = time.monotonic() + seconds
    seen = SeenFiles(project.db, UPLOADS)
    receipts = []
    with project.locks.held(source_lock(UPLOADS)):
        found = dict(_walk(os.fspath(project.home.uploads), ""))
        seen.record({name: _stamp(stat) for name, (_, stat) in found.items()})
        waiting = seen.not_taken()
        for name in sorted(waiting, key=lambda name: (found[name][1].st_mtime_ns, name)):
            path, stat = found[name]
            still = (now() - waiting[name].stamped_at).total_seconds()
            settle_time = project.settings.settle_time
            if still < settle_time or (
                still < EXTRA_PATIENCE * settle_time and (not stat.st_size or _has_writer(path))
            ):
                continue
            try:
                receipts += _take(project, seen, name, Path(path), waiting[name])
            except (FileNotFoundError, PermissionError) as error:
                log.warning("Cannot read %s: %s.", name, error.strerror)
            if time.monotonic() > deadline:
                break
    return receipts


def _take(
    project: Project, seen: SeenFiles, name: str, path: Path, sighting: Sighting
) -> list[Receipt]:
    with path.open("rb") as content:
        blob = project.blobs.put(content)
        if _stamp(os.fstat(content.fileno())) != sighting.stamp:
            return []
    subfolder, *rest = path.relative_to(project.home.uploads).parts
    with project.locks.held(RECEIPTS_LOCK), project.db.transaction():
        seen.mark_taken(name, sighting.stamp, blob.sha256)
        if sighting.sha256 == blob.sha256 and _same_write(sighting.stamp, sighting.taken_stamp):
            return []
        return [record_receipt(project, blob, path.name, UPLOADS, subfolder if rest else None)]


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


def _stamp(stat: os.stat_result) -> str:
    # The change time gives away new content that came with the old size and modification time.
    return f"{stat.st_size}:{stat.st_mtime_ns}:{stat.st_ctime_ns}"


def _same_write(stamp: str, taken: str | None) -> bool:
    """A chmod or a restored backup moves only the change time, and is no new arrival."""
    return taken is not None and stamp.rpartition(":")[0] == taken.rpartition(":")[0]


def _walk(folder: str, prefix: str) -> Iterator[tuple[str, tuple[str, os.stat_result]]]:
    """Links are not followed: whoever may upload must not read the rest of the disk that way."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if is_ignored(entry.name):
                continue
            name = prefix + quote(os.fsencode(entry.name), safe=" ()")
            try:
                if entry.is_dir(follow_symlinks=False):
                    yield from _walk(entry.path, f"{name}/")
                elif entry.is_file(follow_symlinks=False):
                    yield name, (entry.path, entry.stat(follow_symlinks=False))
            except (FileNotFoundError, PermissionError) as error:
                log.warning("Cannot read %s: %s.", name, error.strerror)
