"""`event_originals`, where a corrected event is as its files give it."""

import polars as pl
import sqlalchemy as sa

from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.corrections import HOLDS
from timetiles_dagster.store.events import EventTable
from timetiles_dagster.store.records import in_parts
from timetiles_dagster.store.tables import corrections, event_originals, events

correction, original = corrections.c, event_originals.c


class Originals(EventTable):
    """Files write here for the `ids`. Each row is then shown in `events`, with its corrections."""

    def __init__(self, db: Database, dataset_id: int) -> None:
        super().__init__(db, dataset_id, event_originals)
        corrected = sa.select(correction.event_id).where(correction.dataset_id == dataset_id, HOLDS)
        self._sources = corrected, sa.select(original.id).where(self._in_dataset)

    def ids(self) -> pl.Series:
        return self._ids(sa.union(*self._sources))

    def take_in(self) -> None:
        """The events that have got their first correction."""
        new = self._ids(sa.except_(*self._sources))
        EventTable(self._db, self._dataset_id, events).copy_to(self, new)

    def unshown(self) -> pl.Series:
        return self._ids(sa.select(original.id).where(self._in_dataset, ~original.is_shown))

    def mark(self, ids: pl.Series, *, is_shown: bool) -> None:
        update = event_originals.update().where(self._in_dataset).values(is_shown=is_shown)
        for part in in_parts(ids.to_list()):
            self._db.execute(update.where(original.id.in_(part)))

    def _ids(self, query: sa.Executable) -> pl.Series:
        return pl.Series("id", self._db.execute(query).scalars().all(), pl.String)
