"""What a report says about how a sheet was read."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from timetiles_dagster.domain.columns.schema import Schema
from timetiles_dagster.domain.columns.statistics import ColumnStatistics
from timetiles_dagster.stages.results import ReadResult
from timetiles_dagster.stages.sheet import Sheet

MOST_UNRESOLVED = 10


def describe(read: ReadResult) -> dict[str, Any]:
    reading = read.reading
    return {
        "columns": [{"name": column.name, "type": column.type.value} for column in reading.columns],
        "roles": reading.roles,
        "notes": read.notes,
        "unresolved_places": [],
    }


def describe_whole(sheet: Sheet, more_notes: Sequence[str] = ()) -> dict[str, Any]:
    """What a job records of a sheet that has passed every stage."""
    read, places = sheet.read(), sheet.geocode()
    return describe(read) | {
        "notes": [*more_notes, *read.notes, *places.notes],
        "unresolved_places": [
            {"place": str(miss.place), "rows": miss.rows, "candidates": miss.names}
            for miss in places.unresolved[:MOST_UNRESOLVED]
        ],
        "figures": sheet.sum_up().figures | places.figures,
    }


def roles_of(column: str, roles: Mapping[str, list[str]]) -> str:
    return ", ".join(role for role, names in roles.items() if column in names)


COLUMN_FACTS = ["column", "type", "role", "empty", "distinct", "range or values"]


def column_facts(schema: Schema, statistics: Mapping[str, ColumnStatistics]) -> Iterator[list[Any]]:
    for column in schema.columns:
        found = statistics[column.name]
        roles = roles_of(column.name, schema.roles)
        distinct = f"about {found.distinct:,}" if found.distinct_is_estimate else found.distinct
        spread = ", ".join(f"{value} ({n:,})" for value, n in (found.categories or {}).items())
        if found.minimum is not None:
            spread = f"{found.minimum} to {found.maximum}"
        yield [column.name, column.type or "empty", roles, found.nulls, distinct, spread]
