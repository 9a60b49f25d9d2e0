"""What the cells of a typed format are, where they are not strings."""

from typing import Self

import polars as pl

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.model import Model


class LiteralFacts(Model):
    numbers: int = 0
    truths: int = 0
    objects: int = 0
    arrays: int = 0

    def __add__(self, other: Self) -> Self:
        return type(self)(**{name: count + getattr(other, name) for name, count in self})

    @property
    def total(self) -> int:
        return self.numbers + self.truths + self.objects + self.arrays

    def column_type(self, given: int, by_spelling: ColumnType) -> ColumnType:
        """The type of a column with `given` values, which would be `by_spelling` in a text file."""
        if not self.total:
            return ColumnType.DATE if by_spelling is ColumnType.DATE else ColumnType.TEXT
        if self.numbers == given:
            is_told = by_spelling in (ColumnType.INTEGER, ColumnType.DATE)
            return by_spelling if is_told else ColumnType.NUMBER
        if self.truths == given:
            return ColumnType.BOOLEAN
        if self.objects + self.arrays == given:
            return ColumnType.JSON
        return ColumnType.DATE if by_spelling is ColumnType.DATE else ColumnType.MIXED


def examine_literals(literals: pl.Series) -> LiteralFacts:
    truths = int(literals.is_in(["true", "false"]).sum())
    objects, arrays = (int(literals.str.starts_with(bracket).sum()) for bracket in "{[")
    numbers = len(literals) - truths - objects - arrays
    return LiteralFacts(numbers=numbers, truths=truths, objects=objects, arrays=arrays)
