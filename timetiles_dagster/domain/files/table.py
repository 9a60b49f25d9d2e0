"""A table as a reader found it: named columns of text cells, before any value has a type."""

from collections.abc import Collection, Iterable, Iterator
from enum import StrEnum
from typing import Protocol, TypeVar

import polars as pl

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.events.series import Entries
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.question import Question

ROW = "row"
"""Int64, rising: the row as a spreadsheet numbers it, counting from 1 with header and blanks."""

FAULT = "fault"
"""String: why the row could not be split into cells, or null."""

FURTHER_CELLS = "\x1f"
"""In a reader's FAULT, this sign may follow the words, and then the cells past the last column."""

FAULT_REASON, FAULT_COLUMN = "fault_reason", "fault_column"
"""String, and only after transforms: the code and the column of a fault that one of them found."""


class Origin(StrEnum):
    """How far a column's format already says what its cells are."""

    TEXT = "text"
    """Everything is as somebody typed it."""

    WORKBOOK = "workbook"
    """Number cells read `1234.5` (whole ones `101`), date cells `2024-03-13` or
    `2024-03-13T14:30:00`, time cells `14:30:00` and truth cells `true`. Text cells are as typed."""

    TYPED = "typed"
    """JSON or Parquet. A cell is a string, unless its `literal_field` says that it is JSON."""


def literal_field(field: str) -> str:
    """Boolean, beside a typed column: true where the cell is JSON but no string, or a null."""
    return f"{field}_literal"


class Column(Model):
    name: str
    field: str
    """Its name in a batch, such as `c0`. Polars would read a header like `^a$` as a pattern."""
    origin: Origin = Origin.TEXT
    is_path: bool = False
    """A part of a nested column, such as `location.lat`. It serves roles and ids, and no more."""
    is_repeat: bool = False
    """It holds the earlier value of a JSON key that a record has twice."""
    cast_to: ColumnType | None = None
    """Set by a cast whose result could pass for another type: to text, or to dates."""


class Layout(Model):
    columns: list[Column]
    rows: int
    """Data rows, faulty ones included. Headers, titles, footnotes and empty rows do not count."""
    separator: str | None = None
    notes: list[str] = []
    """What was guessed or skipped, in plain words."""
    keys_are_optional: bool = False
    """Whether a column that no row has a value for may simply be absent, as in JSON."""
    of_deliveries: bool = False
    """Whether its rows are a webhook's payloads."""
    of_features: bool = False
    """Whether the columns are the properties of GeoJSON features."""
    entries: Entries | None = None
    """Of a calendar, whose years are all Gregorian."""
    roles: dict[str, list[str]] = {}
    """The columns to which the format itself gives a role, such as a calendar's start."""
    id_columns: list[str] = []
    """The columns by which the format itself tells events apart, unless the dataset sets `id`."""
    question: Question | None = None
    """A doubt about the cells themselves, such as their encoding."""


class Table(Protocol):
    @property
    def layout(self) -> Layout: ...

    def batches(self, fields: Collection[str] | None = None) -> Iterator[pl.DataFrame]:
        """ROW, FAULT and one String column for each field, in file order. Can be called again.

        A cell is as written, and null where it is empty or holds only spaces.
        Who needs only some `fields` says so, and may then get no others.
        """
        ...


class BatchSink(Protocol):
    """Where a reader puts the batches that a `Table` later gives back."""

    def add(self, batch: pl.DataFrame) -> None:
        """Take a batch of any size. A field that it lacks is null there."""


def sound_rows(batch: pl.DataFrame) -> pl.DataFrame:
    """A faulty row's cells may be in the wrong columns, so they decide nothing."""
    return batch.filter(batch[FAULT].is_null()) if batch[FAULT].count() else batch


class _Named(Protocol):
    @property
    def name(self) -> str: ...


_AnyColumn = TypeVar("_AnyColumn", bound=_Named)


def column_named(columns: Iterable[_AnyColumn], name: str) -> _AnyColumn | None:
    """The one that is spelt exactly so, or else the first in another letter case."""
    same = (column for column in columns if column.name.casefold() == name.casefold())
    return min(same, key=lambda column: column.name != name, default=None)
