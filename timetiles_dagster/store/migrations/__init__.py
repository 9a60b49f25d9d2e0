"""Alembic scripts. A script is named after its revision: `0001_…`."""
