"""What the modules of the single tables have in common."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

import sqlalchemy as sa

from timetiles_dagster.domain.model import Model
from timetiles_dagster.store.connection.database import Database

R = TypeVar("R", bound=Model)
T = TypeVar("T")

IDS_PER_STATEMENT = 10_000


class Records(Generic[R]):
    """The rows of one table, as typed values."""

    table: sa.Table
    record: type[R]
    state_columns: ClassVar[frozenset[str]] = frozenset()
    """Those that `update` does not write."""

    def __init__(self, db: Database) -> None:
        self.db = db

    def select(self) -> sa.Select[Any]:
        return sa.select(self.table).order_by(self.table.c.id)

    def fetch(self, query: sa.Select[Any]) -> list[R]:
        return [self.record.model_validate(dict(row)) for row in self.db.execute(query).mappings()]

    def where(self, *conditions: sa.ColumnElement[bool]) -> list[R]:
        return self.fetch(self.select().where(*conditions))

    def first(self, *conditions: sa.ColumnElement[bool]) -> R | None:
        return next(iter(self.fetch(self.select().where(*conditions).limit(1))), None)

    def latest(self, count: int, *conditions: sa.ColumnElement[bool]) -> list[R]:
        newest_first = self.select().order_by(None).order_by(self.table.c.id.desc())
        return self.fetch(newest_first.where(*conditions).limit(count))

    def find(self, number: int) -> R | None:
        # A number that somebody typed may be too large for the column.
        return self.first(self.table.c.id == number) if 0 < number < 2**31 else None

    def get(self, number: int) -> R:
        [found] = self.where(self.table.c.id == number)
        return found

    def add(self, **values: Any) -> R:
        insert = self.table.insert().values(values).returning(self.table.c.id)
        return self.get(self.db.execute(insert).scalar_one())

    def update(self, number: int, /, **values: Any) -> None:
        assert self.state_columns.isdisjoint(values), "Only `state` changes these."
        self._write(number, values)

    def _write(self, number: int, values: Mapping[str, Any]) -> None:
        self.db.execute(self.table.update().where(self.table.c.id == number).values(dict(values)))

    def delete(self, number: int) -> None:
        self.db.execute(self.table.delete().where(self.table.c.id == number))


def in_parts(ids: Sequence[T]) -> Iterable[Sequence[T]]:
    return (ids[at : at + IDS_PER_STATEMENT] for at in range(0, len(ids), IDS_PER_STATEMENT))
