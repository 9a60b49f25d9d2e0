"""Deleted rows stay in a database's files until their space is used again. This ends that."""

import sqlite3
import time
from collections.abc import Iterable
from contextlib import closing

import sqlalchemy as sa

from timetiles_dagster.domain.errors import UsageError

WRITER_SECONDS = 600
READER_SECONDS = 30


def compact(connection: sa.Connection, tables: Iterable[str]) -> None:
    """SQLite writes its whole file anew. PostgreSQL frees these tables' dead rows."""
    if connection.dialect.name == "postgresql":
        # The planner's statistics quote values too. FULL would lock every reader out.
        connection.exec_driver_sql(f"VACUUM (ANALYZE) {', '.join(tables)}")
    elif connection.dialect.name == "sqlite":
        with _beside(connection, WRITER_SECONDS) as own:
            own.execute("VACUUM")
        empty_journal(connection)


def empty_journal(connection: sa.Connection) -> None:
    """SQLite's write-ahead log holds earlier versions of pages."""
    if connection.dialect.name != "sqlite":
        return
    deadline = time.monotonic() + READER_SECONDS
    # Each try is short, as it holds writers up while it waits for readers.
    with _beside(connection, 1) as own:
        while own.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            if time.monotonic() > deadline:
                raise UsageError(
                    f"A program keeps reading {connection.engine.url.database}, so deleted rows "
                    "are still in that file. Close it, and then run this again."
                )
            time.sleep(0.1)


def _beside(connection: sa.Connection, timeout: float) -> closing[sqlite3.Connection]:
    """A second connection to the same file, which is in no transaction."""
    return closing(sqlite3.connect(connection.engine.url.database or "", timeout))
