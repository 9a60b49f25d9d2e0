"""What a database must do for the views, and the SQL that both share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from timetiles_dagster.domain.events.event import MEMBERS, MOMENTS, TYPED_FIELDS
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.views.layout import ViewColumn

_FIELDS = {
    "file": "file.name",
    "row": "event.row_number",
    **{f"{m}_local": f"coalesce(event.{m}_local, event.{m}_at)" for m in MOMENTS},
    **{
        f"{m}_zone": f"CASE WHEN event.{m}_utc THEN coalesce(event.{m}_zone, 'UTC') END"
        for m in MOMENTS
    },
}


class Dialect(ABC):
    """One database's statements on views, for use inside a transaction."""

    members = f"event.{MEMBERS}"

    def __init__(self, db: Database) -> None:
        self._db = db

    def select(self, dataset_id: int, columns: Sequence[ViewColumn], *, has_members: bool) -> str:
        values = {name: _FIELDS.get(name, f"event.{name}") for name in TYPED_FIELDS}
        values |= {MEMBERS: self.members} if has_members else {}
        values |= {column.name: self.value(column) for column in columns}
        listed = ",\n".join(f"  {value} AS {identifier(name)}" for name, value in values.items())
        return (
            f"SELECT\n{listed}\nFROM events AS event\n"
            "LEFT JOIN ingest_files AS file ON file.id = event.file_id\n"
            f"WHERE event.dataset_id = {dataset_id:d}"
        )

    def create(self, name: str, select: str) -> None:
        self._run(f"CREATE VIEW {identifier(name)} AS {select}")

    def drop(self, name: str) -> None:
        self._run(f"DROP VIEW {identifier(name)}")

    def _run(self, statement: str) -> None:
        # With no parameters, neither `%` nor `:` in a column's name means anything.
        self._db.connection.exec_driver_sql(statement, execution_options={"no_parameters": True})

    @abstractmethod
    def value(self, column: ViewColumn) -> str:
        """An old view meets cells of a newer type, which must not make it fail."""

    @abstractmethod
    def exists(self, name: str) -> bool:
        """Whether anything has this name."""

    @abstractmethod
    def is_used(self, name: str) -> bool:
        """Whether something of a user's rests on this view."""

    @abstractmethod
    def can_replace(self, old: Sequence[ViewColumn], new: Sequence[ViewColumn]) -> bool: ...

    @abstractmethod
    def replace(self, name: str, select: str) -> None: ...

    @abstractmethod
    def succeed(self, old: str, aside: str, name: str, select: str) -> None:
        """Make a new view beside the old one, which is then called `aside`."""

    @abstractmethod
    def limit_waiting(self, *, is_patient: bool) -> None:
        """Limit the wait for a view's readers, who keep it from being changed."""

    @abstractmethod
    def has_geometry(self) -> bool: ...

    @abstractmethod
    def index_geometry(self, dataset_id: int) -> None: ...


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
