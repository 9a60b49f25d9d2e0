"""What a person may type as a column's or a field's new value. Nothing at all empties it."""

import json
import re
from functools import lru_cache

import msgspec
import polars as pl

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.dates import DateFormat, parse_dates
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.events.typed_columns import Kind, kind_of

FIELDS = ("title", "occurred_at", "ended_at", "latitude", "longitude")

_NUMBER = r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:e[-+]?[0-9]{1,2})?"
_PLAIN = {
    Kind.INTEGER: (r"-?(?:0|[1-9][0-9]{0,17})", "a whole number, such as 1200"),
    Kind.NUMBER: (_NUMBER, "a number, such as 1200.5"),
    Kind.BOOLEAN: ("true|false", "true or false"),
}
_TYPES = {
    bool: ColumnType.BOOLEAN,
    int: ColumnType.INTEGER,
    float: ColumnType.NUMBER,
    list: ColumnType.JSON,
    dict: ColumnType.JSON,
}
_MOST_DEGREES = {"latitude": 90, "longitude": 180}
_A_DATE = "a date, such as 2024-03-31 or 2024-03-31T20:00"


def as_typed(value: object) -> str:
    """A Python value as a person would type it."""
    if isinstance(value, dict | list | bool):
        return json.dumps(value, default=str, ensure_ascii=False)
    return "" if value is None else str(value)


def as_cell(column: str, types: set[ColumnType], text: str) -> str:
    """A typed value as JSON text of the column's type. A column with no type yet takes any."""
    if not (plain := text.strip()):
        return "null"
    fitting = (kind for kind, (pattern, _) in _PLAIN.items() if re.fullmatch(pattern, plain))
    kind = kind_of(types) if types else next(fitting, Kind.TEXT)
    if kind in _PLAIN:
        pattern, wanted = _PLAIN[kind]
        _expect(re.fullmatch(pattern, plain.lower()), column, wanted, text)
        return plain.lower()
    if kind is Kind.JSON:
        _expect(_is_nested(plain), column, 'JSON, such as ["a", "b"]', text)
        return msgspec.json.format(plain, indent=-1)
    if kind is Kind.DATE:
        _expect(_is_date(plain), column, _A_DATE, text)
    return json.dumps(text, ensure_ascii=False)


def type_of(cell: str, known: set[ColumnType]) -> ColumnType | None:
    """A corrected cell's own type, as the files that gave its column one may have been undone."""
    value = json.loads(cell)
    if isinstance(value, str):
        may_be_date = known <= {ColumnType.DATE}
        return ColumnType.DATE if may_be_date and _is_date(value) else ColumnType.TEXT
    return _TYPES.get(type(value))


def check_time(column: str, text: str) -> None:
    read = parse_dates(
        pl.Series(["2000-01-01"]),
        DateFormat(),
        times=pl.Series([text.strip() or None], dtype=pl.String),
    )
    _expect(not read["time_ignored"].item(), column, "a time of day, such as 20:00", text)


def check_field(field: str, text: str) -> None:
    if not (plain := text.strip()) or field == "title":
        return
    if most := _MOST_DEGREES.get(field):
        fits = re.fullmatch(_NUMBER, plain) and abs(float(plain)) <= most
        _expect(fits, field, f"degrees from -{most} to {most}, such as 52.52", text)
    else:
        _expect(_is_date(plain), field, _A_DATE, text)


@lru_cache(maxsize=10_000)
def _is_date(text: str) -> bool:
    return bool(parse_dates(pl.Series([text]), DateFormat())["at"].count())


def _is_nested(text: str) -> bool:
    try:
        # PostgreSQL's `jsonb` refuses a NUL.
        return isinstance(msgspec.json.decode(text), dict | list) and "\\u0000" not in text
    except (msgspec.DecodeError, RecursionError):
        return False


def _expect(holds: object, column: str, wanted: str, text: str) -> None:
    if not holds:
        raise UsageError(f'"{column}" takes {wanted}, and not "{text[:80]}".')
