"""The events that are to be taken out."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import IO, Self

import polars as pl

from timetiles_dagster.domain.about import Credits
from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.events.event import MEMBERS
from timetiles_dagster.domain.events.event_filter import ALL_EVENTS, EventFilter
from timetiles_dagster.domain.events.flat_columns import CellFacts
from timetiles_dagster.domain.events.typed_columns import Kind
from timetiles_dagster.project import Project
from timetiles_dagster.store.datasets import Dataset
from timetiles_dagster.store.events import Events
from timetiles_dagster.store.sorted_runs import scratch_file
from timetiles_dagster.store.views import kinds_of

ROWS_PER_BATCH = 20_000
CELLS_PER_BATCH = 1_000_000
_DATE_TYPES = {Kind.DATE: pl.Date(), Kind.TIMESTAMP: pl.Datetime("us")}


@dataclass(frozen=True)
class Selection:
    project: Project
    dataset: Dataset
    chosen: EventFilter = ALL_EVENTS
    earlier: bool = False
    typed_dates: bool = False

    @classmethod
    def by_name(
        cls,
        project: Project,
        name: str,
        chosen: EventFilter,
        *,
        earlier: bool,
        typed_dates: bool = False,
    ) -> Self:
        return cls(project, project.datasets.whole(name), chosen, earlier, typed_dates)

    @cached_property
    def declared_columns(self) -> dict[str, CellFacts]:
        """Those of every schema version, so that a filter changes neither columns nor types."""
        columns = {MEMBERS: CellFacts.declared(ColumnType.JSON)} if self.dataset.combining else {}
        for version in self.project.schemas.of_dataset(self.dataset.id):
            for column in version.definition.columns:
                known = columns.get(column.name, CellFacts())
                columns[column.name] = known + CellFacts.declared(column.type)
        return columns

    @cached_property
    def date_types(self) -> dict[str, pl.DataType]:
        """Of the columns that are to be dates, as in the dataset's view."""
        kinds = kinds_of(self.project.db, self.dataset.id) if self.typed_dates else {}
        return {name: _DATE_TYPES[kind] for name, kind in kinds.items() if kind in _DATE_TYPES}

    @property
    def credits(self) -> Credits:
        return self.project.credits(self.dataset)

    def count(self) -> int:
        return self._events().count(self.chosen)

    @property
    def batch_rows(self) -> int:
        return min(CELLS_PER_BATCH // (len(self.declared_columns) or 1) + 1, ROWS_PER_BATCH)

    def batches(self) -> Iterator[pl.DataFrame]:
        return self._events().read(self.chosen, self.batch_rows)

    def unsorted_batches(self) -> Iterator[pl.DataFrame]:
        return self._events().scan(self.chosen, self.batch_rows)

    def scratch_file(self) -> IO[bytes]:
        return scratch_file(self.project.home)

    def _events(self) -> Events:
        return Events(self.project.db, self.dataset.id, earlier=self.earlier)
