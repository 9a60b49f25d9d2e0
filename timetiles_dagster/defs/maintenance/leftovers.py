"""Clear what can be rebuilt or has run out."""

import shutil
import time
from collections.abc import Iterable
from datetime import timedelta
from pathlib import Path

from timetiles_dagster.geocoders.gazetteer.index_file import index_path
from timetiles_dagster.project import Project, dataset_lock, file_lock
from timetiles_dagster.store.blobs import DRAFT
from timetiles_dagster.store.sources import forget_deliveries
from timetiles_dagster.store.tables import now

REDELIVERY_WINDOW = timedelta(days=30)
ABANDONED_AFTER = timedelta(days=7)
"""For what no lock guards: the time without a write after which its work counts as dead."""
WORKSPACE_LOCKS = {"file": file_lock, "dataset": dataset_lock}


def clear_leftovers(project: Project) -> dict[str, int]:
    """How many of each kind went."""
    home = project.home
    return {
        "scratch folders": _clear_workspaces(project)
        + _clear_abandoned(home.cache.glob("scratch.*")),
        "drafts": _clear_abandoned(home.files.glob(f"{DRAFT}*")),
        "indexes of places": _clear_abandoned(_other_indexes()),
        "records of webhook deliveries": forget_deliveries(project.db, now() - REDELIVERY_WINDOW),
        "lock files": project.locks.clear_unused(),
    }


def _clear_workspaces(project: Project) -> int:
    cleared = 0
    for kind, lock_of in WORKSPACE_LOCKS.items():
        for folder in project.home.cache.glob(f"{kind}.*"):
            number = folder.suffix[1:]
            if number.isdecimal() and project.locks.try_take(lock := lock_of(int(number))):
                shutil.rmtree(folder, ignore_errors=True)
                project.locks.release(lock)
                cleared += 1
    return cleared


def _other_indexes() -> list[Path]:
    """An installation that still uses one keeps reading it, and builds it again when it starts."""
    current = index_path(None)
    found = current.parent.glob("gazetteer-*")
    return [path for path in found if path != current and path.suffix in (".sqlite", ".partial")]


def _clear_abandoned(paths: Iterable[Path]) -> int:
    abandoned = list(filter(_is_abandoned, paths))
    for path in abandoned:
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink(missing_ok=True)
    return len(abandoned)


def _is_abandoned(path: Path) -> bool:
    try:
        written_at = max(each.lstat().st_mtime for each in (path, *path.rglob("*")))
    except FileNotFoundError:
        return False
    return time.time() - written_at > ABANDONED_AFTER.total_seconds()
