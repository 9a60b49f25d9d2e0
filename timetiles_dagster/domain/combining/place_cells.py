"""All that events' cells say about their place, as one text each."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import polars as pl

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.columns.schema import Schema
from timetiles_dagster.domain.events.overlay import holder
from timetiles_dagster.domain.files.json_cells import as_text, decode_floats_as_text, split_data
from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.place_names import could_name_a_place
from timetiles_dagster.domain.roles.words import Meaning
from timetiles_dagster.domain.values.cells import joined, map_distinct

_WITHIN_A_TOWN = Meaning.VENUE, Meaning.STREET, Meaning.LOCATION
_NESTED_NAMES = "name", "venue", "venue.name"


def place_texts(data: pl.Series, schema: Schema) -> pl.Series:
    """Each event's place as text, from the smallest part to the largest, with commas between."""
    return _joined(data, schema, [*_venues(schema), *schema.roles.get("place", [])])


def _joined(data: pl.Series, schema: Schema, paths: Sequence[str]) -> pl.Series:
    holders = {path: holder(path, schema.names) for path in paths}
    columns, parts = split_data(data, set(holders.values())) if paths else {}, []
    for path, name in holders.items():
        inner = partial(_text_at, path.removeprefix(name).split(".")[1:])
        parts.append(as_text(columns[name]) if name == path else map_distinct(columns[name], inner))
    return joined(parts, ", ", len(data))


def names_town(data: pl.Series, schema: Schema) -> pl.Series:
    """Whether there is a town's cell, or a place of several parts. One alone may be a hall."""
    paths = schema.roles.get("place", [])
    towns = _joined(data, schema, [path for path in paths if read_name(path).has(Meaning.CITY)])
    named = map_distinct(towns, lambda town: town if could_name_a_place(town) else None)
    return named.is_not_null() | _joined(data, schema, paths).str.contains(",").fill_null(False)


def _venues(schema: Schema) -> list[str]:
    """The columns and paths of venues that have no role, as the geocoder had no use for them."""
    paths = []
    for column in schema.columns:
        name = read_name(column.name)
        if name.has(*_WITHIN_A_TOWN) and name.only(*_WITHIN_A_TOWN, Meaning.NAME, Meaning.EVENT):
            is_nested = column.type is ColumnType.JSON
            paths += (
                [f"{column.name}.{key}" for key in _NESTED_NAMES] if is_nested else [column.name]
            )
    with_role = {name for names in schema.roles.values() for name in names}
    return [path for path in paths if path not in with_role]


def _text_at(keys: Sequence[str], cell: str) -> str | None:
    value: Any = decode_floats_as_text(cell)
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, str) else None
