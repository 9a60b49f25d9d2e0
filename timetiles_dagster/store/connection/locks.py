"""Named locks between processes. Each ends with its holder, however that dies."""

import fcntl
import hashlib
import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from timetiles_dagster.store.connection.database import Database

POLL_SECONDS = 0.05
LOCK_FILES = "[0-9a-f]" * 16


class Locks:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._releases: dict[str, Callable[[], object]] = {}

    def holds(self, name: str) -> bool:
        return name in self._releases

    def try_take(self, name: str) -> bool:
        if not self.holds(name):
            digest = hashlib.sha256(f"timetiles {name}".encode()).digest()[:8]
            take = self._take_advisory if self._db.is_postgresql else self._take_file
            if release := take(digest):
                self._releases[name] = release
        return self.holds(name)

    def is_free(self, name: str) -> bool:
        if self.holds(name) or not self.try_take(name):
            return False
        self.release(name)
        return True

    def take(self, name: str, while_waiting: Callable[[], object] = lambda: None) -> None:
        while not self.try_take(name):
            while_waiting()
            time.sleep(POLL_SECONDS)

    def release(self, name: str) -> None:
        if release := self._releases.pop(name, None):
            # A lost connection has released it already.
            with suppress(SQLAlchemyError):
                release()

    def release_all(self) -> None:
        for name in list(self._releases):
            self.release(name)

    @contextmanager
    def held(self, name: str, while_waiting: Callable[[], object] = lambda: None) -> Iterator[None]:
        if self.holds(name):
            yield
            return
        self.take(name, while_waiting)
        try:
            yield
        finally:
            self.release(name)

    def clear_unused(self) -> int:
        """Delete the files of locks that nobody holds. Each is held while it goes."""
        cleared = 0
        for path in self._db.home.locks.glob(LOCK_FILES):
            if release := _lock_file(path):
                try:
                    path.unlink()
                finally:
                    release()
                cleared += 1
        return cleared

    def _take_advisory(self, digest: bytes) -> Callable[[], object] | None:
        number = sa.cast(int.from_bytes(digest, signed=True), sa.BigInteger)
        if not self._db.execute(sa.select(sa.func.pg_try_advisory_lock(number))).scalar():
            return None
        return lambda: self._db.execute(sa.select(sa.func.pg_advisory_unlock(number)))

    def _take_file(self, digest: bytes) -> Callable[[], object] | None:
        return _lock_file(self._db.home.locks / digest.hex())


def _lock_file(path: Path) -> Callable[[], object] | None:
    while True:
        with ExitStack() as stack:
            handle = os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
            stack.callback(os.close, handle)
            try:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return None
            stack.callback(fcntl.flock, handle, fcntl.LOCK_UN)
            # A file that was cleared between the opening and the locking keeps nobody out.
            with suppress(FileNotFoundError):
                if os.path.samestat(os.fstat(handle), path.stat()):
                    return stack.pop_all().close
