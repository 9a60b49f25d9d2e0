"""One connection, with explicit transactions."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import pydantic_core
import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError, PendingRollbackError, SQLAlchemyError

from timetiles_dagster.domain.errors import DatabaseUnreachableError
from timetiles_dagster.settings.home import Home
from timetiles_dagster.store.url import POSTGRESQL, database_url, describe

SQLITE_WAIT_SECONDS = 600
SQLITE_PRAGMAS = ("foreign_keys = ON", "synchronous = FULL", "cache_size = -131072")
POSTGRESQL_OPTIONS = {"connect_timeout": 10, "client_encoding": "utf8", "keepalives_idle": 60}


class Database:
    """It never reconnects: PostgreSQL's locks end with the connection, so the work must too."""

    def __init__(self, home: Home) -> None:
        url = database_url(home)
        self.home = home
        self.is_postgresql = url.drivername == POSTGRESQL
        self._depth = 0
        self._engine = sa.create_engine(
            url,
            poolclass=sa.NullPool,
            hide_parameters=True,
            json_serializer=lambda value: pydantic_core.to_json(value).decode(),
            connect_args=(
                {key: value for key, value in POSTGRESQL_OPTIONS.items() if key not in url.query}
                if self.is_postgresql
                else {"timeout": SQLITE_WAIT_SECONDS}
            ),
        )
        try:
            self.connection = self._engine.connect().execution_options(isolation_level="AUTOCOMMIT")
            for pragma in () if self.is_postgresql else SQLITE_PRAGMAS:
                self.connection.exec_driver_sql(f"PRAGMA {pragma}")
        except DBAPIError as error:
            advice = (
                "Check that the server runs and that TIMETILES_DATABASE_URL is right."
                if self.is_postgresql
                else "Check the file, or restore it from a backup."
            )
            message = f"Cannot reach {describe(url)}: {cause_of(error)}. {advice}"
            raise DatabaseUnreachableError(message) from None

    def close(self) -> None:
        with suppress(SQLAlchemyError):
            self.connection.close()

    def execute(
        self, statement: sa.Executable, parameters: Any = None
    ) -> sa.CursorResult[*tuple[Any, ...]]:
        return self.connection.execute(statement, parameters)

    def cursor(self) -> Any:
        """The driver's own cursor, for bulk work inside a transaction."""
        return self.connection.connection.cursor()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """An inner transaction is part of the outer one."""
        outermost = self._depth == 0
        if outermost:
            # SQLite fails at once, without waiting, when a reader turns into a writer.
            self.connection.exec_driver_sql("BEGIN" if self.is_postgresql else "BEGIN IMMEDIATE")
        self._depth += 1
        try:
            yield
            if outermost:
                self.connection.exec_driver_sql("COMMIT")
        except BaseException:
            if outermost:
                with suppress(SQLAlchemyError):
                    self.connection.exec_driver_sql("ROLLBACK")
            raise
        finally:
            self._depth -= 1

    def stream(self, query: sa.Executable, size: int) -> Iterator[Sequence[sa.Row[Any]]]:
        """One snapshot of the committed rows, `size` at a time."""
        with self._engine.connect() as reader:
            yield from reader.execution_options(yield_per=size).execute(query).partitions(size)


def cause_of(error: BaseException) -> str:
    """The driver's first line, without the statement."""
    return str(getattr(error, "orig", error)).strip().partition("\n")[0].rstrip(".")


def is_outage(error: BaseException) -> bool:
    """Whether the database was down, locked or full, which is no fault of any file."""
    if isinstance(error, DatabaseUnreachableError | PendingRollbackError):
        return True
    cause = error.orig if isinstance(error, DBAPIError) else error
    if isinstance(cause, sqlite3.OperationalError):
        troubles = ("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY")
        return cause.sqlite_errorname.startswith(troubles)
    if not type(cause).__module__.startswith("psycopg2"):
        return False
    # No code means a lost connection. The others: connection, read-only, resources, shutdown.
    code = getattr(cause, "pgcode", None)
    if code is None:
        return type(cause).__name__ in ("OperationalError", "InterfaceError")
    return bool(code.startswith(("08", "25006", "53", "57P")))
