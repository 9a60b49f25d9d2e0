"""`geocodes` and `geocoder_usage`. Whoever writes holds the provider's lock."""

import hashlib
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.tables import geocoder_usage, geocodes, now

usage = geocoder_usage.c


class CachedAnswer(NamedTuple):
    points: list[list[float]]
    """Empty for "no such address"."""
    asked_at: datetime


class Geocodes:
    def __init__(self, db: Database) -> None:
        self._db = db

    def answer(self, provider: str, query: str) -> CachedAnswer | None:
        select = sa.select(geocodes.c.points, geocodes.c.asked_at)
        row = self._db.execute(select.filter_by(provider=provider, query=_digest(query))).first()
        return CachedAnswer(*row) if row else None

    def keep(self, provider: str, query: str, points: Sequence[Sequence[float]]) -> None:
        key = {"provider": provider, "query": _digest(query)}
        self._put(geocodes, key, points=list(map(list, points)), asked_at=now())

    def forget(self, kind: str, before: datetime) -> int:
        """Delete the old answers of one kind of provider, whichever server gave them."""
        of_kind = (geocodes.c.provider == kind) | geocodes.c.provider.startswith(f"{kind} at ")
        old = geocodes.delete().where(of_kind, geocodes.c.asked_at < before)
        return self._db.execute(old).rowcount

    def requests_today(self, provider: str) -> int:
        select = sa.select(usage.requests).filter_by(provider=provider, day=now().date())
        return self._db.execute(select).scalar() or 0

    def next_request_at(self, provider: str) -> datetime:
        select = sa.select(sa.func.max(usage.next_request_at)).where(usage.provider == provider)
        return self._db.execute(select).scalar() or now()

    def note_usage(self, provider: str, requests: int, next_request_at: datetime) -> None:
        key = {"provider": provider, "day": now().date()}
        total = self.requests_today(provider) + requests
        self._put(geocoder_usage, key, requests=total, next_request_at=next_request_at)

    def _put(self, table: sa.Table, key: dict[str, Any], **values: Any) -> None:
        if not self._db.execute(table.update().filter_by(**key).values(values)).rowcount:
            self._db.execute(table.insert().values(key | values))


def _digest(query: str) -> str:
    return hashlib.sha256(" ".join(query.casefold().split()).encode()).hexdigest()
