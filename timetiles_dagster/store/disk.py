"""A full disk, which is no fault of any file."""

import errno
import os
import shutil
import sqlite3
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from timetiles_dagster.domain.errors import DiskFullError

NEARLY_FULL_BYTES = 1_000_000
ROOM_FACTOR = 2
"""A file needs room for its copy, and at least as much again to be worked on."""
# Libraries in Rust and C++ pass on the system's words, and not its number.
_WORDS = (*map(os.strerror, (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)), "database or disk is full")


def is_full_disk(error: BaseException | None) -> bool:
    """Whether this error, or one that caused it, says that a disk is full."""
    while error and not isinstance(error, DiskFullError):
        text = str(error).partition("\n")[0]
        # Other errors may quote a cell.
        is_systems = (
            isinstance(error, OSError | sqlite3.Error | RuntimeError) or "(os error" in text
        )
        if is_systems and any(words in text for words in _WORDS):
            return True
        error = error.__cause__
    return error is not None


def is_nearly_full(folder: Path) -> bool:
    with suppress(OSError):
        return shutil.disk_usage(folder).free < NEARLY_FULL_BYTES
    return False


def refuse_if_full(folder: Path) -> None:
    """Blame a failure with no known cause on the disk, if that is nearly full."""
    if is_nearly_full(folder):
        raise DiskFullError(full_disk_in_words(folder))


def check_room(folder: Path, size: int) -> None:
    """Refuse a copy that would fill the disk under all other work."""
    if (free := shutil.disk_usage(folder).free) < ROOM_FACTOR * size:
        raise DiskFullError(
            f"It does not fit on the disk that holds {folder}: it needs "
            f"{_megabytes(ROOM_FACTOR * size)}, and {_megabytes(free)} are free. Make room there."
        )


def full_disk_in_words(*folders: Path) -> str:
    """Libraries do not say which disk it was, so each of ours that it may be is named."""
    disks: dict[int, tuple[int, Path]] = {}
    temporary = Path(tempfile.tempdir or os.environ.get("TMPDIR") or "/tmp")
    for folder in (*folders, temporary, user_cache_path("timetiles")):
        with suppress(OSError):
            disks.setdefault(folder.stat().st_dev, (shutil.disk_usage(folder).free, folder))
    least = min((free for free, _ in disks.values()), default=0)
    named = (
        f"{folder} ({_megabytes(free)} free now)"
        for free, folder in sorted(disks.values())
        if free <= 100 * (least + NEARLY_FULL_BYTES)
    )
    return f"The disk is full. Make room on the one that holds {' or '.join(named)}."


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"
