"""What TimeTiles needs of a database. It refuses to run on one that falls short."""

import sqlite3

import sqlalchemy as sa

from timetiles_dagster.domain.errors import UsageError

OLDEST_SQLITE = (3, 35)
"""The first with RETURNING."""


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        found, needed = (
            ".".join(map(str, v)) for v in (sqlite3.sqlite_version_info, OLDEST_SQLITE)
        )
        raise UsageError(
            f"This Python has SQLite {found}, which is too old: TimeTiles needs {needed} or later. "
            "Use a newer Python or system, or set TIMETILES_DATABASE_URL to use PostgreSQL."
        )


def check_own_session(connection: sa.Connection) -> None:
    """Locks belong to the server's session, so each connection must keep one for itself."""
    session = _session(connection)
    # A pooler makes up the number that it announces, so an equal one means that there is none.
    driver = connection.connection.driver_connection
    if driver and session == driver.info.backend_pid:
        return
    with connection.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as other:
        # A pooler that hands sessions out in turn changes ours. One that hands out the last used
        # gives it to the other connection, whose open transaction keeps it.
        # Once is not enough, as a pool that is growing can pass by chance.
        is_own = True
        for _ in range(3):
            is_own = is_own and _session(connection) == session
            other.exec_driver_sql("BEGIN")
            is_own = is_own and _session(other) != session == _session(connection)
            other.exec_driver_sql("ROLLBACK")
    if not is_own:
        raise UsageError(
            "TIMETILES_DATABASE_URL leads to a pooler in transaction mode, behind "
            "which locks do not lock. Connect to PostgreSQL directly, or in session mode."
        )


def _session(connection: sa.Connection) -> int:
    return int(connection.exec_driver_sql("SELECT pg_backend_pid()").scalar_one())
