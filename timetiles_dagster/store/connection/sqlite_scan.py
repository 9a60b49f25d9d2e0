"""Many rows out of SQLite as one text for each column, with no Python object for any cell."""

import sqlite3
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import polars as pl
import sqlalchemy as sa
from sqlalchemy.exc import DataError
from sqlalchemy.sql import visitors

from timetiles_dagster.domain.threads import read_ahead
from timetiles_dagster.domain.values.cells import only_where, patch
from timetiles_dagster.store.connection.bulk import with_times
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.tables import Document

_SEPARATOR = "\x1f"
"""No number, time or JSON text holds it."""
_ROWID = sa.literal_column("rowid", sa.Integer)
_SCALE = 2.0**55
"""Any double from 1/8 up to 256, times this, is a whole number of 64 bits."""


def scan(
    db: Database,
    columns: Sequence[sa.Column[Any]],
    schema: pl.Schema,
    conditions: Sequence[sa.ColumnElement[bool]],
    batch_rows: int,
) -> Iterator[pl.DataFrame]:
    """The rows, in their order on disk. Meanwhile, nothing else may use the connection."""
    db.cursor().connection.create_function("exact", 1, repr, deterministic=True)
    # Each page is read once.
    db.connection.exec_driver_sql("PRAGMA cache_size = -2048")
    # Any other condition would fetch each row in an index's order, which is a page for each.
    indexed = sa.and_(*(each for each in conditions if _is_indexed(each, columns[0].table)))
    found = db.execute(sa.select(_ROWID // batch_rows).where(indexed).distinct())
    blocks = _Blocks(db, dict(zip(schema, columns, strict=True)), sa.and_(*conditions), indexed)
    starts = sorted(number * batch_rows for number in found.scalars())
    for block in read_ahead(each for at in starts for each in blocks.fetch(at, batch_rows)):
        cells = {
            name: _cells(column, block.joined[name], kind)
            if name in block.joined
            else _repeated(block.shared[name], kind, block.height)
            for (name, kind), column in zip(schema.items(), columns, strict=True)
        }
        yield with_times(pl.DataFrame(cells), schema)


def _is_indexed(condition: sa.ColumnElement[bool], table: sa.Table) -> bool:
    named = {each.name for each in visitors.iterate(condition) if isinstance(each, sa.Column)}
    indexes = [table.primary_key.columns, *(each.columns for each in table.indexes)]
    return any(named <= set(columns.keys()) for columns in indexes)


class _Block(NamedTuple):
    height: int
    joined: dict[str, bytes | None]
    shared: dict[str, Any]


class _Blocks:
    """Most columns have one value throughout, and checking that costs far less than fetching it."""

    def __init__(
        self,
        db: Database,
        columns: dict[str, sa.Column[Any]],
        wanted: sa.ColumnElement[bool],
        indexed: sa.ColumnElement[bool],
    ) -> None:
        self._db, self._columns = db, columns
        self._stored = {n: sa.type_coerce(c, sa.types.NullType()) for n, c in columns.items()}
        # Behind IS, the condition cannot lead the planner from the block to an index.
        self._wanted = wanted.is_(sa.true())
        first = db.execute(sa.select(*self._stored.values()).where(indexed).limit(1)).first()
        self._shared = dict(zip(columns, first, strict=True)) if first else {}

    def fetch(self, start: int, size: int) -> Iterator[_Block]:
        shared, count = self._shared, sa.func.count()
        varying = [name for name in self._columns if name not in shared]
        others = (count.filter(self._stored[n].is_distinct_from(v)) for n, v in shared.items())
        texts = (sa.cast(_joined(self._columns[name]), sa.LargeBinary) for name in varying)
        within = _ROWID.between(start, start + size - 1), self._wanted
        try:
            height, *found = self._db.execute(
                sa.select(count, *others, *texts).where(*within)
            ).one()
        except DataError as error:
            if size == 1 or getattr(error.orig, "sqlite_errorcode", 0) != sqlite3.SQLITE_TOOBIG:
                raise
            yield from self.fetch(start, size // 2)
            yield from self.fetch(start + size // 2, size - size // 2)
            return
        differing, joined = found[: len(shared)], found[len(shared) :]
        if any(differing):
            self._shared = {n: shared[n] for n, d in zip(shared, differing, strict=True) if not d}
            yield from self.fetch(start, size)
        elif height:
            yield _Block(height, dict(zip(varying, joined, strict=True)), shared)


def _is_free_text(column: sa.Column[Any]) -> bool:
    return isinstance(column.type, sa.Text) and column.type is not Document


def _joined(column: sa.Column[Any]) -> sa.ColumnElement[Any]:
    if _is_free_text(column):
        return sa.func.json_group_array(column)
    value: sa.ColumnElement[Any] = column
    if isinstance(column.type, sa.Double):
        # SQLite's own decimals are not exact. A call of Python is, but it is slow.
        value = sa.case(
            (column.is_(None), sa.null()),
            (sa.func.abs(column).between(0.125, 255), sa.cast(column * _SCALE, sa.Integer)),
            (column == sa.cast(column, sa.Integer), sa.func.printf("%d.0", column)),
            else_=sa.func.exact(column),
        )
    return sa.func.group_concat(sa.func.ifnull(value, ""), _SEPARATOR)


def _repeated(value: Any, kind: pl.DataType, height: int) -> pl.Series:
    """Times stay text."""
    return (
        pl.Series([value]).cast(pl.String if kind.is_temporal() else kind).new_from_index(0, height)
    )


def _cells(column: sa.Column[Any], joined: bytes | None, kind: pl.DataType) -> pl.Series:
    """Times stay text."""
    whole = pl.Series([joined or b""]).cast(pl.String)
    if _is_free_text(column):
        return whole.str.json_decode(pl.List(pl.String)).explode()
    cells = whole.str.split(_SEPARATOR).explode()
    cells = only_where(cells != "", cells)
    if kind == pl.Float64:
        scaled = cells.cast(pl.Int64, strict=False) / _SCALE
        return patch(scaled, scaled.is_null() & cells.is_not_null(), cells, lambda c: c.cast(kind))
    if kind == pl.Boolean:
        return cells != "0"
    return cells if kind.is_temporal() else cells.cast(kind)
