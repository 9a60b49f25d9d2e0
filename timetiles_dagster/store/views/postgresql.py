"""Views in PostgreSQL, with a geometry where the database has PostGIS."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import sqlalchemy as sa

from timetiles_dagster.domain.events.typed_columns import Kind
from timetiles_dagster.store.events import Events
from timetiles_dagster.store.views.dialect import Dialect, identifier, literal
from timetiles_dagster.store.views.layout import ViewColumn

GEOMETRY_INDEX = "ix_events_geometry"
_BEYOND_NUMERIC = "[[:space:],:[]-?[0-9.]+[eE][-+]?[0-9]{5,}[],}[:space:]]"
"""`jsonb` refuses such a number, so a value that holds one is given as a string."""
# A cast fails the whole query, and before PostgreSQL 16 nothing asks whether one would.
_LARGEST = str(2**63 - 1)
_BIGINT = "|".join(
    ["[0-9]{1,18}", _LARGEST]
    + [
        f"{_LARGEST[:at]}[0-{int(digit) - 1}][0-9]{{{18 - at}}}"
        for at, digit in enumerate(_LARGEST)
        if digit != "0"
    ]
)
_DAY = (
    "(?!0000)(?:[0-9]{4}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])"
    "|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)"
    "|(?:[0-9]{2}(?:0[48]|[2468][048]|[13579][26])|(?:[02468][048]|[13579][26])00)-02-29)"
)
_TIME = "(?:[01][0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9](?:[.][0-9]{1,9})?)?"
_READINGS = {
    Kind.INTEGER: ("bigint", f"^-?(?:{_BIGINT})$"),
    Kind.NUMBER: ("numeric", "^-?[0-9]+[.]?[0-9]*(?:[eE][-+]?[0-9]{1,3})?$"),
    Kind.BOOLEAN: ("boolean", "^(?:true|false)$"),
    Kind.DATE: ("date", f"^{_DAY}"),
    Kind.TIMESTAMP: ("timestamp", f"^{_DAY}(?:[T ]{_TIME})?"),
}


class PostgresqlViews(Dialect):
    members = f"{Dialect.members}::jsonb"

    def value(self, column: ViewColumn) -> str:
        if column.kind is None:
            return self._point("event.")
        key = "E" + literal(column.key.replace("\\", "\\\\"))
        cell = f"event.data ->> {key}"
        if column.kind is Kind.JSON:
            # `json` cannot be compared, so DISTINCT and UNION would fail.
            fits = f"{cell} !~ '{_BEYOND_NUMERIC}'"
            return f"CASE WHEN {fits} THEN (event.data -> {key})::jsonb ELSE to_jsonb({cell}) END"
        if column.kind in (Kind.DATE, Kind.TIMESTAMP):
            cell = f"coalesce(event.typed_dates ->> {key}, {cell})"
        if column.kind not in _READINGS:
            return cell
        type_name, pattern = _READINGS[column.kind]
        return f"substring({cell} FROM '{pattern}')::{type_name}"

    def exists(self, name: str) -> bool:
        return bool(self._ask("SELECT to_regclass(:name) IS NOT NULL", name).scalar())

    def is_used(self, name: str) -> bool:
        """Its own rule and its row type rest on it too, but not in the normal way."""
        query = """
            SELECT 1 FROM pg_class AS ours
            JOIN pg_depend ON (refclassid, refobjid)
              IN (('pg_class'::regclass, ours.oid), ('pg_type'::regclass, ours.reltype))
            LEFT JOIN pg_rewrite AS rule ON classid = 'pg_rewrite'::regclass AND rule.oid = objid
            WHERE ours.oid = to_regclass(:name) AND deptype = 'n'
              AND rule.ev_class IS DISTINCT FROM ours.oid
        """
        return self._ask(query, name).first() is not None

    def can_replace(self, old: Sequence[ViewColumn], new: Sequence[ViewColumn]) -> bool:
        return list(new[: len(old)]) == list(old)

    def replace(self, name: str, select: str) -> None:
        self._run(f"CREATE OR REPLACE VIEW {identifier(name)} AS {select}")

    def succeed(self, old: str, aside: str, name: str, select: str) -> None:
        readers = """
            SELECT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
            FROM pg_class, aclexplode(relacl)
            WHERE oid = to_regclass(:name) AND privilege_type = 'SELECT'
        """
        roles = self._ask(readers, old).scalars().all()
        if aside != old:
            self._run(f"ALTER VIEW {identifier(old)} RENAME TO {identifier(aside)}")
        self.create(name, select)
        if roles:
            self._run(f"GRANT SELECT ON {identifier(name)} TO {', '.join(roles)}")

    def limit_waiting(self, *, is_patient: bool) -> None:
        self._run(f"SET LOCAL lock_timeout = '{'3s' if is_patient else '50ms'}'")

    def has_geometry(self) -> bool:
        return self._postgis is not None

    def index_geometry(self, dataset_id: int) -> None:
        """Build the index once there are events, as sorting them is quicker than adding each."""
        if self._postgis and not (
            self.exists(GEOMETRY_INDEX) or Events(self._db, dataset_id).is_empty()
        ):
            self._run(f"CREATE INDEX {GEOMETRY_INDEX} ON events USING gist (({self._point('')}))")

    @cached_property
    def _postgis(self) -> str | None:
        """Its schema, quoted."""
        query = (
            "SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'postgis'"
        )
        return self._db.execute(sa.text(query)).scalar()

    def _point(self, table: str) -> str:
        """The index serves a view only as far as both spell this alike."""
        gis = self._postgis
        point = f"{gis}.ST_SetSRID({gis}.ST_MakePoint({table}longitude, {table}latitude), 4326)"
        return f"{point}::{gis}.geometry(Point, 4326)"

    def _ask(self, query: str, name: str) -> sa.CursorResult[Any]:
        return self._db.execute(sa.text(query), {"name": identifier(name)})
