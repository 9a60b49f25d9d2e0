"""Dagster's PostgreSQL storage. Its own logs in, and so starts a backend, for each statement."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

import sqlalchemy as sa
from dagster_postgres import DagsterPostgresStorage

TABLES = {"runs", "instance_info", "event_logs", "instigators"}


@lru_cache(maxsize=4)
def _engine(url: str) -> sa.Engine:
    """It outlives an instance, of which each sensor tick opens one, with what it has compiled."""
    return sa.create_engine(
        url, isolation_level="AUTOCOMMIT", pool_size=1, max_overflow=-1, pool_pre_ping=True
    )


class PostgresStorage(DagsterPostgresStorage):
    def __init__(self, url: str, inst_data: Any = None) -> None:
        self._engine, has_tables = _engine(url), False
        # In an outage, Dagster's own look at the tables tries again.
        with suppress(sa.exc.DBAPIError):
            has_tables = TABLES.issubset(sa.inspect(self._engine).get_table_names())
        super().__init__(url, should_autocreate_tables=not has_tables, inst_data=inst_data)
        for part in (self._run_storage, self._event_log_storage, self._schedule_storage):
            part._engine = self._engine
        # An instance disposes of its storage's parts, and never of the whole.
        self._run_storage.dispose = self._engine.dispose  # type: ignore[method-assign]

    @classmethod
    def from_config_value(cls, inst_data: Any, config_value: Any) -> "PostgresStorage":
        return cls(config_value["postgres_url"], inst_data)
