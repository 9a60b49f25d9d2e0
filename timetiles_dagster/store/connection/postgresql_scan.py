"""Many rows out of PostgreSQL by COPY, with no Python object for any cell."""

import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from queue import Queue
from threading import Event, Thread
from types import SimpleNamespace
from typing import Any

import polars as pl
import sqlalchemy as sa

from timetiles_dagster.store.connection.bulk import with_times
from timetiles_dagster.store.connection.database import Database

# Text seldom holds these, whereas JSON is full of commas and quotes, which cost time to escape.
_SEPARATOR, _QUOTE = "\x1f", "\x1e"


def scan(
    db: Database,
    columns: Sequence[sa.Column[Any]],
    schema: pl.Schema,
    conditions: Sequence[sa.ColumnElement[bool]],
    batch_rows: int,
) -> Iterator[pl.DataFrame]:
    """The rows, in no order. Unless they are read to the end, the connection can only be closed."""
    query = sa.select(*columns).where(*conditions).compile(db.connection)
    cursor = db.cursor()
    options = f"FORMAT csv, DELIMITER '{_SEPARATOR}', QUOTE '{_QUOTE}'"
    copy = cursor.mogrify(f"COPY ({query}) TO STDOUT ({options})", query.params)
    with closing(_copied(cursor, copy, batch_rows)) as batches:
        yield from (_frame(lines, schema) for lines in batches)


def _copied(cursor: Any, copy: bytes, batch_rows: int) -> Generator[list[bytes], None, None]:
    """The driver cannot be asked for the next rows: it writes them all, so it gets a thread."""
    ready: Queue[list[bytes] | Exception | None] = Queue(1)
    lines: list[bytes] = []
    unwanted = Event()

    def hand_over() -> None:
        if unwanted.is_set():
            raise InterruptedError
        ready.put(lines.copy())
        lines.clear()

    def write(line: bytes) -> None:
        lines.append(line)
        if len(lines) == batch_rows:
            hand_over()

    def run() -> None:
        fault = None
        try:
            cursor.copy_expert(copy, SimpleNamespace(write=write))
            if lines:
                hand_over()
        except Exception as error:
            fault = error
        ready.put(fault)

    # As a daemon, it cannot hold up the exit of a program that has stopped reading.
    Thread(target=run, daemon=True).start()
    item: list[bytes] | Exception | None = []
    try:
        while isinstance(item := ready.get(), list):
            yield item
    finally:
        if isinstance(item, list) and not sys.is_finalizing():
            unwanted.set()
            # The server may be waiting for a lock, or sifting rows.
            with suppress(Exception):
                cursor.connection.cancel()
            while isinstance(ready.get(), list):
                pass
    if item:
        raise item


def _frame(lines: list[bytes], schema: pl.Schema) -> pl.DataFrame:
    # After a header, the start of a first cell cannot be taken for a byte order mark.
    text = b"".join([_SEPARATOR.join(schema).encode() + b"\n", *lines])
    fetched = {name: kind if kind.is_numeric() else pl.String for name, kind in schema.items()}
    found = pl.read_csv(text, schema=fetched, separator=_SEPARATOR, quote_char=_QUOTE)
    truths = (pl.col(name) == "t" for name, kind in schema.items() if kind == pl.Boolean)
    return with_times(found.with_columns(truths), schema)
