"""One connection, with explicit transactions."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import lru_cache
from typing import Any

import pydantic_core
import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from timetiles_dagster.domain.errors import DatabaseUnreachableError
from timetiles_dagster.settings.home import PRIVATE_FILE, Home
from timetiles_dagster.store.connection.outages import cause_of
from timetiles_dagster.store.connection.requirements import check_own_session, check_sqlite
from timetiles_dagster.store.connection.url import POSTGRESQL, database_url, describe
from timetiles_dagster.store.disk import full_disk_in_words, is_nearly_full

# Each batch inserts with statements of its own, which take megabytes for as long as they are kept.
SQLITE_OPTIONS = {"timeout": 600, "cached_statements": 8}
SQLITE_PRAGMAS = ("foreign_keys = ON", "synchronous = FULL", "cache_size = -65536")
POSTGRESQL_OPTIONS = {"connect_timeout": 10, "client_encoding": "utf8", "keepalives_idle": 60}


@lru_cache(maxsize=4)
def _engine(url: sa.URL) -> sa.Engine:
    """The process's engine. It keeps no connection, but each statement that it has compiled."""
    unstated = {key: value for key, value in POSTGRESQL_OPTIONS.items() if key not in url.query}
    return sa.create_engine(
        url,
        poolclass=sa.NullPool,
        hide_parameters=True,
        json_serializer=lambda value: pydantic_core.to_json(value).decode(),
        connect_args=unstated if url.drivername == POSTGRESQL else SQLITE_OPTIONS,
    )


class Database:
    """A connection. It never reconnects: PostgreSQL's locks end with it, so the work must too."""

    def __init__(self, home: Home) -> None:
        url = database_url(home)
        self.home = home
        self.is_postgresql = url.drivername == POSTGRESQL
        self._depth = 0
        if not self.is_postgresql:
            check_sqlite()
            if not home.sqlite_file.exists():
                # Its journal gets the same permissions.
                home.sqlite_file.touch(PRIVATE_FILE)
        self._engine = _engine(url)
        try:
            self.connection = self._connect()
            for pragma in () if self.is_postgresql else SQLITE_PRAGMAS:
                self.connection.exec_driver_sql(f"PRAGMA {pragma}")
        except DBAPIError as error:
            advice = (
                "Check that the server runs and that TIMETILES_DATABASE_URL is right."
                if self.is_postgresql
                else "Check the file, or restore it from a backup."
            )
            message = f"Cannot reach {describe(url)}: {cause_of(error)}. {advice}"
            if not self.is_postgresql and is_nearly_full(home.root):
                message = full_disk_in_words(home.root)
            raise DatabaseUnreachableError(message) from None

    def _connect(self) -> sa.Connection:
        with ExitStack() as stack:
            connection = stack.enter_context(self._engine.connect())
            connection.execution_options(isolation_level="AUTOCOMMIT")
            if self.is_postgresql:
                check_own_session(connection)
                # Some hosts set it to 0, which rounds each double that is read to 15 digits.
                connection.exec_driver_sql("SET extra_float_digits = 3")
            stack.pop_all()
        return connection

    def close(self) -> None:
        with suppress(SQLAlchemyError):
            self.connection.close()

    def execute(
        self, statement: sa.Executable, parameters: Any = None
    ) -> sa.CursorResult[*tuple[Any, ...]]:
        return self.connection.execute(statement, parameters)

    def has_rows(self, table: sa.Table, *where: sa.ColumnElement[bool], beyond: int = 0) -> bool:
        """Whether more than `beyond` rows match. It counts no further."""
        query = sa.select(1).select_from(table).where(*where).offset(beyond).limit(1)
        return self.execute(query).first() is not None

    def insert(self, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
        """An INSERT that can say what to do `on_conflict`."""
        return postgresql.insert(table) if self.is_postgresql else sqlite.insert(table)

    def upsert(self, table: sa.Table, *rows: Mapping[str, Any]) -> None:
        """Insert the rows. One whose primary key is taken sets its columns in the row there."""
        insert, key = self.insert(table), table.primary_key.columns
        given = {name: insert.excluded[name] for name in rows[0] if name not in key}
        self.execute(insert.on_conflict_do_update(index_elements=key, set_=given), rows)

    def cursor(self) -> Any:
        """The driver's own cursor, for bulk work inside a transaction."""
        return self.connection.connection.cursor()

    def pragma(self, text: str) -> int:
        return int(self.connection.exec_driver_sql(f"PRAGMA {text}").scalar_one())

    @contextmanager
    def pragmas(self, **values: int) -> Iterator[None]:
        """SQLite's settings, for a while. PostgreSQL has none of them."""

        def put(name: str, value: int) -> None:
            self.connection.exec_driver_sql(f"PRAGMA {name} = {value:d}").close()

        with ExitStack() as stack:
            for name, value in () if self.is_postgresql else values.items():
                stack.callback(put, name, self.pragma(name))
                put(name, value)
            yield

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


@contextmanager
def existing_database(home: Home) -> Iterator[Database | None]:
    """The database, for a reader that must make no home and no table. None if there is none."""
    if home.database_url is None and not home.sqlite_file.exists():
        yield None
        return
    with closing(Database(home)) as db:
        yield db if sa.inspect(db.connection).has_table("datasets") else None
