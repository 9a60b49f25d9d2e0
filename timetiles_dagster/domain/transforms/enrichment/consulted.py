"""A table that a transform consults, held in memory."""

from collections.abc import Iterator
from contextlib import contextmanager

import polars as pl

from timetiles_dagster.domain.files.reading_options import ReadingOptions
from timetiles_dagster.domain.files.table import FAULT, ROW, Column, Table, column_named
from timetiles_dagster.domain.transforms.step import References, StepInput, Unplannable, cannot


class Consulted:
    def __init__(self, name: str, table: Table, references: References) -> None:
        self.name = name
        self.columns = table.layout.columns
        # The dataset's settings describe its own files, and not this one.
        self.step_input = StepInput(table, ReadingOptions(), references)
        rows = pl.concat(table.batches())
        self.rows = rows.filter(pl.col(FAULT).is_null())
        self.notes: list[str] = []
        self.note_unused(rows.filter(pl.col(FAULT).is_not_null()), "that are malformed")

    def find(self, name: str) -> Column | None:
        return column_named(self.columns, name)

    def column(self, name: str) -> Column:
        if found := self.find(name):
            return found
        names = ", ".join(f'"{column.name}"' for column in self.columns[:30])
        raise cannot("missing_column", f'{self.name} has no column "{name}". It has {names}.')

    def note_unused(self, rows: pl.DataFrame, which: str) -> None:
        if rows.height:
            self.notes.append(
                f"Rows of {self.name} {which} were not used: {rows.height:,}, "
                f"the first being row {rows[ROW][0]}."
            )

    @contextmanager
    def naming_doubts(self) -> Iterator[None]:
        """Turn a question about this table into advice to mend it, as no setting answers one."""
        try:
            yield
        except Unplannable as doubt:
            advice = "Mend it there: dates such as 2024-03-01 and numbers such as 1.5 are clear."
            raise cannot("unreadable_table", f"{self.name}: {doubt} {advice}") from None
