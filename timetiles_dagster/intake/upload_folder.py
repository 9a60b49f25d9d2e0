"""What lies in the upload folder. Looking changes nothing."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import sqlalchemy as sa

from timetiles_dagster.domain.files.partial_files import is_ignored
from timetiles_dagster.settings.home import Home
from timetiles_dagster.settings.sources import UPLOADS
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.tables import seen_files


class Upload(NamedTuple):
    path: str
    stat: os.stat_result


def stamp_of(stat: os.stat_result) -> str:
    # The change time gives away new content that came with the old size and modification time.
    return f"{stat.st_size}:{stat.st_mtime_ns}:{stat.st_ctime_ns}"


def walk(root: Path) -> tuple[dict[str, Upload], dict[str, Exception]]:
    """Links are not followed: whoever may upload must not read the rest of the disk that way."""
    found, faults, folders = {}, dict[str, Exception](), [(os.fspath(root), "")]
    while folders:
        folder, prefix = folders.pop()
        try:
            with os.scandir(folder) as listing:
                entries = [entry for entry in listing if not is_ignored(entry.name)]
        except OSError as error:
            faults[prefix], entries = error, []
        for entry in entries:
            name = prefix + quote(os.fsencode(entry.name), safe=" ()")
            try:
                if entry.is_dir(follow_symlinks=False):
                    folders.append((entry.path, f"{name}/"))
                elif entry.is_file(follow_symlinks=False):
                    found[name] = Upload(entry.path, entry.stat(follow_symlinks=False))
            except OSError as error:
                faults[name] = error
    return found, faults


def untaken_uploads(home: Home, db: Database | None) -> int:
    """By size and time of modification, which a restored backup keeps."""
    seen = seen_files.c
    query = sa.select(seen.taken_stamp).where(seen.source == UPLOADS, seen.taken_stamp.is_not(None))
    there = [stamp_of(upload.stat) for upload in walk(home.uploads)[0].values()]
    taken = db.execute(query).scalars() if db and there else ()
    return (_tally(there) - _tally(taken)).total()


def _tally(stamps: Iterable[str]) -> Counter[str]:
    return Counter(stamp.rpartition(":")[0] for stamp in stamps)
