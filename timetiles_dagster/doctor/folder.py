"""The home folder."""

import os
import shlex
import shutil
import stat
import tempfile
from collections.abc import Collection
from pathlib import Path

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.settings.home import Home
from timetiles_dagster.store.disk import refuse_if_full


def check_folder(home: Home, only_read: Collection[Path] = ()) -> str:
    written = (each for each in (home.root, *home.folders, home.dagster) if each not in only_read)
    folders = dict.fromkeys(map(_nearest_existing, written))
    if faults := list(filter(None, map(_write_fault, folders))):
        raise UsageError(
            f"{' '.join(faults)} Give this user a folder there that it may write to, "
            "with room in it, or set TIMETILES_HOME to another."
        )
    refuse_if_full(home.root)
    free = shutil.disk_usage(_nearest_existing(home.root)).free / 1e9
    state = "can be written to" if home.root.exists() else "will be made on first use"
    found = f"{home.root} {state}, and has {free:,.1f} GB free."
    if home.files.exists() and home.root.stat().st_mode & home.files.stat().st_mode & stat.S_IXOTH:
        found += f" Every user can read it. To end that: chmod 700 {shlex.quote(str(home.root))}"
    return found


def _nearest_existing(path: Path) -> Path:
    return next(filter(os.path.lexists, (path, *path.parents)))


def _write_fault(folder: Path) -> str | None:
    try:
        with tempfile.TemporaryFile(dir=folder, prefix=".doctor-", buffering=0) as probe:
            probe.write(b"probe")
    except OSError as error:
        return f"Cannot write in {folder}: {error.strerror}."
    return None
