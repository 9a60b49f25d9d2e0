"""Transactions that are written side by side, and committed in order.

PostgreSQL gives each connection one core, so two load twice as fast as one.
"""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from typing import Self

from timetiles_dagster.store.connection.database import Database

CONNECTIONS = 2

Work = Callable[[Database], None]


class ParallelWrites:
    def __init__(self, db: Database, *, has_several: bool) -> None:
        self._db = db
        self._is_parallel = db.is_postgresql and has_several
        self._under_way: deque[tuple[Future[None], Database]] = deque()
        self._stack = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            connections = range(CONNECTIONS if self._is_parallel else 0)
            self._idle = [
                stack.enter_context(closing(Database(self._db.home))) for _ in connections
            ]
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
