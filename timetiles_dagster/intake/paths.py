"""Paths that a person has named."""

import os
from pathlib import Path

from timetiles_dagster.domain.errors import UsageError


def check_readable(paths: list[Path]) -> None:
    for path in paths:
        if path.is_dir():
            raise UsageError(f"{path} is a folder. Name the files in it, as in {path}/*")
        if not path.exists():
            raise UsageError(f"There is no file {path}.")
        if not path.is_file() or not os.access(path, os.R_OK):
            raise UsageError(f"{path} is not a file that you may read.")
