"""The one type that each of a dataset's columns has across its schema versions."""

from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.columns.schema import Schema


class Kind(StrEnum):
    TEXT = "text"
    INTEGER = "integer"
    NUMBER = "number"
    BOOLEAN = "boolean"
    JSON = "json"
    DATE = "date"
    TIMESTAMP = "timestamp"


def column_types(schemas: Iterable[Schema]) -> dict[str, set[ColumnType]]:
    types: dict[str, set[ColumnType]] = {}
    for column in (column for schema in schemas for column in schema.columns):
        types.setdefault(column.name, set()).update(filter(None, [column.type]))
    return types


def column_kinds(
    types: Mapping[str, set[ColumnType]], timed: Collection[str] | None
) -> dict[str, Kind]:
    """Each column's kind. `timed` are the dates with times, or None if dates must stay text."""
    kinds = {name: kind_of(found) for name, found in types.items()}
    for name in (name for name, kind in kinds.items() if kind is Kind.DATE):
        kinds[name] = Kind.TEXT if timed is None else Kind.TIMESTAMP if name in timed else Kind.DATE
    return kinds


def geometry_name(names: Iterable[str]) -> str:
    """A name for the events' geometry that no column has. Features bring their own `geometry`."""
    taken, name = set(map(str.casefold, names)), "geometry"
    while name in taken:
        name = f"event_{name}"
    return name


def kind_of(types: set[ColumnType]) -> Kind:
    if types == {ColumnType.INTEGER, ColumnType.NUMBER}:
        return Kind.NUMBER
    return Kind(*types) if len(types) == 1 and ColumnType.MIXED not in types else Kind.TEXT
