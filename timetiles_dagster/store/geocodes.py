"""`geocodes` and `geocoder_usage`. Whoever writes holds the provider's lock."""

import hashlib
from collections.abc import Sequence, Set
from datetime import datetime

import sqlalchemy as sa

from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.tables import geocoder_usage, geocodes, now

usage = geocoder_usage.c

Points = list[tuple[float, float]]


class Geocodes:
    def __init__(self, db: Database) -> None:
        self._db = db

    def answer(self, provider: str, query: str, since: datetime | None = None) -> Points | None:
        """The cached points. Empty for "no such address", and None if nothing is cached."""
        select = sa.select(geocodes.c.points).filter_by(provider=provider, query=_digest(query))
        row = self._db.execute(
            select.where(geocodes.c.asked_at > since) if since else select
        ).first()
        return list(map(tuple, row.points)) if row else None

    def points(self, kind: str) -> set[tuple[float, float]]:
        """All that are cached of one kind of provider."""
        answers = self._db.execute(sa.select(geocodes.c.points).where(_is_of(kind))).scalars()
        return {tuple(point) for points in answers for point in points}

    def keep(self, provider: str, query: str, points: Sequence[Sequence[float]]) -> None:
        key = {"provider": provider, "query": _digest(query)}
        self._db.upsert(geocodes, key | {"points": list(map(list, points)), "asked_at": now()})

    def forget(self, kind: str, before: datetime) -> int:
        old = geocodes.delete().where(_is_of(kind), geocodes.c.asked_at < before)
        return self._db.execute(old).rowcount

    def forget_all_but(self, kind: str, since: datetime, used: Set[tuple[float, float]]) -> None:
        """Delete the answers that came since then, but for those with a point that is `used`."""
        key = geocodes.c.provider, geocodes.c.query
        query = sa.select(*key, geocodes.c.points).where(_is_of(kind), geocodes.c.asked_at >= since)
        with self._db.transaction():
            for provider, digest, points in self._db.execute(query).all():
                if used.isdisjoint(map(tuple, points)):
                    self._db.execute(geocodes.delete().filter_by(provider=provider, query=digest))

    def has_any(self, kind: str) -> bool:
        return self._db.has_rows(geocodes, _is_of(kind))

    def requests_today(self, provider: str) -> int:
        select = sa.select(usage.requests).filter_by(provider=provider, day=now().date())
        return self._db.execute(select).scalar() or 0

    def next_request_at(self, provider: str) -> datetime:
        select = sa.select(sa.func.max(usage.next_request_at)).where(usage.provider == provider)
        return self._db.execute(select).scalar() or now()

    def note_usage(self, provider: str, requests: int, next_request_at: datetime) -> None:
        total = self.requests_today(provider) + requests
        row = {"provider": provider, "day": now().date(), "requests": total}
        self._db.upsert(geocoder_usage, row | {"next_request_at": next_request_at})


def _is_of(kind: str) -> sa.ColumnElement[bool]:
    """Whichever server gave the answer."""
    return (geocodes.c.provider == kind) | geocodes.c.provider.startswith(f"{kind} at ")


def _digest(query: str) -> str:
    return hashlib.sha256(" ".join(query.casefold().split()).encode()).hexdigest()
