"""The database, tried in a transaction that is rolled back."""

import os
from contextlib import closing

import sqlalchemy as sa
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy.exc import DBAPIError

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.settings.home import Home
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.connection.outages import cause_of
from timetiles_dagster.store.connection.url import database_url, describe
from timetiles_dagster.store.migrate import SCRIPTS, VERSION_TABLE
from timetiles_dagster.store.tables import metadata

DATABASE_ADVICE = "Check that it can be reached, and that no other program keeps it locked."
SQLITE_ADVICE = "Let this user write to the file and its folder."


def check_database(home: Home) -> str:
    where = describe(database_url(home))
    if home.database_url is None:
        if not home.sqlite_file.exists():
            return f"{where} will be made on first use."
        if not all(os.access(path, os.W_OK) for path in (home.sqlite_file, home.root)):
            raise UsageError(f"Cannot write to {where}. {SQLITE_ADVICE}")
    with closing(Database(home)) as db:
        try:
            return f"{where} can be written to, and {_state(db, where)}."
        except DBAPIError as error:
            advice = (
                "Point TIMETILES_DATABASE_URL at a primary server, and at a user who owns the "
                "database and its tables."
                if db.is_postgresql
                else SQLITE_ADVICE
            )
            raise UsageError(
                f"Cannot use {where}: {cause_of(error)}. {advice} "
                "If it is damaged, restore it from a backup."
            ) from None


def _state(db: Database, where: str) -> str:
    newest, *older = (script.revision for script in ScriptDirectory(str(SCRIPTS)).walk_revisions())
    context = MigrationContext.configure(db.connection, opts={"version_table": VERSION_TABLE})
    version = context.get_current_revision()
    if version == newest:
        _try_writes(db, [table.delete().where(sa.false()) for table in metadata.tables.values()])
        return "its tables are up to date"
    if version not in (None, *older):
        raise UsageError(f"A newer TimeTiles has written to {where}. Upgrade TimeTiles.")
    taken = sorted(metadata.tables.keys() & set(sa.inspect(db.connection).get_table_names()))
    if version is None and taken:
        raise UsageError(
            f'{where} has a table "{taken[0]}" that is not ours. '
            "Give TimeTiles a database of its own."
        )
    _try_writes(db, [sa.text("CREATE TABLE timetiles_doctor (probe INTEGER)")])
    if version is None:
        return "its tables will be made on first use"
    return "the next command will upgrade its tables, so back it up first"


def _try_writes(db: Database, statements: list[sa.Executable]) -> None:
    db.connection.exec_driver_sql("BEGIN")
    for statement in statements:
        db.execute(statement)
    db.connection.exec_driver_sql("ROLLBACK")
