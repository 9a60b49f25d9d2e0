"""The index on time is built after a load that doubles the table, as that is quicker."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from timetiles_dagster.domain.threads import THREADS
from timetiles_dagster.store.alerts import Alerts
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.connection.locks import Locks
from timetiles_dagster.store.connection.outages import cause_of
from timetiles_dagster.store.tables import TIME_INDEX, events

LOCK = "time index"
LEAST_ROWS = 200_000


@contextmanager
def deferred_time_index(db: Database, locks: Locks, rows: int) -> Iterator[None]:
    """Load `rows` without the index, if that pays. After a crash, the next change builds it."""
    with ExitStack() as stack:
        if rows >= LEAST_ROWS and not db.has_rows(events, beyond=rows) and locks.try_take(LOCK):
            stack.callback(locks.release, LOCK)
            # On PostgreSQL any open query refuses this, and the load then keeps the index.
            _attempt(db, sa.schema.DropIndex(TIME_INDEX, if_exists=True), wait="200ms")
        yield
    if not _exists(db) and locks.try_take(LOCK):
        try:
            _build(db)
        finally:
            locks.release(LOCK)


def _build(db: Database) -> None:
    # SQLite hands a part to its sorting threads whenever the cache is full.
    with db.pragmas(threads=THREADS, cache_size=-4096):
        cause = _attempt(db, sa.schema.CreateIndex(TIME_INDEX, if_not_exists=True), wait="20s")
    if cause:
        Alerts(db).raise_once(
            f"time index {cause}",
            "Queries by time are slow for now",
            f"The index {TIME_INDEX.name} could not be built: {cause}. All events are in, and "
            "each import tries again.",
        )


def _exists(db: Database) -> bool:
    query = "SELECT 1 FROM sqlite_master WHERE name = :name"
    if db.is_postgresql:
        query = "SELECT to_regclass(:name)"
    return bool(db.execute(sa.text(query), {"name": str(TIME_INDEX.name)}).scalar())


def _attempt(db: Database, statement: sa.Executable, wait: str) -> str | None:
    """Gives the cause if it fails."""
    try:
        with db.transaction():
            if db.is_postgresql:
                db.execute(sa.text(f"SET LOCAL lock_timeout = '{wait}'"))
            db.execute(statement)
    except DBAPIError as error:
        if error.connection_invalidated:
            raise
        return cause_of(error)
    return None
