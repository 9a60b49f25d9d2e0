"""A run that a full disk has ended cannot say so in the database. It leaves an empty file."""

import shutil
from contextlib import suppress
from pathlib import Path

from timetiles_dagster.settings.home import Home
from timetiles_dagster.store.disk import is_nearly_full


def note_full_disk(home: Home, file_id: int) -> None:
    with suppress(OSError):
        _sign(home, file_id).touch()


def forget_full_disk(home: Home, file_id: int) -> None:
    _sign(home, file_id).unlink(missing_ok=True)


def died_of_full_disk(home: Home, file_id: int) -> bool:
    """Whether a full disk ended the run. Clears its scratch folder, which may be what fills it."""
    if is_full := is_nearly_full(home.cache):
        note_full_disk(home, file_id)
    shutil.rmtree(home.cache / f"file.{file_id}", ignore_errors=True)
    return is_full or _sign(home, file_id).exists()


def _sign(home: Home, file_id: int) -> Path:
    return home.cache / f"full.{file_id}"
