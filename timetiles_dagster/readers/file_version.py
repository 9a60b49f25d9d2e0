"""A key for keeping what was learnt of a file, so that it is not opened anew for each sheet."""

from pathlib import Path
from typing import NamedTuple


class FileVersion(NamedTuple):
    path: Path
    size: int
    changed: int

    @classmethod
    def of(cls, path: Path) -> "FileVersion":
        stat = path.stat()
        return cls(path, stat.st_size, stat.st_mtime_ns)
