"""Views in SQLite. They use no `->>`, as an older client could then not open the database."""

import json
import re
from collections.abc import Sequence

import sqlalchemy as sa

from timetiles_dagster.domain.events.typed_columns import Kind
from timetiles_dagster.store.views.dialect import Dialect, literal
from timetiles_dagster.store.views.layout import ViewColumn

_TYPES = {Kind.INTEGER: "INTEGER", Kind.BOOLEAN: "INTEGER", Kind.NUMBER: "REAL"}


class SqliteViews(Dialect):
    def value(self, column: ViewColumn) -> str:
        kind, cell = _cell("event.data", column.key)
        if column.kind in (Kind.DATE, Kind.TIMESTAMP):
            plain = f"coalesce({_cell('event.typed_dates', column.key)[1]}, {cell})"
            if column.kind is Kind.DATE:
                return f"date({plain})"
            return f"datetime(substr({plain}, 1, 19)) || rtrim(substr({plain}, 20), 'Z')"
        if column.kind in _TYPES:
            return f"CAST({cell} AS {_TYPES[column.kind]})"
        truths = "WHEN 'true' THEN 'true' WHEN 'false' THEN 'false'"
        return f"CAST(CASE {kind} {truths} ELSE {cell} END AS TEXT)"

    def exists(self, name: str) -> bool:
        query = sa.text("SELECT 1 FROM sqlite_master WHERE name = :name COLLATE NOCASE")
        return self._db.execute(query, {"name": name}).first() is not None

    def is_used(self, name: str) -> bool:
        """SQLite keeps no record of that, and ours name no other view."""
        query = sa.text("SELECT sql FROM sqlite_master WHERE type = 'view' AND name <> :name")
        word = re.compile(rf"\b{re.escape(name)}\b", re.IGNORECASE)
        return any(map(word.search, self._db.execute(query, {"name": name}).scalars().all()))

    def can_replace(self, old: Sequence[ViewColumn], new: Sequence[ViewColumn]) -> bool:
        return True

    def replace(self, name: str, select: str) -> None:
        self.drop(name)
        self.create(name, select)

    def succeed(self, old: str, aside: str, name: str, select: str) -> None:
        self.create(name, select)

    def limit_waiting(self, *, is_patient: bool) -> None:
        """Readers hold up nothing here."""

    def has_geometry(self) -> bool:
        return False

    def index_geometry(self, dataset_id: int) -> None:
        """There is none."""


def _cell(document: str, key: str) -> tuple[str, str]:
    """Its JSON type, and its value."""
    if (quoted := json.dumps(key, ensure_ascii=False)) == f'"{key}"':
        path = literal(f"$.{quoted}")
        return f"json_type({document}, {path})", f"json_extract({document}, {path})"
    # A path cannot name a key that has a quotation mark.
    member = f"FROM json_each({document}) WHERE key = {literal(key)}"
    return f"(SELECT type {member})", f"(SELECT value {member})"
