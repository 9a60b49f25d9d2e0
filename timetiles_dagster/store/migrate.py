"""Bring the database to the newest format."""

from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.connection.locks import Locks
from timetiles_dagster.store.connection.outages import cause_of, is_outage

SCRIPTS = Path(__file__).with_name("migrations")
# Dagster keeps its own migrations in `alembic_version`.
VERSION_TABLE = "timetiles_version"


def migrate(db: Database, locks: Locks) -> None:
    known = sorted(script.name.partition("_")[0] for script in SCRIPTS.glob("versions/[0-9]*.py"))
    if _version(db) == known[-1]:
        return
    with locks.held("migrations"):
        if _version(db) not in (None, *known):
            raise UsageError("A newer TimeTiles has written to this database. Upgrade TimeTiles.")
        try:
            _upgrade(db)
        except DBAPIError as error:
            if is_outage(error):
                raise
            raise UsageError(
                f"Cannot create the tables: {cause_of(error)}. "
                "Give TimeTiles a database of its own, and the right to create tables in it."
            ) from None


def _version(db: Database) -> str | None:
    if not sa.inspect(db.connection).has_table(VERSION_TABLE):
        return None
    return db.execute(sa.text(f"SELECT version_num FROM {VERSION_TABLE}")).scalar()


def _upgrade(db: Database) -> None:
    # Alembic is slow to import, and seldom needed.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": db.connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    if not db.is_postgresql:
        # Large pages make a bulk load a fifth quicker. The size is fixed with the first write.
        db.connection.exec_driver_sql("PRAGMA page_size = 32768")
        db.connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    with db.transaction():
        command.upgrade(config, "head")
