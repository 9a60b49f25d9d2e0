"""Transactions that are written side by side, and committed in order.

PostgreSQL gives each connection one core, so two load twice as fast as one. SQLite has one writer,
but a second connection can meanwhile copy its log into the database.
"""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from typing import Self

from timetiles_dagster.store.connection.database import Database

CONNECTIONS = 2
LONGEST_LOG_BYTES = 256 << 20

Work = Callable[[Database], None]


class ParallelWrites:
    def __init__(self, db: Database, *, has_several: bool) -> None:
        self._db = db
        self._is_parallel = db.is_postgresql and has_several
        self._checkpoints_aside = has_several and not db.is_postgresql
        self._checkpoint: Future[int] | None = None
        self._under_way: deque[tuple[Future[None], Database]] = deque()
        self._stack = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            connections = range(CONNECTIONS if self._is_parallel else self._checkpoints_aside)
            self._idle = [
                stack.enter_context(closing(Database(self._db.home))) for _ in connections
            ]
            if self._checkpoints_aside:
                # The log starts over only if the writer finds it all copied, so it too copies.
                pages = LONGEST_LOG_BYTES // self._db.pragma("page_size")
                stack.enter_context(self._db.pragmas(wal_autocheckpoint=pages))
            self._pool = stack.enter_context(ThreadPoolExecutor(CONNECTIONS))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_error: object) -> None:
        with self._stack:
            while self._under_way and kind is None:
                self._await_oldest()

    def submit(self, write: Work, conclude: Work) -> None:
        """One transaction. `conclude` runs once all earlier ones have committed, or not at all.

        The writes must not touch the same rows.
        """
        if not self._is_parallel:
            _transact(self._db, write, conclude, None)
            if self._checkpoints_aside and (self._checkpoint is None or self._checkpoint.done()):
                # If it fails, all stays in the log, where it is as safe.
                self._checkpoint = self._pool.submit(self._idle[0].pragma, "wal_checkpoint")
            return
        if not self._idle:
            self._await_oldest()
        connection, previous = self._idle.pop(), self._under_way[-1][0] if self._under_way else None
        self._under_way.append(
            (self._pool.submit(_transact, connection, write, conclude, previous), connection)
        )

    def _await_oldest(self) -> None:
        done, connection = self._under_way.popleft()
        done.result()
        self._idle.append(connection)


def _transact(db: Database, write: Work, conclude: Work, previous: Future[None] | None) -> None:
    with db.transaction():
        write(db)
        if previous:
            previous.result()
        conclude(db)
