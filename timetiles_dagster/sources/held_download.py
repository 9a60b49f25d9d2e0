"""A download on disk, from its first byte to its receipt. The server may have no copy left."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import msgspec

from timetiles_dagster.settings.home import Home, sync_folder
from timetiles_dagster.sources.sftp import RemoteFile


class HeldDownload:
    """A source has one at a time, under its lock."""

    def __init__(self, home: Home, source: str) -> None:
        self._folder = home.spool / source
        self.path, self._label = self._folder / "download", self._folder / "download.json"

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        self._folder.mkdir(exist_ok=True)
        try:
            with self.path.open("wb") as copy:
                yield copy
                copy.flush()
                os.fsync(copy.fileno())
        except BaseException:
            self.clear()
            raise

    def complete(self, file: RemoteFile) -> None:
        with self._label.open("wb") as label:
            label.write(msgspec.json.encode(file))
            label.flush()
            os.fsync(label.fileno())
        sync_folder(self._folder)
        sync_folder(self._folder.parent)

    def file(self) -> RemoteFile | None:
        """What is held, if all of it came."""
        with suppress(FileNotFoundError, msgspec.DecodeError):
            return msgspec.json.decode(self._label.read_bytes(), type=RemoteFile)
        return None

    def set_aside(self) -> Path:
        return self.path.rename(self._folder / f"cut-short-{time.time_ns()}")

    def clear(self) -> None:
        self._label.unlink(missing_ok=True)
        self.path.unlink(missing_ok=True)
