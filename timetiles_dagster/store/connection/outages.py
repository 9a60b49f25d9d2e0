"""Faults of the storage, for which no file is to blame."""

import sqlite3

from sqlalchemy.exc import DBAPIError, PendingRollbackError

from timetiles_dagster.domain.errors import DatabaseUnreachableError, TimeTilesError
from timetiles_dagster.settings.home import Home
from timetiles_dagster.store.disk import full_disk_in_words, is_full_disk, is_nearly_full

SQLITE_TROUBLES = ("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY")


def cause_of(error: BaseException) -> str:
    """The driver's first line, without the statement."""
    return str(getattr(error, "orig", error)).strip().partition("\n")[0].rstrip(".")


def is_outage(error: BaseException) -> bool:
    """Whether the database was down or locked, or a disk was full."""
    if isinstance(error, DatabaseUnreachableError | PendingRollbackError) or is_full_disk(error):
        return True
    cause = error.orig if isinstance(error, DBAPIError) else error
    if isinstance(cause, sqlite3.OperationalError):
        return cause.sqlite_errorname.startswith(SQLITE_TROUBLES)
    if not _is_postgresql(error):
        return False
    # No code means a lost connection. The others: connection, read-only, resources, shutdown.
    code = getattr(cause, "pgcode", None)
    if code is None:
        # Within a COPY, the driver says no more than the last.
        return type(cause).__name__ in ("OperationalError", "InterfaceError", "DatabaseError")
    return bool(code.startswith(("08", "25006", "53", "57P")))


def outage_in_words(error: BaseException, home: Home) -> str:
    if isinstance(error, DatabaseUnreachableError):
        return str(error)
    if not _is_postgresql(error) and (is_full_disk(error) or is_nearly_full(home.root)):
        return full_disk_in_words(home.root)
    return f"The database failed: {cause_of(error)}."


def in_words(error: Exception, home: Home) -> str | None:
    """The error as people are told of it. None for a fault of the program's own."""
    if isinstance(error, TimeTilesError) and not is_full_disk(error.__cause__):
        return str(error)
    if is_outage(error):
        return f"{outage_in_words(error, home)} Nothing is lost: try again later."
    if isinstance(error, OSError):
        cause = (error.strerror or str(error) or type(error).__name__).rstrip(".")
        return f"{error.filename}: {cause}." if error.filename else f"{cause}."
    return None


def _is_postgresql(error: BaseException) -> bool:
    return type(getattr(error, "orig", error)).__module__.startswith("psycopg2")
