"""Alembic's entry point. The caller holds the connection and the transaction."""

from alembic import context

from timetiles_dagster.store.migrate import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
