"""Dagster's SQLite storage. Its own makes an engine, and ends a journal, for each statement."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import dagster as dg
import sqlalchemy as sa

from timetiles_dagster.orchestration.internals import (
    DagsterSqliteStorage,
    SqliteEventLogStorage,
    SqliteRunStorage,
    SqliteScheduleStorage,
)

BUSY_SECONDS = 30
INDEX = "index"
VERSIONS = "alembic_version"
OPEN_CURSORS = "cursors"


@lru_cache(maxsize=16)
def _engine(path: Path, synchronous: str = "FULL") -> sa.Engine:
    """It outlives an instance, of which each sensor tick opens one, with what it has compiled."""
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        connect_args={"timeout": BUSY_SECONDS},
        pool_size=2,
        max_overflow=-1,
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _entry: object) -> None:
        connection.execute(f"PRAGMA synchronous = {synchronous}")

    @sa.event.listens_for(engine, "before_cursor_execute")
    def note_cursor(connection: sa.Connection, cursor: sqlite3.Cursor, *_rest: object) -> None:
        connection.info.setdefault(OPEN_CURSORS, []).append(cursor)

    @sa.event.listens_for(engine, "reset")
    def close_cursors(_connection: object, entry: Any, _state: object) -> None:
        # One that is half read would hold the connection's next user to an old state of the file.
        for cursor in entry.info.pop(OPEN_CURSORS, ()) if entry else ():
            cursor.close()

    return engine


def _is_set_up(engine: sa.Engine) -> bool:
    """Dagster writes the version last. Its own check loads all of its migrations."""
    with suppress(sa.exc.OperationalError), engine.connect() as connection:
        return bool(connection.exec_driver_sql(f"SELECT * FROM {VERSIONS}").all())
    return False


class _OneFile:
    def __init__(self, path: Path, stock: Any) -> None:
        self._engine = _engine(path)
        if not (path.exists() and _is_set_up(self._engine)):
            self._engine.dispose()
            stock.from_local(str(path.parent))
        stock.__init__(self, f"sqlite:///{path}")

    @contextmanager
    def connect(self) -> Iterator[sa.Connection]:
        with self._engine.begin() as connection:
            yield connection


class _Schedules(_OneFile, SqliteScheduleStorage):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "schedules.db", SqliteScheduleStorage)


class _Runs(_OneFile, SqliteRunStorage):
    def __init__(self, folder: Path, schedules: _Schedules) -> None:
        super().__init__(folder / "runs.db", SqliteRunStorage)
        self._schedules = schedules

    def dispose(self) -> None:
        """An instance forgets to dispose of its schedules' storage."""
        for storage in (self, self._schedules):
            storage._engine.dispose()


class _Events(SqliteEventLogStorage):
    """Each run has a file for its log. What concerns assets is in the index as well."""

    def __init__(self, folder: Path) -> None:
        self._index = _engine(folder / f"{INDEX}.db")
        self._last_log: sa.Engine | None = None
        super().__init__(str(folder))

    @contextmanager
    def _connect(self, shard: str) -> Iterator[sa.Connection]:
        with self._db_lock, self._engine_of(shard).begin() as connection:
            yield connection

    def _engine_of(self, shard: str) -> sa.Engine:
        if shard == INDEX:
            if INDEX not in self._initialized_dbs and not _is_set_up(self._index):
                self._initdb(self._index)
            self._initialized_dbs.add(INDEX)
            return self._index
        path = Path(self.path_for_shard(shard))
        # A power cut can cost a log its last lines. The run's status and assets are not in it.
        engine = _engine(path, "NORMAL")
        if engine is not self._last_log or not path.exists():
            if self._last_log:
                self._last_log.dispose()
            self._last_log = None
            if not _is_set_up(engine):
                _copy_tables(self._engine_of(INDEX), engine)
            self._last_log = engine
        return engine

    def store_event(self, event: dg.EventLogEntry) -> None:
        super().store_event(event)
        # The UI follows a run by watching this file, and the event is only in its journal yet.
        with suppress(FileNotFoundError):
            os.utime(self.path_for_shard(event.run_id))

    def has_table(self, table_name: str) -> bool:
        with self._index.connect() as connection:
            return sa.inspect(connection).has_table(table_name)

    def dispose(self) -> None:
        super().dispose()
        for engine in filter(None, (self._last_log, self._index)):
            engine.dispose()


def _copy_tables(index: sa.Engine, log: sa.Engine) -> None:
    """Empty, and in one transaction. Dagster takes a commit for each, and then runs Alembic."""
    own = "SELECT name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY rowid"
    with index.connect() as connection:
        statements = connection.exec_driver_sql(own).all()
        versions = connection.exec_driver_sql(f"SELECT * FROM {VERSIONS}").all()
    with log.begin() as connection:
        _start_journal(connection)
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        present = set(connection.exec_driver_sql(own).scalars())
        for name, statement in statements:
            if name not in present:
                connection.exec_driver_sql(statement)
        insert = f"INSERT OR IGNORE INTO {VERSIONS} VALUES (?)"
        connection.exec_driver_sql(insert, list(map(tuple, versions)))


def _start_journal(connection: sa.Connection) -> None:
    """Of two who do this at once, SQLite refuses one without waiting."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL").all()
            return
        except sa.exc.OperationalError as error:
            if "database is locked" not in str(error) or time.monotonic() > deadline:
                raise
        time.sleep(0.01)


class SqliteStorage(DagsterSqliteStorage):
    def __init__(self, base_dir: str, inst_data: Any = None) -> None:
        folder = Path(base_dir).absolute()
        self.base_dir, self._inst_data = base_dir, inst_data
        self._schedule_storage = schedules = _Schedules(folder / "schedules")
        self._run_storage = _Runs(folder / "history", schedules)
        self._event_log_storage = _Events(folder / "history" / "runs")
        # Not the parent's, which would open all three in its own way.
        super(DagsterSqliteStorage, self).__init__()  # type: ignore[no-untyped-call]

    @classmethod
    def from_config_value(cls, inst_data: Any, config_value: Any) -> "SqliteStorage":
        return cls(config_value["base_dir"], inst_data)
