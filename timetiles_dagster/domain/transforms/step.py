"""What every transform has in common."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from difflib import get_close_matches
from typing import Protocol

import polars as pl

from timetiles_dagster.domain.files.reading_options import ReadingOptions
from timetiles_dagster.domain.files.table import (
    FAULT,
    FAULT_COLUMN,
    FAULT_REASON,
    ROW,
    Column,
    Layout,
    Table,
    column_named,
)
from timetiles_dagster.domain.question import Question

MOST_ROWS_MADE = 100_000


class References(Protocol):
    """The tables outside a file that its transforms may consult.

    Each has at least one row. One that is missing or unreadable raises Unplannable.
    """

    def file(self, path: str, sheet: str | None) -> Table: ...

    def dataset(self, name: str) -> Table: ...

    def ecb_rates(self, url: str, last_day: date) -> Table: ...


@dataclass(frozen=True)
class StepInput:
    """What a step is planned from."""

    table: Table
    """As the steps before leave it. Reading it runs them again."""
    options: ReadingOptions
    references: References

    def column(self, name: str) -> Column:
        """Raises Unplannable for a column that the table lacks."""
        columns = self.table.layout.columns
        if found := column_named(columns, name):
            return found
        names = [column.name for column in columns]
        hint = "".join(f' Did you mean "{near}"?' for near in get_close_matches(name, names, 1))
        text = f'A transform names the column "{name}", which is not there at its turn.{hint}'
        raise cannot("missing_column", text)

    def new_column(self, name: str, *, besides: Sequence[Column] = ()) -> Column:
        """A text column with a field that neither the table nor `besides` uses."""
        taken = {column.field for column in (*self.table.layout.columns, *besides)}
        fields = (f"t{number}" for number in range(len(taken) + 1))
        return Column(name=name, field=next(each for each in fields if each not in taken))


class Unplannable(Exception):
    """A person must decide before the step can be made."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.text)
        self.question = question


def cannot(reason: str, text: str) -> Unplannable:
    return Unplannable(Question(reason=reason, text=text))


@dataclass
class Step:
    columns: list[Column]
    """All the table's columns after it."""
    apply: Callable[[pl.DataFrame], pl.DataFrame]
    """Keeps ROW, in order, and the fault columns. Several rows may share a ROW."""
    filters: bool = False
    """Whether the rows that it leaves out count as `filtered`."""
    notes: list[str] = field(default_factory=list)
    multiplies: int = 1
    """How many rows it makes of one."""

    def pieces(self, batch: pl.DataFrame) -> Iterator[pl.DataFrame]:
        """The batch in parts whose results stay small. Rows that share a ROW stay together."""
        if self.multiplies == 1 or batch[ROW].n_unique() < batch.height:
            return iter([batch])
        return batch.iter_slices(max(1, MOST_ROWS_MADE // self.multiplies))


def reject(
    batch: pl.DataFrame, where: pl.Expr, reason: str, column: str, message: pl.Expr
) -> pl.DataFrame:
    """A row keeps the first fault that it gets."""
    fresh = where.fill_null(False) & pl.col(FAULT).is_null()
    values = {FAULT: message, FAULT_REASON: pl.lit(reason), FAULT_COLUMN: pl.lit(column)}
    return batch.with_columns(
        pl.when(fresh).then(value).otherwise(name).alias(name) for name, value in values.items()
    )


@dataclass(frozen=True)
class Transformed:
    """A table seen through one more step. Its `layout.rows` is still that of the file."""

    before: Table
    step: Step

    @property
    def layout(self) -> Layout:
        return self.before.layout.model_copy(update={"columns": self.step.columns})

    def batches(self, fields: Collection[str] | None = None) -> Iterator[pl.DataFrame]:
        for batch in self.before.batches():
            results = map(self.step.apply, self.step.pieces(batch))
            yield from (result for result in results if result.height)
