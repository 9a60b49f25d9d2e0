"""The types that a column can have."""

from enum import StrEnum


class ColumnType(StrEnum):
    TEXT = "text"
    INTEGER = "integer"
    NUMBER = "number"
    BOOLEAN = "boolean"
    DATE = "date"
    """A date, with or without a time."""
    JSON = "json"
    """Objects or arrays, which stay nested."""
    MIXED = "mixed"
    """Each cell keeps its own kind: numbers stay numbers, and text stays as written."""


NUMERIC = (ColumnType.INTEGER, ColumnType.NUMBER)
IN_WORDS = {
    ColumnType.INTEGER: "a whole number",
    ColumnType.NUMBER: "a number",
    ColumnType.BOOLEAN: "true or false",
    ColumnType.DATE: "a date",
}
"""What a cell must be, for each type that can reject one."""
