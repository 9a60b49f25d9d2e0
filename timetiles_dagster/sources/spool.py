"""A webhook source's deliveries on disk, shared by the collector and whoever takes them in.

Deliveries are appended to `current`, under a lock on the folder. Sealing renames that file.
"""

import fcntl
import mmap
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from timetiles_dagster.domain.arrivals.deliveries import read_delivery
from timetiles_dagster.settings.home import sync_folder


class DeliverySpool:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True, mode=0o750)
        self._folder, self._current = folder, folder / "current"
        for parent in folder.parents[:2]:
            sync_folder(parent)

    def append(self, lines: bytes, seal_bytes: int) -> None:
        """Add deliveries, and return once they are safely on disk."""
        with self._locked() as folder:
            size = self._drop_torn_line()
            with self._current.open("ab") as file:
                file.write(lines)
                file.flush()
                os.fsync(file.fileno())
            if not size:
                os.fsync(folder)
            if size + len(lines) >= seal_bytes:
                self._seal(folder)

    def seal(self, older_than: float = 0) -> None:
        with self._locked() as folder:
            if self._drop_torn_line() and self._age() >= older_than:
                self._seal(folder)

    def sealed(self) -> list[Path]:
        """The sealed files, oldest first."""
        return sorted(self._folder.glob("*.sealed"))

    def _seal(self, folder: int) -> None:
        # The names must rise even when the clock is set back.
        newest = max((int(path.stem) for path in self.sealed()), default=0)
        self._current.rename(self._folder / f"{max(time.time_ns(), newest + 1):020d}.sealed")
        os.fsync(folder)

    def _age(self) -> float:
        with self._current.open("rb") as file:
            first = read_delivery(file.readline())
        return abs((datetime.now(UTC) - first.at).total_seconds()) if first else float("inf")

    def _drop_torn_line(self) -> int:
        """Cut off a line that a crash tore, which was never acknowledged. Gives the size left."""
        if not self._current.exists() or not (size := self._current.stat().st_size):
            return 0
        with self._current.open("r+b") as file:
            if os.pread(file.fileno(), 1, size - 1) == b"\n":
                return size
            with mmap.mmap(file.fileno(), size, access=mmap.ACCESS_COPY) as content:
                end = content.rfind(b"\n") + 1
            return file.truncate(end)

    @contextmanager
    def _locked(self) -> Iterator[int]:
        folder = os.open(self._folder, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            yield folder
        finally:
            os.close(folder)
