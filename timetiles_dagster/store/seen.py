"""`seen_files`: what a watched folder held when it was last looked at."""

import hashlib
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.records import in_parts
from timetiles_dagster.store.tables import now, seen_files

column = seen_files.c
DOUBTED = ":away"
LONGEST_KEY_BYTES = 2600
"""An index entry in PostgreSQL ends at 2,704."""


class Sighting(NamedTuple):
    stamp: str
    """`SIZE:MODIFIED`, and whatever else changes when the content does."""
    stamped_at: datetime
    """Since when the file has had this stamp."""
    taken_stamp: str | None


class SeenFiles:
    """A file that was taken is never forgotten: its folder may only be away for a while."""

    def __init__(self, db: Database, source: str) -> None:
        self._db = db
        self._source = source
        self._of_source = column.source == source

    def look(self, stamps: Mapping[str, str]) -> dict[str, Sighting]:
        """Record what the folder holds now. Gives those of its files that are yet to be taken."""
        names = {_key(name): name for name in stamps}
        known: dict[str, str] = {}
        for some in in_parts(list(names)):
            query = sa.select(column.path, column.stamp).where(column.path.in_(some))
            known |= dict(self._db.execute(query.where(self._of_source)).all())
        changed = [
            {"source": self._source, "path": key, "stamp": stamps[name], "stamped_at": now()}
            for key, name in names.items()
            if known.get(key) != stamps[name]
        ]
        if changed:
            with self._db.transaction():
                self._db.upsert(seen_files, *changed)
        query = sa.select(column.path, *(column[name] for name in Sighting._fields))
        query = query.where(self._of_source, column.stamp.is_distinct_from(column.taken_stamp))
        waiting = {key: Sighting(*rest) for key, *rest in self._db.execute(query)}
        gone = [key for key in waiting.keys() - names if waiting[key].taken_stamp is None]
        never_taken = seen_files.delete().where(self._of_source, column.taken_stamp.is_(None))
        for some in in_parts(gone):
            self._db.execute(never_taken.where(column.path.in_(some)))
        return {names[key]: each for key, each in waiting.items() if key in names}

    def doubt_all_but(self, names: Iterable[str]) -> None:
        """Mark the files that are away, as a coarse stamp cannot tell what comes in their place."""
        query = sa.select(column.path).where(self._of_source, ~column.taken_stamp.endswith(DOUBTED))
        gone = set(self._db.execute(query).scalars()).difference(map(_key, names))
        away = dict.fromkeys(["stamp", "taken_stamp"], column.taken_stamp + DOUBTED)
        for some in in_parts(list(gone)):
            update = seen_files.update().where(self._of_source, column.path.in_(some))
            self._db.execute(update.values(away))

    def mark_taken(self, name: str, stamp: str, sha256: str | None) -> bool:
        """Whether it is a new arrival. New permissions, or a return unchanged, make none."""
        query = sa.select(column.taken_stamp, column.sha256).where(self._is(name))
        taken, content = self._db.execute(query).first() or (None, None)
        row = {"source": self._source, "path": _key(name), "stamp": stamp, "stamped_at": now()}
        self._db.upsert(seen_files, row | {"taken_stamp": stamp, "sha256": sha256})
        return not (taken and content == sha256 and taken.split(":")[:2] == stamp.split(":")[:2])

    def forget(self, name: str) -> None:
        """Forget a file that we have deleted ourselves."""
        self._db.execute(seen_files.delete().where(self._is(name)))

    def postpone(self, name: str, until: datetime) -> None:
        self._db.execute(seen_files.update().where(self._is(name)).values(stamped_at=until))

    def _is(self, name: str) -> sa.ColumnElement[bool]:
        return self._of_source & (column.path == _key(name))


def _key(name: str) -> str:
    encoded = name.encode()
    return name if len(encoded) <= LONGEST_KEY_BYTES else hashlib.sha256(encoded).hexdigest()
