"""Questions to `events` that cost little however many there are."""

from collections.abc import Iterable
from datetime import datetime

import polars as pl
import sqlalchemy as sa

from timetiles_dagster.domain.events.event import EVENT
from timetiles_dagster.domain.events.history import ROW_KEYS
from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.filtering import in_full, shortest
from timetiles_dagster.store.tables import events

SAMPLED = pl.Schema(
    {name: {**EVENT, **ROW_KEYS}[name] for name in ("occurred_at", "id", "job_id", ROW, "data")}
)
MOST_TOLD_APART = 100_000


class EventSamples:
    def __init__(self, db: Database, dataset_id: int) -> None:
        self._db, self._in_dataset = db, events.c.dataset_id == dataset_id

    def period(self) -> tuple[datetime | None, datetime | None]:
        """The first start and the last."""
        # SQLite takes each from the index only if it is asked alone.
        first, last = (
            self._db.execute(sa.select(end(events.c.occurred_at)).where(self._in_dataset)).scalar()
            for end in (sa.func.min, sa.func.max)
        )
        return first, last

    def starting_at(self, times: Iterable[datetime | None], most: int) -> pl.DataFrame:
        """The events of one time after the other, until there are `most`. None is for no date."""
        columns = events.c.id, events.c.job_id, events.c.row_number, sa.cast(events.c.data, sa.Text)
        found: list[tuple[object, ...]] = []
        for time in times:
            query = sa.select(*columns).where(self._in_dataset, _starts_at(time))
            found += [(time, *row) for row in self._db.execute(query.limit(most - len(found)))]
            if len(found) == most:
                break
        return pl.DataFrame(found, SAMPLED, orient="row")

    def are_told_apart_by(self, column: str) -> bool:
        """Whether each event has a value of its own there. Of very many, a draw is asked."""
        # Their ids are hashes, so the first by id come from all files alike.
        drawn = sa.select(events.c.data).where(self._in_dataset).order_by(events.c.id)
        data = drawn.limit(MOST_TOLD_APART).subquery().c.data
        cell = sa.type_coerce(data, sa.JSON)[column].as_string()
        if self._db.is_postgresql:
            cell = cell.collate("C")
        query = sa.select(sa.func.count() == sa.func.count(cell.distinct()))
        return bool(self._db.execute(query).scalar())


def _starts_at(time: datetime | None) -> sa.ColumnElement[bool]:
    if time is None:
        return events.c.occurred_at.is_(None)
    return sa.type_coerce(events.c.occurred_at, sa.Text).between(shortest(time), in_full(time))
