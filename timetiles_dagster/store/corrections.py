"""`corrections`, and `event_originals`, where a corrected event is as its files give it."""

from collections.abc import Mapping
from datetime import datetime

import polars as pl
import sqlalchemy as sa

from timetiles_dagster.domain.model import Model
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.events import EventTable
from timetiles_dagster.store.records import Records, in_parts
from timetiles_dagster.store.tables import corrections, event_originals, events, now

column, original = corrections.c, event_originals.c
_HOLDS = column.cleared_at.is_(None)


class Correction(Model):
    id: int
    dataset_id: int
    event_id: str
    columns: dict[str, str]
    """The new value of each column of `data`, as JSON text."""
    fields: dict[str, str]
    """The new value of each of the event's own fields, as it was typed."""
    hides: bool
    corrected_by: str
    corrected_at: datetime
    cleared_by: str | None
    cleared_at: datetime | None


class Corrections(Records[Correction]):
    table = corrections
    record = Correction

    def of_dataset(self, dataset_id: int, *, cleared_too: bool = False) -> list[Correction]:
        """Oldest first."""
        return self.where(column.dataset_id == dataset_id, *([] if cleared_too else [_HOLDS]))

    def clear(self, dataset_id: int, event_id: str, by: str) -> None:
        own = corrections.update().filter_by(dataset_id=dataset_id, event_id=event_id)
        self.db.execute(own.where(_HOLDS).values(cleared_by=by, cleared_at=now()))

    def move(self, dataset_id: int, new_ids: Mapping[str, str]) -> None:
        for each in self.of_dataset(dataset_id):
            if each.event_id in new_ids:
                self.update(each.id, event_id=new_ids[each.event_id])


class Originals(EventTable):
    """Files write here for the `ids`. Each row is then shown in `events`, with its corrections."""

    def __init__(self, db: Database, dataset_id: int) -> None:
        super().__init__(db, dataset_id, event_originals)
        corrected = sa.select(column.event_id).where(column.dataset_id == dataset_id, _HOLDS)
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
