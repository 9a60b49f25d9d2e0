"""A step in the making: the columns that it reads, adds and removes."""

from collections.abc import Callable, Sequence
from functools import reduce

import polars as pl

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.files.table import Column, Origin, literal_field
from timetiles_dagster.domain.transforms.step import Step, StepInput, Unplannable, cannot, reject
from timetiles_dagster.domain.values.cells import shorten

Operation = Callable[[pl.DataFrame], pl.DataFrame]

NOT_A_NUMBER = "is not a number", "wrong_type"
NOT_A_DATE = "cannot be read as a date", "unreadable_date"


class Draft:
    def __init__(self, step_input: StepInput) -> None:
        self.step_input = step_input
        self.columns = list(step_input.table.layout.columns)
        self.operations: list[Operation] = []
        self.notes: list[str] = []
        self.filters = False
        self.multiplies = 1
        self._made: list[Column] = []

    def find(self, name: str) -> Column | None:
        """The column of this name, or None for a JSON key that no record has today."""
        try:
            return self.step_input.column(name)
        except Unplannable:
            if not self.step_input.table.layout.keys_are_optional:
                raise
        self.notes.append(f'No record has the key "{name}", which a transform names.')
        return None

    def read(self, name: str) -> Column:
        """The column of this name. An absent JSON key reads as an empty column."""
        if found := self.find(name):
            return found
        absent = self.new(name)
        self.fill(absent, pl.lit(None, pl.String))
        return absent

    def new(self, name: str, origin: Origin = Origin.TEXT, *, is_path: bool = False) -> Column:
        """A column with a field of its own, so that the step's input stays as it is."""
        column = self.step_input.new_column(name, besides=self._made)
        self._made.append(column)
        return column.model_copy(update={"origin": origin, "is_path": is_path})

    def add(
        self,
        name: str,
        origin: Origin = Origin.TEXT,
        over: Sequence[Column] = (),
        cast_to: ColumnType | None = None,
    ) -> Column:
        """Add a new column. It may take the place of one of `over`, and of no other."""
        column = self.new(name, origin).model_copy(update={"cast_to": cast_to})
        place = len(self.columns)
        for old in over:
            if old.name.casefold() == name.casefold() and old in self.columns:
                place = self.columns.index(old)
                self.remove(old)
        self.insert(place, column)
        return column

    def insert(self, place: int, column: Column) -> None:
        same = [old for old in self.columns if old.name.casefold() == column.name.casefold()]
        if any(not old.is_path for old in same):
            text = (
                f'A transform would overwrite the column "{same[0].name}". '
                "In timetiles.yaml, choose another name, or drop that column first."
            )
            raise cannot("column_exists", text)
        self.columns.insert(place, column)
        self.columns = [each for each in self.columns if each not in same]

    def add_paths(self, paths: Sequence[Column]) -> None:
        """Add the paths whose names are free: a column called "a.b" beats the path to b in a."""
        named = {column.name: column for column in self.columns}
        self.columns += [path for path in paths if named.setdefault(path.name, path) is path]

    def paths_in(self, column: Column) -> list[Column]:
        return [c for c in self.columns if c.is_path and c.name.startswith(f"{column.name}.")]

    def remove(self, column: Column) -> None:
        gone = {each.field for each in (column, *self.paths_in(column))}
        self.columns = [each for each in self.columns if each.field not in gone]

    def fill(self, column: Column, cells: pl.Expr, literal: pl.Expr | None = None) -> None:
        values = [pl.when(cells.str.contains(r"\S")).then(cells).alias(column.field)]
        if literal is not None:
            values.append(literal.alias(literal_field(column.field)))
        self.operations.append(lambda batch: batch.with_columns(values))

    def step(self) -> Step:
        def apply(batch: pl.DataFrame) -> pl.DataFrame:
            done = reduce(lambda so_far, operation: operation(so_far), self.operations, batch)
            return done.drop(unused, strict=False)

        fields = {column.field for column in (*self.step_input.table.layout.columns, *self._made)}
        fields -= {column.field for column in self.columns}
        unused = [*fields, *map(literal_field, fields)]
        return Step(self.columns, apply, self.filters, self.notes, multiplies=self.multiplies)


def is_literal(column: Column) -> pl.Expr:
    typed = column.origin is Origin.TYPED
    return pl.col(literal_field(column.field)).fill_null(False) if typed else pl.lit(False)


def reject_cells(
    batch: pl.DataFrame, where: pl.Series, column: Column, fault: str, reason: str = "wrong_type"
) -> pl.DataFrame:
    if not where.any():
        return batch
    message = shorten(batch[column.field]) + f' in column "{column.name}" {fault}.'
    return reject(batch, pl.lit(where), reason, column.name, pl.lit(message))
