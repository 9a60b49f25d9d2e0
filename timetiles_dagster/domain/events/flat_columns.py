"""The name and the type that a column of `data` gets in a flat table."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Self

import polars as pl

from timetiles_dagster.domain.columns.column_type import NUMERIC, ColumnType
from timetiles_dagster.domain.events.event import TYPED_FIELDS
from timetiles_dagster.domain.files import json_cells
from timetiles_dagster.domain.reading.typed_dates import read_plain_dates
from timetiles_dagster.domain.values.nested import is_nested

DECIMAL_DIGITS = 38
_TEXT = frozenset({ColumnType.TEXT})


@dataclass(frozen=True)
class CellFacts:
    """What a type must hold so that none of a column's values is lost."""

    kinds: frozenset[ColumnType] = frozenset()
    beyond_integer: bool = False
    beyond_double: bool = False
    whole_digits: int = 0
    decimals: int = 0

    @classmethod
    def declared(cls, kind: ColumnType | None) -> Self:
        # A date stays as it was written, which may be as text or as a number.
        return cls() if kind in (None, ColumnType.DATE) else cls(frozenset({kind}))

    @classmethod
    def of(cls, cells: pl.Series) -> Self:
        strings = json_cells.is_string(cells)
        if strings.all():
            return cls(_TEXT if strings.any() else frozenset())
        is_number = json_cells.is_number(cells)
        numbers = cells.filter(is_number)
        if is_number.all() and (short := cls._of_short_numbers(numbers)):
            return short
        whole = json_cells.is_whole(numbers)
        found = {
            ColumnType.TEXT: strings,
            ColumnType.BOOLEAN: json_cells.is_truth(cells),
            ColumnType.JSON: is_nested(cells),
            ColumnType.INTEGER: whole,
            ColumnType.NUMBER: ~whole,
        }
        digits = json_cells.plain_digits(numbers).str.strip_prefix("-")
        length = digits.str.len_bytes()
        point = digits.str.find(".", literal=True)
        return cls(
            kinds=frozenset(kind for kind, where in found.items() if where.any()),
            beyond_integer=numbers.filter(whole).cast(pl.Int64, strict=False).has_nulls(),
            beyond_double=not json_cells.fits_double(numbers).all(),
            whole_digits=_most(point.fill_null(length).fill_null(DECIMAL_DIGITS + 1)),
            decimals=_most(length - point - 1),
        )

    @classmethod
    def _of_short_numbers(cls, numbers: pl.Series) -> Self | None:
        """The facts by a short cut, if no number has an exponent or is too long for a double."""
        length = numbers.str.len_bytes()
        if _most(length) > json_cells.SAFE_DIGITS or "e" in numbers.str.join().item().lower():
            return None
        point = numbers.str.find(".", literal=True)
        found = {ColumnType.INTEGER: point.has_nulls(), ColumnType.NUMBER: point.count()}
        ends = numbers.str.strip_chars_end("0").str.len_bytes() if point.count() else length
        return cls(
            kinds=frozenset(kind for kind, is_found in found.items() if is_found),
            whole_digits=_most(point.fill_null(length) - (numbers < "0")),
            decimals=_most(ends - point - 1),
        )

    def __add__(self, other: Self) -> Self:
        return type(self)(
            self.kinds | other.kinds,
            self.beyond_integer or other.beyond_integer,
            self.beyond_double or other.beyond_double,
            max(self.whole_digits, other.whole_digits),
            max(self.decimals, other.decimals),
        )

    @property
    def dtype(self) -> pl.DataType:
        if self.kinds == {ColumnType.BOOLEAN}:
            return pl.Boolean()
        if not self.kinds or not self.kinds.issubset(NUMERIC):
            return pl.String()
        if self.kinds == {ColumnType.INTEGER} and not self.beyond_integer:
            return pl.Int64()
        if not self.beyond_double:
            return pl.Float64()
        if self.whole_digits + self.decimals <= DECIMAL_DIGITS:
            return pl.Decimal(DECIMAL_DIGITS, self.decimals)
        return pl.String()


def as_type(cells: pl.Series, dtype: pl.DataType) -> pl.Series:
    if dtype == pl.String:
        return json_cells.as_text(cells)
    if dtype == pl.Boolean:
        return cells == "true"
    if dtype.is_temporal():
        return read_plain_dates(json_cells.as_text(cells)).cast(dtype)
    return (json_cells.plain_digits(cells) if dtype.is_decimal() else cells).cast(dtype)


def flat_names(names: Sequence[str]) -> list[str]:
    """Names that differ from the event's fields and from each other in more than letter case.

    Databases and GIS programs take `ID` and `id` for the same column.
    """
    taken, own = set(TYPED_FIELDS), {name.casefold() for name in names}
    flat = []
    for name in names:
        if name.casefold() in taken:
            tries = (f"data_{name}" if n == 1 else f"data_{name}_{n}" for n in count(1))
            name = next(t for t in tries if t.casefold() not in taken and t.casefold() not in own)
        taken.add(name.casefold())
        flat.append(name)
    return flat


def _most(counts: pl.Series) -> int:
    return int(counts.max() or 0)  # type: ignore[arg-type]
