"""What a report says about how a sheet was read."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from timetiles_dagster.domain.reading_options import FROM_LOCATION
from timetiles_dagster.domain.schema import Schema
from timetiles_dagster.domain.statistics import ColumnStatistics
from timetiles_dagster.geocoders.zones import lacks_zone
from timetiles_dagster.pipeline.sheet import Sheet

_LOOKS_LIKE_ID = re.compile(r"(?:.*[\W_])?(?:id|uuid|guid)", re.IGNORECASE)


def describe(sheet: Sheet) -> dict[str, Any]:
    reading = sheet.reading
    renamed = [
        f'The column "{new}" is taken for "{old}".' for new, old in sheet.fit.renames.items()
    ]
    # A sheet is described before it is geocoded too, and that must not start the geocoding.
    places = sheet.places if "places" in vars(sheet) else None
    notes = [*sheet.cells.layout.notes, *renamed, *reading.notes, *_id_hint(sheet)]
    notes += places.notes if places else []
    return {
        "unresolved_places": [place._asdict() for place in places.unresolved] if places else [],
        "columns": [{"name": column.name, "type": column.type.value} for column in reading.columns],
        "roles": reading.roles,
        "notes": list(dict.fromkeys(notes)),
    }


def figures(sheet: Sheet) -> dict[str, int]:
    """Counts among the rows that stand for an event."""
    by_location = sheet.settings.timezone == FROM_LOCATION
    counts = Counter({"undated": 0})
    for frame in (
        sheet.events() if by_location else sheet.kept_rows(["occurred_at", "clock_change"])
    ):
        counts["undated"] += frame["occurred_at"].null_count()
        counts["clock_change"] += int(frame["clock_change"].sum())
        if by_location:
            counts["zone_unknown"] += frame.filter(lacks_zone("occurred")).height
    return {**counts, **sheet.places.figures}


def _id_hint(sheet: Sheet) -> list[str]:
    first = next(iter(sheet.fit.profile.columns), None)
    named_id = [col for col in sheet.fit.profile.columns if col.name.casefold() == "id"]
    leading = [first] if first and _LOOKS_LIKE_ID.fullmatch(first.name) else []
    found = [column.name for column in named_id + leading if column.type]
    if sheet.settings.id or sheet.known or not found:
        return []
    return [
        f'Rows count as the same when all their values are. If "{found[0]}" names one event for '
        "good, set it as the dataset's `id`, and a changed row will update its event."
    ]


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
