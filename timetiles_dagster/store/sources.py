"""What is remembered about each source. Whoever writes holds the source's lock."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from timetiles_dagster.domain.model import Model
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.tables import arrivals, deliveries, now, source_states


class SourceState(Model):
    pulled_at: datetime | None = None
    failing_since: datetime | None = None
    error: str | None = None
    request_digest: str | None = None
    validators: dict[str, str] = {}
    """The ETag and Last-Modified that the request with that digest last got."""
    validators_are_enough: bool = False
    """Whether the feed cannot gain a page while they stay the same."""
    last_segment: str | None = None
    """The sealed spool file that was received last, in case deleting it was cut off."""
    checked_deadline: datetime | None = None
    is_overdue: bool = False
    late_for: datetime | None = None
    late_until: datetime | None = None
    """Arrivals up to here made up for the deadline `late_for`, and do not count for the next."""


class SourceRecord:
    def __init__(self, db: Database, name: str) -> None:
        self._db, self._name = db, name

    def state(self) -> SourceState:
        query = sa.select(source_states.c.state).where(source_states.c.name == self._name)
        return SourceState.model_validate(self._db.execute(query).scalar() or {})

    def update(self, **changes: Any) -> None:
        with self._db.transaction():
            state = self.state().model_copy(update=changes)
            self._db.upsert(source_states, {"name": self._name, "state": state})

    def note_quiet_arrival(self) -> None:
        """The source answered that it has nothing new."""
        self._db.execute(arrivals.insert().values(source=self._name, name=""))

    def first_arrival_after(self, moment: datetime) -> datetime | None:
        since = arrivals.c.source == self._name, arrivals.c.arrived_at > moment
        found: datetime | None = self._db.execute(
            sa.select(sa.func.min(arrivals.c.arrived_at)).where(*since)
        ).scalar()
        return found

    def known_deliveries(self, digests: Collection[str]) -> set[str]:
        wanted = deliveries.c.source == self._name, deliveries.c.digest.in_(digests)
        return set(self._db.execute(sa.select(deliveries.c.digest).where(*wanted)).scalars())

    def add_deliveries(self, digests: Collection[str]) -> None:
        if digests:
            insert = deliveries.insert().values(source=self._name, received_at=now())
            self._db.execute(insert, [{"digest": digest} for digest in digests])


def forget_deliveries(db: Database, before: datetime) -> int:
    return db.execute(deliveries.delete().where(deliveries.c.received_at < before)).rowcount
