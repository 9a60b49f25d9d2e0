"""A download on disk, from its first byte to its receipt. The server may have no copy left."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote, unquote

import msgspec

from timetiles_dagster.settings.home import Home, sync_folder
from timetiles_dagster.sources.sftp import RemoteFile
from timetiles_dagster.store.disk import is_full_disk


class HeldDownload:
    """A source's download on disk. It has one at a time, under its lock."""

    def __init__(self, home: Home, source: str) -> None:
        self._folder = home.spool / source
        self.path, self._label = self._folder / "download", self._folder / "download.json"

    @contextmanager
    def open(self, name: str) -> Iterator[BinaryIO]:
        """The file to write to. What came before a fault is kept until it is sent again."""
        self._folder.mkdir(exist_ok=True)
        try:
            with self.path.open("w+b") as copy:
                yield copy
                copy.flush()
                os.fsync(copy.fileno())
        except BaseException as error:
            if not is_full_disk(error):
                self.keep_part(name)
            self.clear()
            raise
        self._part(name).unlink(missing_ok=True)

    def keep_part(self, name: str) -> None:
        part = self._part(name)
        if self.path.stat().st_size > (part.stat().st_size if part.exists() else 0):
            self.path.rename(part)

    def has_parts(self) -> bool:
        return any(self._folder.glob("part-*"))

    def orphans(self, listed: Iterable[str]) -> Iterator[tuple[str, Path]]:
        """The name of each file that went before it came whole, and where its part now stays."""
        expected = set(map(self._part, listed))
        for part in sorted(set(self._folder.glob("part-*")) - expected):
            name = part.name.removeprefix("part-")
            yield unquote(name), part.rename(self._folder / f"cut-short-{time.time_ns()}-{name}")

    def _part(self, name: str) -> Path:
        return self._folder / f"part-{quote(name, safe='')[-200:]}"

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

    def clear(self) -> None:
        self._label.unlink(missing_ok=True)
        self.path.unlink(missing_ok=True)
