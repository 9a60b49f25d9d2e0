"""`seen_files`: what a watched folder held when it was last looked at."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from timetiles_dagster.store.database import Database
from timetiles_dagster.store.tables import now, seen_files

column = seen_files.c


class Sighting(NamedTuple):
    stamp: str
    """Size and times: whatever changes when the content does."""
    stamped_at: datetime
    """Since when the file has had this stamp."""
    taken_stamp: str | None
    sha256: str | None


class SeenFiles:
    def __init__(self, db: Database, source: str) -> None:
        self._db = db
        self._source = source
        self._of_source = column.source == source

    def stamps(self) -> dict[str, str]:
        query = sa.select(column.path, column.stamp).where(self._of_source)
        return dict(self._db.execute(query).all())

    def not_taken(self) -> dict[str, Sighting]:
        query = sa.select(column.path, *(column[name] for name in Sighting._fields))
        waiting = query.where(self._of_source, column.stamp.is_distinct_from(column.taken_stamp))
        return {path: Sighting(*rest) for path, *rest in self._db.execute(waiting)}

    def record(self, stamps: Mapping[str, str]) -> None:
        """Make the record match what the folder holds now."""
        known = self.stamps()
        changed = [
            {"at": path, "stamp": stamp, "stamped_at": now()}
            for path, stamp in stamps.items()
            if known.get(path) != stamp
        ]
        gone = [{"at": path} for path in known.keys() - stamps.keys()]
        this_one = self._of_source & (column.path == sa.bindparam("at"))
        insert = seen_files.insert().values(source=self._source, path=sa.bindparam("at"))
        if changed or gone:
            with self._db.transaction():
                self._each(insert, (row for row in changed if row["at"] not in known))
                update = seen_files.update().where(this_one)
                self._each(update, (row for row in changed if row["at"] in known))
                self._each(seen_files.delete().where(this_one), gone)

    def mark_taken(self, path: str, stamp: str, sha256: str) -> None:
        update = seen_files.update().where(self._of_source, column.path == path)
        self._db.execute(update.values(taken_stamp=stamp, sha256=sha256))

    def _each(self, statement: sa.Executable, rows: Iterable[Mapping[str, object]]) -> None:
        if parameters := list(rows):
            self._db.execute(statement, parameters)
