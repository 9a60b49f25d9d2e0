"""What work that was cut off has left in the home folder."""

import shutil
import time
from collections.abc import Iterable
from datetime import timedelta
from pathlib import Path

from timetiles_dagster.project import Project, dataset_lock, file_lock
from timetiles_dagster.stages.opening import clear_dead_scratch

WORKSPACE_LOCKS = {"file": file_lock, "dataset": dataset_lock}


def clear_workspaces(project: Project) -> int:
    """Those whose lock no other process holds. The caller is at work in none."""
    cleared = clear_dead_scratch(project)
    for kind, lock_of in WORKSPACE_LOCKS.items():
        for folder in project.home.cache.glob(f"{kind}.*"):
            if not (number := folder.suffix[1:]).isdecimal():
                continue
            was_held = project.locks.holds(lock := lock_of(int(number)))
            if project.locks.try_take(lock):
                shutil.rmtree(folder, ignore_errors=True)
                cleared += 1
                if not was_held:
                    project.locks.release(lock)
    return cleared


def clear_abandoned(paths: Iterable[Path], after: timedelta) -> int:
    """For what no lock guards: `after` that long without a write, its work counts as dead."""
    abandoned = [path for path in paths if _is_abandoned(path, after)]
    for path in abandoned:
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink(missing_ok=True)
    return len(abandoned)


def _is_abandoned(path: Path, after: timedelta) -> bool:
    try:
        written_at = max(each.lstat().st_mtime for each in (path, *path.rglob("*")))
    except FileNotFoundError:
        return False
    return time.time() - written_at > after.total_seconds()
