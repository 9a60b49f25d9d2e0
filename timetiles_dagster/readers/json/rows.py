"""Rows of values, whose names stand beside them or in their first row."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw

from timetiles_dagster.domain.files.json_cells import Record
from timetiles_dagster.domain.files.table import Origin
from timetiles_dagster.readers.json.keyed import index_column, labelled
from timetiles_dagster.readers.json.words import COLUMN_LISTS, COLUMN_NAME
from timetiles_dagster.readers.shape.names import unique_names
from timetiles_dagster.readers.typed.json_texts import (
    as_json,
    as_text,
    decode_list,
    members_of,
    starts,
)

ROWS = rb"\[\s*\["
SOCRATA_OWN = {
    *(":sid", ":id", ":position", ":meta"),
    *(":created_at", ":created_meta", ":updated_at", ":updated_meta"),
}
"""Its own bookkeeping, which changes whenever the publisher replaces the table."""


class Names(NamedTuple):
    names: list[str]
    parts: dict[int, list[str]]
    """Socrata writes a location as a list, and names its parts apart."""


def find_names(holder: Record, depth: int = 2) -> Names | None:
    members = {key.casefold(): value for key, value in holder.items()}
    for value in (members[key] for key in COLUMN_LISTS if key in members):
        if starts(value, rb'\[\s*["{\d]'):
            columns = msgspec.json.decode(value)
            written = {at: name for at, each in enumerate(columns) if (name := _name(each))}
            parts = {
                at: list(map(str, each["subColumnTypes"]))
                for at, each in enumerate(columns)
                if isinstance(each, dict) and isinstance(each.get("subColumnTypes"), list)
            }
            if written:
                return Names(unique_names(written, list(range(len(columns))))[0], parts)
        elif depth and (found := find_names(members_of(value), depth - 1)):
            return found
    return None


def named_rows(rows: list[Raw], names: Names, index: Raw | None = None) -> list[Raw]:
    records = [_record(row, names) for row in rows]
    labels = list(map(as_text, decode_list(index))) if index and starts(index, rb"\[") else []
    if len(labels) != len(records):
        return records
    return labelled(list(zip(labels, records, strict=True)), index_column(labels))


def text_rows(rows: Sequence[Raw]) -> tuple[list[list[str]], Origin]:
    """Each row's cells, and whether the numbers among them are written as JSON writes them."""
    values = [decode_list(row) if starts(row, rb"\[") else [row] for row in rows]
    has_numbers = any(memoryview(value)[0] in b"-0123456789" for row in values for value in row)
    origin = Origin.WORKBOOK if has_numbers else Origin.TEXT
    return [list(map(as_text, row)) for row in values], origin


def _name(column: Any) -> str | None:
    if isinstance(column, dict):
        column = next((column[key] for key in COLUMN_NAME if column.get(key)), None)
    return str(column).strip() if isinstance(column, str | int) else None


def _record(row: Raw, names: Names) -> Raw:
    """The row as an object. One with too many values stays as it is, and so is rejected."""
    values = decode_list(row) if starts(row, rb"\[") else None
    if values is None or len(values) > len(names.names):
        return row
    for at, parts in names.parts.items():
        is_list = at < len(values) and starts(values[at], rb"\[")
        if is_list and len(given := decode_list(values[at])) <= len(parts):
            values[at] = as_json(dict(zip(parts, given, strict=False)))
    return as_json(
        {k: v for k, v in zip(names.names, values, strict=False) if k not in SOCRATA_OWN}
    )
